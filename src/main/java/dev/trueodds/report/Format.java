package dev.trueodds.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.trueodds.arith.Decimals;
import dev.trueodds.arith.Exact;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;

/** The output formats. Each library is loaded only by the format that uses it. */
public enum Format {
  TEXT,
  JSON,
  CSV;

  public String render(Report report, Style style) {
    try {
      return switch (this) {
        case TEXT -> report.text(style);
        case JSON -> JsonText.of(report.json());
        case CSV -> CsvText.of(report.csv());
      };
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class JsonText {
    static String of(Object tree) throws IOException {
      StringWriter text = new StringWriter();
      DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
      DefaultPrettyPrinter layout =
          new DefaultPrettyPrinter(
              Separators.createDefaultInstance()
                  .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                  .withArrayEmptySeparator(""));
      try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
        write(
            tree,
            json.setPrettyPrinter(layout.withObjectIndenter(indenter).withArrayIndenter(indenter)));
      }
      return text + "\n";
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
      } else if (value instanceof Double number && Double.isFinite(number)) {
        json.writeNumber(Decimals.shortest(number));
      } else if (value instanceof Double || value instanceof Exact) {
        json.writeString(value.toString());
      } else {
        json.writeObject(value);
      }
    }
  }

  private static final class CsvText {
    /** What a spreadsheet would run as a formula, unless it is only numbers. */
    private static final Pattern FORMULA =
        Pattern.compile("(?s)(?!-Infinity$|-\\d[-\\d\\s./e]*$)[-=+@\t\r].*");

    static String of(List<List<String>> rows) throws IOException {
      StringBuilder text = new StringBuilder();
      try (CSVPrinter printer =
          CSVFormat.RFC4180.builder().setRecordSeparator('\n').get().print(text)) {
        for (List<String> row : rows) {
          printer.printRecord(
              row.stream().map(cell -> FORMULA.matcher(cell).matches() ? "'" + cell : cell));
        }
      }
      return text.toString();
    }
  }
}
