/** Turns a golden set into a package that a contest tool takes. */
@NullMarked
package dev.trueodds.export;

import org.jspecify.annotations.NullMarked;
