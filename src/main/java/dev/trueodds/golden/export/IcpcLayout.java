package dev.trueodds.golden.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trueodds.ask.Question;
import dev.trueodds.problem.Description;
import dev.trueodds.problem.NamedRewards;
import dev.trueodds.support.Templates;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.UUID;

/** The ICPC problem package, in its 2025-09 and legacy versions. */
final class IcpcLayout {
  private IcpcLayout() {}

  static PackageFiles current(Contents contents) {
    Map<String, ?> values = values(contents);
    String group = Templates.render(Contents.class, "icpc-test-group.yaml", values);
    PackageFiles files =
        shared(contents, "rejected", contents.solutions())
            .text("problem.yaml", Templates.render(Contents.class, "icpc-problem.yaml", values))
            .text("statement/problem.en.tex", StatementText.tex(contents));
    if (!contents.isTolerant()) {
      return files;
    }
    files.text("data/secret/test_group.yaml", group);
    return contents.samples().isEmpty() ? files : files.text("data/sample/test_group.yaml", group);
  }

  static PackageFiles legacy(Contents contents) {
    return shared(
            contents,
            "wrong_answer",
            contents.solutions().stream().map(Submission::withInterpreter).toList())
        .text(
            "problem.yaml",
            Templates.render(Contents.class, "icpc-legacy-problem.yaml", values(contents)))
        .text("problem_statement/problem.en.tex", StatementText.tex(contents));
  }

  /** DOMjudge takes the legacy flags, a time limit from a file of its own, and no TeX. */
  static PackageFiles domjudge(Contents contents) {

    return legacy(contents)
        .text("domjudge-problem.ini", "timelimit = " + seconds(contents) + "\n")
        .text("problem.txt", StatementText.plain(contents));
  }

  private static String seconds(Contents contents) {
    return BigDecimal.valueOf(contents.judging().seconds()).stripTrailingZeros().toPlainString();
  }

  private static PackageFiles shared(Contents contents, String wrong, List<Submission> solutions) {
    return new PackageFiles()
        .tests("data/sample/", contents.samples(), ".ans")
        .tests("data/secret/", contents.secret(), ".ans")
        .text("input_validators/validate.py", contents.validator())
        .solutions("submissions/accepted/", "submissions/" + wrong + "/", solutions);
  }

  private static Map<String, ?> values(Contents contents) {
    String flag =
        switch (contents.tolerance().measure()) {
          case EITHER -> "float_tolerance";
          case ABSOLUTE -> "float_absolute_tolerance";
          case RELATIVE -> "float_relative_tolerance";
        };
    return Map.of(
        "title",
        Markup.QUOTED.escape(contents.title()),
        "uuid",
        uuid(contents),
        "seconds",
        contents.judging().seconds() > 0 ? List.of(seconds(contents)) : List.of(),
        "flag",
        flag,
        "tolerant",
        contents.isTolerant(),
        "tolerance",
        contents.tolerance().limitText());
  }

  /**
   * Identifies the question, so it stays the same when the tests or the wording change. Only what
   * the command line adds to the model has a line, so that archives still know a plain mean's.
   */
  private static UUID uuid(Contents contents) {
    Description description = contents.problem().description();
    StringJoiner identity =
        new StringJoiner("\n")
            .add("trueodds")
            .add(contents.problem().name())
            .add(contents.title())
            .add(description.quantity());
    Question asked = contents.asked();
    if (!asked.isMean()) {
      identity.add(asked.label());
    }
    NamedRewards.optimized(contents.problem())
        .ifPresent(played -> identity.add("optimize " + played));
    BigInteger modulus = contents.judging().format().modulus();
    if (!Objects.equals(modulus, description.output().modulus())) {
      identity.add("modulo " + modulus);
    }
    return UUID.nameUUIDFromBytes(identity.toString().getBytes(UTF_8));
  }
}
