/** Problems from Java models: which inputs share a graph, and how it is explored. */
@NullMarked
package dev.trueodds.source.java;

import org.jspecify.annotations.NullMarked;
