package dev.trueodds.source.java.simulation.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trueodds.model.Play;
import dev.trueodds.source.java.guard.Anatomy;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.support.Watchdog;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Stands for every generator of the JDK in a simulation's code: rewriting puts this class in their
 * place. It holds nothing, and draws from the thread's play. A method that it lacks is refused.
 */
@SuppressWarnings("DoNotCallSuggester") // the rewritten code calls these
public final class Generator {
  static final int WIDEST = 1 << 20;
  static final Generator ONE = new Generator();

  public Generator() {}

  public Generator(long seed) {
    setSeed(seed);
  }

  public void setSeed(long unused) {
    Draws.current().seed();
  }

  public static Generator current() {
    return ONE;
  }

  public static Generator getDefault() {
    return ONE;
  }

  public static Generator of(String unused) {
    return ONE;
  }

  public static Generator of(Play unused) {
    return ONE;
  }

  public Generator split() {
    return this;
  }

  /** Before an instruction that cannot be made exact. */
  public static void refuse(String what) {
    throw Draws.mistake(what);
  }

  public int nextInt(int bound) {
    return nextInt(0, bound);
  }

  public int nextInt(int origin, int bound) {
    return (int) nextLong(origin, bound);
  }

  public long nextLong(long bound) {
    return nextLong(0, bound);
  }

  public long nextLong(long origin, long bound) {
    if (origin >= bound) {
      throw new IllegalArgumentException("bound must be greater than " + origin);
    }
    if (Long.compareUnsigned(bound - origin, WIDEST) > 0) {
      throw Draws.mistake(
          "a draw from "
              + Long.toUnsignedString(bound - origin)
              + " values is too wide to list (the limit is "
              + WIDEST
              + "); write it as play.chance");
    }
    return origin + Draws.current().roll((int) (bound - origin)) - 1;
  }

  public boolean nextBoolean() {
    return nextInt(2) == 1;
  }

  public IntStream ints(int origin, int bound) {
    return IntStream.generate(() -> nextInt(origin, bound));
  }

  public IntStream ints(long size, int origin, int bound) {
    return ints(origin, bound).limit(size);
  }

  /** Where {@link WideDraw} has not taken its place. */
  public int nextInt() {
    Draws draws = Draws.current();
    if (!draws.isPlain()) {
      throw Draws.mistake(
          "nextInt() has too many values to list, unless it is at once cut down by %, floorMod or a mask; give it a bound");
    }
    return (int) draws.bits(Integer.SIZE);
  }

  public static double random() {
    return ONE.nextDouble();
  }

  public double nextDouble() {
    return DrawnDouble.draw(53, unit -> unit);
  }

  public double nextDouble(double bound) {
    return nextDouble(0, bound);
  }

  /** As RandomGenerator documents it: scaled, shifted, and held below the bound. */
  public double nextDouble(double origin, double bound) {
    if (!(origin < bound && Double.isFinite(bound - origin))) {
      throw new IllegalArgumentException("bound must be finite, and greater than " + origin);
    }
    return DrawnDouble.draw(
        53, unit -> Math.min(unit * (bound - origin) + origin, Math.nextDown(bound)));
  }

  public float nextFloat() {
    return DrawnDouble.narrow(DrawnDouble.draw(24, unit -> unit));
  }

  public static void shuffle(List<@Nullable Object> list, Generator unused) {
    shuffle(list);
  }

  /**
   * Equal numbers, strings and constants are one kind, so each order that can be told apart is one
   * branch.
   */
  @SuppressWarnings("ReferenceEquality")
  public static void shuffle(List<@Nullable Object> list) {
    List<@Nullable Object> kinds = new ArrayList<>();
    long[] counts = new long[list.size()];
    double orders = 1;
    int seen = 0;
    for (Object item : list) {
      int kind = 0;
      while (kind < kinds.size()
          && kinds.get(kind) != item
          && !(Anatomy.isAtom(item) && item != null && item.equals(kinds.get(kind)))) {
        kind++;
      }
      if (kind == kinds.size()) {
        kinds.add(item);
      }
      orders = orders * ++seen / ++counts[kind];
      if (orders > 4 * WIDEST) {
        throw new ModelMistake(
            "a shuffle of "
                + list.size()
                + " items has too many orders to list"
                + Watchdog.place(new Throwable().getStackTrace())
                + "; draw the items that are needed, one at a time",
            true);
      }
    }
    for (int at = 0; at < list.size(); at++) {
      int kind = Draws.current().weighted(Arrays.copyOf(counts, kinds.size()));
      counts[kind]--;
      list.set(at, kinds.get(kind));
    }
  }

  private static final PrintStream SILENT =
      new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);

  /** Stands for standard output and error: each line would be printed once for every branch. */
  public static PrintStream silent() {
    return SILENT;
  }
}
