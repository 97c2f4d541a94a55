package dev.trueodds.report;

import dev.trueodds.inputs.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The distributions of a range of inputs. */
public record DistributionsReport(List<DistributionReport> inputs) implements Report {
  private static String name(DistributionReport each) {
    return each.problem().signature().named(each.input());
  }

  @Override
  public String text(Style style) {
    return inputs.stream()
        .map(each -> name(each) + "\n" + each.text(style))
        .collect(Collectors.joining("\n"));
  }

  @Override
  public Object json() {
    return inputs.stream().map(DistributionReport::json).toList();
  }

  @Override
  public List<List<String>> csv() {
    List<List<String>> rows = new ArrayList<>();
    for (DistributionReport each : inputs) {
      Signature signature = each.problem().signature();
      List<List<String>> cells = each.csv();
      for (int i = rows.isEmpty() ? 0 : 1; i < cells.size(); i++) {
        rows.add(
            Stream.concat(
                    (i == 0 ? signature.names() : signature.settingValues(each.input())).stream(),
                    cells.get(i).stream())
                .toList());
      }
    }
    return rows;
  }
}
