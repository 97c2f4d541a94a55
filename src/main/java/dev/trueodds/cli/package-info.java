/** Internal. The command line: the only package that prints or exits. */
@NullMarked
package dev.trueodds.cli;

import org.jspecify.annotations.NullMarked;
