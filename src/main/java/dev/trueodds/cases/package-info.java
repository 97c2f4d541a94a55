/** Chooses inputs that find faults. */
@NullMarked
package dev.trueodds.cases;

import org.jspecify.annotations.NullMarked;
