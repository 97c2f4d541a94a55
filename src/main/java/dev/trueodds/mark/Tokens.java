package dev.trueodds.mark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** The words of a file's bytes, one at a time. White space is that of C's {@code isspace}. */
public final class Tokens {
  private final byte[] bytes;
  private int spaceFrom;
  private int from;
  private int to;

  public Tokens(byte[] bytes) {
    this.bytes = bytes;
  }

  private boolean isSpace(int at) {
    return bytes[at] == ' ' || (bytes[at] >= '\t' && bytes[at] <= '\r');
  }

  /** Moves to the next word. At the end, the last white space is still there to compare. */
  public boolean advance() {
    spaceFrom = to;
    for (from = to; from < bytes.length && isSpace(from); ) {
      from++;
    }
    for (to = from; to < bytes.length && !isSpace(to); ) {
      to++;
    }
    return to > from;
  }

  /** Where the word starts. */
  public int from() {
    return from;
  }

  public int to() {
    return to;
  }

  String text() {
    return new String(bytes, from, to - from, UTF_8);
  }

  boolean hasSameSpace(Tokens other) {
    return Arrays.equals(bytes, spaceFrom, from, other.bytes, other.spaceFrom, other.from);
  }

  /** Only ASCII letters have a case. */
  boolean isSameWord(Tokens other, boolean caseSensitive) {
    boolean same = to - from == other.to - other.from;
    for (int i = 0; same && i < to - from; i++) {
      int mine = bytes[from + i];
      int theirs = other.bytes[other.from + i];
      same =
          mine == theirs
              || (!caseSensitive
                  && (mine ^ theirs) == 32
                  && (mine | 32) >= 'a'
                  && (mine | 32) <= 'z');
    }
    return same;
  }

  /** How many words are left, this one included. */
  int remaining() {
    int count = to > from ? 1 : 0;
    while (advance()) {
      count++;
    }
    return count;
  }
}
