/** What a source declares of a problem, and how it explores. */
@NullMarked
package dev.trueodds.problem;

import org.jspecify.annotations.NullMarked;
