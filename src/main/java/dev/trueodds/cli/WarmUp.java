package dev.trueodds.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.util.List;

/** Runs typical commands unseen, so that the launcher can archive the classes that they load. */
final class WarmUp {
  private static final List<String> LINES =
      List.of(
          "solve orange-juice 30 2 -2 2 30 2 -2 1 --fraction",
          "solve hey-kakao a=1 d=1,2 k=2 --format json",
          "solve dice-gamble --batch",
          "verify dice-gamble");

  private WarmUp() {}

  public static void main(String[] arguments) {
    Terminal real = Terminal.system();
    for (String line : LINES) {
      Main.run(
          new Terminal(
              new ByteArrayInputStream("3\n4\n".getBytes(UTF_8)),
              real.out(),
              real.err(),
              false,
              false),
          line.split(" ", -1));
    }
  }
}
