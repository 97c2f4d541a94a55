package dev.trueodds.ask;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.equations.Names;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.NamedRewards;
import dev.trueodds.problem.Problem;
import dev.trueodds.solve.Game;
import dev.trueodds.solve.Value;
import dev.trueodds.support.IntList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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
    List<Exact> rewards = chain.game(trips, hubs).solve(hubs).values();
    List<Exact> steps =
        chain
            .game(
                trips.paying(
                    node -> names.isState(node) ? Coefficients.ONE : Coefficients.ZERO, false),
                hubs)
            .solve(hubs)
            .values();
    Map<Integer, Integer> averages = new HashMap<>();
    for (int i = 0; i < hubs.length; i++) {
      averages.put(
          hubs[i],
          play.coefficients().id(((Rational) rewards.get(i)).divide((Rational) steps.get(i))));
    }
    Equations entering =
        play.endingAt(node -> hubOf[node] >= 0 || !components.reaches(node))
            .paying(node -> averages.getOrDefault(hubOf[node], Coefficients.ZERO), false);
    Game game = chain.game(entering, chain.explored.starts());
    return Arrays.stream(chain.explored.starts()).mapToObj(game::value).toList();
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
