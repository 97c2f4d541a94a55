/** Runs a model's classes in copies that are rewritten to show what they read and change. */
@NullMarked
package dev.trueodds.source.java.guard;

import org.jspecify.annotations.NullMarked;
