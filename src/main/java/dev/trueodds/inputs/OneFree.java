package dev.trueodds.inputs;

import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.support.Control;
import dev.trueodds.support.Refusal;
import dev.trueodds.support.Remedy;
import dev.trueodds.support.UserText;
import java.math.BigInteger;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/**
 * An input in which one number is left free within a range.
 *
 * @param range its step is 1 for a whole number, and 0 for a fraction
 */
public record OneFree(Domain domain, int field, Span range) {
  /**
   * The settings give all other inputs, and may give a range to the free one. A number with no
   * limits is taken to lie in 0..1.
   */
  public static OneFree of(Signature signature, List<String> settings, String name) {
    int field = signature.names().indexOf(name);
    if (field < 0) {
      throw new RefusedException(
          "unknown input "
              + UserText.quote(name)
              + ": "
              + UserText.suggest(name, signature.names()));
    }
    if (!(signature.fields().get(field).shape() instanceof Shape.Scalar scalar)
        || scalar.type() == Field.Type.BOOLEAN) {
      throw new RefusedException(name + " is not one number");
    }
    boolean set =
        settings.stream().anyMatch(setting -> setting.replace(" ", "").startsWith(name + "="));
    Span limits =
        scalar.declared() ? scalar.limits() : new Span(Rational.ZERO, Rational.ONE, Rational.ZERO);
    Domain domain =
        Settings.complete(
            signature,
            set
                ? settings
                : Stream.concat(
                        settings.stream(),
                        Stream.of(name + "=" + limits.low() + ".." + limits.high()))
                    .toList());
    List<Span> spans = domain.values().get(field).spans();
    if (spans.size() != 1 || spans.get(0).low().equals(spans.get(0).high())) {
      throw new RefusedException(
          name + " is the unknown, so give it one range, as in " + name + "=0..1, or leave it out");
    }
    Domain rest = domain.with(field, Values.of(Span.single(spans.get(0).low())));
    if (!rest.values().stream().allMatch(Values::isFinite)
        || rest.size().compareTo(BigInteger.ONE) > 0) {
      throw new Refusal(
          "there can be only one unknown, so give each other input one value",
          Remedy.of(
              "; for two, use ",
              Control.FIND,
              " on one with each value of the other, or a table over both"));
    }
    return new OneFree(
        domain,
        field,
        new Span(
            spans.get(0).low(),
            spans.get(0).high(),
            scalar.type() == Field.Type.RATIONAL ? Rational.ZERO : Rational.ONE));
  }

  public String name() {
    return domain.field(field).name();
  }

  /** The value need not keep a step that the model declares. */
  public Input at(Rational value) {
    Iterator<Input> inputs = domain.with(field, Values.of(Span.single(value))).inputs().iterator();
    if (!inputs.hasNext()) {
      throw new RefusedException(
          name() + "=" + Decimals.natural(value) + " does not fit the other inputs");
    }
    return inputs.next();
  }
}
