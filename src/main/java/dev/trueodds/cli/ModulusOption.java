package dev.trueodds.cli;

import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.UserText;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Answers as residues. */
final class ModulusOption {
  private static final int MOST_BITS = 3000;

  @Option(
      names = "--mod",
      paramLabel = "P",
      description = "Answers are residues modulo P, such as 998244353.")
  @Nullable String text;

  @Nullable BigInteger given() {
    if (text != null && !text.matches("[-+]?\\p{Nd}+")) {
      throw new RefusedException(
          "--mod "
              + UserText.quote(text)
              + " must be written out as a whole number, such as 1000000007");
    }
    BigInteger modulus = text == null ? null : new BigInteger(text);
    if (modulus != null
        && (modulus.compareTo(BigInteger.TWO) < 0 || modulus.bitLength() > MOST_BITS)) {
      throw new RefusedException(
          "--mod "
              + UserText.escape(modulus.toString(), 40)
              + " is out of range: it must be at least 2, and at most "
              + MOST_BITS
              + " bits");
    }
    return modulus;
  }

  /** The problem's own format, with this modulus if one was given. */
  OutputFormat format(Problem problem) {
    return problem.description().output().modulo(given());
  }
}
