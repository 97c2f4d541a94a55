/**
 * Internal. The built-in problems, written on the public model API, and the loader of model files.
 */
@NullMarked
package dev.trueodds.problems;

import org.jspecify.annotations.NullMarked;
