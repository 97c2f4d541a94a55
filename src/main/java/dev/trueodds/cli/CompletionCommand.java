package dev.trueodds.cli;

import static java.util.Objects.requireNonNull;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

@Command(
    description = "Prints a completion script for bash and zsh.",
    footer = "  source <(trueodds completion)")
final class CompletionCommand extends Subcommand {
  CompletionCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() {
    CommandLine root = new CommandLine(CommandSpec.create().name("trueodds"));
    CommandLine golden = new CommandLine(CommandSpec.create());
    root.addSubcommand("golden", golden);
    for (String name : Main.COMMANDS) {
      (name.startsWith("golden ") ? golden : root)
          .addSubcommand(name.replace("golden ", ""), requireNonNull(Main.command(name, terminal)));
    }
    terminal.print(AutoComplete.bash("trueodds", root));
    return OK;
  }
}
