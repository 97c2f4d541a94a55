package dev.trueodds.equations.order;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.support.Parallel;
import dev.trueodds.support.Progress;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * An order of components in waves. No component of a wave leads to another of it, so they can be
 * solved side by side.
 */
public final class Waves {
  /** A wave of fewer nodes is over before another thread would wake. */
  private static final int WORTH_SHARING = 64;

  /** Each thread comes back for more components about so many times in a wave. */
  private static final int HELPINGS = 16;

  private final Components components;

  private final int[] order;
  private final int[] waveStarts;

  /**
   * Orders the components from {@code first} on. The earlier ones must be solved already.
   *
   * @param window so many components in a row are finished before the next begin, which bounds the
   *     values that are in use
   */
  public Waves(Components components, int first, int window) {
    this.components = components;
    Equations equations = components.equations();
    // By node: the first wave in which its value is there.
    int[] ready = new int[equations.size()];
    int[] waves = new int[components.count() - first];
    int count = 0;
    for (int c = first, earliest = 0; c < components.count(); c++) {
      earliest = (c - first) % window == 0 ? count : earliest;
      int wave = earliest;
      for (int at = components.from(c); at < components.to(c); at++) {
        int node = components.member(at);
        for (int edge = equations.first(node); edge < equations.end(node); edge++) {
          wave = Math.max(wave, ready[equations.target(edge)]);
        }
      }
      for (int at = components.from(c); at < components.to(c); at++) {
        ready[components.member(at)] = wave + 1;
      }
      waves[c - first] = wave;
      count = Math.max(count, wave + 1);
    }
    waveStarts = new int[count + 2];
    Arrays.stream(waves).forEach(wave -> waveStarts[wave + 2]++);
    for (int i = 1; i < waveStarts.length; i++) {
      waveStarts[i] += waveStarts[i - 1];
    }
    order = new int[waves.length];
    for (int i = 0; i < waves.length; i++) {
      order[waveStarts[waves[i] + 1]++] = first + i;
    }
  }

  /** Solves by a worker for each free core. */
  public void solve(Supplier<IntConsumer> workers, Progress progress) {
    List<IntConsumer> crew = Stream.generate(workers).limit(Parallel.available()).toList();
    int first = components.count() - order.length;
    for (int wave = 1; wave + 1 < waveStarts.length; wave++) {
      solveWave(waveStarts[wave - 1], waveStarts[wave], crew);
      progress.advance(
          Progress.SOLVING, components.to(first + waveStarts[wave] - 1), components.reached());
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
