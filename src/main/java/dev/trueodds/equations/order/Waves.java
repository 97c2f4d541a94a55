package dev.trueodds.equations.order;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.support.Parallel;
import dev.trueodds.support.Progress;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * An order of components in which the costly ones come in waves. No component of a wave leads to
 * another of it, so they can be solved side by side. The cheap ones run between the waves.
 */
public final class Waves {
  /** A wave of fewer nodes is over before another thread would wake. */
  private static final int WORTH_SHARING = 64;

  /** Each thread comes back for more components about so many times in a wave. */
  private static final int HELPINGS = 16;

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
    List<IntConsumer> crew = Stream.generate(workers).limit(Parallel.available()).toList();
    for (int turn = 0; turn + 2 < turnStarts.length; turn++) {
      int from = turnStarts[turn];
      int to = turnStarts[turn + 1];
      if (turn % 2 == 0) {
        Arrays.stream(order, from, to).forEach(cheap);
      } else {
        solveWave(from, to, crew);
        progress.advance(
            task, components.to(components.count() - order.length + to - 1), components.reached());
      }
    }
  }

  private void solveWave(int from, int to, List<IntConsumer> crew) {
    int nodes = Arrays.stream(order, from, to).map(components::size).sum();
    int threads = nodes < WORTH_SHARING ? 1 : Math.min(crew.size(), to - from);
    int helpings = Math.min(to - from, HELPINGS * threads);
    IntUnaryOperator start = helping -> from + (int) ((long) helping * (to - from) / helpings);
    Iterator<IntConsumer> idle = crew.iterator();
    Parallel.each(
        threads,
        helpings,
        () -> {
          IntConsumer worker = idle.next();
          return helping ->
              Arrays.stream(order, start.applyAsInt(helping), start.applyAsInt(helping + 1))
                  .forEach(worker);
        });
  }
}
