package dev.trueodds.report;

import java.util.List;

/** A report that is one JSON object, and one row of CSV. */
interface RecordReport extends Report {
  Fields fields();

  @Override
  default Object json() {
    return fields();
  }

  @Override
  default List<List<String>> csv() {
    return Fields.table(List.of(fields()));
  }
}
