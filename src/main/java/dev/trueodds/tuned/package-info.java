/**
 * Internal. The fast exact solver: numerators over factored denominators, so that sums need no gcd.
 */
@NullMarked
package dev.trueodds.tuned;

import org.jspecify.annotations.NullMarked;
