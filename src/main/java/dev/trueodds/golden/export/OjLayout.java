package dev.trueodds.golden.export;

import dev.trueodds.support.Templates;
import java.util.List;
import java.util.Map;

/** A folder for online-judge-tools. That has no settings file, so a script holds the tolerance. */
final class OjLayout {
  private OjLayout() {}

  static PackageFiles of(Contents contents) {
    List<PackagedTest> others = contents.tests().stream().filter(test -> !test.sample()).toList();
    return new PackageFiles()
        .tests("test/sample-", contents.samples(), ".out")
        .tests("test/secret-", others, ".out")
        .text(
            "test.sh",
            Templates.render(
                Contents.class,
                "oj-test.sh",
                Map.of(
                    "tolerant",
                    contents.isTolerant(),
                    "tolerance",
                    contents.tolerance().limitText())))
        .text("statement.md", StatementText.markdown(contents))
        .text("validate.py", contents.validator())
        .solutions("solutions/", "rejected/", contents.solutions());
  }
}
