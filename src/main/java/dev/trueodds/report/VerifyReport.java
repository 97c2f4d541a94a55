package dev.trueodds.report;

import dev.trueodds.mark.Drift;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.Description;
import dev.trueodds.problem.FastAnswers;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.UserText;
import dev.trueodds.verify.ResidueCheck;
import dev.trueodds.verify.Verification;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code verify} found. */
public record VerifyReport(List<Verification> verifications) implements Report {
  public boolean ok() {
    return verifications.stream().allMatch(Verification::ok);
  }

  @Override
  public String text(Style style) {
    StringBuilder text = new StringBuilder();
    for (Verification verification : verifications) {
      Description description = verification.problem().description();
      text.append(description.name())
          .append(description.quantities().size() > 1 ? " (" + description.quantity() + ")" : "")
          .append(", tolerance ")
          .append(verification.tolerance())
          .append(
              verification.problem().has(FastAnswers.class)
                  ? "\n"
                  : "; no fast path, so the engine's double solver stands in\n");
      TextTable table =
          new TextTable().row("input", "published", "exact", "fast", "error", "verdict");
      Stream.concat(
              verification.samples().stream(),
              verification.golden().stream().filter(each -> !each.ok()))
          .forEach(
              each ->
                  table.row(
                      TextTable.brief(verification.problem().signature(), each.drift().input()),
                      each.expected().isEmpty() ? "-" : UserText.escape(each.expected(), 24),
                      exact(each.drift().exact()),
                      Decimals.shortest(each.drift().fast()),
                      Decimals.upward(error(verification, each)),
                      style.verdict(
                          each.ok(),
                          each.ok()
                              ? "ok" + leftOut(each, verification.tolerance())
                              : "FAILED: " + String.join("; ", each.faults()))));
      text.append(table.indented("  ")).append(goldenLine(verification, style)).append('\n');
    }
    return text + lastLine(style) + "\n";
  }

  private static String leftOut(Verification.Checked each, Tolerance tolerance) {
    return (each.bothSolvers() ? "" : " (too large for the plain solver)")
        + (each.drift().within(tolerance)
            ? ""
            : " (doubles are not judged, as the answer is a residue)")
        + (each.residue() == ResidueCheck.UNAVAILABLE
            ? " (residue not checked: only the fraction gives it)"
            : "");
  }

  /** A fraction that is cut short says nothing of its size, so a small one is given in digits. */
  private static String exact(Exact value) {
    String abridged = Decimals.abridged(value);
    String digits = Decimals.keepingDigits(value, Decimals.DEFAULT_PLACES);
    return abridged.contains("...") && digits.contains("e-") ? digits : abridged;
  }

  private static Exact error(Verification verification, Verification.Checked each) {
    return each.drift().error(verification.tolerance().measure());
  }

  private static String goldenLine(Verification verification, Style style) {
    long failed = verification.golden().stream().filter(each -> !each.ok()).count();
    return verification.golden().stream()
        .map(each -> error(verification, each))
        .max(Exact::compare)
        .map(
            worst ->
                "  "
                    + UserText.count(verification.golden().size(), "golden case")
                    + " recomputed, worst fast error "
                    + Decimals.upward(worst)
                    + ": "
                    + style.verdict(failed == 0, failed == 0 ? "ok" : failed + " FAILED")
                    + "\n")
        .orElse("");
  }

  private String covered(String noun, Function<Verification, List<Verification.Checked>> cases) {
    int count = verifications.stream().mapToInt(each -> cases.apply(each).size()).sum();
    return count == 0 ? "" : UserText.count(count, noun);
  }

  private String lastLine(Style style) {
    String covered =
        Stream.of(
                covered("published sample", each -> each.generated() ? List.of() : each.samples()),
                covered("generated input", each -> each.generated() ? each.samples() : List.of()),
                covered("golden case", Verification::golden))
            .filter(words -> !words.isEmpty())
            .collect(Collectors.joining(" and "));
    if (ok()) {
      return style.verdict(true, "Certified")
          + " on "
          + covered
          + "; other inputs were not covered.";
    }
    long failed =
        verifications.stream()
            .flatMap(each -> Stream.concat(each.samples().stream(), each.golden().stream()))
            .filter(each -> !each.ok())
            .count();
    return style.verdict(false, "FAILED") + " on " + failed + " of " + covered + ".";
  }

  private List<Fields> cases() {
    List<Fields> cases = new ArrayList<>();
    for (Verification verification : verifications) {
      verification
          .samples()
          .forEach(
              each ->
                  cases.add(
                      fields(
                          verification, each, verification.generated() ? "generated" : "sample")));
      verification.golden().forEach(each -> cases.add(fields(verification, each, "golden")));
    }
    return cases;
  }

  private static Fields fields(
      Verification verification, Verification.Checked each, String source) {
    Problem problem = verification.problem();
    Drift drift = each.drift();
    return new Fields()
        .with("problem", problem.name())
        .with("quantity", problem.description().quantity())
        .with("source", source)
        .with("input", problem.signature().text(drift.input()))
        .with("published", each.expected())
        .with("decimal", Decimals.keepingDigits(drift.exact(), Decimals.DEFAULT_PLACES))
        .with("fast", drift.fast())
        .with("standIn", !problem.has(FastAnswers.class))
        .with("error", Decimals.upward(error(verification, each)))
        .with("correctDigits", drift.correctDigits())
        .with("bothSolvers", each.bothSolvers())
        .with("ok", each.ok())
        .with("faults", each.faults())
        .with(
            "residueChecked",
            each.residue() == ResidueCheck.AGREES || each.residue() == ResidueCheck.DIFFERS);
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
