package dev.trueodds.golden.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trueodds.support.FolderWriter;
import dev.trueodds.support.InputText;
import dev.trueodds.support.Refusal;
import dev.trueodds.support.Sha256;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The list of what an export wrote, which tells the next export what it may replace: a line with
 * the format version, then a line for each file as {@code sha256sum} prints it.
 */
final class Receipt {
  /** Not hidden, because a name that starts with a dot is an error in an ICPC package. */
  static final String FILE = "trueodds-export.sha256";

  private static final String HEADER = "# trueodds export, format version 1";
  private static final Pattern ENTRY = Pattern.compile("([0-9a-f]{64}) {2}(.+)");

  /** No part starts with a dot, so a listed path cannot lead out of the folder. */
  private static final Pattern PATH_PART = Pattern.compile("\\w[\\w.-]*");

  private Receipt() {}

  static byte[] of(SortedMap<String, byte[]> files) {
    StringBuilder text = new StringBuilder(HEADER).append('\n');
    files.forEach((path, bytes) -> text.append(Sha256.of(bytes) + "  " + path + "\n"));
    return text.toString().getBytes(UTF_8);
  }

  /**
   * The hashes of the folder's last export by path, the receipt's own among them.
   *
   * @param force whether a receipt that cannot be understood counts as none
   */
  static Map<String, String> read(Path folder, boolean force) {
    Path file = folder.resolve(FILE);
    if (!Files.isRegularFile(file)) {
      return Map.of();
    }
    byte[] bytes = InputText.bytes(file);
    List<String> lines = InputText.decode(bytes).lines().toList();
    if (lines.isEmpty() || !lines.get(0).equals(HEADER)) {
      return unreadable(file, force);
    }
    Map<String, String> hashes = new HashMap<>(Map.of(FILE, Sha256.of(bytes)));
    for (String line : lines.subList(1, lines.size())) {
      Matcher entry = ENTRY.matcher(line);
      if (!entry.matches()
          || !Arrays.stream(entry.group(2).split("/", -1)).allMatch(PATH_PART.asMatchPredicate())) {
        return unreadable(file, force);
      }
      hashes.put(entry.group(2), entry.group(1));
    }
    return hashes;
  }

  private static Map<String, String> unreadable(Path file, boolean force) {
    if (!force) {
      throw new Refusal(
          file + " is damaged, or from a newer trueodds; nothing was changed", FolderWriter.FORCE);
    }
    return Map.of();
  }
}
