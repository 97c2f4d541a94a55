package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** Whatever the short cut binds, picocli binds in the same way. */
class PlainLineTest {
  private static final List<String> WORDS =
      List.of(
          "pig",
          "a=1..3",
          "7",
          "-2",
          "-0",
          "-0.5",
          "-",
          "--",
          "-x",
          "",
          "+3",
          "08",
          "json",
          "CSV",
          "plain",
          "icpc",
          "relative",
          "@file",
          "\"q\"",
          "true",
          "99999999999",
          "--digits=3");

  private static Subcommand command(String name) {
    return Main.command(
        name,
        new Terminal(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            System.err,
            false,
            false));
  }

  private static Map<String, Object> values(Object owner) throws IllegalAccessException {
    Map<String, Object> values = new TreeMap<>();
    for (Field field : owner.getClass().getDeclaredFields()) {
      if (field.getAnnotations().length > 0) {
        values.put(
            field.getName(),
            field.isAnnotationPresent(CommandLine.Mixin.class)
                ? values(field.get(owner))
                : field.get(owner));
      }
    }
    return values;
  }

  static List<String> commands() {
    return Main.COMMANDS;
  }

  @ParameterizedTest
  @MethodSource("commands")
  void randomLinesAreBoundAlikeOrLeftAlone(String name) throws IllegalAccessException {
    Random random = new Random(name.hashCode());
    List<String> options =
        List.copyOf(
            new TreeSet<>(Main.parser(name, command(name)).getCommandSpec().optionsMap().keySet()));
    int plain = 0;
    for (int trial = 0; trial < 1500; trial++) {
      List<String> words =
          new ArrayList<>(
              name.equals("golden export") ? List.of("--as", "oj", "--out", "x") : List.of());
      for (int parts = random.nextInt(5); parts > 0; parts--) {
        if (random.nextBoolean()) {
          words.add(options.get(random.nextInt(options.size())));
        }
        words.add(WORDS.get(random.nextInt(WORDS.size())));
      }
      Subcommand quick = command(name);
      Subcommand reference = command(name);
      if (PlainLine.bind(quick, words)) {
        Main.parser(name, reference).parseArgs(words.toArray(new String[0]));
        plain++;
      }
      assertThat(values(quick)).as("%s", words).isEqualTo(values(reference));
    }
    assertThat(plain).isPositive();
  }
}
