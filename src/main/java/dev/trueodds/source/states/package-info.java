/** What every source explores with: one store of packed states, and a search on every core. */
@NullMarked
package dev.trueodds.source.states;

import org.jspecify.annotations.NullMarked;
