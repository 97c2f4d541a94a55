package dev.trueodds.report;

import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.cases.stored.Recomputed;
import dev.trueodds.golden.GoldenCheck;
import dev.trueodds.support.UserText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What {@code golden check} found, in each folder. */
public record GoldenCheckReport(Map<Path, GoldenCheck> checks) implements Report {
  public boolean ok() {
    return checks.values().stream().allMatch(GoldenCheck::ok);
  }

  @Override
  public String text(Style style) {
    StringBuilder text = new StringBuilder();
    for (Map.Entry<Path, GoldenCheck> entry : checks.entrySet()) {
      GoldenCheck check = entry.getValue();
      long failed = check.cases().stream().filter(each -> !each.ok()).count();
      long answered = check.cases().stream().filter(each -> !each.answers().isEmpty()).count();
      long kept = check.cases().stream().filter(Recomputed::byReference).count();
      String verdict = style.verdict(failed == 0, failed == 0 ? "ok" : failed + " FAILED");
      text.append(entry.getKey() + ": " + UserText.count(answered, "case"))
          .append(
              " of "
                  + check.problem()
                  + " recomputed"
                  + (kept == 0
                      ? ""
                      : ", and "
                          + kept
                          + " with the reference solution's answers checked by hash only")
                  + ": "
                  + verdict
                  + "\n");
      check.cases().stream()
          .flatMap(each -> each.faults().stream())
          .forEach(fault -> text.append("  " + UserText.escape(fault, 400) + "\n"));
    }
    return text.toString();
  }

  private List<Fields> cases() {
    return checks.values().stream()
        .flatMap(
            check ->
                check.cases().stream()
                    .map(
                        each ->
                            new Fields()
                                .with("problem", check.problem())
                                .with("name", each.name())
                                .with("ok", each.ok())
                                .with("faults", each.faults())
                                .with(
                                    "source",
                                    each.byReference()
                                        ? Manifest.Entry.REFERENCE
                                        : Manifest.Entry.EXACT)))
        .toList();
  }

  @Override
  public Object json() {
    return new Fields().with("ok", ok()).with("cases", cases());
  }

  @Override
  public List<List<String>> csv() {
    return Fields.table(cases());
  }
}
