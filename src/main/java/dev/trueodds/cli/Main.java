package dev.trueodds.cli;

import dev.trueodds.model.RefusedException;
import dev.trueodds.support.Watchdog;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;

/** The entry point. It builds only the command that was asked for, which keeps start-up short. */
public final class Main {
  private Main() {}

  /**
   * The launcher may ask for an offset, to tell our exit codes from those of a Java that failed.
   */
  public static void main(String[] arguments) {
    System.exit(Integer.getInteger("trueodds.exitOffset", 0) + run(Terminal.system(), arguments));
  }

  /** Runs one command line, and returns its exit code. */
  static int run(Terminal terminal, String... arguments) {
    List<String> words = new ArrayList<>(List.of(arguments));
    if (words.size() > 1 && (words.get(0).equals("help") || words.get(0).equals("--debug"))) {
      words.add(
          words.size() > 2 && words.get(1).equals("golden") ? 3 : 2,
          words.get(0).equals("help") ? "--help" : "--debug");
      words.remove(0);
    }
    String name = words.isEmpty() ? "" : words.remove(0);
    if (name.equals("golden") && !words.isEmpty()) {
      name = words.get(0).startsWith("-") ? words.get(0) : "golden " + words.remove(0);
    }
    Commands known = Commands.named(name);
    Subcommand command = known != null ? known.create(terminal) : new Overview(terminal, name);
    int code;
    try {
      code = known != null ? execute(name, command, words) : command.run();
    } catch (RuntimeException | Error e) {
      command.progress.close();
      if (words.contains("--debug")) {
        e.printStackTrace(terminal.err());
      }
      return command.fail(e);
    }
    Optional<String> loss = command.out.loss();
    if (loss.isPresent()) {
      int refused = command.fail(new RefusedException("cannot write the output: " + loss.get()));
      return code == Subcommand.OK ? refused : code;
    }
    return code;
  }

  private static int execute(String name, Subcommand command, List<String> words) {
    // Converters for these types would load whole modules that no option uses.
    System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
    System.setProperty("picocli.disable.closures", "true");
    CommandLine parser =
        new CommandLine(command)
            .setCommandName("trueodds " + name)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false);
    CommandLine.ParseResult parsed =
        parser.parseArgs(command.ownWords(words).toArray(new String[0]));
    if (parsed.isUsageHelpRequested()) {
      command.out.send(Usage.of(parser));
      return Subcommand.OK;
    }
    command.files().requireSeparate();
    double seconds = parsed.matchedOptionValue("--call-limit", Watchdog.DEFAULT_SECONDS);
    return Watchdog.run(Subcommand.inRange("--call-limit", seconds, 0.1, 1e6), command::run);
  }
}
