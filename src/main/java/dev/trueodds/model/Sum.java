package dev.trueodds.model;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** On a list of numbers: a limit on their sum, as an expression over earlier inputs. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Sum {
  /** What the numbers add to. */
  String equals() default "";

  /** The most that they add to. */
  String atMost() default "";
}
