/** What a simulation's rewritten code calls as it runs: its draws, its calls and its snapshots. */
@NullMarked
package dev.trueodds.source.java.simulation.run;

import org.jspecify.annotations.NullMarked;
