package dev.trueodds.source.java.replay;

import dev.trueodds.equations.PayoffNodes;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a step may do beyond drawing.
 *
 * @param quantities the declared names; unnamed rewards go to the first
 * @param lists those of them that have a length
 * @param quantity the one whose rewards go into the equations
 * @param names where the nodes inside steps are recorded
 * @param payoffs where every reward is kept, if they are wanted in detail
 */
public record Scoring(
    List<String> quantities,
    Set<String> lists,
    String quantity,
    StateNames names,
    @Nullable PayoffNodes payoffs) {}
