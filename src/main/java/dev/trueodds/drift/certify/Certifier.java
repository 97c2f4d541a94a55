package dev.trueodds.drift.certify;

import static java.util.Objects.requireNonNullElse;

import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.Domain;
import dev.trueodds.problem.HasProperty;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.Question;
import dev.trueodds.problem.Table;
import dev.trueodds.solve.Solver;
import dev.trueodds.support.Parallel;
import dev.trueodds.support.UserText;
import dev.trueodds.support.Version;
import dev.trueodds.validate.program.Candidate;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds some code to a proven enclosure on every input of a domain or a table, on every core. */
public final class Certifier {
  private final Terms terms;
  private final Problem problem;
  private final Work work;
  private final Certificate.@Nullable Shard shard;
  private final AtomicLong done = new AtomicLong();
  private volatile boolean stopped;

  /** Certifies the model's fast path, or its stand-in. */
  public Certifier(Solver solver, Domain domain, Tolerance tolerance) {
    this(solver, domain, tolerance, null, null, null);
  }

  /** With no program, it certifies the fast path. A modulus replaces the problem's own. */
  public Certifier(
      Solver solver,
      Domain domain,
      Tolerance tolerance,
      @Nullable BigInteger modulus,
      @Nullable Candidate program,
      Certificate.@Nullable Shard shard) {
    this.shard = shard;
    problem = solver.problem().forManyFamilies();
    terms = Terms.of(new Solver(problem, solver.budget()), tolerance, modulus, program);
    Candidate candidate = terms.candidate();
    work =
        new Chunks(
            problem,
            domain,
            requireNonNullElse(shard, Certificate.Shard.WHOLE),
            candidate == null ? 0 : candidate.batch());
  }

  /** Checks the rows of a table of answers. The caller closes its stream. */
  public Certifier(
      Solver solver,
      Tolerance tolerance,
      @Nullable BigInteger modulus,
      Table table,
      @Nullable String sha256) {
    shard = null;
    problem = solver.problem();
    terms = Terms.ofTable(solver, tolerance, modulus, sha256);
    work = new TableRows(problem, table, solver.budget().progress());
  }

  /** Makes {@link #run} return once the inputs in hand are done. Any thread may call it. */
  public void stop() {
    stopped = true;
  }

  /** How many inputs have been looked at. */
  public long done() {
    return done.get();
  }

  public Certificate run() {
    return run(null);
  }

  /**
   * Hands every failing input to {@code failures}, in order: its fields, output, answer and error.
   */
  public Certificate run(@Nullable Consumer<List<List<String>>> failures) {
    Certificate.Claim claim = claim();
    InOrder rows = failures == null ? null : new InOrder(failures);
    List<Tally> tallies = new ArrayList<>();
    Parallel.<Work.Piece>drain(
        Parallel.threads(),
        () -> stopped && done() > 0 ? null : work.next(),
        () -> {
          Tally own = new Tally(work.domain());
          tallies.add(own);
          return piece -> cover(piece, own, rows);
        });
    Tally tally = tallies.stream().reduce(Tally::merge).orElseThrow();
    boolean complete = work.next() == null;
    if (tally.inputs == 0 && (shard == null || !complete)) {
      throw new RefusedException(
          complete ? work.whyEmpty() : "interrupted before any input was covered");
    }
    Certificate.Errors errors = new Confirmation(terms).errors(tally);
    for (int i = 0; failures != null && i < tally.worst.size(); i++) {
      if (tally.overruled.contains(tally.worst.get(i))) {
        Certificate.Finding late = errors.worst().get(i);
        List<String> row = problem.signature().settingValues(tally.worst.get(i).input());
        row.addAll(List.of(late.output(), late.decimal(), late.error()));
        failures.accept(List.of(row));
      }
    }
    Candidate candidate = terms.candidate();
    Candidate.Identity atEnd = candidate == null ? claim.code() : candidate.identity();
    String stop =
        claim
            .code()
            .editedBefore(atEnd)
            .map(name -> UserText.escape(name, 300) + " changed during the run")
            .orElse(complete ? null : Certificate.Coverage.INTERRUPTED);
    return new Certificate(
        claim.of(claim.code().until(atEnd)),
        new Certificate.Coverage(
            shard,
            shard == null ? null : work.split(),
            stop,
            work.order(),
            tally.inputs,
            tally.failures,
            tally.settled),
        errors);
  }

  private Certificate.Claim claim() {
    Question question = problem.question();
    BigInteger modulus = terms.comparesTexts() ? terms.format().modulus() : null;
    return new Certificate.Claim(
        problem.name(),
        problem.description().quantity(),
        question.label()
            + (question.optimize() == null ? "" : ", playing for " + question.optimize())
            + (modulus == null ? "" : ", modulo " + modulus),
        work.settings(),
        terms.tolerance(),
        terms.comparesTexts() && terms.format().isExact(),
        Version.current(),
        problem.fingerprint(),
        problem instanceof HasProperty asked ? asked.propertyText() : null,
        terms.identity());
  }

  private void cover(Work.Piece piece, Tally tally, @Nullable InOrder rows) {
    List<List<String>> failures = new Sitting(terms, work, piece, tally, rows != null).cover();
    if (rows != null) {
      rows.add(piece.number(), failures);
    }
    terms
        .solver()
        .budget()
        .progress()
        .advance("certifying", done.addAndGet(piece.inputs().size()), work.share().orElse(-1));
  }
}
