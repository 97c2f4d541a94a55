package dev.trueodds.inputs.sample;

import dev.trueodds.inputs.Bindings;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Field;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Shape;
import dev.trueodds.inputs.Tree;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Rational;
import java.math.BigInteger;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes and varies the legal inputs of a domain. It knows only the declaration of the inputs.
 *
 * @param condition what an input within the limits must also meet
 * @param maker the model's own way to make an input of a size from 1 to 100
 */
public record InputSpace(
    Domain domain, Predicate<Input> condition, @Nullable BiFunction<Random, Integer, Input> maker) {
  private static final int ATTEMPTS = 60;

  /** Enough for each habit to be tried on a list of 200,000 rows. */
  private static final long WORDS_OF_ALL_ATTEMPTS = 6_000_000;

  /** How a number is drawn from a field's values. */
  public enum Spread {
    UNIFORM,
    /** Within a few steps of the simplest value. */
    SMALL,
    /** With a distance from the simplest value whose logarithm is uniform. */
    SCALED,
    /** At one limit or the other. */
    CORNER,

    /** A fraction lies very near to a limit, a simple fraction or another input. */
    NEAR,
    /** Each input in the top quarter of its values, and the items of lists anywhere. */
    HIGH,
    GREATEST,
    LEAST,
    /** Lists in order, and otherwise uniform. */
    RISING,
    FALLING;

    /**
     * Whether strings are as long as they may be, and a model's own generator is the last resort.
     */
    boolean isLarge() {
      return compareTo(HIGH) >= 0;
    }
  }

  public int fields() {
    return domain.values().size();
  }

  /** How many numbers a field can take. */
  public BigInteger count(int field) {
    return domain.values().get(field).count();
  }

  /** A field's number at an index, which is moved into range. */
  public Rational at(int field, BigInteger index) {
    return domain
        .values()
        .get(field)
        .get(index.min(count(field).subtract(BigInteger.ONE)).max(BigInteger.ZERO));
  }

  /** A field's least or greatest number, or one that is some steps inside it. */
  public Rational limit(int field, boolean upper, int inside) {
    return at(
        field,
        upper
            ? count(field).subtract(BigInteger.valueOf(1L + inside))
            : BigInteger.valueOf(inside));
  }

  public Optional<Input> random(Random random, Spread spread) {
    return random(random, spread, Map.of());
  }

  /** Whether some number is a fraction, for which {@link Spread#NEAR} is worth trying. */
  public boolean hasFractions() {
    return domain
        .signature()
        .shape()
        .scalars()
        .anyMatch(scalar -> scalar.type() == Field.Type.RATIONAL);
  }

  /** A legal input with some fields pinned; a pinned list has that number throughout. */
  public Optional<Input> random(Random random, Spread spread, Map<Integer, Rational> pinned) {
    boolean mayGenerate = pinned.isEmpty() && spread != Spread.NEAR;
    Optional<Input> input =
        mayGenerate && !spread.isLarge() ? generated(random, spread) : Optional.empty();
    boolean shaped = !domain.signature().isFlat() || hasFractions();
    long words = 0;
    for (int attempt = 0;
        attempt < ATTEMPTS && input.isEmpty() && words < WORDS_OF_ALL_ATTEMPTS;
        attempt++) {
      // Conditions across inputs tend to hold for small numbers.
      Spread tried =
          attempt < (shaped ? ATTEMPTS / 2 : ATTEMPTS / 6)
                  || spread == Spread.SMALL
                  || spread.isLarge()
              ? spread
              : Spread.SCALED;
      Habit habit =
          attempt == 0 || !shaped ? null : Habit.ALL.get((attempt - 1) % Habit.ALL.size());
      Sampler sampler = new Sampler(domain, random, tried, pinned, null);
      input =
          attempt(
                  () -> {
                    Tree tree = sampler.sample();
                    if (habit != null) {
                      habit.shape(
                          domain.signature().fields(), tree.parts(), Bindings.EMPTY, random);
                    }
                    return tree;
                  })
              .filter(made -> keeps(made, pinned));
      // No habit mends numbers that leave a list no room, so few such attempts are made.
      words += (sampler.isWhole() ? 1L : 50L) * sampler.words();
    }
    return input.or(
        () -> mayGenerate && spread.isLarge() ? generated(random, spread) : Optional.empty());
  }

  private boolean keeps(Input input, Map<Integer, Rational> pinned) {
    if (pinned.isEmpty()) {
      return true;
    }
    Tree tree = domain.signature().tree(input);
    return pinned.entrySet().stream()
        .allMatch(
            pin ->
                !domain.field(pin.getKey()).isScalar()
                    || tree.part(pin.getKey()).number().equals(pin.getValue()));
  }

  /** One from the model's own {@code generate}, if it has that. */
  private Optional<Input> generated(Random random, Spread spread) {
    for (int attempt = 0; maker != null && attempt < ATTEMPTS / 6; attempt++) {
      int size =
          switch (attempt > 1 ? Spread.SCALED : spread) {
            case SMALL -> 1 + random.nextInt(5);
            case CORNER -> random.nextBoolean() ? 1 : 100;
            case UNIFORM -> 1 + random.nextInt(100);
            case HIGH, GREATEST, LEAST, RISING, FALLING -> 100;
            default -> (int) Math.round(Math.pow(100, random.nextDouble()));
          };
      Input input = maker.apply(new Random(random.nextLong()), size);
      if (domain.contains(input)) {
        return Optional.of(input);
      }
    }
    return Optional.empty();
  }

  /** A part of this space. The model's generator is held to the sizes that stay within it. */
  public InputSpace narrowed(Domain narrow) {
    BiFunction<Random, Integer, Input> own = maker;
    if (own == null) {
      return new InputSpace(narrow, condition, null);
    }
    int most = 1;
    for (int size = 2;
        most < 100 && narrow.contains(own.apply(new Random(size), size));
        size = Math.min(100, size * 3 / 2)) {
      most = size;
    }
    int greatest = most;
    return new InputSpace(
        narrow, condition, (random, size) -> own.apply(random, (size * greatest + 99) / 100));
  }

  /** The input that a tree makes, if it can be made and is legal. */
  Optional<Input> attempt(Supplier<Tree> tree) {
    Input input;
    try {
      input = Input.of(tree.get().words());
      domain.signature().check(input);
    } catch (RefusedException misfit) {
      return Optional.empty();
    }
    return Optional.of(input).filter(domain::contains).filter(condition);
  }

  /** The nearest tree whose lists have their lengths, and whose numbers keep their limits. */
  Tree fitted(Tree tree, Map<Integer, Rational> pinned) {
    return new Sampler(domain, new Random(0), Spread.SMALL, pinned, tree).sample();
  }

  /** The input with a field set to a number, if that is legal. Lists follow their lengths. */
  public Optional<Input> with(Input input, int field, Rational number) {
    return attempt(() -> fitted(domain.signature().tree(input), Map.of(field, number)));
  }

  /** A field's first number, if it is made of numbers and has one. */
  public Optional<Rational> firstNumber(Tree tree, int field) {
    return count(field).signum() == 0
        ? Optional.empty()
        : tree.part(field).words().stream().findFirst().map(Tree::number);
  }

  private boolean isFraction(int field) {
    return domain.field(field).shape() instanceof Shape.Scalar scalar
        && scalar.type() == Field.Type.RATIONAL;
  }

  /** Inputs that differ in one field: at its limits first, then ever nearer. */
  public List<Input> neighbours(Input input) {
    Set<Input> neighbours = new LinkedHashSet<>();
    Tree tree = domain.signature().tree(input);
    for (int field = 0; field < fields(); field++) {
      if (isFraction(field)) {
        int own = field;
        List<Rational> others =
            IntStream.range(0, fields())
                .filter(other -> other != own && isFraction(other))
                .mapToObj(other -> tree.part(other).number())
                .toList();
        for (Rational number :
            Anchors.around(domain.values().get(field), others, tree.part(field).number())) {
          with(input, field, number).ifPresent(neighbours::add);
        }
      }
    }
    for (int shift : new int[] {0, 2, 4, 64}) {
      for (int field = 0; field < fields(); field++) {
        Optional<Rational> number = firstNumber(tree, field);
        if (number.isPresent()) {
          BigInteger index = domain.values().get(field).indexOf(number.get());
          BigInteger step = count(field).shiftRight(shift).max(BigInteger.ONE);
          with(input, field, at(field, index.add(step))).ifPresent(neighbours::add);
          with(input, field, at(field, index.subtract(step))).ifPresent(neighbours::add);
        }
      }
    }
    neighbours.remove(input);
    return List.copyOf(neighbours);
  }

  /**
   * Inputs of fewer words or of smaller {@link #size}, the boldest first. Each is made when it is
   * asked for.
   */
  public List<Supplier<Optional<Input>>> simpler(Input input) {
    return new Simpler(this, input).candidates();
  }

  /** How far an input is from the simplest one, in steps. */
  public double size(Input input) {
    return new Simpler(this, input).size();
  }
}
