/**
 * Internal. Turns results into text, JSON, CSV, JUnit XML and HTML. It writes to no stream of its
 * own.
 */
@NullMarked
package dev.trueodds.report;

import org.jspecify.annotations.NullMarked;
