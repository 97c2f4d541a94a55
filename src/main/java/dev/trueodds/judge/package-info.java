/** Internal. Judges other people's programs and output files against exact answers. */
@NullMarked
package dev.trueodds.judge;

import org.jspecify.annotations.NullMarked;
