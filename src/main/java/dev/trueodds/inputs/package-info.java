/** The shapes of inputs, their text, and their domains. */
@NullMarked
package dev.trueodds.inputs;

import org.jspecify.annotations.NullMarked;
