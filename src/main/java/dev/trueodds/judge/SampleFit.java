package dev.trueodds.judge;

import ch.obermuhlner.math.big.BigDecimalMath;
import dev.trueodds.ask.Distribution;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.Value;
import dev.trueodds.support.InputLines;
import dev.trueodds.support.InputText;
import dev.trueodds.support.Progress;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Whether samples fit a distribution. If an outcome has chance p, then n samples show it with a
 * share of q or further off on that side with a chance of at most exp(-n D), where D is the
 * relative entropy of q to p (Chernoff). Each side of each outcome gets an equal part of alpha, at
 * any n.
 *
 * @param off the outcomes that fail, the worst first
 * @param bias a difference in the chance of any one outcome that would have failed 99 times in 100
 */
public record SampleFit(
    long samples, Rational alpha, List<Off> off, @Nullable Impossible impossible, double bias) {
  private static final MathContext DIGITS = new MathContext(60);

  /** Far above the rounding of a few logarithms of 60 digits, times any count. */
  private static final BigDecimal MARGIN = new BigDecimal("1e-25");

  public record Off(String outcome, long count, Rational chance, double surprise) {}

  public record Impossible(String outcome, long line) {}

  public boolean fits() {
    return off.isEmpty() && impossible == null;
  }

  /** The samples are of plays that ended, so the chances are those given that. */
  public static SampleFit of(
      Distribution distribution,
      String quantity,
      InputStream file,
      Rational alpha,
      Progress progress) {
    SampleLines lines = new SampleLines(distribution, quantity, progress);
    try {
      lines.read(new InputLines(new BufferedInputStream(file)));
    } catch (IOException e) {
      throw new RefusedException("cannot read the samples: " + InputText.reason(e), e);
    }
    long n = lines.samples;
    if (n == 0) {
      throw new RefusedException("there are no samples to judge");
    }
    if (lines.impossible != null) {
      return new SampleFit(n, alpha, List.of(), lines.impossible, 1);
    }
    Rational ends = Rational.ONE.subtract(distribution.endless()).subtract(distribution.infinite());
    if (!ends.equals(Rational.ONE)) {
      progress.note(
          "some plays never end, so the samples are held to the chances among those that do");
    }
    List<Value> chances =
        new ArrayList<>(
            distribution.outcomes().stream().map(Distribution.Outcome::probability).toList());
    boolean exact = distribution.basis() == Distribution.Basis.EXACT;
    distribution
        .beyond()
        .ifPresent(
            beyond ->
                chances.add(
                    exact
                        ? beyond
                        : Value.runningSums(
                                Stream.concat(Stream.of(beyond), distribution.below().stream())
                                    .toList())
                            .get(distribution.below().isPresent() ? 1 : 0)));
    BigDecimal limit = log(Rational.of(2L * chances.size()).divide(alpha));
    List<Off> off = new ArrayList<>();
    double bias = 0;
    for (int i = 0; i < chances.size(); i++) {
      List<Rational> range =
          (exact ? chances.get(i).closeEnds(60) : chances.get(i).ends(0))
              .stream().map(end -> ((Rational) end).divide(ends).min(Rational.ONE)).toList();
      Rational share = Rational.of(lines.counts[i], n);
      // The end that is nearer to the share gives the lesser entropy.
      Rational chance = share.max(range.get(0)).min(range.get(1));
      double surprise = n * entropy(share.doubleValue(), chance.doubleValue());
      if (!(surprise < limit.doubleValue() - 1)
          && entropy(share, chance).multiply(BigDecimal.valueOf(n)).compareTo(limit.add(MARGIN))
              > 0) {
        off.add(
            new Off(
                i < distribution.outcomes().size()
                    ? distribution.outcomes().get(i).text()
                    : !exact ? "any other" : "above " + distribution.outcomes().get(i - 1).text(),
                lines.counts[i],
                chance,
                surprise));
      }
      double near = Math.max(Double.MIN_NORMAL, chance.doubleValue());
      bias =
          Math.max(
              bias,
              Math.max(
                  shown(near, 0, limit.doubleValue() / n),
                  shown(near, 1, limit.doubleValue() / n)));
    }
    off.sort(Comparator.comparingDouble(Off::surprise).reversed());
    // By Hoeffding's inequality, a share falls so far short of its chance at most once in 100.
    return new SampleFit(
        n, alpha, off, null, Math.min(1, bias + Math.sqrt(Math.log(100) / (2.0 * n))));
  }

  /** How far from the chance, toward an end, a share may lie and pass. */
  private static double shown(double chance, double end, double limit) {
    double passes = chance;
    double fails = end;
    for (int i = 0; i < 40; i++) {
      double middle = (passes + fails) / 2;
      if (entropy(middle, chance) > limit) {
        fails = middle;
      } else {
        passes = middle;
      }
    }
    return Math.abs(fails - chance);
  }

  private static double entropy(double share, double chance) {
    return (share == 0 ? 0 : share * Math.log(share / chance))
        + (share == 1 ? 0 : (1 - share) * (Math.log1p(-share) - Math.log1p(-chance)));
  }

  private static BigDecimal entropy(Rational share, Rational chance) {
    return term(share, chance)
        .add(term(Rational.ONE.subtract(share), Rational.ONE.subtract(chance)));
  }

  private static BigDecimal term(Rational share, Rational chance) {
    return share.signum() == 0
        ? BigDecimal.ZERO
        : decimal(share).multiply(log(share.divide(chance)));
  }

  private static BigDecimal log(Rational value) {
    return BigDecimalMath.log(decimal(value), DIGITS);
  }

  private static BigDecimal decimal(Rational value) {
    return Decimals.significant(value, DIGITS.getPrecision(), RoundingMode.HALF_EVEN);
  }
}
