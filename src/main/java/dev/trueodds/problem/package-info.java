/** Internal. A problem as every command sees it: declared inputs, their text, their domain. */
@NullMarked
package dev.trueodds.problem;

import org.jspecify.annotations.NullMarked;
