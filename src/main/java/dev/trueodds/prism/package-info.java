/** Internal. The PRISM language as one more source of equations. It has no solver of its own. */
@NullMarked
package dev.trueodds.prism;

import org.jspecify.annotations.NullMarked;
