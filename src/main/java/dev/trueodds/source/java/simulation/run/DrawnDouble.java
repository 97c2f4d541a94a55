package dev.trueodds.source.java.simulation.run;

import dev.trueodds.source.java.guard.ModelMistake;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;

/**
 * A double that is a monotone function of one draw, whose value is not yet fixed. In the user's
 * code it is a NaN that carries its number, and rewriting sends all arithmetic here. Each test
 * splits the draw's remaining values at a point that bisection finds exactly.
 */
public final class DrawnDouble {
  // The quiet NaNs that stand for one; no arithmetic of Java's makes them.
  private static final long TAG = 0x7FFD_0000_0000_0000L;
  private static final int FLOAT_TAG = 0x7FE0_0000;
  private static final int NUMBER = 0xF_FFFF;

  private final Draw draw;
  private final DoubleUnaryOperator function;

  /**
   * One of 2^bits equally likely fractions, known to be from {@code low} up to below {@code high}.
   */
  private static final class Draw {
    final Draws draws = Draws.current();
    final int choices = draws.choices;
    final int bits;
    final long real;
    long low;
    long high;

    Draw(int bits) {
      this.bits = bits;
      real = draws.bits(bits);
      high = 1L << bits;
    }
  }

  private DrawnDouble(Draw draw, DoubleUnaryOperator function) {
    this.draw = draw;
    this.function = function;
  }

  static double draw(int bits, DoubleUnaryOperator function) {
    DrawnDouble value = new DrawnDouble(new Draw(bits), function);
    return value.draw.draws.isPlain() ? value.at(value.draw.real) : value.disguised();
  }

  private double at(long index) {
    return function.applyAsDouble(index / (double) (1L << draw.bits));
  }

  private double disguised() {
    List<Object> open = draw.draws.open;
    if (Double.isNaN(at(draw.low)) || Double.isNaN(at(draw.high - 1)) || open.size() >= NUMBER) {
      throw Draws.mistake("arithmetic on a drawn double gives NaN, or never ends");
    }
    open.add(this);
    return Double.longBitsToDouble(TAG + open.size() - 1);
  }

  static boolean is(double value) {
    return Double.isNaN(value) && (Double.doubleToRawLongBits(value) & ~(long) NUMBER) == TAG;
  }

  private static DrawnDouble of(double value) {
    return (DrawnDouble) Draws.current().open.get((int) Double.doubleToRawLongBits(value) & NUMBER);
  }

  private static double then(double value, DoubleUnaryOperator next) {
    DrawnDouble drawn = of(value);
    return new DrawnDouble(drawn.draw, drawn.function.andThen(next)).disguised();
  }

  public static double widen(float value) {
    int bits = Float.floatToRawIntBits(value);
    return (bits & ~NUMBER) == FLOAT_TAG ? Double.longBitsToDouble(TAG + (bits & NUMBER)) : value;
  }

  public static float narrow(double value) {
    return is(value)
        ? Float.intBitsToFloat(
            FLOAT_TAG + ((int) Double.doubleToRawLongBits(then(value, x -> (float) x)) & NUMBER))
        : (float) value;
  }

  /** The operation is one of + - * / %. */
  public static double apply(double left, double right, int operation) {
    double result = plain(left, right, operation);
    if (!Double.isNaN(result) || !(is(left) || is(right))) {
      return result;
    }
    if (is(left) && is(right)) {
      throw Draws.mistake("arithmetic on two drawn doubles cannot be made exact");
    }
    double fixed = is(left) ? right : left;
    if (((operation == '/' || operation == '%') && (is(right) || fixed == 0))
        || !Double.isFinite(fixed)) {
      throw inexact();
    }
    if (operation == '%') {
      // A remainder is monotone within one period.
      settled(left, x -> Math.rint((x - x % fixed) / fixed));
    }
    return is(left)
        ? then(left, x -> plain(x, fixed, operation))
        : then(right, x -> plain(fixed, x, operation));
  }

  /** A double has over twice a float's digits, so rounding twice changes nothing. */
  public static float apply(float left, float right, int operation) {
    return narrow(apply(widen(left), widen(right), operation));
  }

  private static double plain(double left, double right, int operation) {
    return switch (operation) {
      case '+' -> left + right;
      case '-' -> left - right;
      case '*' -> left * right;
      case '/' -> left / right;
      default -> left % right;
    };
  }

  private static ModelMistake inexact() {
    return Draws.mistake(
        "a drawn double may only be scaled, shifted, compared with a number that was not drawn, or cut to a whole number, but more is done with one");
  }

  /**
   * As the JVM's comparison, as far as the jump that follows can tell.
   *
   * @param test '<' or '>' if the jump asks only that; else '='
   */
  public static int compare(double left, double right, int ifNaN, int test) {
    if (!is(left) && !is(right)) {
      return left < right ? -1 : left > right ? 1 : left == right ? 0 : ifNaN;
    }
    if (is(left) && is(right)) {
      throw Draws.mistake("a comparison of two drawn doubles cannot be made exact");
    }
    if (is(right)) {
      return -compare(right, left, -ifNaN, test == '<' ? '>' : test == '>' ? '<' : test);
    }
    if (Double.isNaN(right)) {
      return ifNaN;
    }
    DrawnDouble drawn = of(left);
    return test != '>' && drawn.holds(x -> x < right)
        ? -1
        : test != '<' && drawn.holds(x -> x > right) ? 1 : 0;
  }

  public static int compare(float left, float right, int ifNaN, int test) {
    return compare(widen(left), widen(right), ifNaN, test);
  }

  /** Decides a test that changes its result at most once along the draw. */
  private boolean holds(DoublePredicate test) {
    boolean first = test.test(at(draw.low));
    if (first == test.test(at(draw.high - 1))) {
      return first;
    }
    if (draw.choices != draw.draws.choices) {
      throw Draws.mistake(
          "a player would see every digit of a double that is drawn before the choice and tested after it; test it first, or draw it later");
    }
    long same = draw.low;
    long other = draw.high - 1;
    while (other - same > 1) {
      long middle = (same + other) >>> 1;
      if (test.test(at(middle)) == first) {
        same = middle;
      } else {
        other = middle;
      }
    }
    boolean below = draw.real < other;
    if (draw.draws.follows()) {
      draw.draws.admit(2);
    } else {
      below = draw.draws.chance(other - draw.low, draw.high - draw.low);
    }
    draw.low = below ? draw.low : other;
    draw.high = below ? other : draw.high;
    return below == first;
  }

  /**
   * A number that the step function cannot tell from the value. The range of results is halved
   * until one is left.
   */
  private static double settled(double value, DoubleUnaryOperator step) {
    if (!is(value)) {
      return value;
    }
    DrawnDouble drawn = of(value);
    while (true) {
      double one = step.applyAsDouble(drawn.at(drawn.draw.low));
      double other = step.applyAsDouble(drawn.at(drawn.draw.high - 1));
      if (!(Math.abs(one - other) <= Generator.WIDEST && Math.abs(one) < 0x1p40)) {
        throw Draws.mistake(
            "a drawn double is cut to more whole numbers than the limit of " + Generator.WIDEST);
      }
      if (one == other) {
        return drawn.at(drawn.draw.low);
      }
      double middle = Math.floor((one + other) / 2);
      drawn.holds(x -> step.applyAsDouble(x) <= middle);
    }
  }

  /** Before a cast to a whole number. */
  public static double cut(double value) {
    return settled(value, x -> (double) (long) x);
  }

  public static double floor(double value) {
    return Math.floor(settled(value, Math::floor));
  }

  public static double ceil(double value) {
    return Math.ceil(settled(value, Math::ceil));
  }

  public static double rint(double value) {
    return Math.rint(settled(value, Math::rint));
  }

  public static long round(double value) {
    return Math.round(settled(value, x -> (double) Math.round(x)));
  }

  public static int round(float value) {
    return Math.round((float) settled(widen(value), x -> Math.round((float) x)));
  }

  public static double abs(double value) {
    return !is(value)
        ? Math.abs(value)
        : of(value).holds(x -> x < 0) ? then(value, x -> -x) : value;
  }

  public static double min(double left, double right) {
    return !is(left) && !is(right)
        ? Math.min(left, right)
        : compare(left, right, 0, '<') < 0 ? left : other(left, right);
  }

  public static double max(double left, double right) {
    return !is(left) && !is(right)
        ? Math.max(left, right)
        : compare(left, right, 0, '>') > 0 ? left : other(left, right);
  }

  /** The right one, unless the left is a real NaN. */
  private static double other(double left, double right) {
    return Double.isNaN(left) && !is(left) ? left : right;
  }

  /** Where a library, an array or a record would get the value, or a library gave it. */
  public static double ordinary(double value) {
    if (is(value)) {
      throw inexact();
    }
    return value;
  }

  public static float ordinary(float value) {
    ordinary(widen(value));
    return value;
  }

  /** As a method returns that a library may have called. Only {@link #arrive} can take it back. */
  public static double leave(double value) {
    if (is(value)) {
      requireNoneEscaped(Draws.current());
      Draws.current().escaping = Double.doubleToRawLongBits(value);
    }
    return value;
  }

  /** After a call that went straight to the user's code. */
  public static double arrive(double value) {
    if (is(value) && Draws.current().escaping == Double.doubleToRawLongBits(value)) {
      Draws.current().escaping = 0;
    }
    return value;
  }

  static void requireNoneEscaped(Draws draws) {
    if (draws.escaping != 0) {
      throw Draws.mistake(
          "a lambda hands a drawn double to a library, where it cannot be followed; compare it in the lambda");
    }
  }
}
