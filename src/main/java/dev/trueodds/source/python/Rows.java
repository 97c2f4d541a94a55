package dev.trueodds.source.python;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.equations.Explored;
import dev.trueodds.equations.Names;
import dev.trueodds.equations.Payoff;
import dev.trueodds.equations.PayoffNodes;
import dev.trueodds.equations.Player;
import dev.trueodds.model.RefusedException;
import dev.trueodds.support.IntList;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Makes equations of the rows that Python explored. Node 0 is the start. A row is a player (0 for
 * chance) and then its options, or for each branch a chance, a payoff and a successor, where -1
 * ends the game.
 */
final class Rows {
  private Rows() {}

  /** The players play for one quantity, and the question is about another, or the same. */
  static Explored read(JsonNode game, String played, String asked, boolean detailed) {
    Coefficients numbers = new Coefficients();
    IntList chances = new IntList();
    game.path("chances").forEach(chance -> chances.add(numbers.id(Wire.fraction(chance))));
    List<Payoff> payoffs = new ArrayList<>();
    for (JsonNode payoff : game.path("payoffs")) {
      List<Payoff.Item> items = new ArrayList<>();
      payoff
          .path("items")
          .forEach(
              item ->
                  items.add(new Payoff.Item(item.get(0).asText(), 0, Wire.fraction(item.get(1)))));
      payoffs.add(new Payoff(items, payoff.path("discards").asBoolean()));
    }
    int[] amounts = payoffs.stream().mapToInt(payoff -> numbers.id(payoff.total(played))).toArray();
    EquationsBuilder rows = new EquationsBuilder(numbers);
    PayoffNodes paying =
        detailed || payoffs.stream().anyMatch(Payoff::discards)
            ? new PayoffNodes(rows, played)
            : null;
    rows.newNodes(game.path("rows").size());
    for (int node = 0; node < game.path("rows").size(); node++) {
      JsonNode row = game.path("rows").get(node);
      if (row.get(0).intValue() != 0) {
        IntList options = new IntList();
        IntStream.range(1, row.size()).forEach(at -> options.add(row.get(at).intValue()));
        rows.decide(node, row.get(0).intValue() > 0 ? Player.MAX : Player.MIN, options);
        continue;
      }
      rows.open();
      int all = Coefficients.ZERO;
      for (int at = 1; at < row.size(); at += 3) {
        int chance = chances.get(row.get(at).intValue());
        int payoff = row.get(at + 1).intValue();
        int target = row.get(at + 2).intValue();
        all = numbers.plus(all, chance);
        if (paying == null) {
          rows.reward(amounts[payoff], chance);
        } else if (!payoffs.get(payoff).equals(Payoff.NONE)) {
          target = paying.before(payoffs.get(payoff), target);
        }
        if (target < 0) {
          rows.end(chance);
        } else {
          rows.move(target, chance);
        }
      }
      if (all != Coefficients.ONE) {
        throw new RefusedException(
            "the chances of a step do not add to 1, so it does not repeat itself when replayed");
      }
      rows.close(node);
    }
    return new Explored(
        rows.build(false),
        new int[] {0},
        game.path("states").asInt(),
        names(
            game.path("names"), game.path("labels"), game.path("inner"), game.path("rows").size()),
        paying == null
            ? new Explored.Plain()
            : new Explored.Detail(paying.payoffs(), asked, false, List.of()));
  }

  /** A large game has names only if they were asked for. */
  private static Names names(JsonNode names, JsonNode labels, JsonNode inner, int rows) {
    BitSet within = new BitSet();
    inner.forEach(node -> within.set(node.intValue()));
    return new Names() {
      @Override
      public String name(int node) {
        return UserText.escape(names.path(node).asText("number " + node), 160);
      }

      @Override
      public boolean isState(int node) {
        return node < rows && !within.get(node);
      }

      @Override
      public String option(int node, int index) {
        return UserText.escape(
            labels.path(Integer.toString(node)).path(index).asText("option " + (index + 1)), 160);
      }
    };
  }
}
