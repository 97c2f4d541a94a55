/**
 * Internal. From a problem and its inputs to checked answers, bounds, policies and explanations.
 */
@NullMarked
package dev.trueodds.solve;

import org.jspecify.annotations.NullMarked;
