package dev.trueodds;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs each {@code $} line of the manual's console blocks. A line of dots stands for any lines. */
class DocsIT {
  static List<Path> manual() throws IOException {
    try (Stream<Path> docs = Files.walk(Path.of("docs"))) {
      return Stream.concat(Stream.of(Path.of("README.md")), docs.sorted())
          .filter(file -> file.toString().endsWith(".md"))
          .toList();
    }
  }

  static List<Path> pages() throws IOException {
    List<Path> pages = new ArrayList<>();
    for (Path page : manual()) {
      if (Files.readString(page).contains("```console")) {
        pages.add(page);
      }
    }
    return pages;
  }

  @ParameterizedTest
  @MethodSource("manual")
  void linksLeadSomewhere(Path page) throws IOException {
    Matcher link =
        Pattern.compile("]\\(([^)#: ]*)(?:#([^)]*))?\\)").matcher(Files.readString(page));
    while (link.find()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (link.group(2) != null) {
        assertThat(Files.readAllLines(target))
            .filteredOn(line -> line.startsWith("#"))
            .map(
                line ->
                    line.toLowerCase(Locale.ROOT).replaceAll("^#+ |[^\\w -]", "").replace(' ', '-'))
            .contains(link.group(2));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void commandsPrintWhatThePageShows(Path page, @TempDir Path folder) throws IOException {
    for (String name : List.of("examples", "scripts")) {
      Files.createSymbolicLink(folder.resolve(name), Path.of(name).toAbsolutePath());
    }
    Files.createDirectory(folder.resolve("target"));
    List<String> examples =
        Pattern.compile("(?s)```console\n(.*?)```")
            .matcher(Files.readString(page))
            .results()
            .flatMap(block -> Arrays.stream(("\n" + block.group(1)).split("\n\\$ ", -1)).skip(1))
            .toList();
    assertThat(examples).isNotEmpty();
    Stream.of("g++", "python3")
        .filter(tool -> examples.stream().anyMatch(example -> example.contains(tool + " ")))
        .forEach(Programs::find);
    for (String example : examples) {
      List<String> lines = example.lines().toList();
      Shell shell = Shell.run(folder, lines.get(0));
      assertThat(shell.out())
          .as(lines.get(0) + shell.err())
          .matches(
              lines.stream()
                  .skip(1)
                  .map(line -> line.equals("...") ? "(?s:.*)" : Pattern.quote(line + "\n"))
                  .collect(Collectors.joining()));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"orange-juice", "dice-gamble", "hey-kakao"})
  void theReadmeQuotesTheCommittedBound(String problem) throws IOException {
    String bound =
        new ObjectMapper()
            .readTree(Path.of("golden", problem + ".certificate.json").toFile())
            .get("bound")
            .textValue();
    assertThat(Files.readAllLines(Path.of("README.md")))
        .anyMatch(line -> line.contains("certify " + problem) && line.contains(bound));
  }
}
