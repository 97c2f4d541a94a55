package dev.trueodds.source.prism;

import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.source.prism.Term.Narrow;
import dev.trueodds.source.prism.Term.Numeric;
import dev.trueodds.source.prism.Term.Truth;
import dev.trueodds.source.prism.Term.Wide;
import java.math.BigInteger;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * The operators and built-in functions: on {@code long} where bounds allow, and otherwise exact.
 */
final class Operators {
  static final int[] NO_STATE = {};
  private static final int MAX_CLAUSES = 8;

  private Operators() {}

  static Truth truth(Term term, Token at) {
    if (term instanceof Truth truth) {
      return truth;
    }
    throw Syntax.error(at, "type error: expected a Boolean, but this is a number");
  }

  static Numeric number(Term term, Token at) {
    if (term instanceof Numeric number) {
      return number;
    }
    throw Syntax.error(at, "type error: expected a number, but this is a Boolean");
  }

  static Numeric integer(Term term, Token at) {
    if (number(term, at).isInteger()) {
      return (Numeric) term;
    }
    throw Syntax.error(
        at, "type error: expected an int, but this is a double (/ always gives one; use floor)");
  }

  /** Works out a term that reads no variable. One that fails is left to fail where it is used. */
  static Term folded(Term term) {
    try {
      return term.reads() >= 0
          ? term
          : term instanceof Numeric number
              ? Numeric.of(number.exact(NO_STATE), number.isInteger())
              : Truth.of(((Truth) term).holds(NO_STATE));
    } catch (RefusedException e) {
      return term;
    }
  }

  /** Whether the term is a constant that can be worked out without an error. */
  @SuppressWarnings("ReferenceEquality") // folding returns its argument only when it fails
  private static boolean isKnown(Term term) {
    return folded(term) != term;
  }

  static Truth not(Truth operand) {
    return new Truth(state -> !operand.holds(state), operand.reads());
  }

  /** The conjunction, or with {@code all} false the disjunction, from left to right. */
  static Truth junction(List<Truth> operands, boolean all) {
    Truth[] parts = operands.toArray(new Truth[0]);

    int reads = -1;
    for (Truth part : parts) {
      reads = Math.max(reads, part.reads());
    }
    return new Truth(
        state -> {
          for (Truth part : parts) {
            if (part.holds(state) != all) {
              return !all;
            }
          }
          return all;
        },
        reads,
        all
            ? operands.stream().flatMap(part -> part.needs().stream()).limit(MAX_CLAUSES).toList()
            : List.of());
  }

  static Term binary(String operator, Term left, Term right, Token at) {
    int reads = Math.max(left.reads(), right.reads());
    boolean equality = operator.equals("=") || operator.equals("!=");
    if (operator.equals("=>")) {
      return junction(List.of(not(truth(left, at)), truth(right, at)), false);
    }
    if (operator.equals("<=>") || (equality && left instanceof Truth)) {
      Truth a = truth(left, at);
      Truth b = truth(right, at);
      boolean same = !operator.equals("!=");
      return new Truth(state -> (a.holds(state) == b.holds(state)) == same, reads);
    }
    if (equality || operator.startsWith("<") || operator.startsWith(">")) {
      return comparison(operator, number(left, at), number(right, at), at);
    }
    Numeric a = number(left, at);
    Numeric b = number(right, at);
    boolean integer = a.isInteger() && b.isInteger();
    Narrow narrow = a instanceof Narrow x && b instanceof Narrow y ? narrow(operator, x, y) : null;
    return narrow != null
        ? narrow
        : switch (operator) {
          case "+" -> wide(a, b, integer, Rational::add, Real::add, at);
          case "-" -> wide(a, b, integer, Rational::subtract, Real::subtract, at);
          case "*" -> wide(a, b, integer, Rational::multiply, Real::multiply, at);
          case "/" -> wide(a, b, false, Rational::divide, Real::divide, at);
          case "min" -> wide(a, b, integer, Rational::min, Real::min, at);
          case "max" -> wide(a, b, integer, Rational::max, Real::max, at);
          case "log" -> wide(a, b, false, ExactMath::log, Real::log, at);
          case "mod" -> wide(integer(a, at), integer(b, at), true, Operators::modulo, null, at);
          default ->
              wide(
                  a,
                  b,
                  integer,
                  integer ? Operators::integerPower : ExactMath::power,
                  Real::power,
                  at);
        };
  }

  private static Truth comparison(String operator, Numeric left, Numeric right, Token at) {
    int reads = Math.max(left.reads(), right.reads());
    // Bits 0, 1 and 2 say whether it holds when the left side is less, equal and greater.
    int holds =
        operator.equals("!=")
            ? 5
            : (operator.contains("<") ? 1 : 0)
                | (operator.contains("=") ? 2 : 0)
                | (operator.contains(">") ? 4 : 0);
    if (!(left instanceof Narrow a && right instanceof Narrow b)) {
      return new Truth(state -> allows(holds, compare(left, right, state, at)), reads);
    }
    if (a.variable() >= 0 && isKnown(b) && b.magnitude() < Integer.MAX_VALUE) {
      int variable = a.variable();
      int constant = (int) b.at(NO_STATE);
      return new Truth(
          state -> allows(holds, Integer.compare(state[variable], constant)),
          reads,
          List.of(
              new Term.Clause(variable, value -> allows(holds, Integer.compare(value, constant)))));
    }
    return new Truth(state -> allows(holds, Long.compare(a.at(state), b.at(state))), reads);
  }

  private static int compare(Numeric left, Numeric right, int[] state, Token at) {
    try {
      return left.exact(state).compareTo(right.exact(state));
    } catch (Term.Irrational e) {
      return placed(at, () -> left.real(state).subtract(right.real(state)).signum());
    }
  }

  /** Gives a failure of arithmetic its place in the file. */
  private static <T> T placed(Token at, Supplier<T> work) {
    try {
      return work.get();
    } catch (ExactMath.TooLong e) {
      throw Syntax.tooLarge(at, String.valueOf(e.getMessage()));
    } catch (ArithmeticException e) {
      RefusedException refusal = Syntax.error(at, String.valueOf(e.getMessage()));
      throw e instanceof ExactMath.NotRational
          ? new Term.Irrational(String.valueOf(refusal.getMessage()))
          : refusal;
    }
  }

  static Numeric asDouble(Numeric number) {
    return new Wide(number::exact, number.reads(), false, number::real);
  }

  private static boolean allows(int holds, int order) {
    return (holds & (order < 0 ? 1 : order == 0 ? 2 : 4)) != 0;
  }

  private static @Nullable Narrow narrow(String operator, Narrow a, Narrow b) {
    double magnitude =
        operator.equals("*") ? a.magnitude() * b.magnitude() : a.magnitude() + b.magnitude();
    boolean positiveDivisor = operator.equals("mod") && isKnown(b) && b.at(NO_STATE) > 0;
    ToLongFunction<int[]> value =
        switch (operator) {
          case "+" -> state -> a.at(state) + b.at(state);
          case "-" -> state -> a.at(state) - b.at(state);
          case "*" -> state -> a.at(state) * b.at(state);
          case "min" -> state -> Math.min(a.at(state), b.at(state));
          case "max" -> state -> Math.max(a.at(state), b.at(state));
          default -> positiveDivisor ? state -> Math.floorMod(a.at(state), b.at(state)) : null;
        };
    return value == null || magnitude >= Narrow.LIMIT
        ? null
        : new Narrow(value, Math.max(a.reads(), b.reads()), magnitude, -1);
  }

  private static Wide wide(
      Numeric a,
      Numeric b,
      boolean integer,
      BinaryOperator<Rational> operation,
      @Nullable BinaryOperator<Real> onReals,
      Token at) {
    return new Wide(
        state ->
            placed(at, () -> ExactMath.limited(operation.apply(a.exact(state), b.exact(state)))),
        Math.max(a.reads(), b.reads()),
        integer,
        onReals == null
            ? null
            : state -> placed(at, () -> onReals.apply(a.real(state), b.real(state))));
  }

  private static Rational modulo(Rational value, Rational divisor) {
    if (divisor.signum() <= 0) {
      throw new ArithmeticException(
          "mod needs a positive divisor, not " + Decimals.abridged(divisor));
    }
    return Rational.of(value.numerator().mod(divisor.numerator()));
  }

  private static Rational integerPower(Rational base, Rational exponent) {
    if (exponent.signum() < 0) {
      throw new ArithmeticException(
          "a power of an int needs an exponent of at least 0; write the base as a double, such as 2.0");
    }
    return ExactMath.power(base, exponent);
  }

  /** floor, ceil, or round, which takes a tie upward. */
  static Numeric rounded(String function, Numeric operand, Token at) {
    // ceil(x) is -floor(-x).
    Rational sign = Rational.of(function.equals("ceil") ? -1 : 1);
    Rational shift = function.equals("round") ? Rational.of(1, 2) : Rational.ZERO;
    Function<int[], Rational> value =
        state -> {
          BigInteger floor;
          try {
            floor = operand.exact(state).multiply(sign).add(shift).floor();
          } catch (Term.Irrational e) {
            floor =
                placed(
                    at,
                    () -> operand.real(state).multiply(Real.of(sign)).add(Real.of(shift)).floor());
          }
          return Rational.of(floor).multiply(sign);
        };
    return operand.isInteger() ? operand : new Wide(value, operand.reads(), true, null);
  }

  /**
   * The same for a logarithm, by exact powers where its arguments are rational: ceil(log x) is
   * -floor(log 1/x), and round(log x) is floor(log(x^2 b) / 2).
   */
  static Numeric roundedLog(String function, Numeric value, Numeric base, Token at) {
    Numeric general = rounded(function, (Numeric) binary("log", value, base, at), at);
    Numeric byPowers =
        wide(
            value,
            base,
            true,
            (x, b) ->
                switch (x.signum() > 0 ? function : "floor") {
                  case "floor" -> ExactMath.floorLog(x, b);
                  case "ceil" -> ExactMath.floorLog(x.pow(-1), b).negate();
                  default ->
                      Rational.of(
                          ExactMath.floorLog(x.pow(2).multiply(b), b).numerator().shiftRight(1));
                },
            null,
            at);
    Function<int[], Rational> either =
        state -> {
          try {
            return byPowers.exact(state);
          } catch (Term.Irrational e) {
            return general.exact(state);
          }
        };
    return new Wide(either, byPowers.reads(), true, null);
  }

  static Term conditional(Truth condition, Term yes, Term no, Token at) {
    int reads = Math.max(condition.reads(), Math.max(yes.reads(), no.reads()));
    if (yes instanceof Truth a) {
      Truth b = truth(no, at);
      return new Truth(state -> (condition.holds(state) ? a : b).holds(state), reads);
    }
    if (yes instanceof Narrow a && no instanceof Narrow b) {
      return new Narrow(
          state -> (condition.holds(state) ? a : b).at(state),
          reads,
          Math.max(a.magnitude(), b.magnitude()),
          -1);
    }
    Numeric a = number(yes, at);
    Numeric b = number(no, at);
    return new Wide(
        state -> (condition.holds(state) ? a : b).exact(state),
        reads,
        a.isInteger() && b.isInteger(),
        state -> (condition.holds(state) ? a : b).real(state));
  }
}
