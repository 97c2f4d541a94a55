/** What a model's record and annotations declare. */
@NullMarked
package dev.trueodds.source.java.declare;

import org.jspecify.annotations.NullMarked;
