package dev.trueodds.golden;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Lists the cases of a bundled set by streaming its manifest: binding it takes longer to start. */
public final class CaseNames {
  private CaseNames() {}

  public static List<String> of(Folder folder) {
    List<String> names = new ArrayList<>();
    try (JsonParser json =
        new JsonFactory().createParser(folder.read(Manifest.FILE).orElseThrow())) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        if (token == JsonToken.VALUE_STRING && "name".equals(json.currentName())) {
          names.add(json.getText());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return names;
  }
}
