package dev.trueodds.ask;

import dev.trueodds.equations.Budget;
import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.EquationsBuilder;
import dev.trueodds.equations.Explored;
import dev.trueodds.equations.LinearSystem;
import dev.trueodds.equations.Names;
import dev.trueodds.equations.Payoff;
import dev.trueodds.inputs.Input;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Infinity;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.BestPlay;
import dev.trueodds.solve.Game;
import dev.trueodds.solve.Method;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A game as it is played: its decisions are made, and each reward is that of the quantity asked
 * about. If some plays are discarded, its chances are those given that play is not.
 */
final class Chain {
  final Equations equations;
  final Explored explored;
  final Explored.Detail detail;
  private final Method method;
  final Budget budget;

  /** A decision that play meets, at which several options have the same infinite value; or -1. */
  private int infiniteTie = -1;

  /** With {@code keepsDecisions}, they are left for whoever uses the chain. */
  Chain(
      Explored explored, List<Input> inputs, boolean keepsDecisions, Method method, Budget budget) {
    this.explored = explored;
    this.detail = ((Explored.Detail) explored.reading());
    this.method = method;
    this.budget = budget;
    Equations played =
        keepsDecisions || !explored.equations().hasDecisions() ? explored.equations() : bestPlay();
    String quantity = detail.quantity();
    Equations paying =
        quantity == null
            ? played
            : played.paying(
                node ->
                    detail.at(node).items().isEmpty()
                        ? Coefficients.ZERO
                        : played.coefficients().id(detail.at(node).total(quantity)),
                detail.endlessIsInfinite());
    equations = discards(detail) ? conditioned(paying, inputs) : paying;
  }

  static boolean discards(Explored.Detail detail) {
    return detail.payoffs().values().stream().anyMatch(Payoff::discards);
  }

  /** Play from an infinite start may come to any finite node. */
  private Equations bestPlay() {
    Game game = new Game(explored, explored.starts(), method, budget.progress());
    int[] roots = explored.starts();
    if (game.finiteRoots().length < roots.length) {
      game =
          new Game(
              explored, Components.upTo(explored.equations().size()), method, budget.progress());
    }
    Equations played = new BestPlay(game, game.finiteRoots()).linear();
    Components met = Components.of(played, roots);
    for (int at = 0; at < met.reached() && infiniteTie < 0; at++) {
      infiniteTie = tiesAtInfinity(game, met.member(at)) ? met.member(at) : -1;
    }
    return played;
  }

  private static boolean tiesAtInfinity(Game game, int node) {
    Equations listed = game.explored().equations();
    Infinity value = listed.isDecision(node) ? game.value(node).infinity() : null;
    return value != null
        && IntStream.range(listed.first(node), listed.end(node))
                .map(listed::target)
                .filter(option -> game.value(option).infinity() == value)
                .distinct()
                .count()
            > 1;
  }

  /**
   * The name of a decision that the players' quantity leaves open, because it is infinite either
   * way.
   */
  Optional<String> openDecision() {
    return infiniteTie < 0 ? Optional.empty() : Optional.of(explored.names().name(infiniteTie));
  }

  /** A game on this chain's nodes, ready to be solved for some of them. */
  Game game(Equations system, int[] roots) {
    return new Game(
        new Explored(system, roots, explored.states(), explored.names()),
        roots,
        method,
        budget.progress());
  }

  /** A system with nodes of its own, ready to be solved for some of them. */
  Game derived(LinearSystem system, int[] roots) {
    return new Game(
        new Explored(system, roots, explored.states(), Names.DERIVED),
        roots,
        method,
        budget.progress());
  }

  /**
   * Doob's h-transform: with K the chance that play counts, p(v, t) becomes p(v, t) K(t) / K(v).
   */
  private Equations conditioned(Equations chain, List<Input> inputs) {
    Components reached = Components.of(chain, explored.starts());
    int[] nodes = IntStream.range(0, reached.reached()).map(reached::member).toArray();
    Equations discarding =
        chain.paying(
            node -> detail.at(node).discards() ? Coefficients.ONE : Coefficients.ZERO, false);
    List<Exact> lost = game(discarding, nodes).solve(nodes).values();
    Rational[] counts = new Rational[chain.size()];
    Arrays.fill(counts, Rational.ZERO);
    for (int i = 0; i < nodes.length; i++) {
      counts[nodes[i]] = Rational.ONE.subtract((Rational) lost.get(i));
    }
    for (int member = 0; member < explored.starts().length; member++) {
      if (counts[explored.starts()[member]].signum() == 0) {
        throw new RefusedException(
            "on "
                + inputs.get(member).quoted()
                + " every play is discarded, so the condition has probability 0 and there is no answer");
      }
    }
    Coefficients numbers = chain.coefficients();
    EquationsBuilder rows = new EquationsBuilder(numbers);
    rows.newNodes(chain.size());
    for (int node = 0; node < chain.size(); node++) {
      rows.open();
      if (counts[node].signum() == 0) {
        rows.end(Coefficients.ONE);
      } else {
        rows.reward(chain.constant(node), Coefficients.ONE);
        rows.end(numbers.id(numbers.get(chain.exit(node)).divide(counts[node])));
        for (int edge = chain.first(node); edge < chain.end(node); edge++) {
          Rational onward = counts[chain.target(edge)];
          if (onward.signum() != 0) {
            rows.move(
                chain.target(edge),
                numbers.id(numbers.get(chain.weight(edge)).multiply(onward.divide(counts[node]))));
          }
        }
      }
      rows.close(node);
    }
    return rows.build(chain.endlessIsInfinite());
  }

  /** The nodes of the classes that play never leaves. */
  static BitSet closedNodes(Components components) {
    BitSet closed = new BitSet();
    for (int c = 0; c < components.count(); c++) {
      if (components.kind(c) == Components.Kind.CLOSED) {
        Arrays.stream(components.members(c)).forEach(closed::set);
      }
    }
    return closed;
  }
}
