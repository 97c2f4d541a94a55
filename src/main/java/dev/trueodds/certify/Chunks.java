package dev.trueodds.certify;

import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.IllegalInputException;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Span;
import dev.trueodds.inputs.Values;
import dev.trueodds.inputs.sample.InputSpace;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.Progress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hands out a finite domain in pieces, so that inputs with equal rules mostly arrive together. The
 * fields that were seen to change the rules vary slowest. A wrong guess costs only time. A block,
 * in which those fields are fixed, goes to one shard, unless there are too few blocks to go round:
 * then each shard takes one stretch of the whole order.
 */
final class Chunks implements Work {
  private static final int PROBES = 6;

  private static final int MOST = 1 << 16;

  private static final long MAX_INPUTS = 10_000_000_000L;

  /** The groups of inputs that are dealt to shards have at least so many, on every machine. */
  private static final int FEWEST = 64;

  /** With fewer groups than this for each shard, dealing them would give uneven shares. */
  private static final int GROUPS_A_SHARD = 8;

  private final Problem problem;
  private final long size;
  private final Domain domain;
  private final List<Input> probes;
  private final int[] slowFields;
  private final Iterator<Input> slowValues;
  private Iterator<Input> block = Collections.emptyIterator();
  private final Certificate.Shard shard;
  private final int fewest;
  private final boolean contiguous;

  /** Blocks are dealt to the shards in groups of at least {@code fewest} inputs. */
  private final Deque<Domain> group = new ArrayDeque<>();

  private long groups;
  private long enumerated;
  private long position;
  private long pieces;

  /** The {@code batch} is how many inputs it is worth handing over at a time. */
  Chunks(Problem problem, Domain domain, Certificate.Shard shard, int batch) {
    this.problem = problem;
    this.shard = shard;
    domain.requireAtMost(MAX_INPUTS, "certify");
    size = domain.countCandidates();
    fewest = (int) Math.max(FEWEST, Math.min(size / FEWEST, batch));
    this.domain = domain;
    InputSpace space = problem.space(domain);
    Random random = new Random(0);
    probes =
        IntStream.range(0, PROBES)
            .mapToObj(i -> space.random(random, InputSpace.Spread.SCALED))
            .flatMap(Optional::stream)
            .toList();
    slowFields =
        IntStream.range(0, space.fields())
            .filter(
                field ->
                    domain.field(field).isScalar()
                        && probes.stream().anyMatch(probe -> changesRules(space, probe, field)))
            .toArray();
    Domain blocks = domain.only(slowFields);
    slowValues = blocks.candidates().iterator();
    contiguous =
        shard.count() > 1
            && Math.min(blocks.countCandidates(), size / fewest)
                < (long) GROUPS_A_SHARD * shard.count();
  }

  private boolean changesRules(InputSpace space, Input probe, int field) {
    Instance instance = problem.bind(probe);
    return Stream.of(false, true)
        .flatMap(upper -> space.with(probe, field, space.limit(field, upper, 0)).stream())
        .anyMatch(
            other ->
                problem.families(List.of(instance, problem.bind(other)), Progress.NONE).size() > 1);
  }

  @Override
  public @Nullable Piece next() {
    if (contiguous && shard.index() < shard.count() && enumerated >= endOf(shard.index())) {
      return null;
    }
    while (!block.hasNext() && group.isEmpty() && slowValues.hasNext()) {
      for (long dealt = 0;
          dealt < fewest && slowValues.hasNext();
          dealt += group.getLast().countCandidates()) {
        group.add(pinned(slowValues.next()));
      }
      // A domain has at most 10^10 inputs, which is under 2^34.
      position = groups << 34;
      if (groups++ % shard.count() != shard.index() - 1 && !contiguous) {
        group.clear();
      }
    }
    List<Input> inputs = new ArrayList<>();
    long from = contiguous ? endOf(shard.index() - 1) : 0;
    long to = contiguous && shard.index() < shard.count() ? endOf(shard.index()) : Long.MAX_VALUE;
    while (inputs.size() < MOST && enumerated < to && (block.hasNext() || !group.isEmpty())) {
      if (block.hasNext()) {
        Input input = block.next();
        position++;
        if (enumerated++ >= from) {
          inputs.add(input);
        }
      } else {
        block = group.remove().candidates().iterator();
      }
    }
    return inputs.isEmpty() && !slowValues.hasNext()
        ? null
        : new Piece(pieces++, position - inputs.size(), inputs, null);
  }

  /** Where the stretch of a shard ends. The product is at most 10^16. */
  private long endOf(int index) {
    return size * index / shard.count();
  }

  @Override
  public String split() {
    return contiguous
        ? "contiguous"
        : "dealt in groups of at least "
            + fewest
            + " inputs, in blocks by "
            + order().subList(0, slowFields.length);
  }

  private Domain pinned(Input values) {
    Domain pinned = domain;
    for (int i = 0; i < slowFields.length; i++) {
      pinned = pinned.with(slowFields[i], Values.of(Span.single(values.get(i))));
    }
    return pinned;
  }

  @Override
  public List<String> order() {
    return IntStream.concat(Arrays.stream(slowFields), IntStream.range(0, domain.values().size()))
        .distinct()
        .mapToObj(field -> domain.field(field).name())
        .toList();
  }

  @Override
  public List<Input> scattered() {
    return probes;
  }

  @Override
  public Domain domain() {
    return domain;
  }

  @Override
  public List<String> settings() {
    return domain.settings();
  }

  @Override
  public OptionalLong share() {
    return OptionalLong.of(size / shard.count());
  }

  @Override
  public List<Instance> bind(Piece piece) {
    List<Instance> instances = new ArrayList<>(piece.inputs().size());
    boolean checking = domain.needsChecking();
    for (Input input : piece.inputs()) {
      try {
        if (!checking || domain.keepsLimits(input)) {
          instances.add(problem.bind(input));
        }
      } catch (IllegalInputException ignored) {
        // It fails the model's condition, so it is not in the domain.
      }
    }
    return instances;
  }

  @Override
  public String whyEmpty() {
    return "no input in these ranges meets the model's condition";
  }
}
