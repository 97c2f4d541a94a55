package dev.trueodds.audit;

import static java.util.Objects.requireNonNull;

import dev.trueodds.arith.Decimals;
import dev.trueodds.arith.Exact;
import dev.trueodds.arith.NumberText;
import dev.trueodds.arith.Rational;
import dev.trueodds.arith.Tolerance;
import dev.trueodds.golden.Folder;
import dev.trueodds.golden.GoldenCheck;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Description;
import dev.trueodds.problem.Input;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.UserText;
import dev.trueodds.solve.Answer;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Parallel;
import dev.trueodds.solve.Solver;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The main job, for one quantity of one problem: every published sample and golden case. */
public record Verification(
    Problem problem, Tolerance tolerance, List<Case> samples, List<Case> golden) {
  /**
   * One input and its verdict.
   *
   * @param expected the published or stored answer
   * @param faults what is wrong; empty if nothing is
   */
  public record Case(String expected, Drift drift, List<String> faults) {
    public boolean ok() {
      return faults.isEmpty();
    }
  }

  /** Solves each sample with both exact solvers and the fast path. */
  public static Verification of(Solver solver, Tolerance tolerance, Optional<Folder> golden) {
    List<Description.Published> published = solver.problem().description().samples();
    Solver quiet = new Solver(solver.problem(), solver.budget().quiet());
    AtomicInteger done = new AtomicInteger();
    List<Case> samples =
        Parallel.map(
            published.size(),
            i -> {
              Case checked = sample(quiet, published.get(i), tolerance);
              solver
                  .budget()
                  .progress()
                  .advance(
                      "verifying " + solver.problem().name(),
                      done.incrementAndGet(),
                      published.size());
              return checked;
            });
    return new Verification(
        solver.problem(),
        tolerance,
        samples,
        golden.map(folder -> recompute(solver, folder, tolerance)).orElse(List.of()));
  }

  private static List<Case> recompute(Solver solver, Folder folder, Tolerance tolerance) {
    List<Case> cases = new ArrayList<>();
    for (GoldenCheck.Case each :
        GoldenCheck.ofSet(solver, folder, folder.manifest().orElseThrow()).cases()) {
      Answer answer = requireNonNull(each.answer(), () -> String.join("; ", each.faults()));
      cases.add(
          judged(
              each.stored(),
              new Drift(answer.input(), answer.value(), solver.fast(answer.input())),
              tolerance,
              each.faults()));
    }
    return cases;
  }

  private static Case sample(Solver solver, Description.Published sample, Tolerance tolerance) {
    Input input = solver.problem().signature().parse(sample.input());
    Drift drift = new Drift(input, solver.exact(input), solver.fast(input));
    List<String> faults = new ArrayList<>();
    if (!solver.exact(List.of(input), Method.PLAIN).get(0).value().equals(drift.exact())) {
      faults.add("the two exact solvers differ");
    }
    if (!matches(sample.answer().strip(), drift.exact())) {
      faults.add("the exact answer does not round to the published one");
    }
    return judged(sample.answer(), drift, tolerance, faults);
  }

  /** Adds the fast path's verdict to the faults found so far. */
  private static Case judged(
      String expected, Drift drift, Tolerance tolerance, List<String> found) {
    List<String> faults = new ArrayList<>(found);
    if (!drift.within(tolerance)) {
      faults.add("the fast path is out of tolerance");
    }
    return new Case(expected, drift, List.copyOf(faults));
  }

  private static boolean matches(String published, Exact exact) {
    if (published.endsWith("Infinity")) {
      return published.equals(exact.toString());
    }
    try {
      if (published.matches("[-+]?\\d+(/\\d+)?")) {
        return NumberText.parseFraction(published).equals(exact);
      }
      NumberText.parse(published);
      return exact instanceof Rational value && Decimals.roundsTo(value, new BigDecimal(published));
    } catch (NumberFormatException | ArithmeticException e) {
      throw new RefusedException(
          "the sample answer "
              + UserText.quote(published)
              + " is not a decimal, a fraction or Infinity",
          e);
    }
  }

  public boolean ok() {
    return Stream.concat(samples.stream(), golden.stream()).allMatch(Case::ok);
  }
}
