package dev.trueodds.candidate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.trueodds.support.InputText;
import dev.trueodds.support.Sha256;
import dev.trueodds.support.UserText;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that a command rests on, as far as names lead: those on its command line, the code in
 * folders there, and the code that any of these scripts names in turn.
 */
public final class ProgramFiles {
  private static final String SCRIPT_ENDINGS =
      "py|js|mjs|cjs|ts|mts|rb|pl|pm|php|lua|R|r|jl|sh|bash|awk|tcl|m|java|kts|scala|go|hs|ml|exs";
  private static final Pattern SCRIPT = Pattern.compile(".+\\.(" + SCRIPT_ENDINGS + ")");
  private static final Pattern CODE =
      Pattern.compile(".+\\.(" + SCRIPT_ENDINGS + "|class|jar|so|dylib|dll|wasm|cs|fs)");
  private static final Pattern CLASSES = Pattern.compile(".+\\.(class|jar)");
  private static final Pattern SEPARATORS = Pattern.compile("[\\s=:;,'\"`<>|&(){}\\[\\]@*]+");
  private static final int MOST_IN_A_FOLDER = 20_000;
  private static final int LONGEST_SCRIPT = 1 << 20;

  /** By the name that the command uses, so that two machines agree. */
  private final Map<String, Path> files = new LinkedHashMap<>();

  private final List<String> command;
  private final Optional<String> main;
  private @Nullable String doubt;

  ProgramFiles(List<String> command) {
    this.command = command;
    addCodeOf(command);
    main = files.keySet().stream().findFirst();
    command.forEach(word -> parts(word).forEach(part -> add(new File(part))));
  }

  public static List<Path> of(List<String> command) {
    return List.copyOf(new ProgramFiles(command).files.values());
  }

  /** Whether a file holds code by its name, and so is no log or cache that a run may write. */
  static boolean isCode(String name) {
    return CODE.matcher(name).matches();
  }

  /** The script that the command runs, or else its executable; nothing for inline code. */
  Optional<Path> main() {
    return main.map(files::get);
  }

  Candidate.Identity identity(Candidate.Kind kind) {
    Map<String, String> hashes = new TreeMap<>();
    files.forEach(
        (name, file) -> {
          if (Files.isReadable(file)) {
            hashes.put(name, Sha256.of(file));
          } else {
            doubt = UserText.quote(name) + " cannot be read";
          }
        });
    String own =
        main.map(hashes::get)
            .orElseGet(() -> Sha256.of(String.join("\0", command).getBytes(UTF_8)));
    return new Candidate.Identity(kind, own, command, hashes, doubt);
  }

  /**
   * Why the one hash in a shard of format 1 does not identify its code; null if it does. It is that
   * of the first script with one of these endings, or else that of the executable.
   */
  public static @Nullable String doubtOfOneHash(List<String> command) {
    Invocation run = Invocation.of(command);
    List<String> named =
        run.arguments().stream().filter(word -> word.matches(".*(/|\\.[a-zA-Z]).*")).toList();
    boolean identified =
        run.isInterpreter()
            ? run.isInline()
                ? !run.isShell()
                : named.size() == 1
                    && named.get(0).matches("[^:;]*\\.(py|jar|java|js|rb|sh|pl|R|jl|lua|php)")
            : !run.isLauncher() && run.executable().equals(command.get(0)) && named.isEmpty();
    return identified ? null : "shards of format 1 hash one file, which is not all of this code";
  }

  private void addCodeOf(List<String> words) {
    Invocation run = Invocation.of(words);
    if (run.isLauncher()) {
      doubt = UserText.quote(run.executable()) + " runs code that the command does not name";
    } else if (run.isInline() && run.isShell()) {
      run.script().forEach(this::addCodeOf);
    } else if (run.isInline()) {
      run.arguments().forEach(code -> addNamedIn(code, null, ".py"));
    } else if (run.isInterpreter()) {
      List<String> found =
          run.arguments().stream()
              .flatMap(ProgramFiles::parts)
              .filter(word -> addCode(word, run))
              .toList();
      if (found.isEmpty() || !run.module().map(found::contains).orElse(true)) {
        doubt =
            "no file was found with the code that " + UserText.quote(run.executable()) + " runs";
      }
    } else {
      addExecutable(run.executable());
      run.arguments().stream()
          .flatMap(ProgramFiles::parts)
          .forEach(word -> addFolder(new File(word), CODE));
    }
  }

  /** A shell's own words, such as {@code cd}, are no files; but what they lead to is not known. */
  private void addExecutable(String name) {
    if (name.contains("/") || name.contains(File.separator) || name.contains("$")) {
      if (!add(new File(name))) {
        doubt = UserText.quote(name) + " was not found";
      }
      return;
    }
    if (List.of("cd", "eval", "export").contains(name)) {
      doubt = "what runs after " + UserText.quote(name) + " is not known";
    }
    Stream.of(requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator))
        .flatMap(folder -> Stream.of(new File(folder, name), new File(folder, name + ".exe")))
        .filter(file -> file.isFile() && file.canExecute())
        .findFirst()
        .ifPresent(file -> add(name, file));
  }

  /** Whether an interpreter's word names code: a file, a class or module, or a folder of them. */
  private boolean addCode(String word, Invocation run) {
    Pattern code = run.isJava() ? CLASSES : CODE;
    String path = word.replaceFirst("^-[fI]", "");
    String dotted = word.replace('.', '/');
    boolean named = add(new File(path)) || add(new File(dotted + ".py"));
    boolean isClass = add(new File(dotted + ".class"));
    boolean inFolder =
        addFolder(new File(isClass ? "." : path), code)
            || (dotted.contains("/")
                && addFolder(new File(dotted.substring(0, dotted.indexOf('/'))), code));
    return named || isClass || inFolder;
  }

  /** Whether it is a folder with code in it. */
  private boolean addFolder(File folder, Pattern code) {
    if (!folder.isDirectory() || folder.getName().isEmpty()) {
      return false;
    }
    try (Stream<Path> all = Files.walk(folder.toPath(), FileVisitOption.FOLLOW_LINKS)) {
      List<Path> found = all.limit(MOST_IN_A_FOLDER + 1).sorted().toList();
      if (found.size() > MOST_IN_A_FOLDER) {
        doubt = "the folder " + UserText.quote(folder.getPath()) + " is too large to hash";
        return true;
      }
      return !found.stream()
          .map(Path::toFile)
          .filter(file -> code.matcher(file.getName()).matches() && add(file))
          .toList()
          .isEmpty();
    } catch (IOException | UncheckedIOException e) {
      doubt = "the folder " + UserText.quote(folder.getPath()) + " cannot be read";
      return true;
    }
  }

  /** Whether it is an ordinary file. A name for one of our own streams is none. */
  private boolean add(File file) {
    if (!file.isFile() || file.getPath().matches("/dev/(std.*|fd/.*)|/proc/.*")) {
      return false;
    }
    add(file.toPath().normalize().toString().replace(File.separatorChar, '/'), file);
    return true;
  }

  private void add(String name, File file) {
    if (files.containsValue(file.toPath().normalize())) {
      return;
    }
    files.put(name, file.toPath().normalize());
    if (file.canRead() && file.length() <= LONGEST_SCRIPT) {
      String text = new String(InputText.bytes(file.toPath()), ISO_8859_1);
      if (SCRIPT.matcher(name).matches() || text.startsWith("#!")) {
        String ending = name.contains(".") ? name.substring(name.lastIndexOf('.')) : ".py";
        addNamedIn(text, file.getParentFile(), ending);
      }
    }
  }

  /** The code that a script runs or imports by name, from its own folder or the current one. */
  private void addNamedIn(String script, @Nullable File folder, String ending) {
    SEPARATORS
        .splitAsStream(script)
        .map(word -> word.replaceFirst("^\\$\\w+/", ""))
        .distinct()
        .flatMap(word -> Stream.of(word, word + ending, word.replace('.', '/') + ending))
        .flatMap(name -> Stream.of(new File(folder, name), new File(name)))
        .filter(file -> CODE.matcher(file.getName()).matches() || isOwnExecutable(file))
        .forEach(this::add);
  }

  /** The system's executables differ between machines, and are no part of the program. */
  private static boolean isOwnExecutable(File file) {
    return file.canExecute()
        && file.getName().matches("[^.]+(\\.out|\\.exe)?")
        && !file.getPath().matches("/(usr/)?s?bin/.*");
  }

  /** The word, which may be a name with spaces; its value after {@code =}; and its parts. */
  private static Stream<String> parts(String word) {
    return Stream.concat(
            Stream.of(word, word.substring(word.indexOf('=') + 1)), SEPARATORS.splitAsStream(word))
        .distinct();
  }
}
