/** Shows where the error of one input comes from. */
@NullMarked
package dev.trueodds.audit;

import org.jspecify.annotations.NullMarked;
