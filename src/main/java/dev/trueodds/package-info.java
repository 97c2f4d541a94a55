/** Supported API: {@link dev.trueodds.TrueOdds}, and the values that it takes and returns. */
@NullMarked
package dev.trueodds;

import org.jspecify.annotations.NullMarked;
