package dev.trueodds.solve.exact;

import dev.trueodds.number.Euclid;
import dev.trueodds.number.Rational;
import dev.trueodds.support.IntList;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The atoms that denominators are made of: the primes below 1024, and whatever is left of a
 * denominator once those are divided out. Large atoms need not be prime or coprime. That can leave
 * a fraction longer than it must be, never wrong, and {@link #reduce} ends with a gcd over them.
 * Thread-safe.
 */
final class FactorBase {
  private static final int TRIAL_LIMIT = 1024;

  /** A new denominator is tried against so many of the first large atoms. */
  private static final int REUSED_ATOMS = 16;

  private static final int[] PRIMES = primes();

  /** Atom i is {@code PRIMES[i]} as far as those go. The array is replaced when it is full. */
  private volatile Atom[] atoms = new Atom[2 * PRIMES.length];

  private volatile int size;

  private final Map<BigInteger, Powers> factored = new ConcurrentHashMap<>();

  /** Its two caches hold immutable values, so a race only repeats some work. */
  private static final class Atom {
    final BigInteger value;
    volatile long @Nullable [] wordPowers;
    volatile @Nullable Power last;

    Atom(BigInteger value) {
      this.value = value;
    }
  }

  FactorBase() {
    for (int prime : PRIMES) {
      add(BigInteger.valueOf(prime));
    }
  }

  private synchronized int add(BigInteger value) {
    int atom = size;
    Atom[] all = atom < atoms.length ? atoms : Arrays.copyOf(atoms, 2 * atom);
    all[atom] = new Atom(value);
    atoms = all;
    size = atom + 1;
    return atom;
  }

  private BigInteger value(int atom) {
    return atoms[atom].value;
  }

  private static int[] primes() {
    boolean[] composite = new boolean[TRIAL_LIMIT];
    IntList primes = new IntList();
    for (int n = 2; n < TRIAL_LIMIT; n++) {
      if (!composite[n]) {
        primes.add(n);
        for (int multiple = n * n; multiple < TRIAL_LIMIT; multiple += n) {
          composite[multiple] = true;
        }
      }
    }
    return primes.toArray();
  }

  int size() {
    return size;
  }

  /** The atom's powers from the 0th, as far as they fit a limb. */
  long[] wordPowers(int atom) {
    long[] powers = atoms[atom].wordPowers;
    if (powers == null) {
      powers = listWordPowers(value(atom));
      atoms[atom].wordPowers = powers;
    }
    return powers;
  }

  private static long[] listWordPowers(BigInteger atom) {
    long[] powers = new long[Limbs.BITS];
    int count = 0;
    for (BigInteger power = BigInteger.ONE;
        power.bitLength() <= Limbs.BITS;
        power = power.multiply(atom)) {
      powers[count++] = power.longValue();
    }
    return Arrays.copyOf(powers, count);
  }

  /**
   * Neighbouring equations ask for the same power or a little more, so each atom's last is kept.
   */
  BigInteger power(int atom, int exponent) {
    Power last = atoms[atom].last;
    if (last == null || last.exponent != exponent) {
      last =
          new Power(
              exponent,
              last != null && last.exponent < exponent && last.exponent > exponent / 2
                  ? last.value.multiply(value(atom).pow(exponent - last.exponent))
                  : value(atom).pow(exponent));
      atoms[atom].last = last;
    }
    return last.value;
  }

  private record Power(int exponent, BigInteger value) {}

  /** A quick test: whether the numerator shares a good deal of the denominator's largest part. */
  boolean mayCancel(Factored value) {
    Powers denominator = value.denominator;
    int largest = 0;
    for (int i = 1; i < denominator.count(); i++) {
      largest = bits(denominator, i) > bits(denominator, largest) ? i : largest;
    }
    return denominator.count() > 0
        && value
                .numerator()
                .remainder(
                    value(denominator.atom(largest))
                        .pow(Math.min(16, (denominator.exponent(largest) + 1) / 2)))
                .signum()
            == 0;
  }

  private long bits(Powers powers, int index) {
    return (long) powers.exponent(index) * (value(powers.atom(index)).bitLength() - 1);
  }

  Factored of(Rational value) {
    return new Factored(value.numerator(), factor(value.denominator()));
  }

  Powers factor(BigInteger positive) {
    Powers known = factored.get(positive);
    if (known != null) {
      return known;
    }
    Powers powers = Powers.of(0, positive.getLowestSetBit());
    Stripped rest = new Stripped(positive.shiftRight(positive.getLowestSetBit()));
    int tried = Math.min(size, PRIMES.length + REUSED_ATOMS);
    for (int atom = 1; atom < tried && rest.value.bitLength() > 1; atom++) {
      powers = powers.times(Powers.of(atom, rest.divideOut(value(atom), Integer.MAX_VALUE)));
    }
    if (rest.value.bitLength() > 1) {
      powers = powers.times(factored.computeIfAbsent(rest.value, atom -> Powers.of(add(atom), 1)));
    }
    factored.put(positive, powers);
    return powers;
  }

  /** Returns {@code factor} times the number that the powers stand for. */
  BigInteger scale(BigInteger factor, Powers powers) {
    BigInteger product = factor;
    long small = 1;
    int twos = 0;
    for (int i = 0; i < powers.count(); i++) {
      int atom = powers.atom(i);
      int exponent = powers.exponent(i);
      if (atom == 0) {
        twos = exponent;
      } else if (atom >= PRIMES.length || exponent > 64) {
        product = product.multiply(power(atom, exponent));
      } else {
        for (; exponent > 0; exponent--) {
          if (small >= Long.MAX_VALUE / TRIAL_LIMIT) {
            product = product.multiply(BigInteger.valueOf(small));
            small = 1;
          }
          small *= PRIMES[atom];
        }
      }
    }
    return (small == 1 ? product : product.multiply(BigInteger.valueOf(small))).shiftLeft(twos);
  }

  /** About how many bits the number has. */
  long bits(Powers powers) {
    long bits = 0;
    for (int i = 0; i < powers.count(); i++) {
      bits += bits(powers, i);
    }
    return bits;
  }

  /** Cancels every whole atom that the numerator and the denominator share. */
  Factored cancel(Factored value) {
    if (value.sign == 0) {
      return Factored.ZERO;
    }
    Powers denominator = value.denominator;
    Powers common = Powers.ONE;
    Stripped numerator = new Stripped(value.numerator());
    for (int i = 0; i < denominator.count(); i++) {
      common =
          common.times(
              Powers.of(
                  denominator.atom(i),
                  numerator.divideOut(value(denominator.atom(i)), denominator.exponent(i))));
    }
    return new Factored(numerator.value, denominator.without(common));
  }

  /** The value in lowest terms. */
  Rational reduce(Factored value) {
    Factored cancelled = cancel(value);
    Powers denominator = cancelled.denominator;
    // What is left of an atom below the square of the trial limit is prime, and so is settled.
    Powers doubtful = Powers.ONE;
    for (int i = 0; i < denominator.count(); i++) {
      if (value(denominator.atom(i)).bitLength() > 20) {
        doubtful = doubtful.times(Powers.of(denominator.atom(i), denominator.exponent(i)));
      }
    }
    BigInteger unsettled = scale(BigInteger.ONE, doubtful);
    BigInteger numerator = cancelled.numerator();
    BigInteger common = Euclid.gcd(numerator, unsettled);
    return Rational.ofCoprime(
        numerator.divide(common), scale(unsettled.divide(common), denominator.without(doubtful)));
  }

  /** A non-zero number from which factors are being divided out. */
  private static final class Stripped {
    BigInteger value;

    Stripped(BigInteger value) {
      this.value = value;
    }

    /** Divides by the atom as often as it goes, up to a limit, in steps that double and halve. */
    int divideOut(BigInteger atom, int limit) {
      if (atom.equals(BigInteger.TWO)) {
        int twos = Math.min(limit, value.getLowestSetBit());
        value = value.shiftRight(twos);
        return twos;
      }
      if (value.bitLength() < 63
          && atom.bitLength() < 63
          && value.longValue() % atom.longValue() != 0) {
        return 0;
      }
      int count = 0;
      boolean rising = true;
      for (int step = 1; step > 0; step = rising ? 2 * step : step / 2) {
        BigInteger[] parts =
            step <= limit - count ? value.divideAndRemainder(atom.pow(step)) : null;
        if (parts != null && parts[1].signum() == 0) {
          value = parts[0];
          count += step;
        } else {
          rising = false;
        }
      }
      return count;
    }
  }
}
