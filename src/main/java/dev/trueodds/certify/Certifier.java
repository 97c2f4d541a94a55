package dev.trueodds.certify;

import static java.util.Objects.requireNonNullElse;

import dev.trueodds.ask.Question;
import dev.trueodds.ask.Solver;
import dev.trueodds.candidate.Candidate;
import dev.trueodds.candidate.Halted;
import dev.trueodds.equations.Budget;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.table.Table;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.HasProperty;
import dev.trueodds.problem.NamedRewards;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.Parallel;
import dev.trueodds.support.UserText;
import dev.trueodds.support.Version;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds some code to a proven enclosure on every input of a domain or a table, on every core. */
public final class Certifier {
  /** Generously, for an input with its instance and its reply. */
  private static final int BYTES_AN_INPUT = 4096;

  private final Terms terms;
  private final Problem problem;
  private final Work work;
  private final Certificate.@Nullable Shard shard;
  private final AtomicLong done = new AtomicLong();
  private volatile boolean stopped;
  private volatile boolean abandoned;
  private volatile boolean leftGaps;

  /** The first piece that a halt cut short, and the last of which anything was covered. */
  private final LongAccumulator firstCut = new LongAccumulator(Math::min, Long.MAX_VALUE);

  private final LongAccumulator lastCovered = new LongAccumulator(Math::max, -1);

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
    problem = solver.problem();
    terms =
        Terms.of(
            new Solver(problem, solver.budget().with(Budget.Want.REUSE)),
            tolerance,
            modulus,
            program);
    Candidate candidate = terms.candidate();
    work =
        new Chunks(
            problem,
            domain,
            requireNonNullElse(shard, Certificate.Shard.WHOLE),
            candidate == null ? 0 : candidate.batch());
    if (candidate != null) {
      candidate.expect(work.scattered());
    }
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

  /** After {@link #stop}, also drops the families in hand that have not been begun. */
  public void abandon() {
    abandoned = true;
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
    Parallel.<List<Work.Piece>>drain(
        Parallel.threads(),
        this::nextPieces,
        () -> {
          Tally own = new Tally(work.domain());
          tallies.add(own);
          return pieces -> cover(pieces, own, rows);
        });
    Tally tally = tallies.stream().reduce(Tally::merge).orElseThrow();
    boolean complete = halted() == null && !leftGaps && work.next() == null;
    if (tally.inputs == 0 && (shard == null || !complete)) {
      throw new RefusedException(
          complete
              ? work.whyEmpty()
              : requireNonNullElse(halted(), Halted.INTERRUPTED) + " before any input was covered");
    }
    Certificate.Errors errors = new Confirmation(terms).errors(tally, !complete);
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
            .orElse(complete || halted() != null ? halted() : Halted.INTERRUPTED);
    return new Certificate(
        claim.of(claim.code().until(atEnd)),
        new Certificate.Coverage(
            shard,
            shard == null ? null : work.split(),
            stop,
            leftGaps || lastCovered.get() > firstCut.get() ? List.of() : work.order(),
            tally.inputs,
            tally.failures,
            tally.settled),
        errors);
  }

  private Certificate.Claim claim() {

    BigInteger modulus = terms.comparesTexts() ? terms.format().modulus() : null;
    return new Certificate.Claim(
        problem.name(),
        problem.description().quantity(),
        Question.of(problem).label()
            + NamedRewards.optimized(problem).map(played -> ", playing for " + played).orElse("")
            + (modulus == null ? "" : ", modulo " + modulus),
        work.settings(),
        terms.tolerance(),
        terms.comparesTexts() && terms.format().isExact(),
        Version.current(),
        problem.fingerprint(),
        problem.ability(HasProperty.class).map(HasProperty::propertyText).orElse(null),
        terms.identity());
  }

  private @Nullable String halted() {
    Candidate candidate = terms.candidate();
    return candidate == null ? null : candidate.halted();
  }

  /**
   * One piece; or more for a program that is slow to start, within a core's share of work and heap.
   */
  private @Nullable List<Work.Piece> nextPieces() {
    if ((stopped && done() > 0) || halted() != null) {
      return null;
    }
    Candidate candidate = terms.candidate();
    long room = Math.min(work.share().orElse(0), Runtime.getRuntime().maxMemory() / BYTES_AN_INPUT);
    long wanted = candidate == null ? 0 : Math.min(candidate.appetite(), room / Parallel.threads());
    List<Work.Piece> pieces = new ArrayList<>();
    for (long inputs = 0; pieces.isEmpty() || inputs < wanted; ) {
      Work.Piece piece = work.next();
      if (piece == null) {
        break;
      }
      pieces.add(piece);
      inputs += piece.inputs().size();
    }
    return pieces.isEmpty() ? null : pieces;
  }

  private boolean dropsAFamily() {
    if (!abandoned) {
      return false;
    }
    leftGaps = true;
    return true;
  }

  private void cover(List<Work.Piece> pieces, Tally tally, @Nullable InOrder rows) {
    Sitting sitting = new Sitting(terms, work, pieces, tally, rows != null);
    List<List<String>> failures = sitting.cover(this::dropsAFamily);
    for (int i = 0; rows != null && i < pieces.size(); i++) {
      rows.add(pieces.get(i).number(), i == 0 ? failures : List.of());
    }
    if (sitting.answered() > 0) {
      lastCovered.accumulate(pieces.get(0).number());
    }
    long seen = pieces.stream().mapToLong(piece -> piece.inputs().size()).sum();
    if (sitting.wasCutShort()) {
      firstCut.accumulate(pieces.get(0).number());
      seen = sitting.answered();
    }
    terms
        .solver()
        .budget()
        .progress()
        .advance("certifying", done.addAndGet(seen), work.share().orElse(-1));
  }
}
