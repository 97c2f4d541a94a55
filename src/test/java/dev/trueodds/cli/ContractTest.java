package dev.trueodds.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** What programs written against a release rely on. Lines are only ever added to the record. */
class ContractTest {
  private static final Path RECORD = Path.of("src/test/resources/contract.txt");

  @TempDir Path folder;

  @Test
  void theApiAndTheCommandLineAreAsRecorded() throws Exception {
    Set<String> offered = new TreeSet<>();
    addApi(offered);
    Terminal silent =
        new Terminal(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            new PrintStream(OutputStream.nullOutputStream(), true, UTF_8),
            false,
            false);
    for (Commands each : Commands.values()) {
      String command = each.words;
      new CommandLine(each.create(silent))
          .getCommandSpec()
          .options()
          .forEach(
              option ->
                  Stream.of(option.names())
                      .forEach(
                          name ->
                              offered.add(
                                  "option " + command + " " + name + " takes " + option.arity())));
    }
    for (String line :
        List.of(
            "verify dice-gamble",
            "problems",
            "solve hey-kakao 1 50 50 --mod 7",
            "solve hey-kakao 1 50 50 --fast",
            "solve hey-kakao 1 50 50 --bounds",
            "solve hey-kakao 1 50 50 --explain",
            "solve dice-gamble 4 --policy",
            "solve examples/Tennis.java --formula p",
            "solve examples/Tennis.java --find p --equals 0.6 --digits 3",
            "solve examples/Shuffle.java 2 --distribution",
            "audit dice-gamble 60 --bits 8",
            "certify dice-gamble n=3",
            "golden write dice-gamble n=3..5 --out DIR",
            "golden write dice-gamble n=3..5 --out DIR --wrong true",
            "golden check DIR",
            "judge hey-kakao -- true")) {
      String json =
          line.contains(" -- ")
              ? line.replace(" -- ", " --format json -- ")
              : line + " --format json";
      addKeys(
          "key " + line.replaceAll("^(golden \\w+|\\w+).*", "$1 "),
          Run.of(
                  Arrays.stream(json.split(" ", -1))
                      .map(word -> word.replace("DIR", folder.resolve("set").toString()))
                      .toArray(String[]::new))
              .json(),
          offered);
    }
    Files.write(Path.of("target/contract.txt"), offered);
    assertThat(offered).as("a promise was broken").containsAll(Files.readAllLines(RECORD));
    assertThat(Files.readAllLines(RECORD))
        .as("record what is new, from target/contract.txt")
        .containsAll(offered);
  }

  /** Code that was compiled against a release must link, and need implement nothing new. */
  @ParameterizedTest
  @ValueSource(strings = {"1.0.0", "1.1.0"})
  void theApiIsBinaryCompatibleWithTheRelease(String release)
      throws IOException, ClassNotFoundException {
    List<String> released =
        Files.readAllLines(Path.of("src/test/resources/release-" + release, "api.txt"));
    Set<String> offered = new TreeSet<>();
    addApi(offered);
    assertThat(offered).containsAll(released);
    for (String line : released) {
      if (line.contains("interface ")) {
        assertThat(
                Class.forName(line.replaceAll(".*interface ([\\w.$]+).*", "$1"))
                    .getDeclaredMethods())
            .filteredOn(
                method ->
                    Modifier.isAbstract(method.getModifiers()) && method.getDefaultValue() == null)
            .allMatch(method -> released.contains("api " + method.toGenericString()));
      }
    }
  }

  private static void addApi(Set<String> offered) throws IOException, ClassNotFoundException {
    for (String name : List.of("dev.trueodds", "dev.trueodds.model")) {
      try (Stream<Path> files = Files.list(Path.of("target/classes", name.replace('.', '/')))) {
        for (String file :
            files
                .map(path -> path.getFileName().toString())
                .filter(each -> each.matches("[\\w$]+\\.class"))
                .toList()) {
          Class<?> type = Class.forName(name + "." + file.replace(".class", ""));
          if (Modifier.isPublic(type.getModifiers())) {
            offered.add("api " + type.toGenericString());
            Stream.<Executable>concat(
                    Stream.of(type.getDeclaredMethods()), Stream.of(type.getConstructors()))
                .filter(member -> Modifier.isPublic(member.getModifiers()))
                .forEach(member -> offered.add("api " + member.toGenericString()));
          }
        }
      }
    }
  }

  private static void addKeys(String path, JsonNode value, Set<String> offered) {
    if (value.isObject()) {
      value
          .properties()
          .forEach(field -> addKeys(path + "." + field.getKey(), field.getValue(), offered));
    } else if (value.isArray()) {
      value.forEach(item -> addKeys(path + "[]", item, offered));
    } else if (!value.isNull()) {
      offered.add(path + " is " + value.getNodeType());
    }
  }

  @Test
  void everyCommandHasHelpWithAnExample() {
    for (String command : Stream.of(Commands.values()).map(each -> each.words).toList()) {
      assertThat(Run.line(command + " --help").answer())
          .as(command)
          .containsPattern("Example:\\s+.*trueodds");
    }
  }

  @Test
  void exitCodesMeanTheSameEverywhere() {
    for (String command : Stream.of(Commands.values()).map(each -> each.words).toList()) {
      assertThat(Run.line(command + " --no-such-option").exit())
          .as(command)
          .isEqualTo(command.equals("check") ? 3 : 2);
    }
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    assertThat(
            new Overview(
                    new Terminal(
                        InputStream.nullInputStream(),
                        OutputStream.nullOutputStream(),
                        new PrintStream(err, true, UTF_8),
                        false,
                        false),
                    "")
                .fail(new IllegalStateException("broken")))
        .isEqualTo(3);
    assertThat(err.toString(UTF_8)).hasLineCount(1).contains("--debug");
  }
}
