package dev.trueodds.golden.export;

import dev.trueodds.model.RefusedException;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.Tolerance;
import dev.trueodds.support.Control;
import dev.trueodds.support.Refusal;
import dev.trueodds.support.UserText;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The layouts that can be written, and the tolerances that each can express. */
public enum PackageFormat {
  ICPC,
  ICPC_LEGACY,
  DOMJUDGE,
  OJ,
  DMOJ;

  public static PackageFormat named(String label) {
    List<String> labels = Arrays.stream(values()).map(PackageFormat::label).toList();
    int index = labels.indexOf(label.toLowerCase(Locale.ROOT));
    if (index < 0) {
      throw new RefusedException(
          "unknown package format "
              + UserText.quote(label)
              + ": "
              + UserText.suggest(label, labels));
    }
    return values()[index];
  }

  /** The name on the command line. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  boolean isIcpc() {
    return this == ICPC || this == ICPC_LEGACY;
  }

  /** No test may have one of these names: NAME.yaml is where its group's settings are read from. */
  Set<String> reservedNames() {
    return switch (this) {
      case ICPC, ICPC_LEGACY, DOMJUDGE -> Set.of("test_group", "testdata");
      case OJ, DMOJ -> Set.of();
    };
  }

  /** Refuses a tolerance that the tool could only approximate. */
  public void require(Tolerance tolerance) {
    String limit = tolerance.limitText();
    if (tolerance.limit().signum() == 0 || limit.contains("/")) {
      throw refusal(
          tolerance, "it takes only a decimal above 0; give one with ", Control.TOLERANCE);
    }
    if (this == OJ && tolerance.measure() != ErrorMeasure.EITHER) {
      throw refusal(tolerance, "it always accepts either error; pass ", Control.ERROR, " either");
    }
    if (this == DMOJ && !limit.startsWith("1e-")) {
      throw refusal(tolerance, "it takes only a power of ten; give one with ", Control.TOLERANCE);
    }
  }

  private RefusedException refusal(Tolerance tolerance, Object... reason) {
    return new Refusal(
        label() + " cannot express the tolerance " + tolerance + ": ", List.of(reason));
  }
}
