package dev.trueodds.cli;

import static java.util.Objects.requireNonNull;

import dev.trueodds.model.RefusedException;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Rational;
import dev.trueodds.report.Format;
import dev.trueodds.report.Report;
import dev.trueodds.report.Style;
import dev.trueodds.support.OutputFile;
import dev.trueodds.support.UserText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What every command has: help, {@code --debug}, the streams, and one way to report. */
@Command(
    sortOptions = false,
    usageHelpWidth = 100,
    footerHeading = "%nExample:%n",
    abbreviateSynopsis = true)
abstract class Subcommand {
  static final int OK = 0;
  static final int FAILED = 1;
  static final int BAD_USAGE = 2;
  static final int FAULT = 3;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(names = "--debug", description = "Show the stack trace of an error.")
  boolean debug;

  final Terminal terminal;
  final ProgressDisplay progress;
  final StandardOutput out;

  @Spec @Nullable CommandSpec spec;

  Subcommand(Terminal terminal) {
    this.terminal = terminal;
    progress = new ProgressDisplay(terminal);
    out = new StandardOutput(terminal.out(), progress);
  }

  /** Does the work, and returns the exit code. */
  abstract int run();

  /** The words that are for trueodds, rather than for a program that it runs. */
  List<String> ownWords(List<String> words) {
    return words;
  }

  /** Reports a failure of the command, and returns its exit code. */
  int fail(Throwable failure) {
    note(Failures.message(failure));
    return Failures.isRefusal(failure) ? BAD_USAGE : FAULT;
  }

  void print(Report report, Format format) {
    out.style = terminal.colour() && format == Format.TEXT ? Style.COLOUR : Style.PLAIN;
    format.write(report, out.style, out);
    out.flush();
  }

  void writeFile(Path file, String text) {
    writeFile(file, writer -> writer.write(text));
  }

  /** Writes a file that was asked for. One that is a standard stream is written through that. */
  void writeFile(Path file, OutputFile.Content content) {
    files().requireNoInput(file);
    boolean toOutput = NamedFiles.isStream(file, "/dev/stdout");
    if (!toOutput && !NamedFiles.isStream(file, "/dev/stderr")) {
      OutputFile.write(file, content);
      return;
    }
    try (StandardOutput stream = toOutput ? out : new StandardOutput(terminal.err(), progress)) {
      content.writeTo(stream);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  NamedFiles files() {
    return new NamedFiles(this, requireNonNull(spec));
  }

  boolean given(String option) {
    return requireNonNull(spec).commandLine().getParseResult().hasMatchedOption(option);
  }

  /**
   * Warns of each option that was given, although it has no effect. A mixin stands for all of its
   * own.
   */
  void ignores(String reason, Object... options) {
    warnOf(requireNonNull(spec), false, List.of(options), reason);
  }

  private void warnOf(CommandSpec part, boolean whole, List<Object> ignored, String reason) {
    for (OptionSpec option : part.options()) {
      String name = option.longestName();
      if ((whole || ignored.contains(name)) && given(name)) {
        note("warning: " + name + " has no effect " + reason);
      }
    }
    part.mixins()
        .values()
        .forEach(mixin -> warnOf(mixin, ignored.contains(mixin.userObject()), ignored, reason));
  }

  void note(String message) {
    progress.note(message);
  }

  static <T extends Comparable<T>> T inRange(String option, T value, T least, T most) {
    if (value.compareTo(least) < 0 || value.compareTo(most) > 0) {
      throw new RefusedException(
          option + " " + value + " is out of range: it must be in " + least + ".." + most);
    }
    return value;
  }

  static Rational number(String option, String text) {
    try {
      return NumberText.parse(text);
    } catch (NumberFormatException e) {
      throw new RefusedException(option + " " + UserText.quote(text) + " " + e.getMessage(), e);
    }
  }

  static void atMostOne(String options, boolean... given) {
    int count = 0;
    for (boolean each : given) {
      count += each ? 1 : 0;
    }
    if (count > 1) {
      throw new RefusedException("choose only one of " + options);
    }
  }
}
