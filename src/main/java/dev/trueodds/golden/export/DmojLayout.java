package dev.trueodds.golden.export;

import dev.trueodds.support.Templates;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** A DMOJ problem folder. The judge reads init.yml and the tests; the rest is for the setter. */
final class DmojLayout {
  private DmojLayout() {}

  /** The tolerance must be a power of ten. */
  static PackageFiles of(Contents contents) {
    String checker =
        switch (contents.tolerance().measure()) {
          case EITHER -> "floats";
          case ABSOLUTE -> "floatsabs";
          case RELATIVE -> "floatsrel";
        };
    Map<String, ?> values =
        Map.of(
            "checker",
            checker,
            "tolerant",
            contents.isTolerant(),
            "precision",
            contents.isTolerant() ? new BigDecimal(contents.tolerance().limitText()).scale() : 0,
            "samples",
            names(contents.samples()),
            "secret",
            names(contents.secret()));
    return new PackageFiles()
        .text("init.yml", Templates.render(Contents.class, "dmoj-init.yml", values))
        .tests("sample/", contents.samples(), ".out")
        .tests("secret/", contents.secret(), ".out")
        .text("statement.md", StatementText.markdown(contents))
        .text("validate.py", contents.validator())
        .solutions("solutions/", "rejected/", contents.solutions());
  }

  private static List<String> names(List<PackagedTest> tests) {
    return tests.stream().map(PackagedTest::name).toList();
  }
}
