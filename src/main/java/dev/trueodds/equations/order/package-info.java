/** The order in which nodes and components are solved. */
@NullMarked
package dev.trueodds.equations.order;

import org.jspecify.annotations.NullMarked;
