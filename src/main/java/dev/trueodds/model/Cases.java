package dev.trueodds.model;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** An input file holds several inputs: by default a count, and then that many. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Cases {
  /** For {@link #until}: the inputs run to the end of the file. */
  String EOF = "<end of file>";

  /** The most inputs in a file. */
  int max();

  /** In place of a count: the line that follows the last input, or {@link #EOF}. */
  String until() default "";

  /** An expression over a case's inputs, such as {@code "n"}, whose sum over a file is limited. */
  String total() default "";

  /** The limit on that sum. */
  long totalAtMost() default -1;
}
