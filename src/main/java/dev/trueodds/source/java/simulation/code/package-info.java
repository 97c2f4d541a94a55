/**
 * Reads a simulation's classes, finds what its variables are used for, and makes it able to pause.
 */
@NullMarked
package dev.trueodds.source.java.simulation.code;

import org.jspecify.annotations.NullMarked;
