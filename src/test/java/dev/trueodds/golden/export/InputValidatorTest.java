package dev.trueodds.golden.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.Programs;
import dev.trueodds.inputs.Field;
import dev.trueodds.inputs.Formula;
import dev.trueodds.inputs.Shape;
import dev.trueodds.inputs.Signature;
import dev.trueodds.inputs.Span;
import dev.trueodds.number.NumberText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputValidatorTest {
  private static final int VALID = 42;
  private static final int INVALID = 43;
  private static final Signature EVERY_TYPE =
      new Signature(
          List.of(
              new Field(
                  "n", new Shape.Scalar(Field.Type.INT, span("0", "3", "1"), true), false, false),
              new Field(
                  "big",
                  new Shape.Scalar(Field.Type.LONG, Field.Type.LONG.limits(), false),
                  false,
                  false),
              new Field(
                  "fair",
                  new Shape.Scalar(Field.Type.BOOLEAN, span("0", "1", "1"), true),
                  false,
                  false),
              new Field(
                  "p",
                  new Shape.Scalar(Field.Type.RATIONAL, span("-1", "1", "0"), true),
                  true,
                  false),
              new Field(
                  "bets",
                  new Shape.Repeat(
                      new Formula("n", true),
                      new Shape.Scalar(Field.Type.RATIONAL, span("1", "2", "1/4"), true)))));

  @TempDir Path folder;

  private static Span span(String low, String high, String step) {
    return new Span(NumberText.parse(low), NumberText.parse(high), NumberText.parse(step));
  }

  private void assertExit(Signature signature, int exit, String... inputs) throws Exception {
    String python = Programs.find("python3");
    Path script =
        Files.writeString(
            folder.resolve("validate.py"), InputValidator.source(signature, List.of()));
    for (String input : inputs) {
      assertThat(Programs.exitCode(input, python, "-S", script.toString()))
          .as(input)
          .isEqualTo(exit);
    }
  }

  private static String canonical(String input) {
    return EVERY_TYPE.text(EVERY_TYPE.parse(input)) + "\n";
  }

  @Test
  void acceptsWhatTheExportWrites() throws Exception {
    assertExit(
        EVERY_TYPE,
        VALID,
        canonical("3 9223372036854775807 true 1/3 1 5/4 2"),
        canonical("1 -9223372036854775808 false -1e-3 1.750"),
        canonical("0 0 0 -1"));
  }

  @Test
  void rejectsValuesOutsideTheLimits() throws Exception {
    assertExit(
        EVERY_TYPE,
        INVALID,
        "4 0 0\n0\n1 1 1 1\n",
        "1 9223372036854775808 0\n0\n1\n",
        "1 0 2\n0\n1\n",
        "1 0 0\n1.00000000000000000001\n1\n",
        "1 0 0\n-4/3\n1\n",
        "1 0 0\n0\n1.1\n");
  }

  @Test
  void rejectsWhatIsNotCanonicalText() throws Exception {
    assertExit(EVERY_TYPE, VALID, "1 0 0\n0\n1\n");
    assertExit(
        EVERY_TYPE,
        INVALID,
        "",
        "1 0 0\n0\n1",
        "1 0 0\n0\n1\n\n",
        "1 0 0\r\n0\r\n1\r\n",
        "1 0 0 0\n1\n",
        "1  0 0\n0\n1\n",
        "2 0 0\n0\n1\n",
        "01 0 0\n0\n1\n",
        "1 -0 0\n0\n1\n",
        "1 0.5 0\n0\n1\n",
        "1 0 true\n0\n1\n",
        "1 0 0\n1/0\n1\n",
        "1 \u0663 0\n0\n1\n",
        "1 " + "9".repeat(5000) + " 0\n0\n1\n");
  }

  @Test
  void noInputsMakeOneEmptyLine() throws Exception {
    assertExit(new Signature(List.of()), VALID, "\n");
    assertExit(new Signature(List.of()), INVALID, "1\n");
  }
}
