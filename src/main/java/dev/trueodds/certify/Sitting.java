package dev.trueodds.certify;

import static java.util.Objects.requireNonNull;

import dev.trueodds.ask.Answer;
import dev.trueodds.ask.Prepared;
import dev.trueodds.ask.Solver;
import dev.trueodds.candidate.Candidate;
import dev.trueodds.candidate.Halted;
import dev.trueodds.candidate.Replies;
import dev.trueodds.equations.Budget;
import dev.trueodds.inputs.Input;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.Instance;
import dev.trueodds.solve.Method;
import dev.trueodds.support.UserText;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Pieces that are asked together: their replies, and then a graph and an enclosure for each family.
 */
final class Sitting {
  private final Terms terms;
  private final Solver solver;
  private final Comparer comparer;

  /** The place of each input in the order of the domain. */
  private final long[] places;

  /** Those that were answered. */
  private final List<Instance> instances;

  private final Tally tally;
  private final boolean listsFailures;

  /** Null where the engine's double solver stands in. */
  private final @Nullable Replies replies;

  /** Null unless a reply may depend on what was asked before. */
  private final @Nullable Memory memory;

  /** A failure in a stream is judged last, once it is known not to be another input's answer. */
  private final SortedMap<Integer, Answer> doubtful = new TreeMap<>();

  private final SortedMap<Integer, List<String>> failures = new TreeMap<>();

  /** Asks the candidate. */
  Sitting(Terms terms, Work work, List<Work.Piece> pieces, Tally tally, boolean listsFailures) {
    this.terms = terms;
    this.tally = tally;
    this.listsFailures = listsFailures;
    solver = terms.solver();
    comparer = new Comparer(terms);
    List<Instance> asked = new ArrayList<>();
    LongStream.Builder numbered = LongStream.builder();
    for (Work.Piece piece : pieces) {
      List<Instance> legal = work.bind(piece);
      asked.addAll(legal);
      LongStream.range(piece.first(), piece.first() + legal.size()).forEach(numbered);
    }
    places = numbered.build().toArray();
    Candidate candidate = terms.candidate();
    replies =
        candidate == null || asked.isEmpty() ? pieces.get(0).replies() : candidate.answer(asked);
    instances = candidate == null || replies == null ? asked : asked.subList(0, replies.answered());
    memory =
        candidate == null || replies == null || candidate.isPure()
            ? null
            : new Memory(terms, instances, replies);
    if (memory != null) {
      try {
        memory.probe(pieces.get(0).first(), work.domain().size().longValue());
      } catch (Halted ignored) {
        // The candidate says so, and the certificate is incomplete.
      }
    }
  }

  int answered() {
    return instances.size();
  }

  boolean wasCutShort() {
    return instances.size() < places.length;
  }

  /** Adds every input to the tally, and returns the rows of the failures if they are listed. */
  List<List<String>> cover(BooleanSupplier givesUp) {
    if (instances.isEmpty()) {
      return List.of();
    }
    for (int[] positions : solver.problem().families(instances, solver.budget().progress())) {
      if (givesUp.getAsBoolean()) {
        break;
      }
      Solver.inParts(positions, this::cover);
    }
    if (!doubtful.isEmpty()) {
      Map<Integer, String> faults = requireNonNull(memory).resolve(doubtful.keySet());
      doubtful.forEach(
          (position, answer) -> {
            Comparison marked = comparer.mark(requireNonNull(replies), position, answer);
            String fault = faults.get(position);
            record(position, fault == null ? marked : marked.failed(fault));
          });
    }
    return List.copyOf(failures.values());
  }

  private void cover(int[] positions) {
    List<Instance> family = Instance.select(instances, positions);
    Budget quiet = solver.budget().quiet();
    Prepared prepared = solver.prepare(family, Method.TUNED, quiet);
    Replies given = replies != null ? replies : Replies.of(solver.standIn(prepared, family, quiet));
    for (int member = 0; member < family.size(); member++) {
      int position = positions[member];
      Answer answer = prepared.answer(member);
      Comparison comparison = comparer.compare(given, replies != null ? position : member, answer);
      if (memory != null && memory.doubts(position, comparison.gap().within())) {
        BigInteger modulus = terms.format().modulus();
        doubtful.put(position, modulus == null ? solver.detached(answer) : answer.modulo(modulus));
      } else {
        record(position, comparison);
      }
    }
  }

  private void record(int position, Comparison comparison) {
    Input input = instances.get(position).input();
    tally.add(input, places[position], comparison);
    Tally.Reading marked = comparison.marked();
    tally.digits.sawFraction |= marked != null && marked.number().contains("/");
    Comparison.Gap gap = comparison.gap();
    if (!gap.within() && listsFailures) {
      failures.put(position, row(input, comparison));
    } else if (tally.failures == 0 && !tally.digits.settles(comparison.fast(), gap.room())) {
      observeDigits(comparison);
    }
  }

  private void observeDigits(Comparison comparison) {
    tally.digits.observe(
        comparison.fast(),
        comparison.number(),
        comparison.gap().room(),
        printed ->
            comparison
                    .expected()
                    .decide(
                        60,
                        value -> terms.tolerance().side(Rational.from(printed), (Rational) value))
                == 0);
  }

  private List<String> row(Input input, Comparison comparison) {
    Tally.Reading reading = comparison.reading();
    List<String> row = solver.problem().signature().settingValues(input);
    row.add(
        UserText.escape(
            reading == null ? Decimals.shortest(comparison.fast()) : reading.number(), 200));
    row.add(comparison.expected().keepingDigits(terms.format().modulus() != null ? 0 : 15));
    row.add(Decimals.upward(Confirmation.exact(comparison.gap().bound())));
    return row;
  }
}
