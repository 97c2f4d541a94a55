/** From inputs to the answers of a question; explanations, policies and proofs. */
@NullMarked
package dev.trueodds.ask;

import org.jspecify.annotations.NullMarked;
