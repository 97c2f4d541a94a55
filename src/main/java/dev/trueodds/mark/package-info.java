/** The one rule for tolerance, rounding and the format of an output. */
@NullMarked
package dev.trueodds.mark;

import org.jspecify.annotations.NullMarked;
