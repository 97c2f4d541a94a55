package dev.trueodds.certify;

import static java.util.Objects.requireNonNull;

import dev.trueodds.candidate.Candidate;
import dev.trueodds.candidate.Halted;
import dev.trueodds.candidate.Replies;
import dev.trueodds.candidate.Reply;
import dev.trueodds.inputs.Input;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.SeveralAnswers;
import dev.trueodds.support.Parallel;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Finds out whether a candidate's answers depend on what it was asked before, or on chance. */
final class Memory {
  /** About so many inputs of a domain are asked again alone: of a fast path, and of a program. */
  private static final int DOUBLES_ALONE = 1000;

  private static final int TEXTS_ALONE = 200;

  /** Each costs a process, so no more than one input in so many is asked again. */
  private static final int FEWEST_TEXTS_APART = 25;

  private final Candidate candidate;
  private final OutputFormat format;
  private final List<Instance> instances;
  private final Replies replies;
  private final Problem problem;
  private final Map<Integer, String> faults = new HashMap<>();

  Memory(Terms terms, List<Instance> instances, Replies replies) {
    candidate = requireNonNull(terms.candidate());
    format = terms.format();
    problem = terms.solver().problem();
    this.instances = instances;
    this.replies = replies;
  }

  /** Asks a sample again, backwards; and of a fast path, all of the inputs too. */
  void probe(long first, long size) {
    if (replies.areDoubles()) {
      List<Instance> backwards = new ArrayList<>(instances);
      Collections.reverse(backwards);
      Replies again = candidate.afresh(backwards);
      for (int i = 0; i < instances.size(); i++) {
        requireSame(
            instances.get(i).input(), replies.high(i), again.high(instances.size() - 1 - i));
      }
    }

    long stride =
        Math.max(
            replies.areDoubles() ? 1 : FEWEST_TEXTS_APART,
            size / (replies.areDoubles() ? DOUBLES_ALONE : TEXTS_ALONE));
    List<Integer> sample =
        LongStream.iterate(
                Math.floorMod(new SplittableRandom(first).nextLong(), stride),
                i -> i < instances.size(),
                i -> i + stride)
            .mapToObj(i -> (int) i)
            .sorted(Comparator.reverseOrder())
            .toList();
    if (replies.areDoubles()) {
      for (int i : sample) {
        Replies alone = candidate.afresh(List.of(instances.get(i)));
        requireSame(instances.get(i).input(), replies.high(i), alone.high(0));
      }
      return;
    }
    List<Integer> asked = sample.stream().filter(i -> replies.output(i).failure() == null).toList();
    Replies again = candidate.again(asked.stream().map(instances::get).toList());
    for (int k = 0; k < asked.size(); k++) {
      if (!agrees(asked.get(k), again, k)) {
        faults.put(asked.get(k), differs(again, k));
      }
    }
  }

  static void requireSame(Input input, double first, double second) {
    if (Double.compare(first, second) != 0) {
      throw new RefusedException(
          "the fast path gave two different answers to "
              + input.quoted()
              + ", "
              + first
              + " and "
              + second
              + ": it depends on what was asked before, or on chance, so nothing about it can be certified");
    }
  }

  static String differs(Replies again, int index) {
    Reply output = again.output(index);
    return "its answer depends on the order of the inputs, or on chance: run again, "
        + (output.failure() != null
            ? output.detail()
            : "it printed " + UserText.quote(output.text().strip()));
  }

  /** Whether an input's verdict has to wait for {@link #resolve}. */
  boolean doubts(int position, boolean within) {
    return (!within && candidate.streams()) || (!faults.isEmpty() && faults.containsKey(position));
  }

  /**
   * Returns the faults of order among the doubtful inputs. A lost line and an extra one can shift
   * the answers between them, so the failures are run again in another order. If that changes any,
   * each is run alone; and if one alone is not well formed, that explains it, and those runs count.
   */
  Map<Integer, String> resolve(Set<Integer> doubtful) {
    try {
      askFailuresAgain(doubtful);
    } catch (Halted ignored) {
      // They failed as they were first asked, and the certificate is incomplete.
    }
    return faults;
  }

  private void askFailuresAgain(Set<Integer> doubtful) {
    List<Integer> failed =
        doubtful.stream()
            .filter(i -> candidate.streams() && replies.output(i).failure() == null)
            .sorted(Comparator.reverseOrder())
            .toList();
    Replies again =
        failed.isEmpty() ? replies : candidate.afresh(failed.stream().map(instances::get).toList());
    if (IntStream.range(0, failed.size()).allMatch(k -> agrees(failed.get(k), again, k))) {
      return;
    }
    List<Replies> alone =
        Parallel.map(failed.size(), k -> candidate.afresh(List.of(instances.get(failed.get(k)))));
    boolean shifted =
        IntStream.range(0, failed.size())
            .anyMatch(k -> words(alone.get(k), 0).size() != words(replies, failed.get(k)).size());
    for (int k = 0; k < failed.size(); k++) {
      if (shifted) {
        replies.set(failed.get(k), alone.get(k).output(0));
        faults.remove(failed.get(k));
      } else if (!agrees(failed.get(k), alone.get(k), 0)) {
        faults.put(failed.get(k), differs(alone.get(k), 0));
      }
    }
  }

  private boolean agrees(int position, Replies other, int index) {
    if (replies.output(position).failure() != null || other.output(index).failure() != null) {
      return replies.output(position).failure() != null;
    }
    Repeats repeats = new Repeats(format);
    int count = SeveralAnswers.count(problem, instances.get(position).input());
    List<String> first = repeats.numbers(replies, position, count).orElse(null);
    List<String> second = repeats.numbers(other, index, count).orElse(null);
    if (first != null && second != null) {
      return repeats.areSame(first, second);
    }
    return first == null
        && second == null
        && unlabelled(replies, position).equals(unlabelled(other, index));
  }

  private List<String> words(Replies all, int index) {
    return format.words(all.output(index).text()).toList();
  }

  /** The words of a malformed reply, but for those that stand where the prefix should. */
  private List<String> unlabelled(Replies all, int index) {
    return words(all, index).stream().skip(format.wordCount(0)).toList();
  }
}
