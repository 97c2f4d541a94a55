package dev.trueodds.certify;

import dev.trueodds.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Of several faults, the first is named, whichever thread meets it. */
class FirstRefusalTest {
  @Test
  void aTableNamesItsFirstBadRow() {
    String table = "a,d,k,answer\n" + "1,1,,1\n".repeat(8);
    for (int round = 0; round < 200; round++) {
      Run.withInput(table, "certify", "hey-kakao", "--answers", "-").assertRefused("line 2:");
    }
  }

  @Test
  void aFaultInSolvingComesBeforeALaterRowThatCannotBeRead(@TempDir Path folder)
      throws IOException {
    Path model = folder.resolve("Faulty.java");
    Files.writeString(
        model,
        """
        import dev.trueodds.model.*;

        record Faulty(@Range(min = 1, max = 2) int n) implements Model<Integer> {
          public Integer start(Play play) {
            return 0;
          }

          public Integer step(Integer state, Play play) {
            return play.end(play.chance(n, 1));
          }
        }
        """);
    // The rows between put the two faults into different pieces.
    String table = "n,answer\n2,1\n" + "1,1\n".repeat(40_000) + ",1\n";
    for (int round = 0; round < 8; round++) {
      Run.withInput(table, "certify", model.toString(), "--answers", "-")
          .assertRefused("the chance 2/1");
    }
  }
}
