package dev.trueodds.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Settings as PRISM's command line writes them. */
final class ConstantsOption {
  @Option(
      names = {"--const", "-const"},
      split = ",",
      paramLabel = "NAME=VALUE",
      description = "Settings in PRISM's style, with ranges as LOW:HIGH or LOW:STEP:HIGH.")
  List<String> constants = new ArrayList<>();

  /** The other words, and then these as ordinary settings. */
  List<String> after(List<String> others) {
    List<String> words = new ArrayList<>(others);
    for (String constant : constants) {
      String[] parts = constant.split(":", -1);
      boolean range = (parts.length == 2 || parts.length == 3) && !constant.contains("..");
      words.add(
          range
              ? parts[0]
                  + ".."
                  + parts[parts.length - 1]
                  + ":"
                  + (parts.length == 3 ? parts[1] : "1")
              : constant);
    }
    return words;
  }
}
