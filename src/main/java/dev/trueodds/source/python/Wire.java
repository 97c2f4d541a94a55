package dev.trueodds.source.python;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Shape;
import dev.trueodds.inputs.Signature;
import dev.trueodds.inputs.Tree;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Rational;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Numbers and inputs as the Python package takes them. A fraction is its two terms in hexadecimal,
 * which takes linear time at any length.
 */
public final class Wire {
  private Wire() {}

  public static Object of(Exact value) {
    return value instanceof Rational fraction
        ? Map.of(
            "n",
            HexFormat.of().formatHex(fraction.numerator().toByteArray()),
            "d",
            HexFormat.of().formatHex(fraction.denominator().toByteArray()))
        : Map.of("float", value.toString());
  }

  public static Rational fraction(JsonNode terms) {
    return Rational.of(whole(terms.path("n")), whole(terms.path("d")));
  }

  private static BigInteger whole(JsonNode hex) {
    return new BigInteger(HexFormat.of().parseHex(hex.asText()));
  }

  /** The value of each field in turn. Without {@code exact}, a rational is the nearest double. */
  public static List<?> of(Signature signature, Input input, boolean exact) {
    List<? extends Tree> parts = signature.isFlat() ? input.words() : signature.tree(input).parts();
    List<Object> values = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      values.add(of(signature.fields().get(i).shape(), parts.get(i), exact));
    }
    return values;
  }

  private static Object of(Shape shape, Tree value, boolean exact) {
    if (shape instanceof Shape.Scalar scalar) {
      return switch (scalar.type()) {
        case BOOLEAN -> (Object) (value.number().signum() != 0);
        case INT, LONG -> (Object) value.number().numerator().longValue();
        case RATIONAL -> exact ? of(value.number()) : (Object) value.number().doubleValue();
      };
    }
    if (value instanceof Tree.Text word) {
      return word.text();
    }
    return IntStream.range(0, value.parts().size())
        .mapToObj(
            i ->
                of(
                    shape instanceof Shape.Repeat list
                        ? list.item()
                        : ((Shape.Row) shape).fields().get(i).shape(),
                    value.parts().get(i),
                    exact))
        .toList();
  }
}
