package dev.trueodds.cli;

import dev.trueodds.ask.CrossingSearch;
import dev.trueodds.ask.FormulaSearch;
import dev.trueodds.ask.Solver;
import dev.trueodds.inputs.OneFree;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.HasUnknown;
import dev.trueodds.report.CrossingReport;
import dev.trueodds.report.FormulaReport;
import dev.trueodds.support.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code solve} for an input that is left free. */
final class UnknownOptions {
  @Option(
      names = "--formula",
      paramLabel = "NAME",
      split = ",",
      description = "Print the answer as a rational function of this input.")
  List<String> formula = new ArrayList<>();

  @Option(
      names = "--find",
      paramLabel = "NAME",
      description = "Print a value of this input at which the answer crosses --equals.")
  @Nullable String find;

  @Option(
      names = "--equals",
      paramLabel = "VALUE",
      description = "With --find: the answer that is wanted.")
  @Nullable String equals;

  private static Solver freeing(Solver given, String name) {
    return new Solver(FormulaSearch.freeing(given.problem(), name), given.budget());
  }

  FormulaReport formula(Solver given, List<String> settings, int equations) {
    if (formula.size() > 1) {
      throw new Refusal("a formula has only one unknown", HasUnknown.OTHERWISE);
    }
    Solver solver = freeing(given, formula.get(0));
    return new FormulaReport(
        solver.problem(),
        new FormulaSearch(
                solver, OneFree.of(solver.problem().signature(), settings, formula.get(0)))
            .find(equations));
  }

  CrossingReport crossing(Solver given, List<String> settings, int places) {
    if (find == null || equals == null) {
      throw new RefusedException("--find and --equals go together, as in --find p --equals 1/2");
    }
    Solver solver = freeing(given, find);
    return new CrossingReport(
        solver.problem(),
        new CrossingSearch(
                solver,
                OneFree.of(solver.problem().signature(), settings, find),
                Subcommand.number("--equals", equals),
                places)
            .find(),
        places);
  }
}
