package dev.trueodds.support;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trueodds.model.RefusedException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The one place where users' files become text and words, however they were saved. */
public final class InputText {
  /** The most bytes in a file or on standard input. */
  public static final int MAX_BYTES = 16 << 20;

  public static final char CTRL_Z = 0x1A;

  private InputText() {}

  public static String read(Path file) {
    return decode(bytes(file));
  }

  public static String read(InputStream stream, String name) {
    return decode(bytes(stream, name));
  }

  public static byte[] bytes(Path file) {
    try (InputStream stream = open(file)) {
      return bytes(stream, file.toString());
    } catch (IOException e) {
      throw new RefusedException("cannot read " + file + ": " + reason(e), e);
    }
  }

  public static byte[] bytes(InputStream stream, String name) {
    try {
      byte[] bytes = stream.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new RefusedException(
            name + " is larger than the limit of " + (MAX_BYTES >> 20) + " MB");
      }
      return bytes;
    } catch (IOException e) {
      throw new RefusedException("cannot read " + name + ": " + reason(e), e);
    }
  }

  /** Why a file operation failed, in plain words. */
  public static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (failure instanceof FileAlreadyExistsException || failure instanceof NotDirectoryException) {
      return failure.getMessage() + " is not a folder";
    }
    return failure instanceof FileSystemException e && e.getReason() != null
        ? e.getReason()
        : String.valueOf(failure.getMessage());
  }

  /**
   * Decodes UTF-8, UTF-16 or UTF-32 with or without a byte-order mark, or else Windows-1252. The
   * result has LF line ends, no leading mark and no trailing Ctrl-Z.
   */
  public static String decode(byte[] bytes) {
    Charset charset = charset(bytes);
    String text;
    try {
      text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      text = new String(bytes, charset.equals(UTF_8) ? Charset.forName("windows-1252") : charset);
      // COPY appends its Ctrl-Z as one byte, whatever the encoding.
      text = bytes[bytes.length - 1] == CTRL_Z ? text.substring(0, text.length() - 1) : text;
    }
    int end = text.stripTrailing().length();
    text = end > 0 && text.charAt(end - 1) == CTRL_Z ? text.substring(0, end - 1) : text;
    return (text.startsWith("\uFEFF") ? text.substring(1) : text)
        .replace("\r\n", "\n")
        .replace('\r', '\n');
  }

  public static InputStream open(Path file) {
    if (Files.isDirectory(file)) {
      throw new RefusedException("cannot read " + file + ": it is a folder");
    }
    try {
      // JDK 17's own stream seeks to see how much is left, which fails on a pipe.
      return Files.exists(file) && !Files.isRegularFile(file)
          ? new FileInputStream(file.toFile())
          : Files.newInputStream(file);
    } catch (IOException e) {
      throw new RefusedException("cannot read " + file + ": " + reason(e), e);
    }
  }

  /** Without a mark, the zero bytes of a first ASCII character give the encoding away. */
  static Charset charset(byte[] bytes) {
    if (bytes.length < 2) {
      return UTF_8;
    }
    boolean little =
        (bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE) || (bytes[0] != 0 && bytes[1] == 0);
    if (bytes.length >= 4 && little && bytes[2] == 0 && bytes[3] == 0) {
      return Charset.forName("UTF-32LE");
    }
    if (bytes.length >= 4 && bytes[0] == 0 && bytes[1] == 0) {
      return Charset.forName("UTF-32BE");
    }
    boolean big = (bytes[0] == (byte) 0xFE && bytes[1] == (byte) 0xFF) || bytes[0] == 0;
    return little ? UTF_16LE : big ? UTF_16BE : UTF_8;
  }

  /** Splits at spaces of every kind, commas and semicolons. */
  public static List<String> words(String text) {
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int i = 0; i <= text.length(); i++) {
      if (i == text.length()
          || isSpace(text.charAt(i))
          || text.charAt(i) == ','
          || text.charAt(i) == ';') {
        if (i > start) {
          words.add(text.substring(start, i));
        }
        start = i + 1;
      }
    }
    return words;
  }

  /** Refuses a gap before a comma or semicolon, which would shift the numbers after it. */
  public static void refuseEmptyCell(String text) {
    boolean filled = false;
    boolean gap = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == ',' || c == ';' || c == '\n') {
        gap = c != '\n' && (gap || !filled);
        filled = false;
      } else if (!isSpace(c) && gap) {
        throw new RefusedException(
            "a cell is empty in "
                + UserText.quote(
                    text.substring(text.lastIndexOf('\n', i) + 1).lines().findFirst().orElse("")));
      } else {
        filled |= !isSpace(c);
      }
    }
  }

  /** The refusal, with a hint if the text may have a decimal comma or a thousands separator. */
  public static RefusedException withCommaHint(
      RefusedException refusal, String text, String separated) {
    return Pattern.compile("\\d,\\d").matcher(text).find()
        ? new RefusedException(
            refusal.getMessage()
                + "; a comma separates "
                + separated
                + ", so write decimals with a point, and no thousands separators",
            refusal)
        : refusal;
  }

  /** Includes no-break and zero-width spaces, and the marks that joined files leave behind. */
  public static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF' || c == '\u200B';
  }
}
