package dev.trueodds.ask;

import static java.util.Objects.requireNonNull;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.equations.Names;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Interval;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.NamedRewards;
import dev.trueodds.problem.Problem;
import dev.trueodds.solve.Game;
import dev.trueodds.solve.Value;
import dev.trueodds.support.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * The average reward of a step in the long run. In a class that play never leaves, it is the reward
 * between two visits to one state over the steps between them (the renewal reward theorem). Each
 * class then counts by the chance of entering it.
 */
public record LongRun() implements Question {
  @Override
  public String label() {
    return "long-run";
  }

  @Override
  public String describe() {
    return "the long-run average for each step";
  }

  /** A property asks about the long run by itself. */
  @Override
  public Problem putTo(Problem problem) {
    NamedRewards.of(problem);
    return Question.super.putTo(problem);
  }

  /** Decisions may stand only before the first state, where they pick a start. */
  @Override
  public List<Value> values(Chain chain) {
    Equations play = chain.equations;
    Names names = chain.explored.names();
    Components components = Components.of(play, chain.explored.starts());
    int[] hubOf = new int[play.size()];
    Arrays.fill(hubOf, -1);
    IntList found = new IntList();
    for (int c = 0; c < components.count(); c++) {
      if (components.kind(c) == Components.Kind.CLOSED) {
        int hub = Arrays.stream(components.members(c)).filter(names::isState).min().orElseThrow();
        found.add(hub);
        Arrays.stream(components.members(c)).forEach(member -> hubOf[member] = hub);
      }
    }
    int[] hubs = found.toArray();
    Equations trips = untilTheHub(play, hubOf);
    Game rewards = chain.game(trips, hubs);
    Game steps =
        chain.game(
            trips.paying(node -> names.isState(node) ? Coefficients.ONE : Coefficients.ZERO, false),
            hubs);
    Equations entering = play.endingAt(node -> hubOf[node] >= 0 || !components.reaches(node));
    Function<IntFunction<Rational>, Game> averaging =
        average -> {
          Map<Integer, Integer> ids = new HashMap<>();
          Arrays.stream(hubs)
              .forEach(hub -> ids.put(hub, play.coefficients().id(average.apply(hub))));
          return chain.game(
              entering.paying(node -> ids.getOrDefault(hubOf[node], Coefficients.ZERO), false),
              chain.explored.starts());
        };
    Map<Integer, Interval> averages = new HashMap<>();
    Arrays.stream(hubs)
        .forEach(hub -> averages.put(hub, quotient(rewards.value(hub), steps.value(hub))));
    // A value rises with each average, so the ends of the averages give its ends.
    Game below = averaging.apply(hub -> requireNonNull(averages.get(hub)).lower());
    if (averages.values().stream().allMatch(Interval::isPoint)) {
      return Arrays.stream(chain.explored.starts()).mapToObj(below::value).toList();
    }
    Game above = averaging.apply(hub -> requireNonNull(averages.get(hub)).upper());
    List<Game> exact = new ArrayList<>();
    IntFunction<Exact> solve =
        start -> {
          if (exact.isEmpty()) {
            exact.add(
                averaging.apply(
                    hub ->
                        ((Rational) rewards.value(hub).exact())
                            .divide((Rational) steps.value(hub).exact())));
          }
          return exact.get(0).value(start).exact();
        };
    return Arrays.stream(chain.explored.starts())
        .mapToObj(
            start ->
                Value.within(
                    new Interval(
                        below.value(start).interval().lower(),
                        above.value(start).interval().upper()),
                    () -> solve.apply(start)))
        .toList();
  }

  /** A trip takes at least one step. */
  private static Interval quotient(Value reward, Value steps) {
    Interval top = reward.interval();
    Rational fewest = steps.interval().lower().max(Rational.ONE);
    Rational most = steps.interval().upper();
    return new Interval(
        top.lower().divide(top.lower().signum() < 0 ? fewest : most),
        top.upper().divide(top.upper().signum() < 0 ? most : fewest));
  }

  /** The closed classes, with the game ending at each return to a hub. */
  private static Equations untilTheHub(Equations play, int[] hubOf) {
    EquationsBuilder rows = new EquationsBuilder(play.coefficients());
    rows.newNodes(play.size());
    for (int node = 0; node < play.size(); node++) {
      rows.open();
      rows.reward(play.constant(node), Coefficients.ONE);
      for (int edge = play.first(node); edge < play.end(node) && hubOf[node] >= 0; edge++) {
        if (play.target(edge) == hubOf[node]) {
          rows.end(play.weight(edge));
        } else {
          rows.move(play.target(edge), play.weight(edge));
        }
      }
      rows.end(hubOf[node] < 0 ? Coefficients.ONE : Coefficients.ZERO);
      rows.close(node);
    }
    return rows.build(false);
  }
}
