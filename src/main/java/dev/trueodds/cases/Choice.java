package dev.trueodds.cases;

import dev.trueodds.inputs.Input;

/** An input, and why it is among the cases. */
public record Choice(Input input, String reason) {}
