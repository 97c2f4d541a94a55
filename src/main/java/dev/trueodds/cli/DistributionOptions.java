package dev.trueodds.cli;

import dev.trueodds.ask.Distribution;
import dev.trueodds.ask.Question;
import dev.trueodds.ask.Solver;
import dev.trueodds.ask.Variance;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.NamedRewards;
import dev.trueodds.problem.Problem;
import dev.trueodds.report.AnswerStyle;
import dev.trueodds.report.DistributionPage;
import dev.trueodds.report.DistributionReport;
import dev.trueodds.report.html.Plots;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Value;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code solve --distribution}. */
final class DistributionOptions {
  private static final int MOST_INPUTS = 1000;

  @Option(
      names = "--distribution",
      description = "Print each total or outcome, and its probability.")
  boolean wanted;

  @Option(
      names = "--from",
      paramLabel = "A",
      description = "With --distribution: list the totals from A.")
  @Nullable String from;

  @Option(
      names = "--up-to",
      paramLabel = "B",
      description = "With --distribution: list the totals up to B.")
  @Nullable String upTo;

  /** With {@code drawn}, there must be few enough for one chart. */
  List<DistributionReport> reports(
      Solver solver, InputSource source, AnswerStyle style, Method method, boolean drawn) {
    Subcommand.atMostOne(
        "--distribution and another question", true, !Question.of(solver.problem()).isMean());
    Rational least = from == null ? null : Subcommand.number("--from", from);
    Rational most = upTo == null ? null : Subcommand.number("--up-to", upTo);
    if (least != null && most != null && least.compareTo(most) > 0) {
      throw new RefusedException("--from is above --up-to");
    }
    List<Input> inputs =
        source.isTable() ? source.table(solver.problem()) : List.of(source.single());
    int limit = drawn ? Plots.MOST_CURVES : MOST_INPUTS;
    if (inputs.size() > limit) {
      throw new RefusedException(
          "--distribution"
              + (drawn ? " --html" : "")
              + " takes at most "
              + limit
              + " inputs, but these ranges have "
              + inputs.size());
    }
    Distribution.Wanted listed =
        new Distribution.Wanted(least, most, style.isDecimal() ? style.places() : -1, false);
    return inputs.stream()
        .map(
            input ->
                new DistributionReport(
                    solver.problem(), input, solver.listing(input, listed, method), style))
        .toList();
  }

  static void noteTiny(DistributionReport report, TinyAnswers tiny) {
    for (Distribution.Outcome outcome : report.distribution().outcomes()) {
      if (tiny.hasRoom() && report.distribution().basis() == Distribution.Basis.EXACT) {
        TinyAnswers.hidden(
                outcome.probability(), outcome.probability().decimal(report.style().places()))
            .ifPresent(
                digits ->
                    tiny.add(
                        "the chance of " + UserText.escape(outcome.text(), 100) + " is " + digits));
      }
    }
  }

  static String page(Solver solver, List<DistributionReport> reports) {
    Problem problem = solver.problem();
    List<List<String>> facts = new ArrayList<>();
    if (reports.size() == 1) {
      facts.add(List.of("input", problem.signature().named(reports.get(0).input())));
    }
    NamedRewards.optimized(problem).ifPresent(played -> facts.add(List.of("playing for", played)));
    return new DistributionPage(
            problem.name(),
            problem.description().quantity(),
            facts,
            reports.stream()
                .map(
                    one ->
                        new DistributionPage.Curve(
                            name(one, reports), one.table(), moments(solver, one)))
                .toList())
        .html();
  }

  /** By the settings in which the inputs differ. */
  private static String name(DistributionReport one, List<DistributionReport> all) {
    Signature signature = one.problem().signature();
    List<String> values = signature.settingValues(one.input());
    return IntStream.range(0, values.size())
        .filter(
            i ->
                all.stream()
                    .anyMatch(
                        other ->
                            !signature.settingValues(other.input()).get(i).equals(values.get(i))))
        .mapToObj(i -> signature.names().get(i) + "=" + values.get(i))
        .collect(Collectors.joining(" "));
  }

  private static Optional<DistributionPage.Moments> moments(
      Solver solver, DistributionReport report) {
    Distribution totals = report.distribution();
    return totals.isNamed()
            || totals.basis() == Distribution.Basis.UNFINISHED
            || totals.infinite().signum() != 0
        ? Optional.empty()
        : DistributionPage.Moments.of(totals)
            .or(
                () ->
                    Optional.of(
                        new DistributionPage.Moments(
                            near(solver, report.input()),
                            near(solver.asking(new Variance()), report.input()))));
  }

  private static Rational near(Solver solver, Input input) {
    return (Rational)
        solver
            .map(List.of(input), answer -> answer.numbers().get(0).ends(Value.bitsFor(18)).get(0))
            .get(0);
  }
}
