package dev.trueodds.golden.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.trueodds.Programs;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.cli.Run;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each example gets the verdict that its folder names, on the golden cases. */
class ExampleSubmissionsTest {
  private static final Path EXAMPLES = Path.of("examples/submissions");

  @TempDir Path build;

  static List<String> examples() {
    return new Folder.OnDisk(EXAMPLES).names();
  }

  @ParameterizedTest
  @MethodSource("examples")
  void getsItsVerdict(String example) throws Exception {
    String[] parts = example.split("/", -1);
    List<String> words =
        new ArrayList<>(List.of("judge", parts[0], "--time-limit", "30", "--format", "json", "--"));
    words.addAll(command(EXAMPLES.resolve(example).toString()));
    Run run = Run.of(words.toArray(new String[0]));
    assertThat(run.json().path("verdict").asText())
        .as(run.err() + run.out())
        .isEqualTo(parts[1].replace('_', '-'));
  }

  private List<String> command(String source) throws Exception {
    if (source.endsWith(".py")) {
      return List.of(Programs.find("python3"), "-S", source);
    }
    if (source.endsWith(".cpp")) {
      String program = build.resolve("program").toString();
      assertThat(Programs.exitCode("", Programs.find("g++"), "-o", program, source)).isZero();
      return List.of(program);
    }
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    assumeTrue(javac != null, "there is no Java compiler");
    assertThat(javac.run(null, null, null, "-proc:none", "-d", build.toString(), source)).isZero();
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return List.of(java, "-XX:TieredStopAtLevel=1", "-cp", build.toString(), "Solution");
  }
}
