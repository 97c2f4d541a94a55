/** Code under test, and its identity. */
@NullMarked
package dev.trueodds.candidate;

import org.jspecify.annotations.NullMarked;
