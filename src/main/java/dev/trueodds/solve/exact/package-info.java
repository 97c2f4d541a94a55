/** The fast exact solver, which keeps denominators factored. */
@NullMarked
package dev.trueodds.solve.exact;

import org.jspecify.annotations.NullMarked;
