package dev.trueodds.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThreadCountTest {
  /**
   * About 50,000 states on a wide frontier, with a cycle in each layer and a fault far from the
   * start.
   */
  private static final String MODEL =
      """
   mdp
   const int top;
   module walk
     x : [0..38]; y : [0..38]; z : [0..top];
     [] x < 38 & y < 38 & z < 33 -> 1/3 : (x' = x + 1) + 1/3 : (y' = y + 1) + 1/3 : (z' = z + 1);
     [] x < 38 & y < 38 & z < 33 & x > 0 -> 1/2 : (x' = x - 1) + 1/4 : (x' = x + 1) + 1/4 : (z' = z + 1);
   endmodule
   """;

  @ParameterizedTest
  @CsvSource({"top=33 --fast, 0.", "top=33 --bounds, [0.", "top=32, out of its range"})
  void oneInputGivesTheSameBytesOnAnyNumberOfCores(
      String options, String shown, @TempDir Path folder) throws IOException, InterruptedException {
    Path model = Files.writeString(folder.resolve("walk.prism"), MODEL);
    Set<String> outputs = new HashSet<>();
    for (int cores : new int[] {1, 5}) {
      Process process =
          new ProcessBuilder(
                  Launch.words(
                      "-XX:ActiveProcessorCount=" + cores,
                      "solve " + model + " --property Pmax=?[F(x=38)] " + options))
              .redirectErrorStream(true)
              .start();
      outputs.add(new String(process.getInputStream().readAllBytes(), UTF_8));
      process.waitFor();
    }
    assertThat(outputs).singleElement().asString().contains(shown);
  }
}
