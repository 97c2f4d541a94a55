package dev.trueodds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trueodds.cli.Run;
import dev.trueodds.model.RefusedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Every shape of input is read, written, walked, sampled and shrunk, through the supported API and
 * the command line alone. A {@code ~} stands for a line break.
 */
class InputShapesTest {
  private static final String RECORDS =
      """
      record Edge(@Range(min = 1, max = 3) int from,
          @Range(min = 1, max = 3, atLeast = "from + 1", atMost = "v") int to) {}
      record Bag(@Range(min = 1, max = 2) int k,
          @Length("k") @Range(min = 0, max = 1) List<Integer> items) {}
      """;

  @TempDir Path folder;

  /** A declaration, how many inputs it allows, and a pattern that matches just their texts. */
  enum Declared {
    INTEGER("@Range(min = -3, max = 4) int a", 8, "-[1-3]|[0-4]"),
    LONG("@Range(min = 4000000000L, max = 4000000002L) long a", 3, "400000000[0-2]"),
    BOOLEANS("boolean a, boolean b", 2 * 2, "[01] [01]"),
    STEPS("@Range(min = 0, max = 1, step = \"0.25\") BigFraction p", 5, "0|1|0\\.(25|5|75)"),
    THIRDS("@Range(min = 0, max = 1, step = \"1/3\") BigFraction p", 4, "0|1|[12]/3"),
    DECIMALS("@Range(min = 0, max = 1, decimals = 2) BigFraction p", 101, "0\\.\\d\\d|1\\.00"),
    LINES(
        "@Range(min = 1, max = 2) int a, @Range(min = 1, max = 3, newLine = true) int b",
        2 * 3,
        "[12]~[1-3]"),
    BOUNDED(
        "@Range(min = 1, max = 4) int n, @Range(min = 1, max = 9, atLeast = \"n - 1\", atMost = \"2 * n\") int k",
        2 + 4 + 5 + 6,
        "1 [12]|2 [1-4]|3 [2-6]|4 [3-8]"),
    LIST(
        "@Range(min = 0, max = 3) int n, @Length(\"n\") @Range(min = 1, max = 3) List<Integer> xs",
        1 + 3 + 9 + 27,
        "0~|1~[1-3]|2~[1-3] [1-3]|3~[1-3] [1-3] [1-3]"),
    FRACTIONS(
        "@Range(min = 2, max = 3) int n, @Length(\"n - 1\") @Range(min = 0, max = 1, step = \"0.5\") List<BigFraction> ps",
        3 + 9,
        "(2~|3~(0|0\\.5|1) )(0|0\\.5|1)"),
    MATRIX(
        "@Range(min = 1, max = 2) int h, @Range(min = 1, max = 2) int w, @Length(value = \"h\", inner = \"w\") @Range(min = 0, max = 1) List<List<Integer>> m",
        2 + 4 + 4 + 16,
        "1 1~[01]|1 2~[01] [01]|2 1(~[01]){2}|2 2(~[01] [01]){2}"),
    WORD("@Letters(value = \"a-c\", max = 3) String s", 3 + 9 + 27, "[a-c]{1,3}"),
    SIZED_WORD(
        "@Range(min = 1, max = 3) int n, @Length(\"n\") @Letters(\"xy\") String s",
        2 + 4 + 8,
        "1~[xy]|2~[xy]{2}|3~[xy]{3}"),
    GRID(
        "@Range(min = 1, max = 2) int h, @Range(min = 1, max = 2) int w, @Length(value = \"h\", inner = \"w\") @Letters(\".#\") List<String> g",
        2 + 4 + 4 + 16,
        "1 1~[.#]|1 2~[.#]{2}|2 1(~[.#]){2}|2 2(~[.#]{2}){2}"),
    ROWS(
        "@Range(min = 2, max = 3) int v, @Range(min = 1, max = 2) int m, @Length(\"m\") List<Edge> edges",
        1 + 1 + 3 + 9,
        "2 1~1 2|2 2(~1 2){2}|3 1~(1 [23]|2 3)|3 2(~(1 [23]|2 3)){2}"),
    ROWS_WITH_LISTS(
        "@Range(min = 1, max = 2) int n, @Length(\"n\") List<Bag> bags",
        6 + 6 * 6,
        "(1|2~(1|2 [01]) [01])~(1|2 [01]) [01]");

    final String inputs;
    final int count;
    final String legal;

    Declared(String inputs, int count, String legal) {
      this.inputs = inputs;
      this.count = count;
      this.legal = legal;
    }
  }

  private String model(Declared shape, String answer) {
    return DeclaredModel.write(folder, "", shape.inputs, RECORDS, answer);
  }

  private TrueOdds alwaysOne(Declared shape) {
    return TrueOdds.problem(model(shape, "1"));
  }

  private static String text(Inputs input) {
    return input.toString().replace('\n', '~');
  }

  private static List<String> walk(TrueOdds problem) {
    List<String> seen = new ArrayList<>();
    Certification certification = problem.certify(input -> seen.add(text(input)) ? 1 : 0);
    assertThat(certification.certified()).isTrue();
    List<String> different = seen.stream().distinct().toList();
    assertThat(certification.inputs()).isEqualTo(different.size());
    return different;
  }

  /** The answer is the hash of the record's text, so it shows just what the model was given. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INTEGER         | -2                | a=-2                     | a=-2
          LONG            | 4000000001        | a=4000000001             | a=4000000001
          BOOLEANS        | 1 0               | b=false a=true           | a=true, b=false
          STEPS           | 0.75              | p=3/4                    | p=3 / 4
          THIRDS          | 2/3               | p=4/6                    | p=2 / 3
          DECIMALS        | 0.50              | p=0.5                    | p=1 / 2
          LINES           | 2~3               | a=2 b=3                  | a=2, b=3
          BOUNDED         | 3 6               | n=3 k=6                  | n=3, k=6
          LIST            | 3~1 3 2           | xs=[1,3,2]               | n=3, xs=[1, 3, 2]
          LIST            | 0~                | n=0 xs=[]                | n=0, xs=[]
          FRACTIONS       | 3~0.5 1           | n=3 ps=[1/2,1]           | n=3, ps=[1 / 2, 1]
          MATRIX          | 2 2~0 1~0 0       | h=2 w=2 m=[[0,1],[0,0]]  | h=2, w=2, m=[[0, 1], [0, 0]]
          WORD            | cab               | s=cab                    | s=cab
          SIZED_WORD      | 2~yx              | n=2 s=yx                 | n=2, s=yx
          GRID            | 2 2~#.~..         | h=2 w=2 g=[#.,..]        | h=2, w=2, g=[#., ..]
          ROWS            | 3 2~2 3~1 2       | v=3 edges=[[2,3],[1,2]]  | v=3, m=2, edges=[Edge[from=2, to=3], Edge[from=1, to=2]]
          ROWS_WITH_LISTS | 1~2 0 1           | bags=[[2,0,1]]           | n=1, bags=[Bag[k=2, items=[0, 1]]]
          ROWS_WITH_LISTS | 2~2 0 1~1 1       | bags=[[2,[0,1]],[1,[1]]] | n=2, bags=[Bag[k=2, items=[0, 1]], Bag[k=1, items=[1]]]
          """)
  void isReadAndWrittenInEveryForm(Declared shape, String text, String settings, String given)
      throws IOException {
    String model = model(shape, "toString().hashCode()");
    String answer = String.valueOf(("M[" + given + "]").hashCode());
    TrueOdds problem = TrueOdds.problem(model);
    for (String form : List.of(text.replace('~', '\n'), text.replace('~', ' '), settings)) {
      assertThat(problem.solve(form)).as(form).hasToString(answer);
    }

    Path set = folder.resolve("set");
    Run.line("golden write " + model + " " + settings + " --out " + set).answer();
    assertThat(Files.readString(set.resolve("001.in"))).isEqualTo(text.replace('~', '\n') + "\n");

    for (String format : List.of("csv", "json")) {
      String table =
          Run.withInput(text.replace('~', ' '), "solve", model, "--batch", "--format", format)
              .answer();
      assertThat(Run.withInput(table, "solve", model, "--batch", "--fraction").answer())
          .as(table)
          .isEqualTo(answer);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          INTEGER         | 5                           | out of range
          INTEGER         | 1.5                         | not a whole number
          INTEGER         | 1 2                         | too many
          LONG            | 4000000003                  | out of range
          BOOLEANS        | 1 2                         | true or false
          STEPS           | 0.3                         | between two legal values
          DECIMALS        | 0.125                       | between two legal values
          LINES           | 1                           | too few
          BOUNDED         | 2 5                         | at most
          BOUNDED         | n=4 k=2                     | at least
          LIST            | 2 1                         | too few
          LIST            | 2 1 4                       | out of range
          LIST            | n=2 xs=[1,2,3]              | its length n is 2
          MATRIX          | 2 2 0 1 1                   | too few
          MATRIX          | h=2 w=2 m=[[0],[1,0,0]]     | has the row '0', but a row is w numbers
          MATRIX          | w=1..2 m=[[0],[1,0,0]]      | differ in length
          MATRIX          | h=2 w=2 m=[[0,1],1,0]       | outside a pair
          ROWS            | v=3 edges=[[1,2,1],[3]]     | has the row '1 2 1'
          ROWS_WITH_LISTS | bags=[[2,[0]],[1,1,[1]]]    | has the row '2 0'
          LIST            | xs=[1],2,[1]                | outside a pair
          LIST            | xs=[1],[[2]                 | never closed
          LIST            | xs=[1]]                     | outside a pair
          WORD            | abd                         | a-c
          WORD            | abca                        | 1 to 3
          SIZED_WORD      | 3 xy                        | characters
          GRID            | 2 2 .# .                    | characters
          ROWS            | 2 1 1 3                     | at most
          ROWS            | 3 1 2 2                     | at least
          ROWS_WITH_LISTS | 1 2 0                       | too few
          """)
  void whatBreaksTheDeclarationIsRefused(Declared shape, String input, String cause) {
    TrueOdds problem = alwaysOne(shape);
    assertThatThrownBy(() -> problem.solve(input))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining(cause);
  }

  @ParameterizedTest
  @EnumSource
  void theDomainIsEveryLegalInputOnce(Declared shape) {
    assertThat(walk(alwaysOne(shape))).hasSize(shape.count).allMatch(matching(shape.legal));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          INTEGER    ! a=-3..4:3       ! 3 ! -3|0|3
          INTEGER    ! a=2,-1..0,1     ! 4 ! -1|[0-2]
          BOOLEANS   ! b=true          ! 2 ! [01] 1
          DECIMALS   ! p=0.1..0.35:0.1 ! 3 ! 0\\.[1-3]0
          BOUNDED    ! k=5..9          ! 6 ! 3 [56]|4 [5-8]
          LIST       ! n=1..2 xs=2..3  ! 6 ! (1~|2~[23] )[23]
          LIST       ! xs=[3,1]        ! 1 ! 2~3 1
          MATRIX     ! m=[[0,1],[1,1]] ! 1 ! 2 2~0 1~1 1
          SIZED_WORD ! n=2             ! 4 ! 2~[xy]{2}
          ROWS       ! v=3 m=1         ! 3 ! 3 1~(1 [23]|2 3)
          """)
  void settingsNarrowWhatIsWalkedAndSampled(
      Declared shape, String settings, int count, String legal) {
    TrueOdds problem = alwaysOne(shape).settings(settings.split(" "));
    assertThat(walk(problem)).hasSize(count).allMatch(matching(legal));
    assertThat(sample(problem)).hasSize(count).allMatch(matching(legal));
  }

  @ParameterizedTest
  @EnumSource
  void samplesAreLegalVariedAndRepeatable(Declared shape) {
    TrueOdds problem = alwaysOne(shape);
    Set<String> sample = sample(problem);
    assertThat(sample)
        .hasSizeGreaterThanOrEqualTo(Math.min(shape.count, 30))
        .allMatch(matching(shape.legal))
        .isEqualTo(sample(problem));
  }

  private static Set<String> sample(TrueOdds problem) {
    Set<String> seen = new HashSet<>();
    Judgement judgement =
        problem.judge(
            input -> {
              seen.add(text(input));
              return 1;
            },
            40);
    assertThat(judgement.accepted()).isTrue();
    return seen;
  }

  /**
   * The function is wrong wherever the fault's pattern is found. These domains are too large for
   * the least such input to be among the cases, so only shrinking finds it.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          @Range(min = -900000, max = 900000) int a ! -\\d{4} ! -1000
          @Range(min = 7, max = 9000000000000L) long a, boolean b ! \\d{11} ! 10000000000 0
          @Range(min = 0, max = 900, decimals = 2) BigFraction p ! \\d\\d\\. ! 10.00
          @Range(min = 1, max = 9000) int n, @Range(min = 1, max = 9000, atMost = "n") int k ! \\s\\d{3} ! 100 100
          @Range(min = 1, max = 40) int n, @Length("n") @Range(min = 0, max = 9000) List<Integer> xs ! \\d{3} .*\\d{3} ! 2~100 100
          @Range(min = 1, max = 9) int h, @Range(min = 1, max = 9) int w, @Length(value = "h", inner = "w") @Range(min = 0, max = 9000) List<List<Integer>> m ! \\d{3} ! 1 1~100
          @Letters(value = "a-e", max = 60) String s ! e.*c.*a.*d ! ecad
          @Range(min = 1, max = 60) int n, @Length("n") @Letters("a-e") String s ! e.*c.*a.*d ! 4~ecad
          @Range(min = 1, max = 30) int h, @Length(value = "h", inner = "1") @Letters("a-e") List<String> g ! e.*c.*a.*d ! 4~e~c~a~d
          @Range(min = 3, max = 3) int v, @Range(min = 1, max = 40) int m, @Length("m") List<Edge> edges ! ~2 3.*~1 3.*~2 3.*~1 2 ! 3 4~2 3~1 3~2 3~1 2
          @Range(min = 1, max = 40) int n, @Length("n") List<Bag> bags ! (~2 1 1.*){3} ! 3~2 1 1~2 1 1~2 1 1
          """)
  void aFailureIsShrunkToTheLeast(String inputs, String fault, String least) {
    Predicate<String> fails = Pattern.compile(fault).asPredicate();
    Judgement judgement =
        TrueOdds.problem(DeclaredModel.write(folder, "", inputs, RECORDS, "1"))
            .judge(input -> fails.test(text(input)) ? 0 : 1);
    assertThat(judgement.counterexample().map(InputShapesTest::text)).contains(least);
  }

  private static Predicate<String> matching(String pattern) {
    return Pattern.compile(pattern).asMatchPredicate();
  }
}
