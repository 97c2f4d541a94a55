package dev.trueodds.equations.order;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.support.Crew;
import dev.trueodds.support.Parallel;
import dev.trueodds.support.Progress;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/**
 * An order of components in which the costly ones come in waves. No component of a wave leads to
 * another of it, so they can be solved side by side. The cheap ones run between the waves.
 */
public final class Waves {
  private final Components components;

  /** The components by turn: even turns are the cheap ones, and odd turns the waves. */
  private final int[] order;

  private final int[] turnStarts;

  /**
   * Orders the components from {@code first} on. The earlier ones must be solved already.
   *
   * @param window so many components in a row are finished before the next begin, which bounds the
   *     values that are in use
   */
  public Waves(Components components, int first, int window, IntPredicate costly) {
    this.components = components;
    Equations equations = components.equations();
    // By node: the first even turn at which its value is there.
    int[] ready = new int[equations.size()];
    int[] turns = new int[components.count() - first];
    int last = 0;
    for (int c = first, earliest = 0; c < components.count(); c++) {
      earliest = (c - first) % window == 0 ? last + last % 2 : earliest;
      int turn = earliest;
      for (int at = components.from(c); at < components.to(c); at++) {
        int node = components.member(at);
        for (int edge = equations.first(node); edge < equations.end(node); edge++) {
          turn = Math.max(turn, ready[equations.target(edge)]);
        }
      }
      turn += costly.test(c) ? 1 : 0;
      for (int at = components.from(c); at < components.to(c); at++) {
        ready[components.member(at)] = turn + turn % 2;
      }
      turns[c - first] = turn;
      last = Math.max(last, turn);
    }
    turnStarts = new int[last + 3];
    for (int turn : turns) {
      turnStarts[turn + 2]++;
    }
    for (int i = 1; i < turnStarts.length; i++) {
      turnStarts[i] += turnStarts[i - 1];
    }
    order = new int[turns.length];
    for (int i = 0; i < turns.length; i++) {
      order[turnStarts[turns[i] + 1]++] = first + i;
    }
  }

  /** Solves the cheap components on this thread, and the others by a worker for each free core. */
  public void solve(
      IntConsumer cheap, Supplier<IntConsumer> workers, Progress progress, String task) {
    Supplier<IntConsumer> byPlace =
        () -> {
          IntConsumer worker = workers.get();
          return at -> worker.accept(order[at]);
        };
    try (Crew crew = new Crew(Parallel.available(), byPlace)) {
      for (int turn = 0; turn + 2 < turnStarts.length; turn++) {
        if (turn % 2 == 1) {
          crew.run(turnStarts[turn], turnStarts[turn + 1]);
          progress.advance(
              task,
              components.to(components.count() - order.length + turnStarts[turn + 1] - 1),
              components.reached());
        } else {
          for (int at = turnStarts[turn]; at < turnStarts[turn + 1]; at++) {
            cheap.accept(order[at]);
          }
        }
      }
    }
  }
}
