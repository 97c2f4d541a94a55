/** Merges nodes that no play can tell apart. */
@NullMarked
package dev.trueodds.equations.merge;

import org.jspecify.annotations.NullMarked;
