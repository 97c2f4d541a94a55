package dev.trueodds.candidate;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One command, read by its words alone: what runs, and where that finds its code. */
record Invocation(String executable, List<String> arguments) {
  /** They run the command that follows their own options. */
  private static final Pattern WRAPPERS =
      Pattern.compile("env|exec|nice|nohup|stdbuf|taskset|time|timeout|xargs|busybox|command");

  private static final Pattern SHELLS = Pattern.compile("(ba|da|a|k|z)?sh");
  private static final Pattern JAVA = Pattern.compile("java");
  private static final Pattern PYTHONS = Pattern.compile("(python|pypy)[\\d.]*|py");
  private static final Pattern AWKS = Pattern.compile("[gmn]?awk|sed|jq");

  /** Their own file says nothing of the code that they run. */
  private static final Pattern INTERPRETERS =
      Pattern.compile(
          "(python|pypy|ruby|perl|php|lua|tclsh)[\\d.]*|py|luajit|node|nodejs|deno|bun|tsx|ts-node"
              + "|R|Rscript|julia|octave|octave-cli|matlab|sage|gp|bc|racket|guile|sbcl|swipl|raku"
              + "|java|jshell|kotlin|scala|groovy|clojure|mono|dotnet|runghc|runhaskell|ocaml|elixir"
              + "|escript|swift|dart|pwsh|powershell|cmd|wasmtime|wine|go|zig|uv|uvx|poetry|pipenv"
              + "|conda|mamba|micromamba|pixi|npx|bundle");

  /** They run code that is elsewhere, or that a build file chooses. */
  private static final Pattern LAUNCHERS =
      Pattern.compile(
          "docker|podman|apptainer|singularity|kubectl|ssh|curl|nc|make|cargo|mvnw?|gradlew?|sbt"
              + "|npm|yarn|pnpm|stack|cabal|dune|bazel|nix");

  /** The command without the wrappers before it. */
  static Invocation of(List<String> command) {
    int at = 0;
    while (at + 1 < command.size()
        && (is(WRAPPERS, command.get(at))
            || command.get(at).matches("-.*|\\w+=.*|\\d[\\d.,]*\\w?"))) {
      at++;
    }
    return new Invocation(command.get(at), command.subList(at + 1, command.size()));
  }

  private static boolean is(Pattern names, String executable) {
    return names.matcher(executable.replaceAll("^.*[/\\\\]|\\.exe$", "")).matches();
  }

  boolean isInterpreter() {
    return !arguments.isEmpty()
        && Stream.of(SHELLS, AWKS, INTERPRETERS).anyMatch(names -> is(names, executable));
  }

  boolean isLauncher() {
    return !arguments.isEmpty() && is(LAUNCHERS, executable);
  }

  boolean isJava() {
    return is(JAVA, executable);
  }

  /** What follows Python's {@code -m}. */
  Optional<String> module() {
    int at = arguments.indexOf("-m") + 1;
    return at > 0 && at < arguments.size() && is(PYTHONS, executable)
        ? Optional.of(arguments.get(at))
        : Optional.empty();
  }

  boolean isShell() {
    return is(SHELLS, executable);
  }

  /** Whether its code is one of its arguments. Options after a script's name are the script's. */
  boolean isInline() {
    if (is(AWKS, executable)) {
      return arguments.stream()
          .noneMatch(word -> word.matches("-[fE].*|--(file|from-file|exec).*"));
    }
    return isInterpreter()
        && arguments.stream()
            .takeWhile(word -> word.startsWith("-") && !word.equals("-m"))
            .anyMatch(word -> word.matches(isShell() ? "-[a-z]*c" : "-[a-zA-Z]{0,3}[ceE]|--eval"));
  }

  /** The commands in a shell's inline script, without the files that their output is sent to. */
  List<List<String>> script() {
    String script =
        String.join(" ", arguments.stream().dropWhile(word -> word.startsWith("-")).toList());
    return Pattern.compile("(?:'[^']*'|\"[^\"]*\"|[^;|&\\n()'\"])++")
        .matcher(script.replaceAll("\\d?>>?&? ?[\\w./-]+", ""))
        .results()
        .map(
            command ->
                Pattern.compile("(?:'[^']*'|\"[^\"]*\"|[^\\s'\"])++")
                    .matcher(command.group())
                    .results()
                    .map(word -> word.group().replaceAll("^['\"]|['\"]$", ""))
                    .toList())
        .filter(words -> !words.isEmpty())
        .toList();
  }
}
