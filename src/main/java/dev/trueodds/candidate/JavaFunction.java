package dev.trueodds.candidate;

import dev.trueodds.inputs.Input;
import dev.trueodds.mark.Verdict;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.InputFile;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.support.UserText;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** A function of the caller's. It is called one call at a time. */
public final class JavaFunction implements Candidate {
  private final ToDoubleFunction<Input> function;
  private final OutputFormat format;

  public JavaFunction(ToDoubleFunction<Input> function, OutputFormat format) {
    this.function = function;
    this.format = format;
  }

  @Override
  public synchronized Reply run(InputFile file) {
    StringBuilder text = new StringBuilder();
    try {
      for (int i = 0; i < file.inputs().size(); i++) {
        text.append(
            format.line(
                i + 1, List.of(written(function.applyAsDouble(file.inputs().get(i)), format))));
      }
      return new Reply(text.toString(), null, "");
    } catch (RuntimeException | StackOverflowError e) {
      return new Reply("", Verdict.RUNTIME_ERROR, "it threw " + UserText.escape(e.toString(), 300));
    }
  }

  /** The double itself, to its last digit; rounded only where the format asks for that. */
  public static String written(double answer, OutputFormat format) {
    if (!Double.isFinite(answer)) {
      return Double.toString(answer);
    }
    return format.exact()
        ? Decimals.fixed(Rational.from(answer), format.digits())
        : new BigDecimal(answer).toString();
  }

  @Override
  public Identity identity() {
    return new Identity(Kind.FUNCTION, null);
  }

  @Override
  public Replies answer(List<Instance> instances) {
    Replies replies = Replies.ofTexts(instances.size());
    for (int i = 0; i < instances.size(); i++) {
      replies.set(i, run(new InputFile(List.of(instances.get(i).input()), new byte[0])));
    }
    return replies;
  }
}
