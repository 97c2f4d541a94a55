package dev.trueodds.judge;

import dev.trueodds.candidate.Candidate;
import dev.trueodds.candidate.Reply;
import dev.trueodds.inputs.Input;
import dev.trueodds.mark.Mark;
import dev.trueodds.mark.Rule;
import dev.trueodds.mark.Sheet;
import dev.trueodds.mark.Verdict;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.OutputFormat;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One run of a program, judged.
 *
 * @param time how long it took; in a stream, an even share of the whole run
 * @param outcome the one whose chance was judged, if distributions were compared
 */
public record Trial(
    TestCase test, Reply output, Sheet sheet, Mark mark, Duration time, @Nullable String outcome) {
  public static Trial run(
      Candidate program, TestCase test, OutputFormat format, Tolerance tolerance) {
    long started = System.nanoTime();
    Reply output = program.run(test.file());
    return of(test, output, Duration.ofNanos(System.nanoTime() - started), 1, format, tolerance);
  }

  /** The output may have been that of a later case of a stream. */
  static Trial of(
      TestCase test,
      Reply output,
      Duration time,
      int firstCase,
      OutputFormat format,
      Tolerance tolerance) {
    Sheet sheet = new Sheet(format, test.answers(), firstCase);
    Verdict failure = output.failure();
    return new Trial(
        test,
        output,
        sheet,
        failure != null
            ? Mark.failed(failure, output.detail())
            : new Rule(Rule.Kind.PRINTED, tolerance).mark(sheet, output.text()),
        time,
        null);
  }

  public boolean accepted() {
    return mark.isAccepted();
  }

  /** Whether it printed nothing, though an answer was due. */
  boolean isSilent() {
    return !accepted() && output.text().isBlank();
  }

  public Verdict verdict() {
    return mark.verdict();
  }

  /** An upper bound on the error; infinite if the program gave no number. */
  public Exact error() {
    return mark.error();
  }

  /** The input that the verdict is about, or the first. */
  public Input input() {
    Sheet.Spot spot = mark.spot();
    return test.file().inputs().get(spot == null ? 0 : spot.answer());
  }
}
