package dev.trueodds.certify;

import dev.trueodds.candidate.Candidate;
import dev.trueodds.candidate.Halted;
import dev.trueodds.mark.ErrorMap;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Tolerance;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What holding some code to proven enclosures found. It is plain data, so shards can be merged. */
public record Certificate(Claim claim, Coverage coverage, Errors errors) {
  /**
   * What it is about.
   *
   * @param domain as settings; empty for the rows of a table
   * @param exact whether outputs had to equal the answers, so that the tolerance played no part
   * @param version that of trueodds
   * @param model the SHA-256 of the model
   * @param property the text of what was asked, if the model does not hold it
   */
  public record Claim(
      String problem,
      String quantity,
      String question,
      List<String> domain,
      Tolerance tolerance,
      boolean exact,
      String version,
      String model,
      @Nullable String property,
      Candidate.Identity code) {
    public boolean standsIn() {
      return code.kind() == Candidate.Kind.STAND_IN;
    }

    /** What the run could not see, beyond what every certificate assumes. */
    public @Nullable String limit() {
      return code.kind() == Candidate.Kind.STREAM
          ? "a stream's answers are matched to its inputs by counting, so an extra line and a missing one can go unseen if the answers between them are equal within the tolerance"
          : null;
    }

    Claim of(Candidate.Identity other) {
      return new Claim(
          problem, quantity, question, domain, tolerance, exact, version, model, property, other);
    }
  }

  /** The K-th of N shares of a domain, from 1. */
  public record Shard(int index, int count) {
    public static final Shard WHOLE = new Shard(1, 1);
  }

  /**
   * How far it got.
   *
   * @param shard null if the domain was not shared out
   * @param split how it was shared out, for a shard and for a merge of shards; else null
   * @param stop why it proves nothing of the whole; null if it is complete
   * @param order the fields from slowest to fastest: an incomplete run covered a start of that
   *     order. It is empty if there were gaps
   * @param settled how many inputs needed the exact solver
   */
  public record Coverage(
      @Nullable Shard shard,
      @Nullable String split,
      @Nullable String stop,
      List<String> order,
      long inputs,
      long failures,
      long settled) {

    public boolean complete() {
      return stop == null;
    }

    public boolean wasInterrupted() {
      return Halted.INTERRUPTED.equals(stop);
    }

    public boolean isMerged() {
      return shard == null && split != null;
    }
  }

  /**
   * The errors.
   *
   * @param bound a proven upper bound on the error of every input covered
   * @param worst the worst inputs, of which the first ten were confirmed by the exact solver
   * @param decimals with {@code significantDigits}, the fewest that may be printed; -1 if not known
   */
  public record Errors(
      Exact bound,
      Exact relativeBound,
      List<Finding> worst,
      List<Finding> worstRelative,
      List<Long> histogram,
      int decimals,
      int significantDigits,
      ErrorMap map) {}

  /**
   * One input.
   *
   * @param named the input as settings
   * @param fault what went wrong, if it is more than the size of the error
   * @param rank with {@code position}, what findings are ordered by
   */
  public record Finding(
      String input,
      String named,
      String output,
      String decimal,
      String error,
      String relativeError,
      String fault,
      boolean within,
      double rank,
      long position) {
    static final Comparator<Finding> WORST_FIRST =
        Comparator.comparing(Finding::within)
            .thenComparing(Comparator.comparingDouble(Finding::rank).reversed())
            .thenComparingLong(Finding::position);
  }

  /** The inputs whose error is at least {@code from} and below {@code below}. */
  public record ErrorClass(String from, String below, long inputs) {}

  /** Whether every input was covered, and none failed. */
  public boolean passed() {
    return coverage.complete() && coverage.failures == 0;
  }

  /** Shards say something of one program only if it is known to be the same in all. */
  public boolean certified() {
    return passed() && !(coverage.isMerged() && claim.code.doubt() != null);
  }

  public List<Finding> failing() {
    return errors.worst.stream().filter(finding -> !finding.within).toList();
  }

  /** From the first class that has an input to the last. */
  public List<ErrorClass> histogram() {
    List<Long> counts = errors.histogram;
    int[] used = IntStream.range(0, counts.size()).filter(i -> counts.get(i) > 0).toArray();
    return (used.length == 0
            ? IntStream.empty()
            : IntStream.rangeClosed(used[0], used[used.length - 1]))
        .mapToObj(
            i ->
                new ErrorClass(
                    i == 0 ? "0" : "1e" + (Tally.LEAST_DECADE + i - 1),
                    i == counts.size() - 1 ? "Infinity" : "1e" + (Tally.LEAST_DECADE + i),
                    counts.get(i)))
        .toList();
  }
}
