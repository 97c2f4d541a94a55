/**
 * Supported API: what the author of a problem writes. Start at {@link dev.trueodds.model.Model}.
 */
@NullMarked
package dev.trueodds.model;

import org.jspecify.annotations.NullMarked;
