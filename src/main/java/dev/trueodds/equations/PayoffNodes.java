package dev.trueodds.equations;

import dev.trueodds.support.LongIntMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes the nodes that pay a branch's rewards: one for each payoff and successor. */
public final class PayoffNodes {
  private final EquationsBuilder rows;
  private final String played;
  private final Map<Payoff, Integer> ids = new HashMap<>();
  private final List<Payoff> distinct = new ArrayList<>();
  private LongIntMap nodes = new LongIntMap();
  private final Map<Integer, Payoff> payoffs = new HashMap<>();

  /** The equations get the rewards of the quantity that is {@code played} for. */
  public PayoffNodes(EquationsBuilder rows, String played) {
    this.rows = rows;
    this.played = played;
  }

  /** The node that pays and then moves to the successor, or with -1 ends the game. */
  public int before(Payoff payoff, int successor) {
    int id = ids.computeIfAbsent(payoff, unused -> distinct.size());
    if (id == distinct.size()) {
      distinct.add(payoff);
    }
    long key = ((long) id << 32) | (successor + 1);
    int node = nodes.get(key);
    if (node < 0) {
      node = rows.newNode();
      nodes.put(key, node);
      payoffs.put(node, distinct.get(id));
      rows.open();
      for (Payoff.Item item : payoff.items()) {
        if (item.quantity().equals(played)) {
          rows.reward(rows.coefficients().id(item.amount()), Coefficients.ONE);
        }
      }
      if (successor < 0) {
        rows.end(Coefficients.ONE);
      } else {
        rows.move(successor, Coefficients.ONE);
      }
      rows.close(node);
    }
    return node;
  }

  /** Forgets the nodes, when the rows are cleared. */
  public void clear() {
    if (!payoffs.isEmpty()) {
      nodes = new LongIntMap();
      payoffs.clear();
      ids.clear();
      distinct.clear();
    }
  }

  public Map<Integer, Payoff> payoffs() {
    return payoffs;
  }
}
