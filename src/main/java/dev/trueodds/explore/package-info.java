/**
 * Internal. Turns a Java {@link dev.trueodds.model.Model} into equations, by replaying its steps.
 */
@NullMarked
package dev.trueodds.explore;

import org.jspecify.annotations.NullMarked;
