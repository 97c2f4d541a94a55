/** Writes a step's equation by replaying it. */
@NullMarked
package dev.trueodds.source.java.replay;

import org.jspecify.annotations.NullMarked;
