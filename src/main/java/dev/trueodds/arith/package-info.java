/** Internal. Exact numbers, their rounding and their text, and the tolerance test. */
@NullMarked
package dev.trueodds.arith;

import org.jspecify.annotations.NullMarked;
