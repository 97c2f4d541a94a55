package dev.trueodds.cases;

import dev.trueodds.inputs.Bindings;
import dev.trueodds.inputs.Condition;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Shape;
import dev.trueodds.inputs.Signature;
import dev.trueodds.inputs.sample.InputSpace;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.Description;
import dev.trueodds.problem.InputFile;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.InputText;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses files up to the limits of a domain, from its declaration alone: nothing is solved. */
public final class LargeCases {
  /**
   * The least numbers whose square, and which themselves, pass an int, and the least past 32 bits.
   */
  private static final List<Rational> OVERFLOWS =
      Stream.of(46_341L, 1L << 31, 1L << 32).map(Rational::of).toList();

  /** An input of more words takes too long to make for a full bisection. */
  private static final int SHORT_WORDS = 2000;

  private static final int FEW_HALVINGS = 5;
  private static final int WORDS_OF_A_CROWD = 500_000;
  private static final int KINDS_IN_A_CROWD = 200;

  private final Edge edge;
  private final Problem problem;
  private final Signature signature;
  private final Random random;
  private final List<Integer> scalars;

  /** Where each input has a whole file to itself. */
  private final Room alone;

  public LargeCases(Edge edge, long seed) {
    this.edge = edge;
    problem = edge.solver().problem();
    signature = problem.signature();
    random = new Random(seed);
    scalars =
        IntStream.range(0, signature.fields().size())
            .filter(field -> signature.fields().get(field).isScalar())
            .boxed()
            .toList();
    alone = new Room(1);
  }

  /** None of them is twice in the list. */
  public List<CaseFiles.Chosen> choose() {
    Map<List<Input>, String> files = new LinkedHashMap<>();
    BiConsumer<Optional<Input>, String> add =
        (input, reason) -> {
          input.ifPresent(one -> files.putIfAbsent(List.of(one), reason));
          edge.solver().budget().progress().advance("making large cases", files.size(), -1);
        };
    for (Description.Published sample : problem.description().samples()) {
      List<Input> inputs = signature.parseFile(sample.input());
      if (inputs.stream().allMatch(edge.whole().domain()::contains)) {
        files.put(inputs, "published sample");
      }
    }
    Optional<Input> top = alone.greatest(scalars);
    add.accept(top, "every input at its greatest");
    Map<Integer, Rational> sizes = top.map(this::sizes).orElse(Map.of());
    add.accept(alone.draw(InputSpace.Spread.UNIFORM, sizes), "the greatest size, at random");
    add.accept(alone.draw(InputSpace.Spread.HIGH, sizes), "the greatest size, with high values");
    if (!signature.isFlat()) {
      add.accept(
          alone.draw(InputSpace.Spread.LEAST, sizes),
          "the greatest size, with the least values, or a star");
      add.accept(
          alone.draw(InputSpace.Spread.RISING, sizes),
          "the greatest size, rising, or a caterpillar");
      add.accept(
          alone.draw(InputSpace.Spread.FALLING, sizes),
          "the greatest size, falling, or a shuffled path");
      add.accept(
          alone.draw(InputSpace.Spread.CORNER, sizes),
          "the greatest size, with every number at a limit");
    }
    scalars.forEach(field -> ofField(field, top, add));
    for (int i = 0; i < 2; i++) {
      add.accept(alone.draw(InputSpace.Spread.HIGH, Map.of()), "near the limits");
      add.accept(
          alone.draw(InputSpace.Spread.UNIFORM, Map.of()), "seeded random, within the limits");
    }
    Signature.CaseList cases = signature.cases();
    if (cases != null && top.isPresent()) {
      int full =
          IntStream.iterate(cases.max(), count -> count * 9 / 10)
              .filter(count -> count <= 1 || new Room(count).holds(top.get()))
              .findFirst()
              .orElseThrow();
      crowd(full)
          .ifPresent(
              inputs ->
                  files.putIfAbsent(inputs, "as many of the greatest cases as a file may hold"));
      crowd(cases.max())
          .ifPresent(
              inputs -> files.putIfAbsent(inputs, "the most cases, each as large as they may be"));
      crowd(Math.min(10, cases.max()))
          .ifPresent(inputs -> files.putIfAbsent(inputs, "several large cases"));
    }
    return files.entrySet().stream()
        .map(file -> new CaseFiles.Chosen(InputFile.of(signature, file.getKey()), file.getValue()))
        .toList();
  }

  /** One more, for a search. */
  public Optional<InputFile> another() {
    List<InputSpace.Spread> spreads =
        List.of(
            InputSpace.Spread.HIGH,
            InputSpace.Spread.UNIFORM,
            InputSpace.Spread.SCALED,
            InputSpace.Spread.CORNER);
    return alone
        .draw(spreads.get(random.nextInt(spreads.size())), Map.of())
        .map(input -> InputFile.of(signature, List.of(input)));
  }

  private void ofField(int field, Optional<Input> top, BiConsumer<Optional<Input>, String> add) {
    InputSpace space = edge.whole();
    String name = signature.fields().get(field).name();
    Rational limit = space.limit(field, true, 0);
    if (top.filter(input -> !number(input, field).equals(limit)).isPresent()) {
      add.accept(
          alone.greatest(Stream.concat(Stream.of(field), scalars.stream()).distinct().toList()),
          name + " at its greatest, and then the others");
    }
    if (scalars.size() > 1) {
      add.accept(
          alone.draw(InputSpace.Spread.SCALED, Map.of(field, limit)), "upper limit of " + name);
      add.accept(
          alone.draw(InputSpace.Spread.GREATEST, Map.of(field, space.limit(field, false, 0))),
          name + " at its least, and the others at their greatest");
    }
    for (Rational past : OVERFLOWS) {
      if (space.domain().values().get(field).contains(past)) {
        add.accept(
            alone.draw(InputSpace.Spread.HIGH, Map.of(field, past)),
            name + " where 32 bits overflow");
      }
    }
  }

  private Rational number(Input input, int field) {
    return signature.isFlat() ? input.get(field) : signature.tree(input).part(field).number();
  }

  /** Those of an input's numbers that make it long, or its game large. */
  private Map<Integer, Rational> sizes(Input input) {
    Set<String> names = new HashSet<>(signature.shape().lengthNames());
    signature.total().ifPresent(total -> names.addAll(total.of().names()));
    signature
        .shape()
        .parts()
        .flatMap(
            part -> part instanceof Shape.Repeat list ? list.conditions().stream() : Stream.empty())
        .forEach(
            each ->
                names.addAll(
                    each instanceof Condition.Graph graph ? graph.nodes().names() : List.of()));
    return scalars.stream()
        .filter(
            field ->
                edge.capped().contains(field)
                    || names.contains(signature.fields().get(field).name()))
        .collect(Collectors.toMap(field -> field, field -> number(input, field)));
  }

  /** A file of so many cases, each as large as that leaves room for. */
  private Optional<List<Input>> crowd(int count) {
    Room room = new Room(count);
    Map<Integer, Rational> least =
        scalars.stream()
            .collect(
                Collectors.toMap(field -> field, field -> edge.whole().limit(field, false, 0)));
    return (count < 2 || room.breaksTheTotal(least)
            ? Optional.<Input>empty()
            : room.greatest(scalars))
        .map(
            top -> {
              List<Input> kinds = new ArrayList<>(List.of(top));
              Map<Integer, Rational> sizes = sizes(top);
              // Where the size is all there is, cases of one size would all be equal.
              Map<Integer, Rational> pinned =
                  signature.isFlat() && signature.total().isEmpty() ? Map.of() : sizes;
              for (int i = 1;
                  i
                      < Math.min(
                          Math.min(count, KINDS_IN_A_CROWD), WORDS_OF_A_CROWD / (top.size() + 1));
                  i++) {
                room.draw(
                        pinned.isEmpty() ? InputSpace.Spread.HIGH : InputSpace.Spread.UNIFORM,
                        pinned)
                    .ifPresent(kinds::add);
              }
              return IntStream.range(0, count).mapToObj(i -> kinds.get(i % kinds.size())).toList();
            });
  }

  /** The legal inputs of which one file can hold so many. */
  private final class Room {
    private final int count;
    private final InputSpace space;

    Room(int count) {
      this.count = count;
      space =
          new InputSpace(
              edge.whole().domain(), input -> holds(input) && admits(input), edge.whole().maker());
    }

    boolean holds(Input input) {
      return isShare(signature.share(input))
          && (long) CaseFiles.bytesAlone(signature, input) * count <= InputText.MAX_BYTES;
    }

    private boolean isShare(Rational share) {
      return share.multiply(Rational.of(count)).compareTo(Rational.ONE) <= 0;
    }

    /** If the model's constructor fails on an input, nothing says that it is legal. */
    private boolean admits(Input input) {
      try {
        return problem.admits(input);
      } catch (RefusedException unknown) {
        return false;
      }
    }

    Optional<Input> draw(InputSpace.Spread spread, Map<Integer, Rational> pinned) {
      return breaksTheTotal(pinned) ? Optional.empty() : space.random(random, spread, pinned);
    }

    /** Whether that is plain before any list is made. */
    boolean breaksTheTotal(Map<Integer, Rational> pinned) {
      Signature.CaseList.Total total = signature.total().orElse(null);
      Set<String> names = new HashSet<>();
      Bindings known = Bindings.EMPTY;
      for (Map.Entry<Integer, Rational> pin : pinned.entrySet()) {
        known = known.with(signature.fields().get(pin.getKey()), pin.getValue());
        names.add(known.name());
      }
      return total != null
          && names.containsAll(total.of().names())
          && !isShare(total.of().value(known).divide(Rational.of(total.atMost())));
    }

    private Optional<Input> any(Map<Integer, Rational> pinned) {
      return draw(InputSpace.Spread.GREATEST, pinned)
          .or(() -> draw(InputSpace.Spread.UNIFORM, pinned))
          .or(() -> draw(InputSpace.Spread.LEAST, pinned));
    }

    /** Raises each number in turn as far as a legal input is found. */
    Optional<Input> greatest(List<Integer> order) {
      Optional<Input> best = draw(InputSpace.Spread.SMALL, Map.of()).or(() -> any(Map.of()));
      Map<Integer, Rational> pinned = new HashMap<>();
      for (int field : best.isPresent() ? order : List.<Integer>of()) {
        best = Optional.of(raised(best.get(), field, pinned));
        pinned.put(field, number(best.get(), field));
      }
      // Only the model's own generator may meet its condition at a larger size.
      Optional<Input> raised = order.isEmpty() ? any(Map.of()) : best;
      return (space.maker() == null
              ? Optional.<Input>empty()
              : draw(InputSpace.Spread.GREATEST, Map.of()))
          .filter(made -> made.size() > raised.map(Input::size).orElse(-1))
          .or(() -> raised);
    }

    /** Tries the limit, then grows fourfold from what is legal, and then bisects. */
    private Input raised(Input start, int field, Map<Integer, Rational> pinned) {
      Input best = start;
      BigInteger legal = space.domain().values().get(field).indexOf(number(start, field));
      BigInteger past = space.count(field);
      BigInteger next = past.subtract(BigInteger.ONE);
      for (int halvings = 0; halvings < FEW_HALVINGS || best.size() < SHORT_WORDS; ) {
        Map<Integer, Rational> tried = new HashMap<>(pinned);
        tried.put(field, space.at(field, next));
        Optional<Input> input = any(tried);
        best = input.orElse(best);
        legal = input.isPresent() ? next : legal;
        past = input.isPresent() ? past : next;
        if (past.subtract(legal).compareTo(BigInteger.ONE) <= 0) {
          break;
        }
        BigInteger middle = legal.add(past).shiftRight(1);
        next = legal.add(BigInteger.ONE).shiftLeft(2).min(middle);
        halvings += next.equals(middle) && signature.total().isEmpty() ? 1 : 0;
      }
      return best;
    }
  }
}
