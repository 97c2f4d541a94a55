package dev.trueodds.support;

import static java.util.Objects.requireNonNull;

import dev.trueodds.model.RefusedException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Writes many files into a folder, all or nothing. The new folder is built beside the old one, with
 * links to whatever else that held, and the two are swapped by renaming. A folder that cannot be
 * renamed gets its files staged inside it, and then renamed into place one by one. Writers of one
 * folder take turns.
 */
public final class FolderWriter {
  public static final Remedy FORCE = Remedy.of(". Pass ", Control.FORCE, " to replace it");

  private static final int MOST_TURNS = 10_000;

  private final Path folder;
  private final Path staging;
  private final Path backup;
  private final boolean inPlace;

  private FolderWriter(Path folder) throws IOException {
    this.folder = folder;
    inPlace = Files.exists(folder) && !canRename(folder);
    String hidden = "." + folder.getFileName();
    staging =
        inPlace ? folder.resolve(".trueodds-new") : folder.resolveSibling(hidden + ".trueodds-new");
    backup = backup(folder);
  }

  private static Path backup(Path folder) {
    return folder.resolveSibling("." + folder.getFileName() + ".trueodds-old");
  }

  /** Not the working folder of the user's shell, a mount point, or in a read-only parent. */
  private static boolean canRename(Path folder) throws IOException {
    Path parent = folder.getParent();
    return parent != null
        && Files.isWritable(parent)
        && !Path.of("").toRealPath().startsWith(folder)
        && Files.getFileStore(parent).equals(Files.getFileStore(folder));
  }

  /** Puts back the folder of a write that was killed between its two renames. */
  private static void recover(Path folder) {
    try {
      if (Files.exists(backup(folder)) && !Files.exists(folder)) {
        Files.move(backup(folder), folder);
      }
    } catch (IOException e) {
      throw new RefusedException(
          "cannot restore " + folder + " from " + backup(folder) + ": " + InputText.reason(e), e);
    }
  }

  /**
   * Writes the files. Names may have slashes, and a file that starts with {@code #!} is executable.
   * A file's lock keeps out other processes only, so the method is synchronized too.
   *
   * @param ours the hashes of the files of an earlier write, which are replaced or removed; it is
   *     asked while no other run can write
   * @param force whether other files may be replaced too
   * @param inputs files that must stay as they are, even so
   */
  public static synchronized void write(
      Path folder,
      Map<String, byte[]> files,
      Supplier<Map<String, String>> ours,
      boolean force,
      List<Path> inputs) {
    try {
      if (Files.exists(folder) && !Files.isDirectory(folder)) {
        throw new NotDirectoryException(folder.toString());
      }
      Path real = OutputFile.realPath(folder);
      Path parent = Objects.requireNonNullElse(real.getParent(), real);
      Files.createDirectories(parent);
      Path lock =
          Files.isWritable(parent)
              ? parent.resolve("." + real.getFileName() + ".trueodds-lock")
              : Files.createDirectories(real).resolve(".trueodds-lock");
      try (FileChannel held = acquire(lock)) {
        try {
          recover(real);
          new FolderWriter(real).replace(files, ours.get(), force, inputs);
        } finally {
          Files.delete(lock);
          held.write(ByteBuffer.allocate(1));
        }
      }
    } catch (IOException | UncheckedIOException e) {
      throw new RefusedException(
          "cannot write %s: %s; nothing was changed"
              .formatted(
                  folder,
                  InputText.reason(
                      e instanceof UncheckedIOException wrapped
                          ? requireNonNull(wrapped.getCause())
                          : (IOException) e)),
          e);
    }
  }

  /**
   * Waits for the lock. Its holder deletes the file and then writes to it, so a run that was
   * waiting on that file finds it not empty, and starts again with a new one.
   */
  private static FileChannel acquire(Path lock) throws IOException {
    for (int turn = 0; turn < MOST_TURNS; turn++) {
      FileChannel channel =
          FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      channel.lock();
      if (channel.size() == 0) {
        return channel;
      }
      channel.close();
    }
    throw new IOException(lock + " is in use");
  }

  private void replace(
      Map<String, byte[]> files, Map<String, String> ours, boolean force, List<Path> inputs)
      throws IOException {
    Set<String> obsolete = new HashSet<>();
    for (Map.Entry<String, String> old : ours.entrySet()) {
      if (hash(old.getKey()).equals(old.getValue())) {
        obsolete.add(old.getKey());
      }
    }
    requireInputsKept(files, obsolete, inputs);
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Path existing = folder.resolve(file.getKey());
      if (Files.isDirectory(existing)) {
        throw new IOException(file.getKey() + " is a folder");
      }
      if (!force
          && Files.exists(existing, LinkOption.NOFOLLOW_LINKS)
          && !obsolete.contains(file.getKey())
          && !hash(file.getKey()).equals(Sha256.of(file.getValue()))) {
        throw new Refusal(
            existing + " exists, and trueodds did not write it as it is; nothing was changed",
            FORCE);
      }
    }
    delete(backup);
    delete(staging);
    try {
      stage(files);
      if (inPlace || !swap(files.keySet(), obsolete)) {
        moveIn(files.keySet(), obsolete);
      }
    } finally {
      delete(staging);
    }
  }

  private void requireInputsKept(Map<String, byte[]> files, Set<String> obsolete, List<Path> inputs)
      throws IOException {
    Map<Object, Path> kept = new HashMap<>();
    for (Path input : inputs) {
      kept.put(identity(input), input);
    }
    for (String name : Stream.concat(files.keySet().stream(), obsolete.stream()).toList()) {
      Path old = folder.resolve(name);
      Path input = Files.exists(old) ? kept.get(identity(old)) : null;
      byte[] bytes = files.get(name);
      if (input != null && (bytes == null || !hash(name).equals(Sha256.of(bytes)))) {
        throw new RefusedException(
            "writing %s%s the input %s; nothing was changed"
                .formatted(folder, bytes == null ? " would remove" : " would replace", input));
      }
    }
  }

  /** Equal for all the names of one file. */
  private static Object identity(Path file) throws IOException {
    Object key = Files.readAttributes(file, BasicFileAttributes.class).fileKey();
    return key != null ? key : file.toRealPath();
  }

  private String hash(String name) throws IOException {
    Path file = folder.resolve(name);
    return Files.isRegularFile(file) && Files.size(file) <= InputText.MAX_BYTES
        ? Sha256.of(Files.readAllBytes(file))
        : "";
  }

  private void stage(Map<String, byte[]> files) throws IOException {
    if (Files.exists(folder)) {
      Files.copy(folder, staging, StandardCopyOption.COPY_ATTRIBUTES);
    }
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      Path path = staging.resolve(file.getKey());
      Files.createDirectories(requireNonNull(path.getParent()));
      byte[] bytes = file.getValue();
      Files.write(path, bytes);
      if (bytes.length > 2 && bytes[0] == '#' && bytes[1] == '!') {
        path.toFile().setExecutable(true, false);
      }
    }
  }

  /** Returns false, with the folder untouched, if it turns out that it cannot be renamed. */
  private boolean swap(Set<String> written, Set<String> obsolete) throws IOException {
    if (!Files.exists(folder)) {
      Files.move(staging, folder, StandardCopyOption.ATOMIC_MOVE);
      return true;
    }
    for (Path old : tree(folder)) {
      String name = folder.relativize(old).toString().replace(File.separatorChar, '/');
      if (!written.contains(name) && !obsolete.contains(name)) {
        keep(old, staging.resolve(name));
      }
    }
    try {
      Files.move(folder, backup, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      return false;
    }
    try {
      Files.move(staging, folder, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      Files.move(backup, folder, StandardCopyOption.ATOMIC_MOVE);
      throw e;
    }
    try {
      delete(backup);
    } catch (IOException | UncheckedIOException ignored) {
      // The write has succeeded, and the next one clears what is left.
    }
    return true;
  }

  private static void keep(Path old, Path kept) throws IOException {
    try {
      if (Files.isRegularFile(old, LinkOption.NOFOLLOW_LINKS)) {
        Files.createLink(kept, old);
      }
    } catch (IOException | UnsupportedOperationException e) {
      Files.deleteIfExists(kept);
    }
    if (!Files.exists(kept, LinkOption.NOFOLLOW_LINKS)) {
      Files.copy(old, kept, LinkOption.NOFOLLOW_LINKS, StandardCopyOption.COPY_ATTRIBUTES);
    }
  }

  private void moveIn(Set<String> written, Set<String> obsolete) throws IOException {
    for (String name : written) {
      Files.createDirectories(requireNonNull(folder.resolve(name).getParent()));
      Files.move(staging.resolve(name), folder.resolve(name), StandardCopyOption.REPLACE_EXISTING);
    }
    for (String name : obsolete) {
      if (!written.contains(name)) {
        Files.delete(folder.resolve(name));
      }
    }
  }

  /** Parents before their contents. Links are not followed. */
  private static List<Path> tree(Path root) throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      return paths.toList();
    }
  }

  private static void delete(Path root) throws IOException {
    List<Path> paths = Files.exists(root, LinkOption.NOFOLLOW_LINKS) ? tree(root) : List.of();
    for (int i = paths.size() - 1; i >= 0; i--) {
      Files.delete(paths.get(i));
    }
  }
}
