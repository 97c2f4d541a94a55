package dev.trueodds.source.java.simulation.run;

import dev.trueodds.source.java.guard.ModelMistake;
import java.util.ArrayList;
import java.util.List;

/**
 * A draw of 32 bits on its way to a remainder or a mask. Its values are kept as a few ranges, so
 * each result is counted exactly. In the user's code it is its number among the open draws.
 */
public final class WideDraw {
  /** Each number from {@code low} to {@code high} stands for so many of the 2^32 values. */
  private record Range(long low, long high, long each) {
    long size() {
      return high - low + 1;
    }
  }

  private static final List<Range> ALL =
      List.of(new Range(Integer.MIN_VALUE, -1, 1), new Range(0, Integer.MAX_VALUE, 1));

  private final Draws draws = Draws.current();
  private final int choices = draws.choices;
  private int real = (int) draws.bits(Integer.SIZE);

  /** None has both signs. */
  private List<Range> ranges = ALL;

  private WideDraw() {}

  public static int begin(Generator unused) {
    WideDraw draw = new WideDraw();
    draw.draws.open.add(draw);
    draw.draws.unfinishedWide++;
    return draw.draws.open.size() - 1;
  }

  /**
   * Applies 'a' (abs), '%', 'm' (floorMod), '&' or '>' (a shift without sign). Returns the draw's
   * number, or if that was the last operation, the result.
   */
  public static int apply(int number, int operand, int operation, boolean last) {
    WideDraw draw = (WideDraw) Draws.current().open.get(number);
    draw.real =
        switch (operation) {
          case 'a' -> Math.abs(draw.real);
          case '%' -> draw.real % operand;
          case 'm' -> Math.floorMod(draw.real, operand);
          case '&' -> draw.real & operand;
          default -> draw.real >>> operand;
        };
    if (operation == '&' && last && draw.ranges.equals(ALL)) {
      return deposit(draw, operand);
    }
    draw.ranges = draw.after(operation, operand);
    return last ? draw.finish() : number;
  }

  private List<Range> after(int operation, int operand) {
    List<Range> next = new ArrayList<>();
    if (operation == '>' && ranges.equals(ALL) && (operand & 31) != 0) {
      return List.of(new Range(0, -1 >>> operand, 1L << (operand & 31)));
    }
    if (operation == '>'
        || (operation != 'a' && operand < 0)
        || (operation == '&' && (operand & (operand + 1)) != 0)) {
      throw tooWide();
    }
    long modulus = operation == '&' ? operand + 1L : operand;
    for (Range range : ranges) {
      if (operation == 'a' && range.low == Integer.MIN_VALUE) {
        // Its absolute value overflows to itself.
        next.add(new Range(range.low, range.low, range.each));
        next.add(new Range(-range.high, Integer.MAX_VALUE, range.each));
      } else if (operation == 'a') {
        next.add(range.low < 0 ? mirror(range) : range);
      } else if (operation == '%' && range.low < 0) {
        residues(mirror(range), modulus).forEach(part -> next.add(mirror(part)));
      } else {
        next.addAll(residues(range, modulus));
      }
    }
    next.removeIf(range -> range.size() <= 0 || range.each == 0);
    return next;
  }

  private static Range mirror(Range range) {
    return new Range(-range.high, -range.low, range.each);
  }

  /** The whole turns round the modulus, and the rest, which may wrap. */
  private static List<Range> residues(Range range, long modulus) {
    long from = Math.floorMod(range.low, modulus);
    long to = from + range.size() % modulus;
    return List.of(
        new Range(0, modulus - 1, range.size() / modulus * range.each),
        new Range(from, Math.min(to, modulus) - 1, range.each),
        new Range(0, to - modulus - 1, range.each));
  }

  /** Any mask leaves bits that are fair and independent. */
  private static int deposit(WideDraw draw, int mask) {
    int count = Integer.bitCount(mask);
    draw.ranges = List.of(new Range(0, (1L << count) - 1, 1));
    int bits = draw.finish();
    int result = 0;
    for (int rest = mask; rest != 0; rest &= rest - 1, bits >>= 1) {
      result |= (bits & 1) * Integer.lowestOneBit(rest);
    }
    return draw.draws.follows() ? draw.real : result;
  }

  private int finish() {
    draws.unfinishedWide--;
    if (choices != draws.choices
        || ranges.stream().anyMatch(range -> range.size() > Generator.WIDEST)) {
      throw tooWide();
    }
    // A followed play must pause where the engine's did, so the width does not depend on the range.
    double width = Math.max(1, draws.width) * ranges.stream().mapToLong(Range::size).sum();
    int result = real;
    if (!draws.follows()) {
      Range range =
          ranges.get(
              draws.weighted(ranges.stream().mapToLong(each -> each.size() * each.each).toArray()));
      result = (int) (range.low + draws.roll((int) range.size()) - 1);
    }
    draws.width = width;
    return result;
  }

  private static ModelMistake tooWide() {
    return Draws.mistake(
        "what is left of nextInt() has too many values to list (the limit is "
            + Generator.WIDEST
            + "); give it a bound");
  }
}
