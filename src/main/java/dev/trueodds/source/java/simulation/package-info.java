/** Makes a model of a simulation: its states are the points at which a play pauses. */
@NullMarked
package dev.trueodds.source.java.simulation;

import org.jspecify.annotations.NullMarked;
