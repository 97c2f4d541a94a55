package dev.trueodds.candidate;

import dev.trueodds.mark.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * What one run gave.
 *
 * @param failure why there is no output to judge; null after a normal end
 * @param detail words on the failure
 */
public record Reply(String text, @Nullable Verdict failure, String detail) {}
