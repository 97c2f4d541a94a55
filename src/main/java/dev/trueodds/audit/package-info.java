/**
 * Internal. Compares fast paths with exact answers: on samples, on one input, or on a whole domain.
 */
@NullMarked
package dev.trueodds.audit;

import org.jspecify.annotations.NullMarked;
