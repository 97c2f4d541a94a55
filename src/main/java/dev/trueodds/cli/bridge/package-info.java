/** The process that answers the Python package. */
@NullMarked
package dev.trueodds.cli.bridge;

import org.jspecify.annotations.NullMarked;
