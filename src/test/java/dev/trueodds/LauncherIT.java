package dev.trueodds;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The archive's scripts, in the surroundings that a user may give them. */
class LauncherIT {
  private static final String SOLVE = " trueodds solve hey-kakao 1 50 50 --fraction";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "JAVA_TOOL_OPTIONS=-XX:+UseG1GC, G1",
    "_JAVA_OPTIONS=-XX:+UseParallelGC, Parallel",
    "JDK_JAVA_OPTIONS=@options, G1",
    "TRUEODDS_OPTS=-XX:+UseParallelGC, Parallel",
    "TRUEODDS_OPTS=-XX:-UseGCOverheadLimit, Serial"
  })
  void theUsersCollectorIsUsedOrElseOurs(String setting, String collector) {
    Shell shell =
        Shell.run(
            folder,
            "echo -XX:+UseG1GC > options; export "
                + setting
                + "; TRUEODDS_OPTS=\"$TRUEODDS_OPTS -XX:+PrintCommandLineFlags\""
                + SOLVE);
    assertThat(shell.exit()).as(shell.err()).isZero();
    assertThat(shell.out()).contains("-XX:+Use" + collector + "GC").endsWith("\n13/8\n");
  }

  @Test
  void aCollectorOnTheFirstRunDoesNotSpoilTheArchive() {
    String line = "export XDG_CACHE_HOME=$PWD; JAVA_TOOL_OPTIONS=-XX:+UseG1GC" + SOLVE;
    assertThat(Shell.run(folder, line + " && test -s trueodds/*.jsa").exit()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "export JAVA_TOOL_OPTIONS=-XX:+NoSuchOption;",
        "export TRUEODDS_OPTS=-Xmx1k;",
        "ulimit -v 200000;",
        "mkdir -p bin; printf '#!/bin/sh\\nexit 1\\n' > bin/java; chmod +x bin/java; export JAVA_HOME=$PWD;"
      })
  void aJavaThatCannotStartIsNoFailedCheck(String setUp) {
    Shell.run(folder, SOLVE).answer();
    Shell shell = Shell.run(folder, setUp + SOLVE);
    assertThat(shell.exit()).isEqualTo(2);
    assertThat(shell.out()).isEmpty();
    assertThat(shell.err()).contains("cannot start");
    assertThat(Shell.run(folder, setUp + " trueodds check --help").exit()).isEqualTo(3);
  }

  @Test
  void theOrdinaryStartRunsJavaOnce() {
    String counting =
        """
        mkdir bin
        printf '#!/bin/sh\\necho >> starts\\nexec "%s" "$@"\\n' "$(command -v java)" > bin/java
        chmod +x bin/java
        unset TRUEODDS_OPTS JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS
        export JAVA_HOME=$PWD XDG_CACHE_HOME=$PWD
        trueodds problems > /dev/null && rm starts && trueodds problems > /dev/null && wc -l < starts
        """;
    assertThat(Shell.run(folder, counting).answer()).isEqualTo("1");
  }

  @Test
  void theCompletionsOwnExampleRegistersIt() {
    String example = "eval \"$(trueodds completion)\"";
    assertThat(Shell.run(folder, "trueodds completion --help").answer()).contains(example);
    assertThat(Shell.run(folder, example + " && complete -p trueodds").answer())
        .contains("_complete_trueodds");
  }

  @Test
  void theProofCheckerHasHelp() {
    Programs.find("python3");
    String bin = "\"$(dirname \"$(readlink -f \"$(command -v trueodds)\")\")\"";
    assertThat(Shell.run(folder, bin + "/check-proof --help").answer())
        .startsWith("Usage: check-proof FILE");
  }
}
