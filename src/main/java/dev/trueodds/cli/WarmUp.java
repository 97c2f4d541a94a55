package dev.trueodds.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Runs typical commands unseen, so that the launcher can archive the classes that they load. */
final class WarmUp {
  private static final String MODEL =
      "mdp const int n; formula f = min(s, 1) * 2; module m s : [0..n] init 1; b : bool; [a] s > 0 & s < n | b -> 0.5 : (s'=s-1) + f/4 : (s'=s+1) & (b'=!true);"
          + " [] s = 1 -> (s'=(b ? 1 : 0)); endmodule module k = m [s=t, b=c] endmodule label \"l\" = s = 0 | s = n; rewards \"r\" [a] true : 1; endrewards";
  private static final List<String> LINES =
      List.of(
          "solve orange-juice 30 2 -2 2 30 2 -2 1 --fraction",
          "solve hey-kakao a=1 d=1,2 k=2 --format json",
          "solve dice-gamble --batch --digits=9",
          "verify dice-gamble",
          "certify dice-gamble n=3..9",
          "judge hey-kakao -- true",
          "judge orange-juice --tolerance 0.9 -- echo 0.5",
          "golden write hey-kakao d=90 k=90 --count 1 --out DIR/set",
          "audit hey-kakao 1 50 50",
          "new DIR/Starter",
          "solve DIR/Starter.java target=9 --bounds",
          "solve DIR/Starter.java target=8",
          "solve DIR/m.prism n=9 --property Pmax=?[F(s=n)] --fraction",
          "solve DIR/m.prism n=9 --property R{\"r\"}max=?[F\"l\"]");

  private WarmUp() {}

  public static void main(String[] arguments) throws IOException {
    Terminal real = Terminal.system();
    Path folder = Files.createTempDirectory("trueodds");
    Files.writeString(folder.resolve("m.prism"), MODEL);
    for (String line : LINES) {
      String[] words =
          Arrays.stream(line.split(" ", -1))
              .map(word -> word.replace("DIR", folder.toString()))
              .toArray(String[]::new);
      Main.run(
          new Terminal(
              new ByteArrayInputStream("3\n4\n".getBytes(UTF_8)),
              real.out(),
              real.err(),
              false,
              false),
          words);
    }
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }
}
