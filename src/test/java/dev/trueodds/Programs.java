package dev.trueodds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Finds and runs the interpreters and compilers that tests need. */
public final class Programs {
  private Programs() {}

  private static void assumeWanted() {
    assumeTrue(Boolean.getBoolean("trueodds.tools"), "outside tools run only with -Ptools");
  }

  /** Skips the test if there is no such program. The system's own starts faster than a shim. */
  public static String find(String name) {
    assumeWanted();
    Path found =
        Stream.of(
                ("/usr/bin" + File.pathSeparator + System.getenv("PATH")).split(File.pathSeparator))
            .map(folder -> Path.of(folder, name))
            .filter(Files::isExecutable)
            .findFirst()
            .orElse(null);
    assumeTrue(found != null, name + " is not installed");
    return found.toString();
  }

  public static int exitCode(String input, String... command)
      throws IOException, InterruptedException {
    Process process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      try (OutputStream stdin = process.getOutputStream()) {
        stdin.write(input.getBytes(StandardCharsets.UTF_8));
      }
      assertThat(process.waitFor(60, TimeUnit.SECONDS)).as(command[0] + " ends").isTrue();
      return process.exitValue();
    } finally {
      process.destroyForcibly();
    }
  }

  /**
   * Has BAPCtools judge a package's programs, each against the verdict of its folder. It gets
   * settings of its own, since it warns of any package with the same id that the user has run.
   */
  public static void assertBapcToolsAgree(String shipped) throws IOException, InterruptedException {
    String run =
        "cd \"$1\" && XDG_CONFIG_HOME=\"$1.config\" \"$0\" run --no-generate --no-bar --timeout 4 >\"$1.log\" 2>&1";
    int exit = exitCode("", "sh", "-c", run, find("bt"), shipped);
    assertThat(exit).as(Files.readString(Path.of(shipped + ".log"))).isZero();
  }

  /** Skips the test if no Python on the path has the module. */
  public static String pythonWith(String module) throws IOException, InterruptedException {
    assumeWanted();
    for (String folder : System.getenv("PATH").split(File.pathSeparator, -1)) {
      Path python = Path.of(folder, "python3");
      if (Files.isExecutable(python)
          && exitCode("", python.toString(), "-c", "import " + module) == 0) {
        return python.toString();
      }
    }
    return Assumptions.abort(module + " is not installed");
  }
}
