/** Golden sets that rest on programs: a reference solution, and wrong ones to be rejected. */
@NullMarked
package dev.trueodds.setter;

import org.jspecify.annotations.NullMarked;
