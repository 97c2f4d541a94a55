package dev.trueodds.certify;

import dev.trueodds.candidate.Replies;
import dev.trueodds.mark.Layout;
import dev.trueodds.number.Scientific;
import dev.trueodds.problem.OutputFormat;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Compares two runs of one input by their numbers, as their labels count different cases. */
record Repeats(OutputFormat format) {
  /** The numbers of a reply that should have so many; none if it failed or is not so laid out. */
  Optional<List<String>> numbers(Replies replies, int index, int length) {
    Layout.Reading reading =
        new Layout(format, List.of(length), replies.caseNumber(index))
            .read(replies.output(index).text());
    return replies.output(index).failure() == null && reading.isWhole()
        ? Optional.of(reading.places().stream().map(Layout.Place::found).toList())
        : Optional.empty();
  }

  boolean areSame(List<String> first, List<String> second) {
    return IntStream.range(0, first.size()).allMatch(i -> areSame(first.get(i), second.get(i)));
  }

  /** 2.5 is 2.50, unless the format asks for one text. */
  boolean areSame(String first, String second) {
    if (first.equalsIgnoreCase(second)) {
      return true;
    }
    Optional<Scientific> a = Scientific.parse(first);
    Optional<Scientific> b = Scientific.parse(second);
    return !format.isExact()
        && a.isPresent()
        && b.isPresent()
        && Scientific.signOfSum(a.get(), b.get().times(BigInteger.ONE.negate())) == 0;
  }
}
