package dev.trueodds.report;

import dev.trueodds.problem.UserText;
import java.nio.file.Path;
import java.util.List;

/** The result of a command that writes a folder of cases. */
public record WrittenReport(String problem, Path folder, int cases) implements Report {
  @Override
  public String text(Style style) {
    return "Wrote " + UserText.count(cases, "case") + " of " + problem + " to " + folder + "\n";
  }

  @Override
  public Object json() {
    return fields();
  }

  private Fields fields() {
    return new Fields()
        .with("problem", problem)
        .with("out", folder.toString())
        .with("cases", cases);
  }

  @Override
  public List<List<String>> csv() {
    return Fields.table(List.of(fields()));
  }
}
