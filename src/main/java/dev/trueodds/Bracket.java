package dev.trueodds;

import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Where an answer crosses a value. The answers at the two ends are proven to lie on opposite sides
 * of it; on an exact hit the ends are equal.
 *
 * @param value the input, correctly rounded
 * @param crossings how many a scan of the range showed; this is the first
 */
public record Bracket(String value, BigFraction lower, BigFraction upper, int crossings) {}
