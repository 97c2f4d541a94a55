package dev.trueodds.ask;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.equations.Incoming;
import dev.trueodds.equations.LinearSystem;
import dev.trueodds.equations.Payoff;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Infinity;
import dev.trueodds.solve.Game;
import dev.trueodds.solve.Value;
import dev.trueodds.support.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Many sums of rewards from one start, for about the price of one. The transposed system gives each
 * node's expected number of visits, and each sum is then one more equation over those.
 */
final class Visits {
  private final Equations play;
  private final int start;
  private final Components components;
  private final List<IntList> sums = new ArrayList<>();

  /** Play must end for sure. */
  Visits(Equations play, int start) {
    this.play = play;
    this.start = start;
    components = Components.of(play, new int[] {start});
  }

  /** Adds to one of the sums an amount, by its id, for each visit to a node. */
  void count(int sum, int node, int amount) {
    while (sums.size() <= sum) {
      sums.add(new IntList());
    }
    if (components.reaches(node) && amount != Coefficients.ZERO) {
      sums.get(sum).add(node);
      sums.get(sum).add(amount);
    }
  }

  /** The node of a sum in {@link #equations}. */
  int node(int sum) {
    return play.size() + sum;
  }

  /** The visits, and so many sums. */
  LinearSystem equations(int count) {
    Incoming incoming = new Incoming(play, components::reaches);
    EquationsBuilder rows =
        new EquationsBuilder(
            play.coefficients(), play.size() + count, incoming.end(play.size() - 1));
    for (int node = 0; node < play.size(); node++) {
      rows.open();
      rows.reward(node == start ? Coefficients.ONE : Coefficients.ZERO, Coefficients.ONE);
      for (int slot = incoming.first(node); slot < incoming.end(node); slot++) {
        rows.move(incoming.source(slot), play.weight(incoming.edge(slot)));
      }
      rows.close(rows.newNode());
    }
    for (int sum = 0; sum < count; sum++) {
      IntList terms = sum < sums.size() ? sums.get(sum) : new IntList();
      rows.open();
      for (int i = 0; i < terms.size(); i += 2) {
        rows.move(terms.get(i), terms.get(i + 1));
      }
      rows.close(rows.newNode());
    }
    return rows.buildLinear();
  }

  /** The expected total of each number of a quantity that has a length. */
  static List<Value> ofEachIndex(Chain chain, int start, int length) {
    Components reached = Components.of(chain.equations, new int[] {start});
    BitSet closed = Chain.closedNodes(reached);
    Visits visits = new Visits(chain.equations.endingAt(closed::get), start);
    Infinity[] infinite = new Infinity[length];
    if (chain.detail.endlessIsInfinite() && !closed.isEmpty()) {
      Arrays.fill(infinite, Infinity.POSITIVE);
    }
    for (int node : new TreeSet<>(chain.detail.payoffs().keySet())) {
      for (Payoff.Item item : chain.detail.at(node).items()) {
        if (!reached.reaches(node) || !item.quantity().equals(chain.detail.quantity())) {
          continue;
        }
        if (item.index() >= length) {
          throw new RefusedException(
              "in state %s: a reward goes to number %s of %s, whose length is %s; they count from 0"
                  .formatted(
                      chain.explored.names().name(node), item.index(), item.quantity(), length));
        }
        Infinity side = item.amount().signum() > 0 ? Infinity.POSITIVE : Infinity.NEGATIVE;
        if (!closed.get(node)) {
          visits.count(item.index(), node, chain.equations.coefficients().id(item.amount()));
        } else if (infinite[item.index()] == null || infinite[item.index()] == side) {
          infinite[item.index()] = side;
        } else {
          throw new RefusedException(
              "the expectation is undefined: number "
                  + item.index()
                  + " can gain without end and can lose without end");
        }
      }
    }
    Game game =
        chain.derived(
            visits.equations(length), IntStream.range(0, length).map(visits::node).toArray());
    return IntStream.range(0, length)
        .mapToObj(i -> infinite[i] != null ? Value.of(infinite[i]) : game.value(visits.node(i)))
        .toList();
  }
}
