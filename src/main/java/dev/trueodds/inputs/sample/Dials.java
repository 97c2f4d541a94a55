package dev.trueodds.inputs.sample;

import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Field;
import dev.trueodds.inputs.Shape;
import dev.trueodds.inputs.Signature;
import dev.trueodds.inputs.Span;
import dev.trueodds.inputs.Values;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;

/**
 * The whole numbers and lengths of strings in a domain, any of which may make a game large. A cap
 * on one keeps it within so many steps of its simplest value.
 */
public final class Dials {
  public static final long NO_CAP = Long.MAX_VALUE;

  private final Domain domain;
  private final List<Dial> dials = new ArrayList<>();

  /** Shapes are told apart by identity, as two inputs may be declared alike. */
  private final IdentityHashMap<Shape, Integer> indices = new IdentityHashMap<>();

  private record Dial(int field, String name, Values values) {
    Values within(long cap) {
      BigInteger simplest = values.indexOf(Rational.ZERO);
      return cap == NO_CAP
          ? values
          : values.between(
              values.get(simplest.subtract(BigInteger.valueOf(cap)).max(BigInteger.ZERO)),
              values.get(
                  simplest
                      .add(BigInteger.valueOf(cap))
                      .min(values.count().subtract(BigInteger.ONE))));
    }
  }

  public Dials(Domain domain) {
    this.domain = domain;
    for (int field = 0; field < domain.values().size(); field++) {
      if (domain.values().get(field).lists().isEmpty()) {
        collect(field, domain.field(field).name(), domain.field(field).shape());
      }
    }
  }

  private void collect(int field, String name, Shape shape) {
    if (shape instanceof Shape.Scalar scalar && scalar.type() != Field.Type.RATIONAL) {
      add(shape, new Dial(field, name, domain.values().get(field).orAll(scalar)));
    } else if (shape instanceof Shape.Text text && text.length() == null) {
      add(
          shape,
          new Dial(
              field,
              "the length of " + name,
              Values.of(new Span(Rational.ONE, Rational.of(text.max()), Rational.ONE))));
    } else if (shape instanceof Shape.Row row) {
      row.fields().forEach(part -> collect(field, part.name(), part.shape()));
    } else if (shape instanceof Shape.Repeat list) {
      if (list.graph() == null) {
        collect(field, name, list.item());
      } else if (list.item() instanceof Shape.Row edge) {
        // The ends follow the count of nodes.
        edge.fields().stream().skip(2).forEach(part -> collect(field, part.name(), part.shape()));
      }
    }
  }

  private void add(Shape shape, Dial dial) {
    indices.put(shape, dials.size());
    dials.add(dial);
  }

  public int count() {
    return dials.size();
  }

  public int field(int dial) {
    return dials.get(dial).field;
  }

  /** Whether the cap leaves out some of a dial's values. */
  public boolean binds(int dial, long cap) {
    return !dials.get(dial).within(cap).count().equals(dials.get(dial).values.count());
  }

  /** As in "n = 64 of 1000". */
  public String describe(int dial, long cap) {
    Dial own = dials.get(dial);
    Function<Values, String> top =
        values -> Decimals.natural(values.get(values.count().subtract(BigInteger.ONE)));
    return own.name + " = " + top.apply(own.within(cap)) + " of " + top.apply(own.values);
  }

  /** The domain with a cap for each dial. */
  public Domain within(List<Long> caps) {
    List<Field> fields = new ArrayList<>();
    List<Values> values = new ArrayList<>(domain.values());
    for (Field field : domain.signature().fields()) {
      int at = fields.size();
      Integer dial = field.leaf().map(indices::get).orElse(null);
      if (dial != null && !values.get(at).spans().isEmpty()) {
        values.set(at, dials.get(dial).within(caps.get(dial)));
        fields.add(field);
      } else {
        fields.add(field.with(within(field.shape(), caps)));
      }
    }
    return new Domain(new Signature(fields, domain.signature().cases()), values);
  }

  private Shape within(Shape shape, List<Long> caps) {
    if (shape instanceof Shape.Repeat list) {
      return new Shape.Repeat(list.length(), within(list.item(), caps), list.conditions());
    }
    if (shape instanceof Shape.Row row) {
      return new Shape.Row(
          row.fields().stream().map(part -> part.with(within(part.shape(), caps))).toList());
    }
    Integer dial = indices.get(shape);
    if (dial == null) {
      return shape;
    }
    Span span = dials.get(dial).within(caps.get(dial)).spans().get(0);
    if (shape instanceof Shape.Text text) {
      return new Shape.Text(text.letters(), text.declaredLetters(), null, span.high().intValue());
    }
    Shape.Scalar own = (Shape.Scalar) shape;
    return new Shape.Scalar(
        own.type(), span, own.declared(), own.atLeast(), own.atMost(), own.decimals());
  }
}
