package dev.trueodds.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Exact;
import dev.trueodds.support.FormulaGuard;
import dev.trueodds.support.JsonLayout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** The output formats. Each library is loaded only by the format that uses it. */
public enum Format {
  TEXT,
  JSON,
  CSV;

  /** Writes a report as its rows are made, so a long one is never held whole. */
  public void write(Report report, Style style, Writer out) {
    try {
      switch (this) {
        case TEXT -> report.write(style, out);
        case JSON -> JsonText.write(report.json(), out);
        case CSV -> writeRows(report.csv(), out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes rows of CSV, as every report's are written. */
  public static void writeRows(List<List<String>> rows, Writer out) {
    try {
      CSVPrinter printer = CSVFormat.RFC4180.builder().setRecordSeparator('\n').get().print(out);
      for (List<String> row : rows) {
        printer.printRecord(row.stream().map(FormulaGuard::add));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class JsonText {
    static void write(Object tree, Writer out) throws IOException {
      JsonGenerator json = new JsonFactory().createGenerator(out);
      write(tree, json.setPrettyPrinter(JsonLayout.printer()));
      json.writeRaw('\n');
      json.flush();
    }

    private static void write(@Nullable Object value, JsonGenerator json) throws IOException {
      if (value instanceof Fields fields) {
        json.writeStartObject();
        for (Map.Entry<String, @Nullable Object> field : fields.map().entrySet()) {
          json.writeFieldName(field.getKey());
          write(field.getValue(), json);
        }
        json.writeEndObject();
      } else if (value instanceof List<?> list) {
        json.writeStartArray();
        for (Object item : list) {
          write(item, json);
        }
        json.writeEndArray();
      } else if (value instanceof Fields.Numeral numeral) {
        json.writeNumber(numeral.digits());
      } else if (value instanceof Double number && Double.isFinite(number)) {
        json.writeNumber(Decimals.shortest(number));
      } else if (value instanceof Double || value instanceof Exact) {
        json.writeString(value.toString());
      } else {
        json.writeObject(value);
      }
    }
  }
}
