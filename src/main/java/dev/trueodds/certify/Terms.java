package dev.trueodds.certify;

import dev.trueodds.ask.Solver;
import dev.trueodds.candidate.Candidate;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.FastAnswers;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.SeveralAnswers;
import dev.trueodds.problem.Threshold;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * What a run holds to what.
 *
 * @param candidate null where the engine's double solver stands in, or a table holds the answers
 */
record Terms(
    Solver solver,
    Tolerance tolerance,
    OutputFormat format,
    @Nullable Candidate candidate,
    Candidate.Identity identity) {
  static final Candidate.Identity STAND_IN = new Candidate.Identity(Candidate.Kind.STAND_IN, null);

  /** With no program, the model's fast path or its stand-in. */
  static Terms of(
      Solver solver,
      Tolerance tolerance,
      @Nullable BigInteger modulus,
      @Nullable Candidate program) {
    Problem problem = solver.problem();
    Threshold.refuse(problem, "certify");
    if (program == null) {
      Threshold.refuse(problem, "certify without a program");
      SeveralAnswers.refuse(problem, "certify without a program");
    }
    Candidate candidate =
        program != null
            ? program
            : problem
                .ability(FastAnswers.class)
                .map(own -> Candidate.fastPath(problem, own))
                .orElse(null);
    return new Terms(
        solver,
        tolerance,
        problem.description().output().modulo(modulus),
        candidate,
        candidate != null ? candidate.identity() : STAND_IN);
  }

  /** A table's cells have no prefix, whatever the problem prints. */
  static Terms ofTable(
      Solver solver, Tolerance tolerance, @Nullable BigInteger modulus, @Nullable String sha256) {
    Threshold.refuse(solver.problem(), "certify");

    return new Terms(
        solver,
        tolerance,
        solver.problem().description().output().modulo(modulus).inCells(),
        null,
        new Candidate.Identity(Candidate.Kind.TABLE, sha256));
  }

  boolean standsIn() {
    return identity.equals(STAND_IN);
  }

  /** A double is held to the tolerance, whatever the problem prints. */
  boolean comparesTexts() {
    return switch (identity.kind()) {
      case PROGRAM, STREAM, TABLE -> true;
      case STAND_IN, FAST_PATH, FUNCTION -> false;
    };
  }
}
