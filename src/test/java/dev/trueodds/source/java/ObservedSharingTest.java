package dev.trueodds.source.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trueodds.ask.Answer;
import dev.trueodds.ask.Solver;
import dev.trueodds.equations.Budget;
import dev.trueodds.equations.TooLargeException;
import dev.trueodds.inputs.Input;
import dev.trueodds.model.Model;
import dev.trueodds.model.Play;
import dev.trueodds.model.Range;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Problem;
import dev.trueodds.solve.Method;
import dev.trueodds.source.java.compile.JavaFile;
import dev.trueodds.support.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A table gives what its inputs give alone, whatever route an input takes to the step. */
class ObservedSharingTest {
  @TempDir Path folder;

  private final Set<String> notes = ConcurrentHashMap.newKeySet();
  private final Progress listener =
      new Progress() {
        @Override
        public void note(String message) {
          notes.add(message);
        }
      };

  /** The start passes on b. The step counts down from the delay, and then pays the reward. */
  private Problem model(String members, String reward, int delay) throws IOException {
    return load(
        """
        record M(@Range(min = 1, max = 9) int a, @Range(min = 0, max = 999) int b) implements Model<Integer> {
          %s
          public Integer start(Play play) { return 1000 * %d + b; }
          public Integer step(Integer s, Play play) { if (s >= 1000) return s - 1000; return play.end(%s); }
        }"""
            .formatted(members, delay, reward));
  }

  private Problem load(String source) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("M.java"),
            "import dev.trueodds.model.*; import java.util.*; import java.util.function.*; import java.util.stream.*;"
                + source);
    return JavaFile.load(file, "M");
  }

  private List<Answer> solve(Problem problem, String... lines) {
    return new Solver(problem, Budget.DEFAULT.watchedBy(listener))
        .exact(Stream.of(lines).map(problem.signature()::parse).toList(), Method.TUNED);
  }

  private List<String> values(Problem problem, String... lines) {
    return solve(problem, lines).stream().map(answer -> answer.value().toString()).toList();
  }

  /** Each reward is a. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "``|a",
        "``|a() + new M(1, 0).b",
        "static int f(long x, M m) { return m.a; }|f(1L, this)",
        "record Box(M game) {}|new Box(this).game().a",
        "``|Stream.of(0).mapToInt(x -> x + a).sum()",
        "static int[][] T = {{0}}; static int at(int[] row) { return row[0]; }|a + at(T[0])",
        "static final Map<Integer, int[]> T = new HashMap<>(Map.of(1, new int[1]));|a + T.get(1)[0]",
        "static final long[] W = {1, 0};|a + play.weighted(W) * Arrays.stream(W).sum()",
        "static final int[] T = {0}; static int f(int v) { int[] own = T.clone(); own[0] = v; return own[0]; }|f(a)",
        "static final List<Integer> T = new ArrayList<>(); static int f(int v) { var own = new ArrayList<>(T); own.add(v); return own.get(0); }|f(a)",
        "static final Comparator<int[]> C = Comparator.<int[]>comparingInt(x -> x[0]).reversed();|a + C.compare(new int[1], new int[1])",
        "static final BitSet T = BitSet.valueOf(new long[] {2});|T.get(1) ? a * T.cardinality() : 0",
        "static int zero() { return 0; } enum E { X; final int n = zero(); } static final E F = E.X;|a + F.n",
        "static class P { static int n = Q.n; } static class Q { static int n = 0; }|a + P.n",
        "enum E { X, Y }|switch (E.values()[0]) { case X -> a; default -> 0; }",
        "static class P { static int n; static { set(); } static void set() { n = 0; } }|a + P.n",
        "static class C implements Cloneable { int n; C copy() { try { return (C) super.clone(); } catch (Exception e) { return null; } } }|a + new C().copy().n",
        "static int unused; static void never() { unused++; }|a + unused",
        "public static void main(String[] words) { System.exit(new Random().nextInt()); }|a"
      })
  void inputsThatNoStepReadsShareAGraph(String members, String reward) throws IOException {
    List<Answer> answers = solve(model(members, reward, 0), "1 2", "1 1", "1 0", "2 0");
    assertThat(answers)
        .extracting(answer -> answer.value().toString())
        .containsExactly("1", "1", "1", "2");
    assertThat(answers).extracting(Answer::states).containsExactly(3, 3, 3, 1);
    assertThat(notes).isEmpty();
  }

  /** Each reward is b. The read comes at once, and then too late for any sample to see it. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      nullValues = "-",
      value = {
        "``|b|-",
        "``|hashCode() - new M(a, 0).hashCode()|-",
        "``|IntStream.range(0, 9).filter(x -> equals(new M(1, x))).sum()|-",
        "``|IntStream.range(0, 9).filter(x -> new M(1, x).equals(this)).sum()|-",
        "``|List.of(this).toString().charAt(10) - '0'|-",
        "Object self() { return this; }|((M) self()).b|-",
        "enum E { X { int of(M m) { return m.b; } }; abstract int of(M m); }|EnumSet.allOf(E.class).iterator().next().of(this)|-",
        "record Get(M m) implements Supplier<Integer> { public Integer get() { return m.b; } }|Optional.<Integer>empty().orElseGet(new Get(this))|-",
        "record Peek(M m) implements Experiment<Integer> { public Integer run(Play p) { return m.b; } }|play.draw(new Peek(this))|-",
        "static int f(M m) { try { return M.class.getDeclaredField(\"b\").getInt(m); } catch (Exception e) { return -1; } }|f(this)|Class.getDeclaredField",
        "static int n; M { n = b; }|n|static field n",
        "static int n; M { try { n = b; } catch (Throwable e) { } }|n|static field n",
        "enum E { X; int n; } M { for (E e : EnumSet.allOf(E.class)) e.n = b; }|E.X.n|static field X",
        "static final int[][] T = {{1}}; M { int[] row = T[0]; row[0] = b; }|T[0][0]|static field T",
        "static final int[][] T = new int[20][1]; M { T[13][0] = b; }|T[13][0]|static field T",
        "static class Q { static int n; } static class P { static int m = ++Q.n; }|s == 1 ? P.m : Q.n + s|static field n",
        "static class Q { static int n; } static class P extends Q { static int m = next(); static int next() { return ++n; } }|s == 1 ? P.m : Q.n + s|static field n",
        "static class L extends ArrayList<Integer> {} static final L T = new L(); M { T.add(b); }|T.get(0)|has a subclass of ArrayList (M.L)",
        "static int f(int v) { LongSupplier now = System::nanoTime; now.getAsLong(); return v; }|f(b)|System.nanoTime",
        "static final int[] T = {1}; M { ObjIntConsumer<int[]> f = Arrays::fill; f.accept(T, b); }|T[0]|static field T",
        "static final int[] T = {1}; M { Arrays.fill(T, b); }|T[0]|static field T",
        "static final int[] T = {1}; M { System.arraycopy(new int[] {b}, 0, T, 0, 1); }|T[0]|static field T",
        "static final Integer[] T = {1}; M { List.of(b).toArray(T); }|T[0]|static field T",
        "static final Integer[] T = {1}; M { Arrays.asList(T).set(0, b); }|T[0]|static field T",
        "static final List<Integer> T = new ArrayList<>(); M { Stream.of(b).forEach(T::add); }|T.get(0)|static field T",
        "static final List<Integer> T = new ArrayList<>(); M { Stream.of(b).collect(Collectors.toCollection(() -> T)); }|T.get(0)|static field T",
        "static final Map<Integer, Integer> T = new HashMap<>(Map.of(0, 0)); M { for (var e : T.entrySet()) e.setValue(b); }|T.get(0)|static field T",
        "static class C { int n; } static final List<C> T = List.of(new C()); M { T.get(0).n = b; }|T.get(0).n|static field T",
        "static final BitSet T = new BitSet(); M { T.set(b); }|T.length() - 1|static field T",
        "static final Comparator<Integer> C = most(new int[1]); static Comparator<Integer> most(int[] m) { return Comparator.comparingInt(x -> x < 0 ? m[0] : x > 9 ? m[0] = Math.max(m[0], x - 10) : x); } M { C.compare(b + 10, 0); }|IntStream.range(0, 9).filter(x -> C.compare(-1, x) == 0).sum()|static field C",
        "static final StringBuilder T = new StringBuilder(); M { T.append(b); }|T.charAt(0) - '0'|static field T",
        "static final ThreadLocal<Integer> T = new ThreadLocal<>(); M { T.set(b); }|T.get()|ThreadLocal",
        "static final Map<Integer, Integer> T = new HashMap<>();|T.computeIfAbsent(0, k -> b)|static field T",
        "static final int[] T = {0}; static int f(int v) { T[0] += v; int r = T[0]; T[0] = 0; return r; }|f(b)|static field T"
      })
  void noRouteLetsOneInputStandForAnother(String members, String reward, String cause)
      throws IOException {
    for (int delay : new int[] {0, 2000}) {
      notes.clear();
      assertThat(values(model(members, reward, delay), "1 2", "1 1", "1 0"))
          .containsExactly("2", "1", "0");
      if (cause == null) {
        assertThat(notes).isEmpty();
      } else {
        assertThat(notes).anyMatch(note -> note.contains("solved apart") && note.contains(cause));
      }
    }
  }

  @Test
  void aReadThatOnlyOneMembersStatesLeadToSplitsTheFamily() throws IOException {
    Problem problem = model("", "s == 4 ? b + 10 : 0", 0);
    assertThat(values(problem, "1 1", "1 4", "1 2", "1 3", "1 5"))
        .containsExactly("0", "14", "0", "0", "0");
  }

  @Test
  void aStepThatFailsOnlyOnAnotherMembersStateIsNoMistake() throws IOException {
    Problem problem = model("", "s == 4 ? 8 / (b - 1) : 0", 0);
    assertThat(values(problem, "1 1", "1 4", "1 2", "1 3", "1 5"))
        .containsExactly("0", "2", "0", "0", "0");
  }

  @Test
  void inputsAreComparedByTheirPartsAndNotByEquals() throws IOException {
    Problem problem =
        load(
            """
        record M(@Length("1") List<Fare> fares) implements Model<Integer> {
          record Fare(@Range(min = 1, max = 9) int zone, @Range(min = 1, max = 9) int price) {
            public boolean equals(Object o) { return o instanceof Fare f && f.zone == zone; }
            public int hashCode() { return zone; }
          }
          public Integer start(Play play) { return 0; }
          public Integer step(Integer s, Play play) { return play.end(fares.get(0).price()); }
        }""");
    assertThat(values(problem, "1 3", "1 5")).containsExactly("3", "5");
    assertThat(notes).isEmpty();
  }

  @Test
  void aRowThatAStartPassesOnIsTheStepsOwn() throws IOException {
    Problem problem =
        load(
            """
        record M(@Range(min = 1, max = 9) int k, @Length("1") List<Card> cards) implements Model<M.At> {
          record Card(@Range(min = 1, max = 9) int rank) {}
          record At(Card card, int k, int left) {}
          public At start(Play play) { return new At(cards.get(0), k, 2000); }
          public At step(At s, Play play) {
            play.reward(s.left == 777 && s.card == cards.get(0) ? s.k : 0);
            return s.left > 0 ? new At(s.card, s.k, s.left - 1) : play.end();
          }
        }""");
    assertThat(values(problem, "1 7", "2 7", "3 7")).containsExactly("1", "2", "3");
    assertThat(notes).isEmpty();
  }

  @Test
  void aModelThatIsItsOwnStateIsReadWhole() throws IOException {
    Problem problem =
        load(
            """
        record M(@Range(min = 0, max = 9) int n) implements Model<M> {
          public M start(Play play) { play.pick(List.of(1, 2)); return play.chance(1, 2) ? new M(0) : new M(n); }
          public M step(M s, Play play) { return s.n == 0 ? this : play.end(s.n); }
        }""");
    assertThat(values(problem, "1", "2", "3")).containsExactly("1", "2", "3");
    assertThat(notes).isEmpty();
  }

  @Test
  void aFaultInAFamilyIsBlamedOnItsOwnInput() throws IOException {
    Problem problem = model("", "8 / (s - 4)", 3);
    for (String lines : List.of("1 4,1 1,1 2", "1 1,1 4,1 2,1 3", "1 1,1 2,1 3,1 5,1 4")) {
      assertThatThrownBy(() -> values(problem, lines.split(",", -1)))
          .hasMessageContaining("by zero")
          .hasMessageEndingWith("Input: '1 4'");
    }
  }

  /** A long has a bit for each of 63 inputs. A model with more is compared whole. */
  @ParameterizedTest
  @ValueSource(ints = {63, 64, 65})
  void theLastOfManyInputsIsSeenToBeRead(int count) throws IOException {
    Problem problem =
        load(
            """
        record M(%s) implements Model<Integer> {
          public Integer start(Play play) { return 2000; }
          public Integer step(Integer s, Play play) { return s > 0 ? Integer.valueOf(s - 1) : play.end(x%d); }
        }"""
                .formatted(
                    IntStream.rangeClosed(1, count)
                        .mapToObj(i -> "@Range(min = 0, max = 9) int x" + i)
                        .collect(Collectors.joining(", ")),
                    count));
    String rest = "0 ".repeat(count - 1);
    assertThat(values(problem, rest + 1, rest + 2, rest + 1)).containsExactly("1", "2", "1");
    assertThat(notes).isEmpty();
  }

  @Test
  void aCloneOfTheModelHidesNoRead() throws IOException {
    Problem problem =
        load(
            """
        record M(@Range(min = 0, max = 9) int n) implements Model<Integer>, Cloneable {
          M copy() { try { return (M) super.clone(); } catch (Exception e) { return null; } }
          public Integer start(Play play) { return 2000; }
          public Integer step(Integer s, Play play) { return s > 0 ? Integer.valueOf(s - 1) : play.end(copy().n); }
        }""");
    assertThat(values(problem, "1", "2")).containsExactly("1", "2");
    assertThat(notes).anyMatch(note -> note.contains("calls Object.clone"));
  }

  @Test
  void rulesThatFixAnInputWhichTheStepReadsAreNoted() throws IOException {
    Problem problem = model("public Model<Integer> rules() { return new M(a, 0); }", "b", 0);
    assertThat(values(problem, "1 1", "1 2")).containsExactly("1", "2");
    assertThat(notes).singleElement().asString().contains("rules() fixes b");
  }

  /**
   * As in the family of two, but the odd member stands in the middle, and only its state shows it.
   */
  @ParameterizedTest
  @ValueSource(ints = {1, 9})
  void theBackstopPlaysTheLeastAndTheGreatestOfAnInput(int odd) throws IOException {
    Problem problem =
        load(
            """
        record M(@Range(min = 500, max = 500) Integer mark, @Range(min = 1, max = 9) int k) implements Model<Integer> {
          static final Integer USUAL = 500;
          M { mark = k == %d ? mark : USUAL; }
          public Integer start(Play play) { return 0; }
          public Integer step(Integer s, Play play) {
            return s == 0 ? Integer.valueOf(mark == USUAL ? 1 : 2) : s < 900 ? Integer.valueOf(s + 2) : play.end(s);
          }
        }"""
                .formatted(odd));
    assertThat(values(problem, "500 5", "500 4", "500 " + odd, "500 6", "500 3", "500 7"))
        .containsExactly("901", "901", "900", "901", "901", "901");
  }

  /** Nothing that is observed tells the members apart, since the two boxes are equal. */
  @Test
  void theBackstopCatchesWhatObservationMissesInAFamilyOfTwo() throws IOException {
    Problem problem =
        load(
            """
        record M(@Range(min = 1, max = 9) int k, @Range(min = 500, max = 500) Integer mark) implements Model<Integer> {
          static final Integer USUAL = 500;
          M { mark = k == 1 ? USUAL : mark; }
          public Integer start(Play play) { return 0; }
          public Integer step(Integer s, Play play) { return play.end(mark == USUAL ? 1 : 2); }
        }""");
    assertThat(values(problem, "1 500", "2 500")).containsExactly("1", "2");
    assertThat(notes)
        .anyMatch(
            note -> note.contains("solved apart") && note.contains("plays '2 500' differently"))
        .anyMatch(note -> note.contains("tested, not proved"));
  }

  /** The class that is asked first gets 3, whichever it is. */
  @Test
  void initialisersThatUseEachOtherRunAfreshForEachInput() throws IOException {
    String members =
        "static class P { static int n = Q.n + 1; } static class Q { static int n = P.n + 2; }";
    for (int delay : new int[] {0, 2000}) {
      assertThat(values(model(members, "b == 1 ? P.n : Q.n", delay), "1 1", "1 2", "2 1"))
          .containsExactly("3", "3", "3");
    }
    assertThat(notes).anyMatch(note -> note.contains("use each other"));
  }

  record Tally(@Range(min = 1, max = 9) int n) implements Model<Integer> {
    static int highest;

    Tally {
      raise(n);
    }

    static void raise(int n) {
      highest = Math.max(highest, n);
    }

    @Override
    public Integer start(Play play) {
      return 0;
    }

    @Override
    public Integer step(Integer state, Play play) {
      return play.end(highest);
    }
  }

  @Test
  void aClassOnTheClassPathIsLoadedAfreshToo() {
    assertThat(values(RecordProblem.of("tally", Tally.class), "3", "1", "2"))
        .containsExactly("3", "1", "2");
  }

  record Tuned(@Range(min = 1, max = 9) int n) implements Model<Integer> {
    static int bonus;

    @Override
    public Integer start(Play play) {
      return n;
    }

    @Override
    public Integer step(Integer state, Play play) {
      return play.end(state + bonus);
    }
  }

  @Test
  void aStaticThatTheCallerSetsIsHonoured() {
    Problem problem = RecordProblem.of("tuned", Tuned.class);
    for (int bonus : new int[] {0, 10, 20, 0}) {
      Tuned.bonus = bonus;
      assertThat(values(problem, "1", "2")).containsExactly("" + (1 + bonus), "" + (2 + bonus));
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "M",
        "E.X",
        "E.values()[0]",
        "EnumSet.allOf(E.class).iterator().next()",
        "Optional.of(E.class).map(EnumSet::allOf).get().iterator().next()"
      })
  void anExperimentThatReadsAChangingStaticIsNotRemembered(String route) throws IOException {
    Problem problem =
        load(
            """
        record M(@Range(min = 1, max = 9) int n) implements Model<Integer> {
          static int sides;
          enum E { X; int sides; }
          record Die() implements Experiment<Integer> { public Integer run(Play p) { return p.roll(%1$s.sides); } }
          public Integer start(Play play) { return n; }
          public Integer step(Integer s, Play play) {
            %1$s.sides = s; play.reward(play.draw(new Die()));
            return s == 1 ? play.end() : Integer.valueOf(s - 1);
          }
        }"""
                .formatted(route));
    // Dice of 3, 2 and 1 sides.
    assertThat(values(problem, "3")).containsExactly("9/2");
  }

  @Test
  void aLongStepNamesItsLimitBeforeItIsReached() throws IOException {
    Problem problem = model("", "play.roll(9000) + play.roll(9000)", 0);
    Input input = problem.signature().parse("1 0");
    assertThatThrownBy(() -> new Solver(problem, Budget.DEFAULT.generated()).exact(input))
        .isInstanceOf(TooLargeException.class)
        .hasMessageContaining("more than 20000000 branches");
    Progress stopper =
        new Progress() {
          @Override
          public void note(String message) {
            notes.add(message);
          }

          @Override
          public void advance(String task, long done, long total) {
            throw new RefusedException(task + " " + total / 1_000_000);
          }
        };
    assertThatThrownBy(
            () ->
                new Solver(problem, Budget.DEFAULT.withStates(50_000_000).watchedBy(stopper))
                    .exact(input))
        .hasMessageMatching(".*one step 8[01]");
    assertThat(notes).isEmpty();
    assertThatThrownBy(() -> new Solver(problem, Budget.DEFAULT.watchedBy(stopper)).exact(input))
        .hasMessageMatching(".*one step 8[01]");
    assertThat(notes).singleElement().asString().contains("more than 20000000 branches (the limit");
  }
}
