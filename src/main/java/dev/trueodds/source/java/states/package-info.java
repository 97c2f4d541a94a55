/** Tells a model's states apart, and numbers them. */
@NullMarked
package dev.trueodds.source.java.states;

import org.jspecify.annotations.NullMarked;
