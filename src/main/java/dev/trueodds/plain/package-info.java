/** Internal. The textbook solver, in exact fractions or in floating point of any precision. */
@NullMarked
package dev.trueodds.plain;

import org.jspecify.annotations.NullMarked;
