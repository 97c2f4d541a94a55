/** Compiles a model file. */
@NullMarked
package dev.trueodds.source.java.compile;

import org.jspecify.annotations.NullMarked;
