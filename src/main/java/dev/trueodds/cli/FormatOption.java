package dev.trueodds.cli;

import dev.trueodds.report.Format;
import picocli.CommandLine.Option;

/** The choice of output format. */
final class FormatOption {
  @Option(names = "--format", paramLabel = "FORMAT", description = "text (default), json or csv.")
  Format format = Format.TEXT;
}
