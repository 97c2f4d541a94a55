package dev.trueodds.cli.bridge;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trueodds.candidate.Candidate;
import dev.trueodds.candidate.JavaFunction;
import dev.trueodds.candidate.Replies;
import dev.trueodds.candidate.Reply;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.mark.Verdict;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.InputFile;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.source.python.Calls;
import dev.trueodds.source.python.Wire;
import dev.trueodds.support.UserText;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A function in the Python process. It gives a list of numbers for each input, or words on what it
 * raised.
 */
final class PythonFunction implements Candidate {
  private static final int FRACTION_DIGITS = 100;
  private final Calls calls;
  private final Signature signature;
  private final OutputFormat format;

  PythonFunction(Calls calls, Problem problem) {
    this.calls = calls;
    signature = problem.signature();
    format = problem.description().output();
  }

  @Override
  public Identity identity() {
    return new Identity(Kind.FUNCTION, null);
  }

  @Override
  public int batch() {
    return 4096;
  }

  private JsonNode ask(List<Input> inputs) {
    return calls.ask(
        Map.of(
            "call",
            "answer",
            "names",
            signature.names(),
            "inputs",
            inputs.stream().map(input -> Wire.of(signature, input, false)).toList()));
  }

  @Override
  public Reply run(InputFile file) {
    StringBuilder text = new StringBuilder();
    int number = 0;
    for (JsonNode answer : ask(file.inputs())) {
      Reply reply = reply(answer, ++number);
      if (reply.failure() != null) {
        return reply;
      }
      text.append(reply.text());
    }
    return new Reply(text.toString(), null, "");
  }

  @Override
  public Replies answer(List<Instance> instances) {
    JsonNode answers = ask(instances.stream().map(Instance::input).toList());
    Replies replies = Replies.ofTexts(instances.size());
    for (int i = 0; i < instances.size(); i++) {
      replies.set(i, reply(answers.get(i), 1));
    }
    return replies;
  }

  private Reply reply(JsonNode answer, int number) {
    if (answer.isTextual()) {
      return new Reply("", Verdict.RUNTIME_ERROR, UserText.escape(answer.asText(), 300));
    }
    List<String> numbers = new ArrayList<>();
    (answer.isArray() ? answer : List.of(answer)).forEach(each -> numbers.add(written(each)));
    return new Reply(format.line(number, numbers), null, "");
  }

  private String written(JsonNode number) {
    if (!number.has("n")) {
      return JavaFunction.written(
          number.has("float")
              ? Double.parseDouble(number.get("float").asText())
              : number.doubleValue(),
          format);
    }
    Rational exact = Wire.fraction(number);
    if (format.modulus() != null || format.fraction()) {
      return exact.toString();
    }
    return format.exact()
        ? Decimals.fixed(exact, format.digits())
        : exact.isInteger()
            ? exact.toString()
            : Decimals.significant(exact, FRACTION_DIGITS, RoundingMode.HALF_EVEN).toString();
  }
}
