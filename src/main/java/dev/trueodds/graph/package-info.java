/**
 * Internal. The sparse state equations that every source of models produces, and their structure.
 */
@NullMarked
package dev.trueodds.graph;

import org.jspecify.annotations.NullMarked;
