package dev.trueodds.problem;

import dev.trueodds.number.Interval;

/**
 * The total of every play lies in this range, so that what is unexplored has bounds.
 *
 * @param declared whether that is the user's word, and must be checked; if not, only the last step
 *     pays
 */
public record KnownRange(Interval range, boolean declared) implements Problem.Ability {}
