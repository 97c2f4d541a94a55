package dev.trueodds.model;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Something that a model measures. The first is the default, and takes the unnamed rewards. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Repeatable(Quantity.All.class)
public @interface Quantity {
  /** The name, for {@code --quantity} and {@link Play#reward(String, long)}. */
  String value();

  /** Whether a game that never ends is worth Infinity, rather than the rewards it collects. */
  boolean endlessIsInfinite() default false;

  /** For an answer of several numbers: how many, as an expression over the inputs. */
  String length() default "";

  /**
   * With {@link #max}: the range of the total of one play. A model whose states never run out is
   * then answered by bounds.
   */
  long min() default Long.MIN_VALUE;

  /** See {@link #min}. */
  long max() default Long.MAX_VALUE;

  /** Holds repeated quantities. */
  @Documented
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.TYPE)
  @interface All {
    /** The quantities. */
    Quantity[] value();
  }
}
