/** Models that are written in Python, which replays their steps in a process of its own. */
@NullMarked
package dev.trueodds.source.python;

import org.jspecify.annotations.NullMarked;
