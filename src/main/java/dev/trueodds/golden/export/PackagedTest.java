package dev.trueodds.golden.export;

/**
 * One test of a package.
 *
 * @param name a file name that every format allows, without an ending
 * @param byReference whether its answer is a reference solution's, and not exact
 * @param input the canonical contest text, with its last line break
 * @param answer a finite decimal, with its line break
 */
record PackagedTest(
    String name, boolean sample, boolean byReference, String input, String answer) {}
