/** Folders of tests, with or without a manifest. */
@NullMarked
package dev.trueodds.cases.stored;

import org.jspecify.annotations.NullMarked;
