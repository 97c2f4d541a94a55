package dev.trueodds.golden.export;

import dev.trueodds.inputs.Signature;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.OutputFormat;

/**
 * The rules by which a package's tool is to judge.
 *
 * @param signature the limits that the statement and the validator give
 * @param tolerance plays no part if the format is exact
 * @param seconds the time limit; 0 to leave it to the tool
 */
public record Judging(
    Signature signature, OutputFormat format, Tolerance tolerance, double seconds) {}
