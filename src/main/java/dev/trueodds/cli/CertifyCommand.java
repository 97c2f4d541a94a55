package dev.trueodds.cli;

import dev.trueodds.ask.Solver;
import dev.trueodds.candidate.Processes;
import dev.trueodds.certify.Certificate;
import dev.trueodds.certify.Certifier;
import dev.trueodds.certify.Shards;
import dev.trueodds.inputs.Settings;
import dev.trueodds.inputs.table.Table;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Problem;
import dev.trueodds.report.CertifyReport;
import dev.trueodds.report.Format;
import dev.trueodds.report.StoredShard;
import dev.trueodds.support.InputText;
import dev.trueodds.support.Sha256;
import dev.trueodds.support.UserText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description =
        "Proves a program, a table of answers or the fast path within tolerance on every input in the ranges, or names those where it is not. An input that is not set ranges over its limits.",
    customSynopsis = {
      "trueodds certify PROBLEM [SETTING...] [OPTIONS] [-- COMMAND...]",
      "       trueodds certify --merge FILE..."
    },
    footer = {
      "  trueodds certify hey-kakao --stream --failures bad.csv -- ./solution",
      "  trueodds certify orange-juice atk1=2 def1=-2..0 --html certificate.html"
    })
final class CertifyCommand extends ProgramCommand {
  /** After Ctrl-C: how long the inputs in hand may take, and then the report. */
  private static final long WIND_UP_SECONDS = 2;

  private static final long GRACE_SECONDS = 5;

  @Mixin final ProblemArguments problem = new ProblemArguments();

  @Option(
      names = "--stream",
      description = "Give one run many inputs, to be read to the end of its input.")
  boolean stream;

  @Option(
      names = "--answers",
      paramLabel = "FILE",
      description = "Check the rows of this CSV table instead; - is standard input.")
  @Nullable Path answers;

  @Option(
      names = "--failures",
      paramLabel = "FILE",
      description = "Write every failing input as CSV.")
  @Nullable Path failures;

  @Option(names = "--html", paramLabel = "FILE", description = "Also write a page with pictures.")
  @Nullable Path html;

  @Option(
      names = "--shard",
      paramLabel = "K/N",
      description = "Cover only the K-th of N shares of the inputs.")
  @Nullable String shard;

  @Option(
      names = "--merge",
      description = "Join the JSON certificates of all shards, given in place of PROBLEM.")
  boolean merge;

  @Mixin final ModulusOption residues = new ModulusOption();
  @Mixin final ToleranceOptions tolerance = new ToleranceOptions();
  @Mixin final FormatOption output = new FormatOption();

  CertifyCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() {
    atMostOne("a program, --answers and --merge", !command.isEmpty(), answers != null, merge);
    atMostOne("--shard, --answers and --merge", shard != null, answers != null, merge);
    if (endsInDashes) {
      note("warning: no program follows --, so none is run");
    }
    if (stream && command.isEmpty()) {
      throw new RefusedException("--stream needs a program: put it after --");
    }
    if (merge) {
      ignores(
          "with --merge, which takes all from the shards",
          "--failures",
          "--time-limit",
          residues,
          tolerance,
          problem.options);
      return report(
          Shards.merge(
              Stream.concat(Stream.of(problem.name), problem.given.stream())
                  .map(file -> Map.entry(file, StoredShard.read(Path.of(file))))
                  .toList()));
    }
    Solver solver = problem.solver(progress);
    Problem asked = solver.problem();
    if (command.isEmpty() && answers == null) {
      if (residues.given() != null) {
        throw new RefusedException(
            "--mod needs a program after --, or --answers: a fast path gives no residues");
      }
    } else if (residues.format(asked).isExact()) {
      ignores("here, since the answers are compared exactly", tolerance);
    }
    try (Processes program = program(asked, stream)) {
      return answers != null
          ? checkTable(solver, answers)
          : certify(
              asked,
              new Certifier(
                  solver,
                  Settings.domain(asked.signature(), problem.words()),
                  tolerance.of(asked),
                  residues.given(),
                  program,
                  shard()));
    }
  }

  private Certificate.@Nullable Shard shard() {
    if (shard == null) {
      return null;
    }
    if (!shard.matches("\\d{1,7}/\\d{1,7}")) {
      throw new RefusedException("--shard " + UserText.quote(shard) + " is not K/N, as in 2/8");
    }
    String[] parts = shard.split("/", -1);
    int count = inRange("the N of --shard", Integer.valueOf(parts[1]), 1, 1_000_000);
    return new Certificate.Shard(
        inRange("the K of --shard", Integer.valueOf(parts[0]), 1, count), count);
  }

  private int checkTable(Solver solver, Path file) {
    if (!problem.words().isEmpty()) {
      throw new RefusedException("--answers checks the rows of its table, so it takes no settings");
    }
    String hash = Files.isRegularFile(file) ? Sha256.of(file) : null;
    try (InputStream bytes = file.toString().equals("-") ? terminal.in() : InputText.open(file)) {
      return certify(
          solver.problem(),
          new Certifier(
              solver,
              tolerance.of(solver.problem()),
              residues.given(),
              Table.open(solver.problem().signature(), bytes),
              hash));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private int certify(Problem asked, Certifier certifier) {
    CountDownLatch reported = new CountDownLatch(1);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> interrupt(certifier, reported)));
    try {
      if (failures == null) {
        return report(certifier.run());
      }
      List<Certificate> result = new ArrayList<>();
      writeFile(
          failures,
          csv -> {
            Format.writeRows(
                List.of(
                    Stream.concat(
                            asked.signature().names().stream(),
                            Stream.of("output", "expected", "error"))
                        .toList()),
                csv);
            result.add(certifier.run(rows -> Format.writeRows(rows, csv)));
            Certificate.Coverage covered = result.get(0).coverage();
            if (!covered.complete()) {
              csv.write("# incomplete: the count of inputs covered is " + covered.inputs() + "\n");
            }
          });
      return report(result.get(0));
    } finally {
      reported.countDown();
    }
  }

  private int report(Certificate certificate) {
    CertifyReport report = new CertifyReport(certificate, Flags.WORDING);
    String doubt = certificate.claim().code().doubt();
    if (doubt != null && output.format != Format.TEXT) {
      note("warning: the code is not identified: " + UserText.escape(doubt, 300));
    }
    print(report, output.format);
    if (html != null) {
      writeFile(html, report.html());
    }
    return certificate.passed() ? OK : FAILED;
  }

  /** On Ctrl-C, holds the process open while the run winds up and reports what it covered. */
  private void interrupt(Certifier certifier, CountDownLatch reported) {
    certifier.stop();
    try {
      if (!reported.await(WIND_UP_SECONDS, TimeUnit.SECONDS)) {
        certifier.abandon();
      }
      if (!reported.await(GRACE_SECONDS, TimeUnit.SECONDS)) {
        note(
            "interrupted after "
                + UserText.count(certifier.done(), "input")
                + "; nothing is proved"
                + (failures == null ? "" : ", and " + failures + " was not finished"));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
