package dev.trueodds.cli;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

@Command(
    description = "Prints a completion script for bash and zsh.",
    footer = "  eval \"$(trueodds completion)\"")
final class CompletionCommand extends Subcommand {
  CompletionCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() {
    CommandLine root = new CommandLine(CommandSpec.create().name("trueodds"));
    CommandLine golden = new CommandLine(CommandSpec.create());
    root.addSubcommand("golden", golden);
    for (Commands command : Commands.values()) {
      String name = command.words;
      (name.startsWith("golden ") ? golden : root)
          .addSubcommand(name.replace("golden ", ""), command.create(terminal));
    }
    out.send(AutoComplete.bash("trueodds", root));
    return OK;
  }
}
