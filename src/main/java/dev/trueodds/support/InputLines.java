package dev.trueodds.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines of a stream of any length, in the encodings of {@link InputText}, with lookahead. */
public final class InputLines {
  private final Reader reader;

  /** Whether the reader gives bytes, which are decoded a line at a time. */
  private final boolean bytewise;

  private final char[] buffer = new char[1 << 13];
  private final List<String> ahead = new ArrayList<>();
  private int at;
  private int end;
  private boolean afterReturn;
  private long passed;

  public InputLines(BufferedInputStream bytes) throws IOException {
    bytes.mark(4);
    Charset charset = InputText.charset(bytes.readNBytes(4));
    bytes.reset();
    bytewise = charset.equals(UTF_8);
    reader = new InputStreamReader(bytes, bytewise ? ISO_8859_1 : charset);
  }

  /** The line so many after the next one; null past the end. */
  public @Nullable String peek(int offset) throws IOException {
    while (ahead.size() <= offset) {
      String line = read();
      if (line == null) {
        return null;
      }
      ahead.add(line);
    }
    return ahead.get(offset);
  }

  /** Passes over lines that were peeked at. */
  public void skip(int count) {
    ahead.subList(0, count).clear();
    passed += count;
  }

  /** The number of the next line, from 1. */
  public long number() {
    return passed + 1;
  }

  /** A line without end is refused before it fills the heap. */
  private @Nullable String read() throws IOException {
    StringBuilder line = new StringBuilder();
    boolean ascii = true;
    int c = next();
    for (c = afterReturn && c == '\n' ? next() : c; c >= 0 && c != '\n' && c != '\r'; c = next()) {
      ascii &= c < 0x80;
      if (line.append((char) c).length() > InputText.MAX_BYTES) {
        throw new IOException(
            "a line is longer than the limit of " + (InputText.MAX_BYTES >> 20) + " MB");
      }
    }
    afterReturn = c == '\r';
    if (c < 0 && line.isEmpty()) {
      return null;
    }
    String text = line.toString();
    return bytewise && !ascii ? InputText.decode(text.getBytes(ISO_8859_1)) : text;
  }

  private int next() throws IOException {
    if (at == end) {
      end = reader.read(buffer);
      at = 0;
    }
    return end < 0 ? -1 : buffer[at++];
  }
}
