/** Internal. The independent check of an exact answer. It shares no code with the solvers. */
@NullMarked
package dev.trueodds.check;

import org.jspecify.annotations.NullMarked;
