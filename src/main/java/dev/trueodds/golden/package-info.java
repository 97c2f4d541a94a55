/** Internal. Golden answer sets: choosing their cases, writing, checking and exporting them. */
@NullMarked
package dev.trueodds.golden;

import org.jspecify.annotations.NullMarked;
