package dev.trueodds.inputs.table;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.trueodds.inputs.Signature;
import dev.trueodds.model.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code solve --format json} writes, as a table. Each number of an answer gets a line. */
final class JsonRows implements Table.Rows {
  private final Signature signature;
  private final JsonParser parser;
  private final String answerKey;
  private final Deque<JsonNode> ahead = new ArrayDeque<>();
  private long line = 1;

  JsonRows(Signature signature, InputStream bytes) throws IOException {
    this.signature = signature;
    parser =
        new ObjectMapper()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .createParser(bytes);
    // An answer of no numbers does not show under which key the numbers stand.
    JsonNode object;
    do {
      object = nextObject();
      Optional.ofNullable(object).ifPresent(ahead::add);
    } while (object != null
        && object.path("answers").isArray()
        && object.path("answers").isEmpty());
    answerKey =
        Stream.of("mod", "fast", "exact", "upper", "decimal")
            .filter(key -> !ahead.isEmpty() && ahead.getLast().findValue(key) != null)
            .findFirst()
            .orElse("answer");
  }

  @Override
  public Header header() {
    return new Header(List.of("input"), List.of("input", "quantity", answerKey), ' ');
  }

  @Override
  public long line() {
    return line;
  }

  @Override
  public Table.@Nullable Row next() throws IOException {
    JsonNode object = ahead.isEmpty() ? nextObject() : ahead.remove();
    if (object == null) {
      return null;
    }
    if (!object.path("input").isValueNode()) {
      throw new RefusedException("this object has no key input, with the input as text");
    }
    String input = object.path("input").asText();
    return new Table.Row(
        signature.parse(input),
        List.of(
            input,
            object.path("quantity").asText(),
            String.join("\n", object.findValuesAsText(answerKey))));
  }

  /** The objects may be in one list or several, or in none. */
  private @Nullable JsonNode nextObject() throws IOException {
    try {
      JsonToken token = parser.nextToken();
      while (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
        token = parser.nextToken();
      }
      line = parser.currentTokenLocation().getLineNr();
      return token == null ? null : parser.readValueAsTree();
    } catch (JsonProcessingException e) {
      throw new IOException(
          "its JSON is cut short or malformed on line " + parser.currentLocation().getLineNr(), e);
    }
  }
}
