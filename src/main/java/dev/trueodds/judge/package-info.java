/** Runs a program on cases, searches for its worst input, and shrinks a failure. */
@NullMarked
package dev.trueodds.judge;

import org.jspecify.annotations.NullMarked;
