package dev.trueodds.ask;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.Programs;
import dev.trueodds.cli.Run;
import dev.trueodds.equations.Components;
import dev.trueodds.equations.Explored;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Problem;
import dev.trueodds.report.ProofFile;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.RandomGames;
import dev.trueodds.solve.Solution;
import dev.trueodds.source.builtin.BuiltIns;
import dev.trueodds.support.Progress;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The solver's proofs, and forged ones, before scripts/check-proof. */
class ProofTest {
  private static final String DRIVER = "src/test/resources/proofs/drive.py";
  @TempDir Path folder;

  private static String python(String... arguments) throws IOException {
    Process process =
        new ProcessBuilder(
                Stream.concat(Stream.of(Programs.find("python3"), "-B"), Stream.of(arguments))
                    .toList())
            .redirectErrorStream(true)
            .start();
    return new String(
            process.getInputStream().readAllBytes(), java.nio.charset.StandardCharsets.UTF_8)
        .strip();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "examples/Craps.java",
        "examples/Chutes.java",
        "examples/Pig.java 12",
        "examples/Tennis.java 3/5",
        "examples/Sushi.java 3 1 2 3",
        "examples/Sugoroku.java 10 2 2 3 7",
        "examples/Sugoroku.java 10 2 2 3 4",
        "examples/Blackjack.java",
        "examples/Pity.java 1",
        "examples/dice-gamble.prism n=5 --properties examples/dice-gamble.props --property 1"
      })
  void provesWhatSolvePrints(String line) throws IOException {
    Path proof = folder.resolve("proof");
    String answer = Run.line("solve " + line + " --fraction --proof " + proof).answer();
    assertThat(python("scripts/check-proof", proof.toString()).lines().toList())
        .last()
        .isEqualTo(answer);
  }

  @Test
  void provesThePublishedSamples() throws IOException {
    int count = 0;
    for (String name : List.of("orange-juice", "dice-gamble", "hey-kakao")) {
      for (var sample : BuiltIns.named(name).description().samples()) {
        Run.withInput(
                sample.input(),
                "solve",
                name,
                "--proof",
                folder.resolve("proof" + count++).toString())
            .answer();
      }
    }
    assertThat(python(DRIVER, "accept", folder.toString())).isEqualTo("10 accepted");
  }

  @Test
  void provesRandomGames() throws IOException {
    Problem problem = BuiltIns.named("dice-gamble");
    Random random = new Random(15);
    for (int count = 0; count < 2000; ) {
      Explored game = RandomGames.small(random);
      Solution solution;
      try {
        solution =
            Solution.of(
                game, Components.upTo(game.equations().size()), Method.TUNED, Progress.NONE);
      } catch (RefusedException noValue) {
        continue;
      }
      Answer answer =
          new Answer(problem.signature().parse("3"), solution.values().get(game.starts()[0]), 0);
      try (Writer out = Files.newBufferedWriter(folder.resolve("proof" + count++))) {
        new ProofFile(problem, new Proof(answer, game, solution)).write(out);
      }
    }
    assertThat(python(DRIVER, "accept", folder.toString())).isEqualTo("2000 accepted");
  }

  @ParameterizedTest
  @ValueSource(strings = {"forgeries", "policies"})
  void acceptsNothingFalse(String trial) throws IOException {
    assertThat(python(DRIVER, trial)).isEqualTo("ok");
  }

  @Test
  void refusesAQuestionThatItCannotProve() {
    Run.line("solve examples/Chutes.java --variance --proof " + folder.resolve("proof"))
        .assertRefused("--proof", "plain mean");
  }

  /** Two runs of 90 pulls, less the one state that only ends, which is written as a constant. */
  @Test
  void explainsEveryEquation() {
    assertThat(Run.line("solve examples/Pity.java 1 --explain --all --format csv").answer().lines())
        .hasSize(1 + 179);
  }
}
