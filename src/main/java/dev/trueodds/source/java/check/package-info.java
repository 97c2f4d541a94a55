/** Plays a model directly, to check its equations. */
@NullMarked
package dev.trueodds.source.java.check;

import org.jspecify.annotations.NullMarked;
