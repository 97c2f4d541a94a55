package dev.trueodds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The built jar and archive, away from the checkout. */
class PackageIT {
  private static final Path JAR = Path.of("target/trueodds.jar").toAbsolutePath();

  @TempDir Path folder;

  @Test
  void theJarAloneVerifiesAndCompilesAModel() throws IOException {
    Files.copy(JAR, folder.resolve("t.jar"));
    assertThat(Shell.run(folder, "java -jar t.jar verify").answer())
        .contains("Certified on 10 published samples and");
    assertThat(
            Shell.run(
                    folder,
                    "java -jar t.jar new A >/dev/null && java -Duser.language=de -jar t.jar solve A.java 2")
                .answer())
        .isEqualTo("1.166666666667");
  }

  @Test
  void theArchiveChecksAProof() {
    Programs.find("python3");
    assertThat(
            Shell.run(
                    folder,
                    "trueodds solve hey-kakao 1 50 50 --proof p >/dev/null && \"$(dirname \"$(readlink -f \"$(command -v trueodds)\")\")/check-proof\" p")
                .answer())
        .endsWith("\n13/8");
  }

  /** The recipe of docs/reference/certificates.md. The job of shard 2 is killed the first time. */
  @Test
  void gnuParallelResumesAKilledShard() {
    Programs.find("parallel");
    String recipe =
        """
        parallel --will-cite --joblog jobs --resume-failed \
        'trueodds certify hey-kakao d=50..60 --shard {}/3 --format json > {}.json & \
        [ {} != 2 ] || [ -e killed ] || { touch killed; kill -9 $!; }; wait $!' ::: 1 2 3
        """;
    assertThat(Shell.run(folder, recipe).exit()).isEqualTo(1);
    assertThat(Shell.run(folder, "trueodds certify --merge ?.json").exit()).isEqualTo(2);
    assertThat(Shell.run(folder, recipe).exit()).isZero();
    assertThat(Shell.run(folder, "trueodds certify --merge ?.json --format json").answer())
        .isEqualTo(Shell.run(folder, "trueodds certify hey-kakao d=50..60 --format json").answer());
  }

  @Test
  void theLauncherWorksThroughALinkInTheCLocale() {
    assertThat(
            Shell.run(folder, "echo 1 50 50 | LC_ALL=C trueodds solve hey-kakao --fraction")
                .answer())
        .isEqualTo("13/8");
    assertThat(Shell.run(folder, "source <(trueodds completion) && complete -p trueodds").answer())
        .contains("_complete_trueodds");
  }

  @Test
  void aNewerJdkGivesNoWarnings() throws IOException {
    Path jdks = Path.of(System.getProperty("java.home")).getParent();
    try (Stream<Path> homes = Files.list(jdks)) {
      Optional<Path> newer =
          homes
              .filter(
                  home ->
                      home.getFileName().toString().contains("25")
                          && Files.isExecutable(home.resolve("bin/javac")))
              .findFirst();
      assumeTrue(newer.isPresent(), "JDK 25 is not installed beside this one");
      assertThat(
              Shell.run(
                      folder,
                      "export JAVA_HOME='"
                          + newer.get()
                          + "'; trueodds new A && trueodds certify A.java --format csv --html a.html")
                  .answer())
          .contains("true");
    }
  }

  @Test
  void aClosedPipeEndsACommandQuietly() {
    assertThat(
            Shell.run(
                    folder,
                    "set -o pipefail; trueodds solve hey-kakao 1 1 2 --fraction --format json | head -c 1")
                .answer())
        .isEqualTo("{");
  }

  @Test
  void runningOutOfHeapGivesAdviceAndNoTrace() {
    Shell shell =
        Shell.run(
            folder,
            "java -Xmx24m -jar '"
                + JAR
                + "' solve orange-juice 900 0 0 2 900 0 0 2 --beyond-limits");
    assertThat(shell.exit()).isEqualTo(2);
    assertThat(shell.err()).hasLineCount(1).contains("-Xmx");
  }

  @Test
  void anInterruptedCertifyDoesNotSayCertified() {
    Shell shell =
        Shell.run(folder, "timeout -s TERM 4 java -jar '" + JAR + "' certify orange-juice");
    assertThat(shell.out() + shell.err())
        .containsIgnoringCase("interrupted")
        .doesNotContainIgnoringCase("certified");
  }
}
