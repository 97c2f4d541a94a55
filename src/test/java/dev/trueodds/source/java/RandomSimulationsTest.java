package dev.trueodds.source.java;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.ask.Solver;
import dev.trueodds.equations.Budget;
import dev.trueodds.equations.TooLargeException;
import dev.trueodds.inputs.Input;
import dev.trueodds.model.Play;
import dev.trueodds.model.RefusedException;
import dev.trueodds.model.Simulation;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.Problem;
import dev.trueodds.solve.Method;
import dev.trueodds.support.Progress;
import java.lang.reflect.Proxy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random small programs, against running them as they are on every sequence of rolls. */
class RandomSimulationsTest {
  private static final int PROGRAMS = Integer.getInteger("trueodds.simulations", 120);
  private static final int MOST_ROLLS = 11;

  @TempDir Path folder;

  private static final class Writer {
    final Random random;
    final boolean endless;
    int names;

    Writer(long seed) {
      random = new Random(seed * 7919);
      endless = seed % 3 == 0;
    }

    String one(String... choices) {
      return choices[random.nextInt(choices.length)];
    }

    String place() {
      return one("x", "y", "t", "t", "t", "a[0]", "b[1]", "b[0]", "c.n", "d.n", "c.m", "s");
    }

    String value(boolean calls) {
      return switch (random.nextInt(calls ? 9 : 7)) {
        case 0, 1, 2 -> "p.roll(2)";
        case 3 -> place();
        case 4 -> one("1", "-2", "3", "1500000000", "list.size()");
        case 5 -> "(" + value(false) + one(" + ", " - ", " * ") + value(false) + ")";
        case 6 -> "(" + place() + " & 1)";
        default -> one("helper(p, " + value(false) + ", c)", "down(p, 2)", "d.play(p)");
      };
    }

    String block(int depth, boolean calls) {
      StringBuilder code = new StringBuilder();
      for (int left = 1 + random.nextInt(3); left > 0; left--) {
        code.append(statement(depth, calls)).append('\n');
      }
      return code.toString();
    }

    String statement(int depth, boolean calls) {
      String i = "i" + names++;
      return switch (random.nextInt(depth == 0 ? 7 : 13)) {
        case 0, 1, 2 -> place() + one(" += ", " += ", " -= ") + value(calls) + ";";
        case 3 -> place() + " = " + value(calls) + ";";
        case 4 ->
            one(
                "b = a;",
                "b = a.clone();",
                "d = c;",
                "d = new Cell();",
                "list.add(x & 1);",
                "t++;",
                "c.n++;");
        case 5 -> "if (p.roll(2) == 1) return " + one("t", "t", "0", "t + x", "c.n") + ";";
        case 6 -> "System.out.print(\"\".repeat(0) + (\"\" + " + place() + ").substring(0, 0));";
        case 7, 8 ->
            "for (int %s = 0; %s < 2; %s++) { %s }".formatted(i, i, i, block(depth - 1, calls));
        case 9 ->
            "if (%s > 1) { %s } else { %s }"
                .formatted(value(calls), block(depth - 1, calls), block(depth - 1, calls));
        case 10 -> "for (int %s : List.copyOf(list)) { t += %s + p.roll(2); }".formatted(i, i);
        case 11 ->
            "try { %s %s += risky(p); } catch (IllegalStateException %s) { %s }"
                .formatted(block(depth - 1, calls), place(), i, block(0, calls));
        default ->
            endless
                ? "while (p.roll(2) == 1) { " + block(0, false) + " }"
                : statement(depth, calls);
      };
    }

    String program(String name) {
      String locals =
          "int y = 1, t = 0; int[] a = {0, 1}, b = {0, 1}; Cell d = new Cell(); List<Integer> list = new ArrayList<>(List.of(1));";
      return """
          record %s() implements Simulation<Integer> {
            static int s = 1;
            static class Cell { int n, m; int play(Play p) { for (int i = 0; i < 2; i++) n += p.roll(2); return m; } }
            static int risky(Play p) { int t = 0; for (int i = 0; i < 2; i++) { t++; if (p.roll(2) == 1) throw new IllegalStateException(); } return t; }
            static int down(Play p, int n) { return n == 0 || p.roll(2) == 1 ? s : %s; }
            static int helper(Play p, int x, Cell c) { %s %s return %s; }
            public Integer run(Play p) { int x = 0; Cell c = new Cell(); %s %s %s return %s; }
          }
          """
          .formatted(
              name,
              one(
                  "n + down(p, n - 1)",
                  "down(p, n - 1) - 1",
                  "2 * down(p, n - 1)",
                  "1 - down(p, n - 1)"),
              locals,
              block(1, false),
              one("t", "t + x", "x"),
              locals,
              block(2, true),
              block(1, true),
              one("t", "t", "t + c.n", "t - y", "s + t", "t + t", "t & 3", "d.n", "a[0] + t"));
    }
  }

  /**
   * Adds the chance of each result to the map, and returns the chance of the plays that were cut
   * off.
   */
  private static Rational enumerate(
      Class<?> type, List<Integer> script, Map<Rational, Rational> chances)
      throws ReflectiveOperationException {
    Iterator<Integer> rolls = script.iterator();
    Play play =
        (Play)
            Proxy.newProxyInstance(
                Play.class.getClassLoader(),
                new Class<?>[] {Play.class},
                (self, method, arguments) -> rolls.next());
    var maker = type.getDeclaredConstructor();
    var kept = type.getDeclaredField("s");
    maker.setAccessible(true);
    kept.setAccessible(true);
    kept.set(null, 1);
    Rational chance = Rational.of(1, 1L << script.size());
    try {
      chances.merge(
          Rational.of((Integer) ((Simulation<?>) maker.newInstance()).run(play)),
          chance,
          Rational::add);
      return Rational.ZERO;
    } catch (NoSuchElementException needsMore) {
      Rational cut = Rational.ZERO;
      for (int face = 1; face <= 2 && script.size() < MOST_ROLLS; face++) {
        cut =
            cut.add(
                enumerate(type, Stream.concat(script.stream(), Stream.of(face)).toList(), chances));
      }
      return script.size() < MOST_ROLLS ? cut : chance;
    }
  }

  @Test
  void noProgramGetsAWrongNumber() throws Exception {
    List<String> sources =
        IntStream.range(0, PROGRAMS)
            .mapToObj(seed -> new Writer(seed).program("P" + seed))
            .toList();
    Path file =
        Files.writeString(
            folder.resolve("All.java"),
            "import dev.trueodds.model.*; import java.util.*;\n" + String.join("", sources));
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-g",
                    "-proc:none",
                    "-cp",
                    System.getProperty("java.class.path"),
                    file.toString()))
        .isZero();
    int whole = 0;
    int answered = 0;
    URL[] path = {folder.toUri().toURL()};
    try (URLClassLoader plain = new URLClassLoader(path, getClass().getClassLoader());
        URLClassLoader untouched = new URLClassLoader(path, getClass().getClassLoader())) {
      for (int seed = 0; seed < PROGRAMS; seed++) {
        Map<Rational, Rational> chances = new TreeMap<>();
        Rational cut = enumerate(plain.loadClass("P" + seed), List.of(), chances);
        whole += cut.signum() == 0 ? 1 : 0;
        answered +=
            agrees(
                    RecordProblem.of("P", untouched.loadClass("P" + seed)),
                    chances,
                    cut,
                    sources.get(seed))
                ? 1
                : 0;
      }
    }
    assertThat(whole).isGreaterThan(PROGRAMS / 2);
    assertThat(answered).isGreaterThan(PROGRAMS * 3 / 4);
  }

  /** Returns false if it was refused, which only a program that was cut off may be. */
  private static boolean agrees(
      Problem problem, Map<Rational, Rational> chances, Rational cut, String source) {
    List<String> notes = new ArrayList<>();
    Solver solver =
        new Solver(
            problem,
            Budget.DEFAULT
                .withStates(5000)
                .watchedBy(
                    new Progress() {
                      @Override
                      public void note(String message) {
                        notes.add(message);
                      }
                    }));
    Input input = problem.signature().parse("");
    Map<Rational, Rational> found = new TreeMap<>();
    try {
      Exact mean = solver.exact(input);
      if (cut.signum() == 0) {
        assertThat(notes).as(source).isEmpty();
        assertThat(mean)
            .as(source)
            .isEqualTo(
                chances.entrySet().stream()
                    .map(each -> each.getKey().multiply(each.getValue()))
                    .reduce(Rational.ZERO, Rational::add));
      }
      Rational top = Collections.max(chances.isEmpty() ? Set.of(Rational.ZERO) : chances.keySet());
      solver
          .distribution(input, top, Method.TUNED)
          .outcomes()
          .forEach(each -> found.put(each.value(), (Rational) each.probability().exact()));
    } catch (RefusedException e) {
      assertThat(
              cut.signum() > 0
                  && (e instanceof TooLargeException || e.getMessage().contains("least total")))
          .as(e.getMessage() + source)
          .isTrue();
      return false;
    }
    // A total that is added exactly does not overflow as the code's does.
    if (notes.isEmpty() || !source.contains("1500000000")) {
      chances.forEach(
          (value, chance) ->
              assertThat(found.getOrDefault(value, Rational.ZERO))
                  .as(value + source)
                  .isBetween(chance, chance.add(cut)));
    }
    return true;
  }
}
