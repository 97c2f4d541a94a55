/** Tables of inputs, however they were saved. */
@NullMarked
package dev.trueodds.inputs.table;

import org.jspecify.annotations.NullMarked;
