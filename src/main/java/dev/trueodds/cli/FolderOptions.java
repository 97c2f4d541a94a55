package dev.trueodds.cli;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** Where a set or a package is written. */
final class FolderOptions {
  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder to write.")
  Path out = Path.of("");

  @Option(names = "--force", description = "Replace files that trueodds did not write.")
  boolean force;
}
