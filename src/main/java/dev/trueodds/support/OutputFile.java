package dev.trueodds.support;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.trueodds.model.RefusedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Writes one file that the user named, and leaves a link, a pipe or a device what it is. */
public final class OutputFile {
  private static final int MOST_LINKS = 40;

  private OutputFile() {}

  /** Writes what a file is to hold. */
  public interface Content {
    void writeTo(Writer writer) throws IOException;
  }

  /**
   * An ordinary file is touched only when its content is whole, and of two runs that write it at
   * once, it ends with all of one's.
   */
  public static void write(Path file, Content content) {
    try {
      Path real = linkedTo(file);
      if (Files.isRegularFile(real) && (isDescriptor(real) || hasOtherNames(real))) {
        writeInPlace(real, content);
      } else if (isDescriptor(real)) {
        fill(real, content, APPEND);
      } else if (Files.exists(real, LinkOption.NOFOLLOW_LINKS) && !Files.isRegularFile(real)) {
        fill(real, content);
      } else {
        replace(real, content);
      }
    } catch (IOException e) {
      throw new RefusedException("cannot write " + file + ": " + InputText.reason(e), e);
    }
  }

  /** Whether both name one file, through links of any kind, or will once it is written. */
  public static boolean isSame(Path one, Path other) {
    try {
      return Files.isSameFile(realPath(one), realPath(other));
    } catch (IOException absent) {
      return false;
    }
  }

  /** With every link followed, as far as the path exists. */
  static Path realPath(Path file) throws IOException {
    if (Files.exists(file)) {
      return file.toRealPath();
    }
    Path target = linkedTo(file);
    Path known = requireNonNull(target.getParent());
    while (!Files.exists(known) && known.getParent() != null) {
      known = known.getParent();
    }
    return known
        .toRealPath()
        .resolve(target.subpath(known.getNameCount(), target.getNameCount()))
        .normalize();
  }

  private static Path linkedTo(Path file) throws IOException {
    Path real = file.toAbsolutePath();
    for (int i = 0; i < MOST_LINKS && !isDescriptor(real) && Files.isSymbolicLink(real); i++) {
      real = real.resolveSibling(Files.readSymbolicLink(real));
    }
    return real;
  }

  private static boolean isDescriptor(Path file) {
    return file.startsWith("/dev/fd") || file.startsWith("/proc");
  }

  private static boolean hasOtherNames(Path file) throws IOException {
    return file.getFileSystem().supportedFileAttributeViews().contains("unix")
        && (Integer) Files.getAttribute(file, "unix:nlink") > 1;
  }

  private static void replace(Path file, Content content) throws IOException {
    Path folder = requireNonNull(file.getParent());
    Path staged =
        (Files.isDirectory(folder) ? folder : Files.createDirectories(folder))
            .resolve(".trueodds-new-" + UUID.randomUUID());
    staged.toFile().deleteOnExit();
    try {
      if (Files.exists(file)) {
        Files.copy(file, staged, StandardCopyOption.COPY_ATTRIBUTES);
      }
      fill(staged, content);
      Files.move(staged, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(staged);
    }
  }

  /** For a file that a rename would part from its other names, or from its open descriptor. */
  private static void writeInPlace(Path file, Content content) throws IOException {
    Path staged = Files.createTempFile("trueodds", null);
    staged.toFile().deleteOnExit();
    try (FileChannel channel = FileChannel.open(file, isDescriptor(file) ? APPEND : WRITE)) {
      fill(staged, content);
      copyUnderLock(staged, channel, isDescriptor(file));
    } finally {
      Files.deleteIfExists(staged);
    }
  }

  /** A file's lock keeps out other processes only, so threads take turns here. */
  private static synchronized void copyUnderLock(Path staged, FileChannel channel, boolean appends)
      throws IOException {
    try (channel) {
      channel.lock();
      if (!appends) {
        channel.truncate(0);
      }
      Files.copy(staged, Channels.newOutputStream(channel));
    }
  }

  private static void fill(Path file, Content content, StandardOpenOption... options)
      throws IOException {
    try (Writer writer = Files.newBufferedWriter(file, options)) {
      content.writeTo(writer);
    } catch (UncheckedIOException e) {
      throw requireNonNull(e.getCause());
    }
  }
}
