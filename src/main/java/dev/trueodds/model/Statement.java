package dev.trueodds.model;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The problem in words, for {@code problems} and for exported packages. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Statement {
  /** A short title. */
  String title();

  /** The rules and what to print, as plain text. */
  String rules() default "";

  /** The greatest absolute or relative error that is accepted. */
  String tolerance() default "1e-6";
}
