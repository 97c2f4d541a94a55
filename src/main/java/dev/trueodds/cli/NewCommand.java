package dev.trueodds.cli;

import dev.trueodds.model.RefusedException;
import dev.trueodds.source.java.compile.Starter;
import dev.trueodds.support.UserText;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    description = "Writes a commented starter model, NAME.java, that runs as it is.",
    footer = "  trueodds new MyGame && trueodds verify MyGame.java")
final class NewCommand extends Subcommand {
  @Parameters(
      paramLabel = "NAME",
      description = "A Java class name, with a folder in front if you like.")
  String name = "";

  NewCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  int run() {
    Path file = Path.of(name.endsWith(".java") ? name : name + ".java");
    String source = Starter.source(String.valueOf(file.getFileName()).replaceFirst("\\.java$", ""));
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new RefusedException(file + " exists already, and was left as it is");
    }
    writeFile(file, source);
    out.send(UserText.printable("Wrote " + file + ". Next: trueodds verify " + file + "\n"));
    return OK;
  }
}
