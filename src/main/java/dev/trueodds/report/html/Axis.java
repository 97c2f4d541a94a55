package dev.trueodds.report.html;

import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A linear scale, with ticks at round numbers. */
record Axis(double low, double high, double step) {
  /** With at most about so many steps, none of them less than the finest. */
  static Axis of(double low, double high, int steps, double finest) {
    double span = high > low ? high - low : Math.max(1, Math.abs(low));
    double decade = Math.pow(10, Math.floor(Math.log10(span / steps)));
    double step =
        DoubleStream.of(1, 2, 5, 10)
            .map(factor -> factor * decade)
            .filter(each -> each * steps >= span)
            .findFirst()
            .orElse(10 * decade);
    return new Axis(low, low + span, Math.max(step, finest));
  }

  /** For labels side by side: long ones get more room. */
  static Axis across(double low, double high, double finest) {
    Axis usual = of(low, high, 10, finest);
    return of(
        low,
        high,
        Math.max(
            2,
            Math.min(
                10,
                60
                    / usual
                        .ticks()
                        .mapToInt(tick -> Figures.number(tick).length() + 1)
                        .max()
                        .orElse(1))),
        finest);
  }

  /** Out to the next ticks. */
  Axis widened() {
    return new Axis(Math.floor(low / step) * step, Math.ceil(high / step - 1e-9) * step, step);
  }

  double share(double value) {
    return (value - low) / (high - low);
  }

  Stream<Double> ticks() {
    return LongStream.rangeClosed(
            (long) Math.ceil(low / step - 1e-9), (long) Math.floor(high / step + 1e-9))
        .mapToObj(count -> count * step);
  }
}
