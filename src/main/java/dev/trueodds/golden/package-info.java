/** Writes and checks folders of answers. */
@NullMarked
package dev.trueodds.golden;

import org.jspecify.annotations.NullMarked;
