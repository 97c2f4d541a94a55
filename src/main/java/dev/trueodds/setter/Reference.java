package dev.trueodds.setter;

import dev.trueodds.candidate.Candidate;
import dev.trueodds.candidate.Reply;
import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.cases.stored.Printed;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.InputFile;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.UserText;
import java.time.Duration;
import java.util.Optional;

/** The setter's solution, as the source of answers that the model cannot give. */
public final class Reference {
  private final Candidate program;
  private final Problem problem;
  private final Manifest settings;
  private final Candidate.Identity identity;
  private Duration slowest = Duration.ZERO;

  /** It gave no answer to a file. */
  public static final class Failed extends RuntimeException {
    private static final long serialVersionUID = 1;

    public final transient InputFile file;

    Failed(InputFile file, String message) {
      super(message);
      this.file = file;
    }
  }

  Reference(Candidate program, Problem problem, Manifest settings) {
    this.program = program;
    this.problem = problem;
    this.settings = settings;
    identity = program.identity();
  }

  /** Two runs, one after the other, must agree. The quicker is its time. */
  Printed answer(InputFile file, String reason) {
    long started = System.nanoTime();
    Printed first = once(file, reason);
    long between = System.nanoTime();
    Printed second = once(file, reason);
    took(Duration.ofNanos(Math.min(between - started, System.nanoTime() - between)));
    if (!first.text().equals(second.text())) {
      throw failed(file, reason, "two runs printed different answers");
    }
    return first;
  }

  private Printed once(InputFile file, String reason) {
    Reply reply = program.run(file);
    if (reply.failure() != null) {
      throw failed(file, reason, reply.detail());
    }
    try {
      return Printed.read(problem, settings.format(problem), settings.digits(), file, reply.text());
    } catch (RefusedException e) {
      throw failed(file, reason, "its output is not in the format: " + e.getMessage());
    }
  }

  private Failed failed(InputFile file, String reason, String fault) {
    int cases = file.inputs().size();
    return new Failed(
        file,
        "the reference solution failed on %s%s (%s): %s"
            .formatted(
                cases > 1 ? "a file of " + cases + " cases that begins with " : "",
                problem.signature().named(file.inputs().get(0)),
                reason,
                fault));
  }

  void took(Duration time) {
    slowest = time.compareTo(slowest) > 0 ? time : slowest;
  }

  Duration slowest() {
    return slowest;
  }

  /** What the manifest says of it. Refuses if its code has changed since it first ran. */
  Manifest.Reference record() {
    Optional<String> edited = identity.editedBefore(program.identity());
    if (edited.isPresent()) {
      throw new RefusedException(
          UserText.quote(edited.get()) + " changed while the set was being made");
    }
    return new Manifest.Reference(
        identity.command(),
        identity.sha256(),
        Manifest.Reference.asked(problem, settings.format(problem)));
  }
}
