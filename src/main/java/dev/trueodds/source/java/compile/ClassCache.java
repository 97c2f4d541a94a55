package dev.trueodds.source.java.compile;

import dev.trueodds.support.Sha256;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Compiled model files, each in a file named by the hash of all that went into it. An entry ends in
 * its name and the hash of all before, so a damaged or misplaced one is only a miss. No failure
 * here is an error.
 */
record ClassCache(Path folder) {
  static final int MOST_ENTRIES = 200;
  static final int MOST_BYTES = 1 << 20;
  private static final Set<PosixFilePermission> PRIVATE =
      PosixFilePermissions.fromString("rwx------");

  /** The user's own. */
  static ClassCache usual() {
    String home = System.getenv("XDG_CACHE_HOME");
    Path caches =
        home == null || !Path.of(home).isAbsolute()
            ? Path.of(System.getProperty("user.home"), ".cache")
            : Path.of(home);
    return new ClassCache(caches.resolve("trueodds").resolve("classes"));
  }

  /** The class files by name, as they were kept under a key or as they are compiled now. */
  Map<String, byte[]> get(String key, Supplier<Map<String, byte[]>> compiler) {
    Path entry = folder.resolve(key);
    try {
      if (isOwn() && Files.size(entry) <= MOST_BYTES) {
        Map<String, byte[]> classes = read(key, Files.readAllBytes(entry));
        entry.toFile().setLastModified(System.currentTimeMillis());
        return classes;
      }
    } catch (IOException miss) {
      // It is compiled again.
    }
    Map<String, byte[]> classes = compiler.get();
    try {
      keep(entry, bytes(key, classes));
    } catch (IOException | UncheckedIOException unwritable) {
      // The next run compiles it too.
    }
    return classes;
  }

  /** What is in the folder is run, so no one else may be able to write there. */
  private boolean isOwn() throws IOException {
    return folder.isAbsolute()
        && (!isPosix()
            || (Files.getPosixFilePermissions(folder).equals(PRIVATE)
                && Files.getOwner(folder).getName().equals(System.getProperty("user.name"))));
  }

  private boolean isPosix() {
    return folder.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private static Map<String, byte[]> read(String key, byte[] entry) throws IOException {
    DataInputStream data = new DataInputStream(new ByteArrayInputStream(entry));
    Map<String, byte[]> classes = new TreeMap<>();
    for (int left = data.readInt(); left > 0; left--) {
      classes.put(data.readUTF(), data.readNBytes(Math.max(0, data.readInt())));
    }
    if (!Arrays.equals(entry, bytes(key, classes))) {
      throw new IOException("damaged");
    }
    return classes;
  }

  private static byte[] bytes(String key, Map<String, byte[]> classes) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream data = new DataOutputStream(bytes);
    data.writeInt(classes.size());
    for (Map.Entry<String, byte[]> file : classes.entrySet()) {
      data.writeUTF(file.getKey());
      data.writeInt(file.getValue().length);
      data.write(file.getValue());
    }
    data.writeUTF(key);
    data.writeUTF(Sha256.of(bytes.toByteArray()));
    return bytes.toByteArray();
  }

  /** Drops those that were used longest ago. A reader that meets half an entry has a miss. */
  private void keep(Path entry, byte[] bytes) throws IOException {
    if (bytes.length > MOST_BYTES || !folder.isAbsolute()) {
      return;
    }
    if (!Files.exists(folder) && isPosix()) {
      Files.setPosixFilePermissions(Files.createDirectories(folder), PRIVATE);
    }
    Files.createDirectories(folder);
    if (!isOwn()) {
      return;
    }
    Files.write(entry, bytes);
    try (Stream<Path> entries = Files.list(folder)) {
      List<Map.Entry<Path, Long>> dated =
          entries
              .map(each -> Map.entry(each, -each.toFile().lastModified()))
              .sorted(Map.Entry.comparingByValue())
              .toList();
      for (int i = MOST_ENTRIES; i < dated.size(); i++) {
        Files.deleteIfExists(dated.get(i).getKey());
      }
    }
  }
}
