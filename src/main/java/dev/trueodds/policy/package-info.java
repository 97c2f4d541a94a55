/**
 * Internal. Decisions in any arithmetic: endless play, read from the graph, and strategy iteration.
 */
@NullMarked
package dev.trueodds.policy;

import org.jspecify.annotations.NullMarked;
