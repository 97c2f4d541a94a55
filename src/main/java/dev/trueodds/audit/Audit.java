package dev.trueodds.audit;

import dev.trueodds.ask.Answer;
import dev.trueodds.ask.InputRounding;
import dev.trueodds.ask.Solver;
import dev.trueodds.candidate.Candidate;
import dev.trueodds.candidate.Reply;
import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Explored;
import dev.trueodds.inputs.Input;
import dev.trueodds.mark.Drift;
import dev.trueodds.mark.Layout;
import dev.trueodds.mark.Mark;
import dev.trueodds.mark.Rule;
import dev.trueodds.mark.Sheet;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Infinity;
import dev.trueodds.number.Rational;
import dev.trueodds.number.Scientific;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.FastAnswers;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.SeveralAnswers;
import dev.trueodds.problem.Threshold;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Solution;
import dev.trueodds.support.Progress;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One input's fast answer against its exact one, and where such an error comes from.
 *
 * @param passingConstants those of 0 and 1 that the tolerance would accept as the answer
 * @param simulation the same equations solved in floating point; absent if the answer is infinite,
 *     or is not their plain solution
 */
public record Audit(
    Problem problem,
    Tolerance tolerance,
    Drift drift,
    List<Integer> passingConstants,
    Optional<Simulation> simulation,
    Subject subject) {
  public static final int MAX_BITS = 1000;

  /** Code is blamed when it loses at least so many digits more than the plain recurrence. */
  private static final int TELLING_DIGITS = 3;

  /**
   * The code that was audited.
   *
   * @param output its answer as text
   * @param inputRounding the error that rounding the input to doubles causes by itself
   */
  public record Subject(Candidate.Kind kind, String output, Optional<Exact> inputRounding) {}

  /** Audits the fast path, or its stand-in. */
  public static Audit of(Solver solver, Input input, Tolerance tolerance, int bits) {
    return of(solver, input, tolerance, bits, null);
  }

  public static Audit of(
      Solver solver, Input input, Tolerance tolerance, int bits, @Nullable Candidate program) {
    Problem problem = solver.problem();
    Threshold.refuse(problem, "audit");
    SeveralAnswers.refuse(problem, "audit");
    Explored explored =
        problem.explore(List.of(solver.bind(input)), solver.budget().with(Budget.Want.LABELS));
    Progress progress = solver.budget().progress();
    Exact exact =
        explored.isPlain()
            ? Solution.of(explored, explored.starts(), Method.TUNED, progress).values().get(0)
            : solver.exact(input);
    List<Integer> passing =
        Stream.of(0, 1)
            .filter(constant -> tolerance.accepts(Rational.of(constant), exact))
            .toList();
    Optional<Simulation> simulation =
        exact instanceof Rational answer && explored.isPlain()
            ? Optional.of(new Simulator(explored, answer, tolerance, progress).at(bits))
            : Optional.empty();
    Optional<Exact> rounding = InputRounding.error(solver, input, tolerance.measure());
    if (program == null) {
      double fast = solver.fast(input);
      return new Audit(
          problem,
          tolerance,
          new Drift(input, exact, fast),
          passing,
          simulation,
          new Subject(
              problem.has(FastAnswers.class) ? Candidate.Kind.FAST_PATH : Candidate.Kind.STAND_IN,
              Decimals.shortest(fast),
              rounding));
    }
    String text =
        printed(
            program.afresh(List.of(solver.bind(input))).output(0),
            problem,
            new Answer(input, exact, 0),
            tolerance);
    Exact number = Scientific.parse(text).map(Scientific::approximate).orElse(null);
    double nearest =
        number != null
            ? number.doubleValue()
            : Infinity.parse(text).map(Infinity::doubleValue).orElse(Double.NaN);
    return new Audit(
        problem,
        tolerance,
        new Drift(input, exact, nearest, number instanceof Rational finite ? finite : null),
        passing,
        simulation,
        new Subject(Candidate.Kind.PROGRAM, text, rounding));
  }

  /** The one number of a program's output, or Infinity if it is the problem's text for that. */
  private static String printed(Reply output, Problem problem, Answer answer, Tolerance tolerance) {
    OutputFormat format = problem.description().output();
    Sheet sheet = new Sheet(format, List.of(answer));
    Layout.Reading reading = sheet.read(output.text());
    if (format.modulus() != null || output.failure() != null || !reading.isWhole()) {
      throw new RefusedException(
          "there is no decimal to audit: "
              + (format.modulus() != null
                  ? "the answers are residues"
                  : output.failure() != null ? output.detail() : reading.mismatch()));
    }
    Sheet.Spot spot = sheet.spots(reading).get(0);
    if (answer.value() instanceof Rational) {
      return spot.found();
    }
    Mark mark = new Rule(Rule.Kind.PRINTED, tolerance).mark(sheet, spot);
    if (!mark.isAccepted() && Infinity.parse(spot.found()).equals(Optional.of(answer.value()))) {
      throw new RefusedException("there is no decimal to audit: " + mark.detail());
    }
    return mark.isAccepted() ? answer.value().toString() : spot.found();
  }

  /** Whether all of the error is within the last place that a program printed. */
  public boolean isOnlyPrinting() {
    return drift.printed() != null
        && Scientific.parse(subject.output)
            .flatMap(Scientific::modest)
            .filter(
                number ->
                    Exact.compare(drift.error(ErrorMeasure.ABSOLUTE), Rational.from(number.ulp()))
                        <= 0)
            .isPresent();
  }

  /**
   * How many digits the code loses that the plain recurrence keeps in the same precision, if many.
   */
  public OptionalInt lostDigits() {
    if (simulation.isEmpty() || isOnlyPrinting()) {
      return OptionalInt.empty();
    }
    double scale =
        drift.exact() instanceof Rational answer && answer.signum() != 0
            ? answer.abs().divide(tolerance.measure().scale(answer)).doubleValue()
            : 1;
    double plain =
        Math.max(
            Math.max(
                simulation.get().error().doubleValue(),
                Math.scalb(scale, -simulation.get().bits())),
            subject.inputRounding.map(Exact::doubleValue).orElse(0.0));
    double lost = Math.log10(drift.error(tolerance.measure()).doubleValue() / plain);
    return lost >= TELLING_DIGITS && Double.isFinite(lost)
        ? OptionalInt.of((int) lost)
        : OptionalInt.empty();
  }

  public boolean ok() {
    return drift.within(tolerance);
  }
}
