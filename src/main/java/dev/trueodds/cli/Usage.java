package dev.trueodds.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.CommandLine;

/**
 * A command's help. Its own options come first, and those that every model takes follow by topic.
 */
final class Usage {
  private static final List<Topic> TOPICS =
      List.of(
          new Topic(
              "What is asked",
              "--quantity",
              "--variance",
              "--quantile",
              "--long-run",
              "--optimize"),
          new Topic("For a PRISM-language file", "--property", "--properties", "--const"),
          new Topic(
              "Classes, limits and help",
              "--classpath",
              "--max-states",
              "--call-limit",
              "--debug",
              "--help"));

  private record Topic(String heading, List<String> options) {
    Topic(String heading, String... options) {
      this(heading, List.of(options));
    }
  }

  private Usage() {}

  static String of(CommandLine parser) {
    parser
        .getHelpSectionMap()
        .put(CommandLine.Model.UsageMessageSpec.SECTION_KEY_OPTION_LIST, Usage::options);
    return parser.getUsageMessage(CommandLine.Help.Ansi.OFF);
  }

  private static String options(CommandLine.Help help) {
    Map<String, CommandLine.Model.OptionSpec> left = new LinkedHashMap<>();
    help.commandSpec().options().forEach(option -> left.put(option.longestName(), option));
    StringBuilder topics = new StringBuilder();
    for (Topic topic : TOPICS) {
      String table =
          table(help, topic.options.stream().map(left::remove).filter(Objects::nonNull).toList());
      topics.append(table.isEmpty() ? "" : "\n" + topic.heading + ":\n" + table);
    }
    return table(help, List.copyOf(left.values())) + topics;
  }

  private static String table(CommandLine.Help help, List<CommandLine.Model.OptionSpec> options) {
    CommandLine.Help.Layout layout = help.createDefaultLayout();
    layout.addOptions(options, help.parameterLabelRenderer());
    return layout.toString();
  }
}
