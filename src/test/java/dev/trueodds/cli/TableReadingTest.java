package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A table never loses or shifts a row in silence. In the tables, {@code ~} is a line break. With d
 * = k = 50 the answer of hey-kakao is the published 13/8, times a.
 */
class TableReadingTest {
  @TempDir Path folder;

  private static Run batch(String problem, String table) {
    return Run.withInput(table.replace('~', '\n'), "solve", problem, "--batch", "--fraction");
  }

  private static Run answers(String problem, String table) {
    return Run.withInput(table.replace('~', '\n'), "certify", problem, "--answers", "-");
  }

  /** A model whose one play has these rewards. */
  private String model(String annotations, String inputs, String reward) throws IOException {
    return Files.writeString(
            folder.resolve("M.java"),
            """
            import dev.trueodds.model.*;
            import java.util.List;
            %s record M(%s) implements Model<Integer> {
              public Integer start(Play play) { return 0; }
              public Integer step(Integer state, Play play) { return play.end(%s); }
            }"""
                .formatted(annotations, inputs, reward))
        .toString();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "# k d a seed answer~50 50 1 7 1.625~50 50 2 7 3.25",
        "#k d a answer~50 50 1 1.625~50 50 2 3.25",
        "# a,d,k,answer~1.000e+00,5.000e+01,50,1.625~2,50,50,3.25",
        "2031-01-05,,,~a,d,k,answer~1,50,50,1.625~2,50,50,3.25",
        "Input,,,Output~a,d,k,answer~1,50,50,1.625~2,50,50,3.25",
        "Input,Output~input,answer~1 50 50,1.625~2 50 50,3.25",
        "Minutes by a and d and k~second run~~a;d;k;answer~1;50;50;1.625~2;50;50;3.25",
        "The \"best run~a,d,k,answer~1,50,50,1.625~2,50,50,3.25",
        "\"my~note\",a,d,k,answer~x,1,50,50,1.625~\"y~z\",2,50,50,3.25",
        "a,d,k,time (s; rough|fine),answer~1,50,50,1,1.625~2,50,50,1,3.25",
        "a;d;k;time, s;answer~1;50;50;1,5;1.625~2;50;50;1,5;3.25",
        "a,d,k,answer,note~1,50,50,1.625,\"one,~two, \"\"3\"\"\"~2,50,50,3.25,5\" wide",
        "a,d,k,answer~1,50,50,1.625~a,d,k,answer~2,50,50,3.25",
        "run    a  d   k   answer~run 1  1  50  50  1.625~other  2  50  50  3.25",
        "\"\"\t\"a\"\td\tk\tanswer~\t\"1\"\t50\t50\t1.625~\"\"\t2.000\t50\t50\t3.25",
        "[{\"input\":\"1 50 50\",\"answer\":1.625}]~[{\"input\":\"2 50 50\",\"answer\":3.25}]"
      })
  void anOrdinaryTableIsReadWhole(String table) {
    assertThat(batch("hey-kakao", table).answer()).isEqualTo("13/8\n13/4");
    assertThat(answers("hey-kakao", table).answer()).contains("Certified", "all 2 rows");
    assertThat(answers("hey-kakao", table.replace("3.25", "3.26")).out()).contains("1 of 2 rows");
  }

  @ParameterizedTest
  @ValueSource(strings = {"windows-1252", "UTF-8", "UTF-16", "UTF-16LE", "UTF-32"})
  void aNoBreakSpaceIsASpaceInEveryEncoding(String charset) {
    byte[] table = "a,d,k,durée\r\n1\u00A0,50,50,é\r\n".getBytes(Charset.forName(charset));
    assertThat(Run.withInput(table, "solve", "hey-kakao", "--batch", "--fraction").answer())
        .isEqualTo("13/8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      value = {
        "a,d,k,answer,note~1,50,50,1.625,\"see~2,50,50,9,x~4,50,50,6.5,\"y\"!line 2: a quote is never",
        "a,d,k,answer,note~1,50,50,1.625,\"see~2,50,50,9,x!line 2: a quote is never closed",
        "a,d,k,answer,note~1,50,50,1.625,\"see~2,50,50,9,5\"!line 3 may be a row, or part of a cell",
        "a,d,k,answer,note~1,50,50,1.625,\"see~2,500,50,9,x~end\"!line 3 may be a row",
        "note,a,d,k,answer~\"see,2,50,50,9~5\",1,50,50,1.625!may be a row",
        "a,note,d,k,answer~1,\"see,60,60,9~2,5\",50,50,1.625!may be a row",
        "a,d,k,answer,\"note~2,50,50,9,5\"~1,50,50,1.625,x!line 2 may be a row",
        "2,50,50,9~a,d,k,answer~1,50,50,1.625!line 1: '2,50,50,9' may be a row, or a title",
        "Title~2 500 50~a,d,k,answer~1,50,50,1.625!line 2: '2 500 50' may be a row, or a title",
        "a,d,k,answer~2,,50,9~a,d,k,answer~1,50,50,1.625!line 2: the cell of d is empty",
        "input,answer~2 50,9~input,answer~1 50 50,1.625!line 2: too few",
        "2,5o,50,9~a,d,k,answer~1,50,50,1.625!line 1: '2,5o,50,9' may be a row",
        "2,50,50,9,late~a,d,k,answer~1,50,50,1.625!line 1: '2,50,50,9,late' may be a row",
        "2;50;50;9~a,d,k,answer~1,50,50,1.625!line 1: '2;50;50;9' may be a row",
        "a,d,k,answer,note~1,50,50,1.625,\"x~2,5o,50,9,y\"!line 3 may be a row",
        "seed a d k answer~1 50 50 2!4 cells, and the header has 5",
        "```~a,d,k,answer~1,50,50,1.625~```!line 4: '```' has 1 cell",
        "a d k answer~0 1 50 50 1.625!5 cells, and the header has 4",
        "a;d;k;answer~1.000;50;50;1.625!a = '1.000' may be 1 or 1000",
        "[{\"input\":\"1 50 50\",\"answer\":1.625},!cut short"
      })
  void whatCouldLoseOrShiftARowIsRefused(String table, String cause) {
    batch("hey-kakao", table).assertRefused(cause);
    Run run = answers("hey-kakao", table);
    assertThat(run.exit()).isEqualTo(2);
    assertThat(run.err()).contains(cause);
  }

  @Test
  void aPointMaySeparateThousands() throws IOException {
    String sum = model("", "@Range(min = 1, max = 99999) int n, int m", "n + m");
    for (String table : List.of("n;m~25.000;1", "25.000;1", "n\tm~25.000\t1")) {
      batch(sum, table).assertRefused("may be 25 or 25000");
    }
    Run.withInput("25.000;1", "solve", sum).assertRefused("may be 25 or 25000");
    assertThat(batch(sum, "n,m~25.000,1").answer()).isEqualTo("26");
    assertThat(batch(sum, "n;m~25.00;1").answer()).isEqualTo("26");
  }

  @Test
  void aNumberMayBeLongerWrittenOut() throws IOException {
    String same = model("", "org.apache.commons.numbers.fraction.BigFraction x", "x");
    assertThat(batch(same, "x~1e-999").answer()).isEqualTo("1/1" + "0".repeat(999));
  }

  @Test
  void aWordIsNeverTakenForTheHeader() throws IOException {
    String length = model("", "@Letters(value = \"a-z\", max = 9) String w", "w.length()");
    for (String table : List.of("ox~w~hen", "w~hen", "ox~input~hen")) {
      batch(length, table).assertRefused("may be the header, or an input", "'# w'");
    }
    batch(length, "w,id~ox,1~w,id").assertRefused("may be the header again, or a row");
    assertThat(batch(length, "# w~ox~w~input").answer()).isEqualTo("2\n1\n5");
    assertThat(batch(length, "w,id~ox,1~w,2").answer()).isEqualTo("2\n1");
  }

  @Test
  void noWordPassesFromOneCellToTheNext() throws IOException {
    String lists =
        model(
            "",
            "int n, @Length(\"n\") List<Integer> xs, @Length(value = \"n\", inner = \"2\") List<List<Integer>> ys",
            "xs.get(n - 1) + ys.get(n - 1).get(0)");
    assertThat(batch(lists, "n;xs;ys~2;[1, 2];[[3, 4], [5, 6]]~1;7;[(8, 9)]").answer())
        .isEqualTo("7\n15");
    batch(lists, "n;xs;ys~2;[1,2,3];[4,5,6]").assertRefused("'3' is extra", "xs");
    batch(lists, "n;xs;ys~2;[1];[2,3,4,5,6]").assertRefused("xs has 1 of its 2");
    batch(lists, "n;xs;ys~2;[1,2];[[3],[4,5,6]]").assertRefused("not grouped as '[[3,4],[5,6]]'");
  }

  @ParameterizedTest
  @ValueSource(strings = {",", "", ",NaN", ",#DIV/0!"})
  void aMissingAnswerFailsItsRowAlone(String cell) {
    Run run = answers("hey-kakao", "a,d,k,answer~1,50,50" + cell + "~2,50,50,3.25");
    assertThat(run.exit()).isOne();
    assertThat(run.out()).contains("1 of 2 rows", "a=1 d=50 k=50");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "162.5%|percent",
        "162.5 %|percent",
        "1 384.13|space",
        "1\u202F384.13|thousands separator",
        "1'384.13|thousands separator",
        "1,625|comma",
        "\uFF11.625|digits other",
        "$1.625|currency",
        "(1.625)|brackets"
      })
  void anAnswerInADisplayFormIsRefusedByName(String cell, String form) {
    answers("hey-kakao", "a;d;k;answer~1;50;50;" + cell).assertRefused("line 2", "has ", form);
  }

  @Test
  void aPartialListOfFailuresIsReadAndSaidToBePartial() {
    String table = "a,d,k,output,expected,error~1,50,50,50%,1.625,~# incomplete: stopped, at 3";
    Run solved = batch("hey-kakao", table);
    Run checked = answers("hey-kakao", table);
    assertThat(solved.answer()).isEqualTo("13/8");
    assertThat(checked.out()).contains("1 of 1 row", "50%");
    assertThat(List.of(solved.err(), checked.err())).allMatch(err -> err.contains("incomplete"));
  }
}
