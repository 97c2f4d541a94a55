package dev.trueodds.cases.stored;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.trueodds.ask.Origin;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.InputFile;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.InputText;
import dev.trueodds.support.Sha256;
import dev.trueodds.support.UserText;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Files by name: a folder on disk, a set inside the jar, or one that is still in memory. */
public interface Folder {
  /** The file's bytes, if there is such a file. */
  Optional<byte[]> read(String name);

  /** How to speak of one of the files. */
  String describe(String name);

  default Optional<String> text(String name) {
    return read(name).map(InputText::decode);
  }

  /** Says how a file fails to have a hash. Git may check a set out with CRLF, which is no edit. */
  default Optional<String> tampering(String name, String hash) {
    byte[] bytes = read(name).orElse(null);
    if (bytes == null) {
      return Optional.of(name + " is missing");
    }
    boolean intact =
        hash.equals(Sha256.of(bytes))
            || hash.equals(
                Sha256.of(
                    new String(bytes, ISO_8859_1).replace("\r\n", "\n").getBytes(ISO_8859_1)));
    return intact ? Optional.empty() : Optional.of(name + " was edited");
  }

  /** The manifest, unless there is none or it is some other tool's. */
  default Optional<Manifest> manifest() {
    return text(Manifest.FILE)
        .filter(Manifest::isOurs)
        .map(text -> Manifest.parse(text, describe(Manifest.FILE)));
  }

  /** Reads an input file, and names it in any error. */
  default InputFile file(String name, Problem problem) {
    try {
      return InputFile.read(
          problem,
          problem.signature(),
          read(name).orElseThrow(() -> new RefusedException("no such file")));
    } catch (RefusedException e) {
      throw new RefusedException(describe(name) + ": " + e.getMessage(), e);
    }
  }

  /** A folder on disk. */
  record OnDisk(Path path) implements Folder {
    private static final int MAX_DEPTH = 4;

    public OnDisk {
      if (!Files.isDirectory(path)) {
        throw new RefusedException("cannot read " + path + ": no such folder");
      }
    }

    @Override
    public Optional<byte[]> read(String name) {
      try {
        return Optional.of(path.resolve(name)).filter(Files::isRegularFile).map(InputText::bytes);
      } catch (InvalidPathException e) {
        throw new RefusedException(
            "this locale cannot spell the file name "
                + UserText.quote(name)
                + "; set LC_ALL=C.UTF-8, or rename the file",
            e);
      }
    }

    @Override
    public String describe(String name) {
      return UserText.escape(path + File.separator + name, 200);
    }

    /** The files here and a few levels down, sorted, without hidden ones. */
    public List<String> names() {
      try (Stream<Path> files = Files.walk(path.toRealPath(), MAX_DEPTH)) {
        Path root = path.toRealPath();
        return files
            .filter(Files::isRegularFile)
            .map(file -> root.relativize(file).toString().replace(File.separatorChar, '/'))
            .filter(name -> !("/" + name).contains("/."))
            .sorted()
            .toList();
      } catch (IOException | UncheckedIOException e) {
        throw new RefusedException("cannot list " + path + ": " + e.getMessage(), e);
      }
    }
  }

  /** A folder that the jar carries. */
  record Bundled(String path) implements Folder {
    /** The golden set of a built-in problem. */
    public static Optional<Folder> golden(Origin origin) {
      return Optional.<Folder>of(new Bundled("golden/" + origin.problem()))
          .filter(
              folder ->
                  origin.problem().matches("[a-z-]+")
                      && origin.isPlainMean()
                      && folder.read(Manifest.FILE).isPresent());
    }

    @Override
    public Optional<byte[]> read(String name) {
      // Asking the class would first search every module of the JDK, for each file.
      try (InputStream stream =
          Folder.class.getModule().getResourceAsStream("dev/trueodds/bundled/" + describe(name))) {
        return stream == null ? Optional.empty() : Optional.of(stream.readAllBytes());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public String describe(String name) {
      return path + "/" + name;
    }
  }
}
