/** Checks published samples and golden cases, exactly and in doubles. */
@NullMarked
package dev.trueodds.verify;

import org.jspecify.annotations.NullMarked;
