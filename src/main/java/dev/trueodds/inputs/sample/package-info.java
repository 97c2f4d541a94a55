/** Draws, varies and shrinks the inputs of a domain. */
@NullMarked
package dev.trueodds.inputs.sample;

import org.jspecify.annotations.NullMarked;
