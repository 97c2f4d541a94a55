package dev.trueodds.model;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * On a list of rows whose first two numbers are the ends of an edge. Nodes are counted from the
 * {@link Range#min} of those numbers.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Graph {
  /** How many nodes there are, as an expression over earlier inputs. */
  String nodes();

  /** What the edges must form. */
  Kind kind() default Kind.SIMPLE;

  /** None of them has a loop or a repeated edge. */
  enum Kind {
    /** An edge is the same either way round. */
    SIMPLE,
    /** Simple, with a path between every two nodes. */
    CONNECTED,
    /** Connected, with no cycle. */
    TREE,
    /** Directed from the first end to the second, with no cycle. */
    ACYCLIC
  }
}
