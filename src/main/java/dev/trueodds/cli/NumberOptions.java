package dev.trueodds.cli;

import dev.trueodds.ask.Origin;
import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.Problem;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How answers are written: their decimal places, or a modulus. */
final class NumberOptions {
  @Option(
      names = "--digits",
      paramLabel = "N",
      description = "Decimal places (default: the problem's, or 12).")
  @Nullable Integer digits;

  @Mixin final ModulusOption residues = new ModulusOption();

  int places(int usual) {
    return digits == null ? usual : Subcommand.inRange("--digits", digits, 0, Decimals.MAX_PLACES);
  }

  /** The problem's own modulus holds unless decimals were asked for. */
  @Nullable BigInteger modulus(Problem problem) {
    return digits != null ? residues.given() : residues.format(problem).modulus();
  }

  /** The settings of a set of answer files. */
  Manifest manifest(
      Origin origin,
      Problem problem,
      long seed,
      Tolerance tolerance,
      @Nullable BigInteger modulus) {
    return Manifest.of(
        origin,
        seed,
        tolerance,
        places(problem.description().output().placesInFiles(tolerance)),
        modulus);
  }
}
