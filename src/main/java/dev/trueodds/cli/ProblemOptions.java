package dev.trueodds.cli;

import dev.trueodds.ask.LongRun;
import dev.trueodds.ask.Origin;
import dev.trueodds.ask.Quantile;
import dev.trueodds.ask.Question;
import dev.trueodds.ask.Solver;
import dev.trueodds.ask.Variance;
import dev.trueodds.equations.Budget;
import dev.trueodds.problem.Problem;
import dev.trueodds.source.Sources;
import dev.trueodds.support.Progress;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that pick a problem's quantity and limit its size. */
final class ProblemOptions {
  @Option(
      names = "--quantity",
      paramLabel = "NAME",
      description = "Which of the model's quantities to use (default: the first).")
  @Nullable String quantity;

  @Option(
      names = "--property",
      paramLabel = "TEXT",
      description = "A property, or its name in --properties.")
  @Nullable String property;

  @Option(names = "--properties", paramLabel = "FILE", description = "A file of properties.")
  @Nullable String properties;

  @Option(names = "--variance", description = "Ask for the variance of the total, not its mean.")
  boolean variance;

  @Option(
      names = "--quantile",
      paramLabel = "Q",
      description = "Ask for the least total x with P(total <= x) >= Q; 0.5 is the median.")
  @Nullable String quantile;

  @Option(
      names = "--long-run",
      description = "Ask for the average reward of a step in the long run.")
  boolean longRun;

  @Option(
      names = "--optimize",
      paramLabel = "QUANTITY",
      description = "The players maximize or minimize this quantity instead.")
  @Nullable String optimize;

  @Option(
      names = "--classpath",
      paramLabel = "PATH",
      description = "Jars and folders of your own classes, which a .java model may call.")
  @Nullable String classpath;

  @Option(
      names = "--max-states",
      paramLabel = "N",
      description = "Refuse a model with more states (default: 10000000).")
  @Nullable Integer maxStates;

  @Option(
      names = "--call-limit",
      paramLabel = "SECONDS",
      description = "Refuse a model if one step or fast answer takes longer (default: 20).")
  double callLimit;

  /** Whether a file of properties was given, and none of them was picked. */
  boolean asksAllProperties() {
    return properties != null && property == null && quantity == null;
  }

  Problem load(String name) {
    return load(over(Origin.of(name), null));
  }

  static Problem load(Origin origin) {
    return origin.select(
        Sources.load(
            origin.problem(),
            origin.classpath(),
            origin.property(),
            origin.properties(),
            origin.quantity() != null,
            Flags.WORDING));
  }

  /** The stored origin, with whatever the command line gives in its place. */
  Origin over(Origin stored, @Nullable String name) {
    return new Origin(
        name != null ? name : stored.problem(),
        classpath != null ? classpath : stored.classpath(),
        quantity != null ? quantity : stored.quantity(),
        property != null ? property : stored.property(),
        properties != null ? properties : stored.properties(),
        question(stored.question()),
        optimize != null ? optimize : stored.optimize());
  }

  private Question question(Question stored) {
    Subcommand.atMostOne(
        "--variance, --quantile and --long-run", variance, quantile != null, longRun);
    if (quantile != null) {
      return new Quantile(Subcommand.number("--quantile", quantile));
    }
    return variance ? new Variance() : longRun ? new LongRun() : stored;
  }

  Solver solver(Problem problem, Progress progress) {
    if (quantity != null
        && property != null
        && properties != null
        && property.matches("\"?[\\w-]+\"?")) {
      progress.note("warning: --property has no effect, since --quantity picks the property");
    }
    Budget usual = Budget.DEFAULT.watchedBy(progress);
    return new Solver(
        problem,
        maxStates == null
            ? usual
            : usual.withStates(Subcommand.inRange("--max-states", maxStates, 1, 200_000_000)));
  }

  Solver solver(String name, Progress progress) {
    return solver(load(name), progress);
  }
}
