/**
 * Internal. Proven enclosures in double-double arithmetic. docs/certificates.md has the argument.
 */
@NullMarked
package dev.trueodds.enclose;

import org.jspecify.annotations.NullMarked;
