/** Proves the tolerance on every input of a domain. */
@NullMarked
package dev.trueodds.certify;

import org.jspecify.annotations.NullMarked;
