package dev.trueodds.inputs;

import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.support.UserText;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * A set of inputs: for each field, the values it may take. The model's condition is not applied.
 */
public record Domain(Signature signature, List<Values> values) {
  /** Counts at or above this are not worked out. */
  static final BigInteger UNCOUNTED = BigInteger.TEN.pow(300);

  public Domain {
    values = List.copyOf(values);
  }

  /** Every input within the declared limits. */
  public static Domain whole(Signature signature) {
    return Settings.domain(signature, List.of());
  }

  public Field field(int index) {
    return signature.fields().get(index);
  }

  public boolean contains(Input input) {
    Tree tree = signature.tree(input);
    return IntStream.range(0, values.size()).allMatch(i -> values.get(i).contains(tree.part(i)));
  }

  /** The only values of a whole field, if they were given by their words. */
  public List<Input> listsAt(Walk.Place place) {
    return place.isField() ? values.get(place.field()).lists() : List.of();
  }

  /** The tree of a value that was given by its words. Refuses one that the lengths do not fit. */
  public static Tree given(Field field, Input words, Bindings known) {
    Iterator<Tree.Leaf> rest = words.words().iterator();
    ShapeReader reader = new ShapeReader(rest, true);
    reader.checksLists = false;
    Tree value = reader.read(field.name(), field.shape().unlimited(), known);
    if (rest.hasNext()) {
      throw new RefusedException(field.name() + " is longer than its length, " + field.length());
    }
    return value;
  }

  /** The same domain with one field narrowed. */
  public Domain with(int field, Values narrowed) {
    List<Values> changed = new ArrayList<>(values);
    changed.set(field, narrowed);
    return new Domain(signature, changed);
  }

  /** Refuses a domain that is infinite or has more inputs than the limit; else returns its size. */
  public long requireAtMost(long limit, String use) {
    for (int i = 0; i < values.size(); i++) {
      String name = field(i).name();
      String needs = use + " needs a finite set of inputs, but " + name;
      if (!values.get(i).isFinite()) {
        Span span = values.get(i).spans().get(0);
        Rational tenth = span.high().subtract(span.low()).divide(Rational.of(10));
        throw new RefusedException(
            "%s takes infinitely many values; give it a range with a step, as in %s=%s"
                .formatted(needs, name, new Span(span.low(), span.high(), tenth)));
      }
      if (values.get(i).equals(Values.ANY)
          && field(i).shape().scalars().anyMatch(scalar -> !scalar.limits().isFinite())) {
        throw new RefusedException(needs + " holds numbers without a step; set it, or declare one");
      }
    }
    BigInteger size = size();
    if (size.compareTo(BigInteger.valueOf(limit)) > 0) {
      String count =
          size.equals(UNCOUNTED)
              ? "more than 1e300"
              : size.bitLength() < 80
                  ? String.format(Locale.ROOT, "%,d", size)
                  : "about " + Decimals.upward(Rational.of(size));
      throw new RefusedException(
          "%s is limited to %s, and these are %s; narrow them with ranges, as in %s"
              .formatted(use, UserText.count(limit, "input"), count, narrowed(limit)));
    }
    return size.longValue();
  }

  /** Settings that halve the widest fields until the domain fits the limit. */
  private String narrowed(long limit) {
    Domain narrow = this;
    while (narrow.size().compareTo(BigInteger.valueOf(limit)) > 0) {
      List<Values> current = narrow.values;
      int widest =
          IntStream.range(0, values.size())
              .boxed()
              .max(Comparator.comparing(i -> current.get(i).count()))
              .orElseThrow();
      if (current.get(widest).count().compareTo(BigInteger.ONE) <= 0) {
        break;
      }
      Span span = current.get(widest).spans().get(0);
      narrow =
          narrow.with(
              widest,
              Values.of(
                  new Span(
                      span.low(),
                      span.get(span.count().subtract(BigInteger.ONE).shiftRight(1)),
                      span.step())));
    }
    List<String> settings = new ArrayList<>(narrow.settings());
    settings.removeAll(settings());
    return String.join(" ", settings);
  }

  /** The number of inputs of a finite domain, or {@link #UNCOUNTED}. */
  public BigInteger size() {
    return signature.isFlat()
        ? values.stream()
            .map(Values::count)
            .reduce(BigInteger.ONE, BigInteger::multiply)
            .min(UNCOUNTED)
        : new ShapeCount().of(signature.fields(), values, Bindings.EMPTY);
  }

  /** The inputs of a small domain that keep its limits and meet a model's condition. */
  public List<Input> legal(Predicate<Input> condition) {
    List<Input> legal = new ArrayList<>();
    boolean checking = needsChecking();
    for (Input input : candidates()) {
      if ((!checking || keepsLimits(input)) && condition.test(input)) {
        legal.add(input);
      }
    }
    return legal;
  }

  /**
   * Whether a walk through it can give inputs that break an atMost, an atLeast, an inner limit or a
   * condition.
   */
  public boolean needsChecking() {
    return values.stream().anyMatch(own -> !own.lists().isEmpty())
        || hasFurtherLimits()
        || signature.hasConditions();
  }

  private boolean hasFurtherLimits() {
    return signature.shape().scalars().anyMatch(Shape.Scalar::hasFurtherLimits);
  }

  /** Whether an input of a walk keeps all the limits of the signature. */
  public boolean keepsLimits(Input input) {
    try {
      signature.check(input);
      return true;
    } catch (RefusedException e) {
      return false;
    }
  }

  /**
   * The inputs of a finite domain, with the last field varying fastest, whatever limits they break.
   */
  public Iterable<Input> inputs() {
    return () -> signature.isFlat() ? new Odometer(values) : new ShapeWalk(this, false);
  }

  /** As {@link #inputs}, without walking those that an atLeast or an atMost excludes. */
  public Iterable<Input> candidates() {
    return hasFurtherLimits() ? () -> new ShapeWalk(this, true) : inputs();
  }

  /** How many {@link #candidates} there are. It may take a walk through them. */
  public long countCandidates() {
    return hasFurtherLimits()
        ? StreamSupport.stream(candidates().spliterator(), false).count()
        : size().longValueExact();
  }

  /** The values of some fields that are numbers, with the limits that they set on one another. */
  public Domain only(int[] scalars) {
    List<Field> kept = new ArrayList<>();
    for (int index : scalars) {
      Shape.Scalar scalar = (Shape.Scalar) field(index).shape();
      List<String> earlier = kept.stream().map(Field::name).toList();
      boolean known =
          Stream.of(scalar.atLeast(), scalar.atMost())
              .allMatch(limit -> limit == null || earlier.containsAll(limit.names()));
      kept.add(
          known
              ? field(index)
              : field(index)
                  .with(new Shape.Scalar(scalar.type(), scalar.limits(), scalar.declared())));
    }
    return new Domain(new Signature(kept), Arrays.stream(scalars).mapToObj(values::get).toList());
  }

  /** Each field's values, as settings. */
  public List<String> settings() {
    List<String> settings = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      settings.add(field(i).name() + "=" + values.get(i));
    }
    return settings;
  }

  /** The signature, with this domain's limits for each number that has none of its own. */
  public Signature narrowedSignature() {
    List<Field> fields = new ArrayList<>();
    for (Field field : signature.fields()) {
      List<Span> spans = values.get(fields.size()).spans();
      if (field.shape() instanceof Shape.Scalar scalar && !scalar.declared()) {
        Rational low = spans.stream().map(Span::low).reduce(Rational::min).orElseThrow();
        Rational high = spans.stream().map(Span::high).reduce(Rational::max).orElseThrow();
        Rational step =
            spans.size() == 1 && !low.equals(high) ? spans.get(0).step() : scalar.limits().step();
        fields.add(field.with(new Shape.Scalar(scalar.type(), new Span(low, high, step), true)));
      } else {
        fields.add(field);
      }
    }
    return new Signature(fields, signature.cases());
  }
}
