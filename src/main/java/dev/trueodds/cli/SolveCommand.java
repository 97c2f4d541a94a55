package dev.trueodds.cli;

import dev.trueodds.ask.Answer;
import dev.trueodds.ask.Explanation;
import dev.trueodds.ask.PolicyTable;
import dev.trueodds.ask.Proof;
import dev.trueodds.ask.Solver;
import dev.trueodds.inputs.Input;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.problem.FastAnswers;
import dev.trueodds.problem.Problem;
import dev.trueodds.problem.Threshold;
import dev.trueodds.report.AnswerStyle;
import dev.trueodds.report.CrossingReport;
import dev.trueodds.report.DistributionReport;
import dev.trueodds.report.DistributionsReport;
import dev.trueodds.report.ExplainReport;
import dev.trueodds.report.Format;
import dev.trueodds.report.FormulaReport;
import dev.trueodds.report.PolicyReport;
import dev.trueodds.report.ProofFile;
import dev.trueodds.report.QuantitiesReport;
import dev.trueodds.report.Report;
import dev.trueodds.report.SolveReport;
import dev.trueodds.solve.Method;
import dev.trueodds.support.Blocks;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Prints the exact answer, correctly rounded, and nothing else. Ranges print a table.",
    footer = {
      "  trueodds solve orange-juice 1 0 0 2 1 0 0 2 --fraction",
      "  trueodds solve hey-kakao a=1 d=10..50:10 k=50 --format csv"
    })
final class SolveCommand extends Subcommand {
  private static final int BYTES_PER_INPUT = 8192;

  @Mixin final ProblemArguments arguments = new ProblemArguments();

  @Option(names = "--fraction", description = "Print the fraction, in lowest terms.")
  boolean fraction;

  @Option(
      names = "--no-exact",
      description = "With --format json: leave out the fraction, which may take long.")
  boolean noExact;

  @Mixin final NumberOptions numbers = new NumberOptions();

  @Option(names = "--fast", description = "Print the fast path's double.")
  boolean fast;

  @Option(
      names = "--bounds",
      description = "Print a proven interval, at most one unit of the last place wide.")
  boolean bounds;

  @Option(names = "--explain", description = "Print the first equations and their solution.")
  boolean explain;

  @Option(names = "--all", description = "With --explain: every equation and value.")
  boolean all;

  @Mixin final DistributionOptions distribution = new DistributionOptions();
  @Mixin final UnknownOptions unknown = new UnknownOptions();

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "With --distribution or --formula: also draw it on a page.")
  @Nullable Path html;

  @Option(
      names = "--proof",
      paramLabel = "FILE",
      description = "Also write a proof of the answer, for check-proof.")
  @Nullable Path proof;

  @Option(
      names = "--policy",
      description = "Print the best choice at each decision, with ties and margins.")
  boolean policy;

  @Option(names = "--batch", description = "Read one input a line, and print one answer a line.")
  boolean batch;

  @Option(names = "--beyond-limits", description = "Lift the problem's limits on its inputs.")
  boolean beyondLimits;

  @Option(
      names = "--solver",
      paramLabel = "SOLVER",
      description = "tuned (default), or plain: the reference on BigFraction.")
  Method method = Method.TUNED;

  @Mixin final FormatOption output = new FormatOption();

  /** Of several properties, one that is refused does not hold back the others. */
  private int exitCode = OK;

  private final TinyAnswers tiny = new TinyAnswers(arguments.options::asksAllProperties);

  SolveCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() {
    if (fraction || (output.format == Format.JSON && !noExact)) {
      progress.adviseOnSlowFractions();
    }
    if (!unknown.formula.isEmpty() || unknown.find != null || unknown.equals != null) {
      return unknown();
    }
    checkOptions();
    Solver solver = arguments.solver(progress);
    Problem problem = solver.problem();
    boolean decimals = fraction || fast || bounds || distribution.wanted;
    AnswerStyle style =
        new AnswerStyle(
            numbers.places(
                distribution.wanted
                    ? Decimals.DEFAULT_PLACES
                    : problem.description().output().places()),
            fraction
                || (problem.description().output().fraction()
                    && !decimals
                    && !noExact
                    && numbers.digits == null
                    && numbers.residues.given() == null),
            !noExact,
            decimals ? numbers.residues.given() : numbers.modulus(problem));
    InputSource source =
        new InputSource(
            beyondLimits ? problem.signature().unlimited() : problem.signature(),
            arguments.words(),
            terminal);
    if (distribution.wanted) {
      distribution(solver, source, style);
    } else if (explain) {
      Explanation explanation = Explanation.of(solver, source.single(), method, all);
      print(new ExplainReport(problem, explanation, style), output.format);
      tiny.add(problem, explanation.answer(), style, false);
    } else if (policy) {
      PolicyTable table = PolicyTable.of(solver, source.single(), method);
      print(new PolicyReport(problem, table, style), output.format);
      tiny.add(problem, table.answer(), style, false);
    } else if (proof != null) {
      prove(solver, source, style, proof);
    } else {
      print(answers(solver, source, style), output.format);
    }
    tiny.notes().forEach(this::note);
    return exitCode;
  }

  private int unknown() {
    boolean formula = !unknown.formula.isEmpty();
    atMostOne(
        "--formula, --find, and --fraction, --mod, --fast, --bounds, --policy, --distribution, --proof or --batch",
        formula,
        unknown.find != null || unknown.equals != null,
        fraction
            || numbers.residues.given() != null
            || fast
            || bounds
            || policy
            || distribution.wanted
            || proof != null
            || batch);
    ignores("with an unknown", "--from", "--up-to", "--solver", "--no-exact", "--beyond-limits");
    Solver solver = arguments.solver(progress);
    if (formula) {
      ignores("with --formula, which is exact", "--digits", explain ? "" : "--all");
      FormulaReport report =
          unknown.formula(
              solver,
              arguments.words(),
              !explain ? 0 : all ? Integer.MAX_VALUE : Explanation.MAX_EQUATIONS);
      print(report, output.format);
      note(report.form().holds());
      if (html != null) {
        writeFile(html, report.html());
      }
    } else {
      ignores("with --find", "--explain", "--all", "--html");
      CrossingReport report =
          unknown.crossing(solver, arguments.words(), numbers.places(Decimals.DEFAULT_PLACES));
      print(report, output.format);
      report.notes().forEach(this::note);
    }
    return OK;
  }

  private void checkOptions() {
    boolean modular = numbers.residues.given() != null;
    atMostOne("--fraction, --mod, --fast and --bounds", fraction, modular, fast, bounds);
    atMostOne(
        "--explain, --policy, --distribution, --proof, --batch and --fast or --bounds",
        explain,
        policy,
        distribution.wanted,
        proof != null,
        batch || fast || bounds);
    if (bounds || (fast && output.format != Format.JSON)) {
      ignores(
          "with " + (bounds ? "--bounds" : "--fast") + ", which needs no exact solver", "--solver");
    }
    if ((fraction || fast || modular) && output.format != Format.JSON && !explain && !policy) {
      ignores("with --fraction, --mod or --fast", "--digits");
    }
    if (!distribution.wanted) {
      ignores("without --distribution", "--from", "--up-to", "--html");
    }
    atMostOne(
        "--no-exact and --fraction, --fast, --explain, --policy or --proof",
        noExact,
        fraction || fast || explain || policy || proof != null);
    if (output.format != Format.JSON || bounds) {
      ignores("with output that holds no fraction", "--no-exact");
    }
    if (!explain) {
      ignores("without --explain", "--all");
    }
  }

  private void distribution(Solver solver, InputSource source, AnswerStyle style) {
    List<DistributionReport> reports =
        distribution.reports(solver, source, style, method, html != null);
    print(source.isTable() ? new DistributionsReport(reports) : reports.get(0), output.format);
    if (style.isDecimal() && (output.format != Format.JSON || noExact)) {
      reports.forEach(report -> DistributionOptions.noteTiny(report, tiny));
    }
    if (html != null) {
      writeFile(html, DistributionOptions.page(solver, reports));
    }
  }

  private void prove(Solver solver, InputSource source, AnswerStyle style, Path file) {
    Problem problem = solver.problem();
    atMostOne(
        "--proof and a whole file of properties",
        true,
        arguments.options.asksAllProperties() && problem.description().quantities().size() > 1);
    Proof proved = Proof.of(solver, source.single(), method);
    SolveReport.Row row = new SolveReport.ExactRow(proved.answer(), style, null);
    print(
        new SolveReport(
            problem,
            source.isFile() ? SolveReport.Layout.CONTEST : SolveReport.Layout.SINGLE,
            List.of(row)),
        output.format);
    tiny.add(problem, proved.answer(), style, false);
    writeFile(file, new ProofFile(problem, proved)::write);
  }

  /** The answers to the quantity that was asked for, or to every property of a file. */
  private Report answers(Solver solver, InputSource source, AnswerStyle style) {
    Problem problem = solver.problem();
    List<Input> inputs =
        batch ? source.batch(problem) : source.isTable() ? source.table(problem) : source.file();
    SolveReport.Layout layout =
        batch
            ? SolveReport.Layout.BATCH
            : source.isTable()
                ? SolveReport.Layout.TABLE
                : source.isFile() ? SolveReport.Layout.CONTEST : SolveReport.Layout.SINGLE;
    if (!arguments.options.asksAllProperties() || problem.description().quantities().size() < 2) {
      // Inputs share graphs only within a block, so it is as large as the heap allows.
      int block =
          (int) Math.min(Integer.MAX_VALUE / 2, Runtime.getRuntime().maxMemory() / BYTES_PER_INPUT);
      List<SolveReport.Row> rows =
          new Blocks<>(inputs, block, part -> rows(solver, part, style, inputs.size() > 1));
      // A refusal in the first block comes before any output.
      return new SolveReport(problem, layout, inputs.size() <= block ? List.copyOf(rows) : rows);
    }
    Map<String, SolveReport> reports = new LinkedHashMap<>();
    for (String quantity : problem.description().quantities()) {
      try {
        Problem each = problem.withQuantity(quantity);
        reports.put(
            quantity,
            new SolveReport(
                each,
                layout,
                rows(new Solver(each, solver.budget()), inputs, style, inputs.size() > 1)));
      } catch (RefusedException e) {
        note(Failures.message(e));
        exitCode = BAD_USAGE;
      }
    }
    return new QuantitiesReport(reports);
  }

  private List<SolveReport.Row> rows(
      Solver solver, List<Input> inputs, AnswerStyle style, boolean several) {
    Problem problem = solver.problem();
    boolean numeric = !problem.has(Threshold.class);
    if (!numeric) {
      ignores(
          "on a threshold, which is decided exactly", "--bounds", "--fast", "--mod", "--digits");
    }
    BiFunction<Answer, SolveReport.Row, Noted> withNotes =
        (answer, row) -> new Noted(row, tiny.of(problem, answer, row, style, several));
    if (bounds && numeric) {
      return noted(
          solver.map(
              inputs,
              answer -> withNotes.apply(answer, SolveReport.BoundsRow.of(answer, style.places()))));
    }
    List<Double> doubles = fast && numeric ? solver.fast(inputs) : List.of();
    if (!doubles.isEmpty() && !problem.has(FastAnswers.class)) {
      note("the model has no fast path, so the engine's double solver stands in");
    }
    if (noExact && output.format == Format.JSON) {
      return noted(
          solver.map(
              inputs,
              method,
              !numeric,
              answer -> withNotes.apply(answer, SolveReport.JsonRow.of(problem, answer, style))));
    }
    // JSON carries the exact answer; the other formats need not wait for it.
    if (output.format != Format.JSON && doubles.isEmpty()) {
      return noted(
          solver.map(
              inputs,
              method,
              style.fraction() || !numeric,
              answer -> withNotes.apply(answer, style.row(problem, answer))));
    }
    List<Answer> answers = output.format == Format.JSON ? solver.exact(inputs, method) : List.of();
    answers.forEach(answer -> tiny.add(problem, answer, style, several));
    List<SolveReport.Row> rows = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      rows.add(
          answers.isEmpty()
              ? new SolveReport.FastRow(inputs.get(i), doubles.get(i))
              : new SolveReport.ExactRow(
                  answers.get(i), style, doubles.isEmpty() ? null : doubles.get(i)));
    }
    return rows;
  }

  /** Rows are made on several threads, so their notes go with them to keep their order. */
  private record Noted(SolveReport.Row row, List<String> notes) {}

  private List<SolveReport.Row> noted(List<Noted> rows) {
    rows.forEach(each -> each.notes.forEach(tiny::add));
    return rows.stream().map(Noted::row).toList();
  }
}
