package dev.trueodds.cases;

import dev.trueodds.ask.Solver;
import dev.trueodds.inputs.Bindings;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Values;
import dev.trueodds.inputs.sample.InputSpace;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.FastAnswers;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.Progress;
import dev.trueodds.support.UserText;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses inputs that are likely to expose faults, by a method that knows no problem. */
public final class CaseChooser {
  public static final int MAX_COUNT = 10_000;
  private static final int USUAL_COUNT = 100;
  private static final int FEWEST = 30;
  private static final int BASES = 16;
  private static final int POOL = 60;

  private final Problem problem;
  private final Edge edge;
  private final InputSpace space;
  private final Screen screen;
  private final Random random;
  private final Progress progress;

  public CaseChooser(Edge edge, long seed) {
    this.edge = edge;
    Solver solver = edge.solver();
    problem = solver.problem();
    space = edge.usual();
    screen = new Screen(solver, edge.isShort());
    random = new Random(seed);
    progress = solver.budget().progress();
  }

  /** Returns so many cases if the domain has them; with no count, as many as the method needs. */
  public List<Choice> choose(OptionalInt count) {
    if (edge.hopeless().isPresent()) {
      throw new RefusedException(
          "found no input in these ranges that is legal and small enough; for the simplest, "
              + edge.hopeless().get());
    }
    List<Input> pool =
        screen.feasible(
            Stream.of(
                    InputSpace.Spread.UNIFORM,
                    InputSpace.Spread.SMALL,
                    InputSpace.Spread.SCALED,
                    InputSpace.Spread.CORNER)
                .flatMap(spread -> draws(POOL, spread, Map.of()).stream())
                .toList());
    List<Input> small = screen.feasible(draws(POOL, InputSpace.Spread.SMALL, Map.of()));
    List<Choice> wanted = new ArrayList<>(samples());
    List<Choice> limits = limits();
    List<List<Choice>> covers = List.of(limits, pairwise(limits));
    List<List<Choice>> extras =
        List.of(
            best(
                screen.feasible(edge.largest()),
                USUAL_COUNT,
                input -> screen.facts(input).size(),
                "as large as the model can go"),
            best(
                small,
                10,
                input -> screen.facts(input).interest() - space.size(input) / 1000,
                "small input"),
            best(
                pool,
                8,
                input -> screen.facts(input).interest() + space.size(input) / 1e9,
                "answer far from 0 and 1"),
            best(
                climbed(pool, input -> screen.facts(input).steps()),
                3,
                input -> screen.facts(input).steps(),
                "longest-running game"),
            best(
                pool,
                problem.has(FastAnswers.class) ? 2 : 0,
                input -> screen.facts(input).drift(),
                "worst drift among the candidates"),
            best(
                screen.feasible(draws(4, InputSpace.Spread.UNIFORM, Map.of())),
                4,
                input -> 0,
                "seeded random"),
            best(
                screen.feasible(
                    draws(space.hasFractions() ? 16 : 0, InputSpace.Spread.NEAR, Map.of())),
                16,
                input -> screen.facts(input).drift(),
                "near a limit, a simple fraction or another input"),
            best(
                screen.feasible(
                    draws(
                        space.domain().signature().isFlat() ? 0 : 8,
                        InputSpace.Spread.CORNER,
                        Map.of())),
                3,
                space::size,
                "every number at a limit"));
    Map<Input, Choice> chosen = new LinkedHashMap<>();
    int most = count.orElse(USUAL_COUNT);
    wanted.addAll(inTurns(covers, extras));
    add(chosen, wanted, most);
    fill(chosen, count.orElse(Math.max(FEWEST, chosen.size())));
    if (chosen.isEmpty()) {
      throw new RefusedException(
          "found no input in these ranges that is legal"
              + screen.excesses().stream()
                  .findFirst()
                  .map(cause -> " and small enough; for the first, " + cause)
                  .orElse(""));
    }
    warn(chosen.keySet(), count);
    return List.copyOf(chosen.values());
  }

  /** Says where the cases fall short of what was asked, or of the limits. */
  private void warn(Set<Input> chosen, OptionalInt count) {
    Domain domain = space.domain();
    List<String> excesses = screen.excesses();
    boolean more =
        !domain.values().stream().allMatch(Values::isFinite)
            || domain.size().compareTo(BigInteger.valueOf(4L * FEWEST)) > 0;
    if (chosen.size() < count.orElse(more ? FEWEST : 0)) {
      progress.note(
          "found only "
              + UserText.count(chosen.size(), "different input")
              + (more && excesses.isEmpty()
                  ? "; if random ones seldom meet the model's condition, give it a generate method"
                  : ""));
    }
    if (!excesses.isEmpty()) {
      List<Bindings> numbers = chosen.stream().map(domain.signature()::bindings).toList();
      StringJoiner covered = new StringJoiner(", ", "; the cases go up to ", "").setEmptyValue("");
      for (int i = 0; i < space.fields(); i++) {
        String name = domain.field(i).name();
        if (domain.field(i).isScalar()) {
          Rational greatest =
              numbers.stream().map(known -> known.get(name)).reduce(Rational::max).orElseThrow();
          covered.add(
              name
                  + " = "
                  + Decimals.natural(greatest)
                  + " of "
                  + Decimals.natural(edge.whole().limit(i, true, 0)));
        }
      }
      progress.note(
          "passed over "
              + UserText.count(excesses.size(), "candidate")
              + " as too large"
              + covered
              + "; for the first, "
              + excesses.get(0));
    }
  }

  /**
   * Every kind has its first case before any has its second, so a short set has some of each. The
   * covers are complete by the time that the extras are half done, so a cut falls on the extras.
   */
  private static List<Choice> inTurns(List<List<Choice>> covers, List<List<Choice>> extras) {
    record Turn(double time, Choice choice) {}
    List<Turn> turns = new ArrayList<>();
    for (List<List<Choice>> kinds : List.of(covers, extras)) {
      double span = kinds.equals(covers) ? 1 : 2;
      for (List<Choice> kind : kinds) {
        for (int i = 0; i < kind.size(); i++) {
          turns.add(new Turn(span * i / kind.size(), kind.get(i)));
        }
      }
    }
    return turns.stream().sorted(Comparator.comparingDouble(Turn::time)).map(Turn::choice).toList();
  }

  private static void add(Map<Input, Choice> chosen, List<Choice> choices, int most) {
    for (Choice choice : choices) {
      Choice earlier = chosen.get(choice.input());
      if (earlier != null ? !earlier.reason().contains(choice.reason()) : chosen.size() < most) {
        chosen.put(
            choice.input(),
            earlier == null
                ? choice
                : new Choice(choice.input(), earlier.reason() + "; " + choice.reason()));
      }
    }
  }

  private void fill(Map<Input, Choice> chosen, int count) {
    for (int round = 0; round < 30 && chosen.size() < count; round++) {
      List<Input> fresh =
          new ArrayList<>(
              draws(
                  Math.max(count - chosen.size(), round == 0 ? 0 : count),
                  round % 2 == 0 ? InputSpace.Spread.UNIFORM : InputSpace.Spread.SCALED,
                  Map.of()));
      fresh.removeAll(chosen.keySet());
      add(
          chosen,
          screen.feasible(fresh).stream().map(input -> new Choice(input, "seeded random")).toList(),
          count);
    }
  }

  private List<Input> draws(int count, InputSpace.Spread spread, Map<Integer, Rational> pinned) {
    return IntStream.range(0, count)
        .mapToObj(i -> space.random(random, spread, pinned))
        .flatMap(Optional::stream)
        .toList();
  }

  private List<Choice> samples() {
    return problem.description().samples().stream()
        .flatMap(sample -> problem.signature().parseFile(sample.input()).stream())
        .filter(edge.whole().domain()::contains)
        .filter(input -> !edge.isShort() || edge.solves(input))
        .map(input -> new Choice(input, "published sample"))
        .toList();
  }

  private static List<Choice> best(
      List<Input> inputs, int count, ToDoubleFunction<Input> score, String reason) {
    return inputs.stream()
        .sorted(Comparator.comparingDouble(score).reversed())
        .limit(count)
        .map(input -> new Choice(input, reason))
        .toList();
  }

  /** The pool, and all that is seen while climbing from its best input. */
  private List<Input> climbed(List<Input> pool, ToDoubleFunction<Input> score) {
    Set<Input> seen = new LinkedHashSet<>(pool);
    Input top = null;
    for (int round = 0; round < 2 * space.fields() && !seen.isEmpty(); round++) {
      Input best = Collections.max(seen, Comparator.comparingDouble(score));
      if (best.equals(top)) {
        break;
      }
      top = best;
      seen.addAll(
          screen.feasible(space.neighbours(best).stream().limit(2L * space.fields()).toList()));
    }
    return List.copyOf(seen);
  }

  /** Each limit and its neighbour, amid the other inputs for which the two answers differ most. */
  private List<Choice> limits() {
    List<Choice> limits = new ArrayList<>();
    List<Choice> neighbours = new ArrayList<>();
    for (int i = 0; i < 2 * space.fields(); i++) {
      int field = i / 2;
      if (space.count(field).compareTo(BigInteger.TWO) < 0) {
        continue;
      }
      Rational limit = space.limit(field, i % 2 == 1, 0);
      Function<Input, Input> inside =
          base ->
              space
                  .with(
                      base,
                      field,
                      space.limit(field, !limit.equals(space.limit(field, false, 0)), 1))
                  .orElse(base);
      List<Input> bases =
          new ArrayList<>(draws(BASES, InputSpace.Spread.UNIFORM, Map.of(field, limit)));
      bases.addAll(draws(BASES, InputSpace.Spread.SCALED, Map.of(field, limit)));
      Set<Input> feasible =
          new HashSet<>(
              screen.feasible(
                  bases.stream().flatMap(base -> Stream.of(base, inside.apply(base))).toList()));
      bases.removeIf(base -> !feasible.contains(base) || !feasible.contains(inside.apply(base)));
      String name =
          (i % 2 == 0
                  ? "lower limit of "
                  : edge.capped().contains(field) ? "usual top of " : "upper limit of ")
              + space.domain().field(field).name();
      for (Choice choice : best(bases, 1, base -> difference(base, inside.apply(base)), name)) {
        limits.add(choice);
        if (!inside.apply(choice.input()).equals(choice.input())) {
          neighbours.add(new Choice(inside.apply(choice.input()), "next to the " + name));
        }
      }
    }
    limits.addAll(neighbours);
    return limits;
  }

  private double difference(Input a, Input b) {
    double difference =
        Math.abs(screen.facts(a).answer() - screen.facts(b).answer())
            / Math.max(1, Math.abs(screen.facts(a).answer()));
    return Double.isNaN(difference) ? 0 : difference;
  }

  /** The pairs that the limit cases leave uncovered. */
  private List<Choice> pairwise(List<Choice> limits) {
    PairCover cover = new PairCover(space, screen, random);
    limits.forEach(choice -> cover.credit(choice.input()));
    return cover.complete().stream().map(input -> new Choice(input, "pairwise cover")).toList();
  }
}
