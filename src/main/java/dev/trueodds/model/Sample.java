package dev.trueodds.model;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A published input and its answer, for {@code verify} to check. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Repeatable(Sample.All.class)
public @interface Sample {
  /** The input, in the contest format. */
  String input();

  /** A decimal that the answer must round to, or a fraction or {@code Infinity} it must equal. */
  String answer();

  /** The {@link Quantity} that is answered; by default the first. */
  String quantity() default "";

  /** Holds repeated samples. */
  @Documented
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.TYPE)
  @interface All {
    /** The samples. */
    Sample[] value();
  }
}
