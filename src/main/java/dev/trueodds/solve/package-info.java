/** From equations to values that can be refined. */
@NullMarked
package dev.trueodds.solve;

import org.jspecify.annotations.NullMarked;
