package dev.trueodds.solve;

import dev.trueodds.number.Euclid;
import dev.trueodds.number.Polynomial;
import dev.trueodds.number.Rational;
import dev.trueodds.number.RationalFunction;
import dev.trueodds.solve.modular.Interpolation;
import dev.trueodds.solve.modular.RepeatedSolver;
import dev.trueodds.support.Parallel;
import dev.trueodds.support.Progress;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Rebuilds a rational function from its values. The first prime shows the degrees. More primes are
 * joined to it until all coefficients are fractions that are far shorter than the modulus. The
 * caller must check the result.
 */
public final class Fitting {
  /** A wrong residue looks like a short fraction about once in 2 to this power. */
  private static final int SPARE_BITS = 40;

  private static final int MOST_PRIMES = 2000;
  private static final List<BigInteger> PRIMES = new ArrayList<>();

  /** A function, at points that are numbered from 0. It may be asked from several threads. */
  public interface Samples {
    Rational point(int index);

    /** Nothing where the function has no value, or none modulo this prime. */
    OptionalLong residue(int index, BigInteger prime);
  }

  private Fitting() {}

  private static synchronized BigInteger prime(int index) {
    while (PRIMES.size() <= index) {
      PRIMES.add(
          (PRIMES.isEmpty() ? BigInteger.valueOf(3L << 60) : PRIMES.get(PRIMES.size() - 1))
              .nextProbablePrime());
    }
    return PRIMES.get(index);
  }

  /**
   * The value of a game's start, given its coefficients at each point. The equations are solved as
   * algebra, so any point will do.
   */
  public static Samples byResidues(
      Game game, Function<Rational, Optional<List<Rational>>> coefficients) {
    RepeatedSolver solver = new RepeatedSolver(game.components(), game.explored().starts()[0]);
    Map<Integer, Optional<List<Rational>>> known = new ConcurrentHashMap<>();
    return new Samples() {
      @Override
      public Rational point(int index) {
        return Rational.of(index + 2L);
      }

      @Override
      public OptionalLong residue(int index, BigInteger prime) {
        return known
            .computeIfAbsent(index, unused -> coefficients.apply(point(index)))
            .map(values -> solver.solve(values, prime))
            .orElse(OptionalLong.empty());
      }
    };
  }

  /** Nothing if so many points do not fix it with one to spare. */
  public static Optional<RationalFunction> of(Samples samples, int mostPoints, Progress progress) {
    List<OptionalLong> residues = new ArrayList<>();
    Optional<Interpolation.Quotient> first = Optional.empty();
    while (first.isEmpty() && residues.size() < mostPoints) {
      first =
          extended(
              samples,
              residues,
              Math.min(mostPoints, residues.size() + 4 + residues.size() / 3),
              prime(0));
      progress.advance("finding the formula's degree", residues.size(), -1);
    }
    return first.flatMap(shape -> lifted(samples, shape, residues, progress));
  }

  private static Optional<Interpolation.Quotient> extended(
      Samples samples, List<OptionalLong> residues, int count, BigInteger prime) {
    int known = residues.size();
    residues.addAll(Parallel.map(count - known, i -> samples.residue(known + i, prime)));
    int[] usable = IntStream.range(0, count).filter(i -> residues.get(i).isPresent()).toArray();
    return usable.length < 2
        ? Optional.empty()
        : Interpolation.through(
            IntStream.of(usable).mapToLong(i -> samples.point(i).mod(prime).longValue()).toArray(),
            IntStream.of(usable).mapToLong(i -> residues.get(i).orElseThrow()).toArray(),
            prime.longValue());
  }

  private static long[] terms(Interpolation.Quotient quotient) {
    return LongStream.concat(
            LongStream.of(quotient.denominator()), LongStream.of(quotient.numerator()))
        .toArray();
  }

  private static Optional<RationalFunction> lifted(
      Samples samples, Interpolation.Quotient shape, List<OptionalLong> first, Progress progress) {
    BigInteger[] terms =
        LongStream.of(terms(shape)).mapToObj(BigInteger::valueOf).toArray(BigInteger[]::new);
    int points =
        Math.min(
            first.size(),
            terms.length + 1 + (int) first.stream().filter(OptionalLong::isEmpty).count());
    BigInteger modulus = prime(0);
    for (int used = 1; used < MOST_PRIMES; used++) {
      List<Rational> found = fractions(terms, modulus);
      if (found.size() == terms.length) {
        int split = shape.denominator().length;
        return Optional.of(
            RationalFunction.of(
                new Polynomial(found.subList(split, found.size())),
                new Polynomial(found.subList(0, split))));
      }
      BigInteger prime = prime(used);
      long[] more =
          extended(samples, new ArrayList<>(), points, prime)
              .filter(each -> each.denominator().length == shape.denominator().length)
              .map(Fitting::terms)
              .orElse(new long[0]);
      // A prime that gives other degrees divides a leading coefficient, and is passed over.
      if (more.length == terms.length) {
        BigInteger before = modulus;
        BigInteger inverse = before.modInverse(prime);
        Arrays.setAll(
            terms,
            i ->
                terms[i].add(
                    before.multiply(
                        BigInteger.valueOf(more[i])
                            .subtract(terms[i])
                            .multiply(inverse)
                            .mod(prime))));
        modulus = before.multiply(prime);
      }
      progress.advance("finding the formula's coefficients, in bits", modulus.bitLength(), -1);
    }
    return Optional.empty();
  }

  /**
   * As many of the terms as are short fractions. They mostly share a denominator, so each is tried
   * with that of those before it.
   */
  private static List<Rational> fractions(BigInteger[] terms, BigInteger modulus) {
    List<Rational> found = new ArrayList<>();
    BigInteger shared = BigInteger.ONE;
    int room = modulus.bitLength() - SPARE_BITS;
    for (BigInteger term : terms) {
      if (least(term.multiply(shared), modulus).bitLength() > room) {
        shared =
            shared.multiply(
                Euclid.denominatorOf(term.multiply(shared).mod(modulus), modulus, room / 2));
      }
      BigInteger above = least(term.multiply(shared), modulus);
      if (above.bitLength() + shared.bitLength() > room) {
        break;
      }
      found.add(Rational.of(above, shared));
    }
    return found;
  }

  private static BigInteger least(BigInteger number, BigInteger modulus) {
    BigInteger residue = number.mod(modulus);
    return residue.shiftLeft(1).compareTo(modulus) > 0 ? residue.subtract(modulus) : residue;
  }
}
