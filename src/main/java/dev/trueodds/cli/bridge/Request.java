package dev.trueodds.cli.bridge;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trueodds.ask.ClosedForm;
import dev.trueodds.ask.Crossing;
import dev.trueodds.ask.CrossingSearch;
import dev.trueodds.ask.Distribution;
import dev.trueodds.ask.FormulaSearch;
import dev.trueodds.ask.Origin;
import dev.trueodds.ask.Question;
import dev.trueodds.ask.Solver;
import dev.trueodds.cases.Edge;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.certify.Certificate;
import dev.trueodds.certify.Certifier;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.OneFree;
import dev.trueodds.inputs.Settings;
import dev.trueodds.inputs.Signature;
import dev.trueodds.judge.Judge;
import dev.trueodds.judge.JudgeResult;
import dev.trueodds.judge.TestCases;
import dev.trueodds.judge.Trial;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.Polynomial;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.FastAnswers;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.SeveralAnswers;
import dev.trueodds.problem.Threshold;
import dev.trueodds.report.CertifyReport;
import dev.trueodds.report.JudgeReport;
import dev.trueodds.report.Style;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Value;
import dev.trueodds.source.python.Calls;
import dev.trueodds.source.python.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One question from Python, about one problem. */
record Request(Solver solver, JsonNode asked, Calls calls) {
  private static final int MOST_FAILING = 100_000;

  private Problem problem() {
    return solver.problem();
  }

  private Given given() {
    return new Given(problem().signature(), asked.path("inputs"));
  }

  Object answer() {
    return switch (asked.path("ask").asText()) {
      case "load" -> problem().name();
      case "solve" -> solve();
      case "bounds" ->
          each(
              given().input("digits"),
              value ->
                  value
                      .ends(
                          Value.bitsFor(
                              given()
                                  .count("digits", Decimals.DEFAULT_PLACES, Decimals.MAX_PLACES)))
                      .stream()
                      .map(Wire::of)
                      .toList());
      case "residue" -> residue();
      case "distribution" -> distribution();
      case "formula" -> formula();
      case "find" -> find();
      case "judge" -> judge();
      default -> certify();
    };
  }

  /** Of the one number of an answer, or a list for its several. */
  private Object each(Input input, Function<Value, Object> use) {
    List<Object> numbers =
        solver.map(List.of(input), answer -> answer.numbers().stream().map(use).toList()).get(0);
    return problem().has(SeveralAnswers.class) ? numbers : numbers.get(0);
  }

  private Object solve() {
    Input input = given().input();
    return each(
        input,
        value ->
            problem()
                .ability(Threshold.class)
                .<Object>map(bound -> bound.test(input, value.exact()))
                .orElseGet(() -> Wire.of(value.exact())));
  }

  private Object residue() {
    Threshold.refuse(problem(), "a residue");
    Rational modulus = Given.number("the modulus", asked.path("modulus").asText());
    if (!modulus.isInteger() || modulus.compareTo(Rational.of(2)) < 0) {
      throw new RefusedException("a modulus must be a whole number of at least 2");
    }
    return each(given().input(), value -> Wire.of(value.residue(modulus.numerator()).value()));
  }

  private Object distribution() {
    if (!Question.of(problem()).isMean()) {
      throw new RefusedException(
          "a distribution is of the total itself, so it goes with no other question");
    }
    Distribution found =
        solver.distribution(
            given().input("up_to"), given().number("up_to").orElse(null), Method.TUNED);
    return Map.of(
        "outcomes",
        found.outcomes().stream()
            .map(
                each ->
                    List.of(
                        each.name() != null ? each.name() : Wire.of(each.value()),
                        Wire.of(each.probability().exact())))
            .toList(),
        "beyond",
        Wire.of(found.beyond().map(Value::exact).orElse(Rational.ZERO)),
        "endless",
        Wire.of(found.endless()),
        "infinite",
        Wire.of(found.infinite()));
  }

  private Request freeing() {
    return new Request(
        new Solver(FormulaSearch.freeing(problem(), asked.path("name").asText()), solver.budget()),
        asked,
        calls);
  }

  private OneFree unknown() {
    return OneFree.of(
        problem().signature(), given().settings("digits"), asked.path("name").asText());
  }

  private Object formula() {
    Request free = freeing();
    ClosedForm form = new FormulaSearch(free.solver, free.unknown()).find(0);
    return List.of(
        form.text(),
        terms(form.function().numerator()),
        terms(form.function().denominator()),
        form.holds());
  }

  private static List<Object> terms(Polynomial polynomial) {
    return IntStream.rangeClosed(0, Math.max(0, polynomial.degree()))
        .mapToObj(power -> Wire.of(polynomial.get(power)))
        .toList();
  }

  private Object find() {
    Request free = freeing();
    Crossing found =
        new CrossingSearch(
                free.solver,
                free.unknown(),
                Given.number("equals", asked.path("equals").asText()),
                given().count("digits", Decimals.DEFAULT_PLACES, Decimals.MAX_PLACES))
            .find();
    return List.of(
        found.value(),
        Wire.of(found.lower().point()),
        Wire.of(found.upper().point()),
        found.seen());
  }

  private Tolerance tolerance() {
    Tolerance usual = problem().description().tolerance();
    String measure = asked.path("error").asText(usual.measure().label());
    try {
      return new Tolerance(
          asked.hasNonNull("tolerance")
              ? Given.number("the tolerance", asked.get("tolerance").asText())
              : usual.limit(),
          Stream.of(ErrorMeasure.values())
              .filter(each -> each.label().equals(measure))
              .findFirst()
              .orElseThrow(
                  () ->
                      new IllegalArgumentException(
                          "the error must be absolute, relative or either")));
    } catch (IllegalArgumentException e) {
      throw new RefusedException(String.valueOf(e.getMessage()), e);
    }
  }

  private Object verdict(
      boolean passed, long inputs, long failures, Stream<Input> failing, String text, String page) {
    return Map.of(
        "passed",
        passed,
        "inputs",
        inputs,
        "failures",
        failures,
        "names",
        problem().signature().names(),
        "failing",
        failing.distinct().map(input -> Wire.of(problem().signature(), input, true)).toList(),
        "text",
        text,
        "page",
        page);
  }

  private Object judge() {
    Threshold.refuse(problem(), "a function");
    TestCases source = new TestCases(solver);
    List<String> settings = given().settings("stress");
    Edge edge = new Edge(solver, Settings.domain(problem().signature(), settings));
    Optional<Folder> golden =
        settings.isEmpty() && problem().has(FastAnswers.class) && asked.has("problem")
            ? Folder.Bundled.golden(Origin.of(asked.get("problem").asText()))
            : Optional.empty();
    JudgeResult result =
        new Judge(source, edge, tolerance(), new PythonFunction(calls, problem()), true)
            .judge(source.golden(edge, golden, 1), given().count("stress", 0, Judge.MAX_CASES), 1);
    JudgeReport report = new JudgeReport(result, List.of(), Server.WORDING);
    return verdict(
        result.counterexample() == null,
        result.trials().size(),
        result.failures(),
        result.trials().stream().filter(trial -> !trial.accepted()).map(Trial::input),
        report.text(Style.PLAIN),
        report.html());
  }

  private Object certify() {
    Signature signature = problem().signature();
    List<Input> failing = new ArrayList<>();
    Certificate certificate =
        new Certifier(
                solver,
                Settings.domain(signature, given().settings()),
                tolerance(),
                null,
                new PythonFunction(calls, problem()),
                null)
            .run(
                rows ->
                    rows.stream()
                        .limit(MOST_FAILING - failing.size())
                        .forEach(
                            row ->
                                failing.add(
                                    Given.single(
                                        signature,
                                        IntStream.range(0, signature.fields().size())
                                            .mapToObj(
                                                i -> signature.names().get(i) + "=" + row.get(i))
                                            .toList()))));
    CertifyReport report = new CertifyReport(certificate, Server.WORDING);
    return verdict(
        certificate.certified(),
        certificate.coverage().inputs(),
        certificate.coverage().failures(),
        Stream.concat(
            certificate.failing().stream().map(finding -> signature.parse(finding.input())),
            failing.stream()),
        report.text(Style.PLAIN),
        report.html());
  }
}
