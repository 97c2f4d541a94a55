package dev.trueodds.model;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** How the contest writes an answer. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Output {
  /** What comes before each answer; <code>{}</code> is the number of the case, from 1. */
  String prefix() default "";

  /** Decimal places. The tolerance still judges, and answer files get the digits that it needs. */
  int digits() default -1;

  /** Whether an output must be the answer rounded to {@link #digits}, in place of a tolerance. */
  boolean exact() default false;

  /** What stands between the numbers of one answer. */
  String separator() default " ";

  /** If not 0, an answer is its numerator times its denominator's inverse, modulo this. */
  long modulus() default 0;

  /** The text of an answer that is Infinity. */
  String infinity() default "Infinity";

  /** What comes after each number, such as {@code "%"}. It does not scale the number. */
  String suffix() default "";

  /**
   * Whether an answer is its fraction in lowest terms, as {@code 3/4} or {@code 2}, compared
   * exactly.
   */
  boolean fraction() default false;
}
