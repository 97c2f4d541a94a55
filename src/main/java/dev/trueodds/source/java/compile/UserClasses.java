package dev.trueodds.source.java.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trueodds.source.java.guard.Library;
import dev.trueodds.support.Control;
import dev.trueodds.support.Refusal;
import dev.trueodds.support.Sha256;
import dev.trueodds.support.UserText;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The jars and folders of the user's own that a model may call. */
final class UserClasses {
  final List<Path> places;
  private final URLClassLoader finder;

  /** As for {@code java -cp}, where "lib/*" stands for a folder's jars. */
  UserClasses(@Nullable String path) {
    places =
        path == null
            ? List.of()
            : Stream.of(path.split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty())
                .flatMap(UserClasses::places)
                .toList();
    finder = new URLClassLoader(places.stream().map(UserClasses::url).toArray(URL[]::new), null);
  }

  private static Stream<Path> places(String entry) {
    boolean jars = entry.endsWith("*");
    Path place = Path.of(jars ? entry.substring(0, entry.length() - 1) : entry);
    if (!Files.isDirectory(place)
        && (jars || !Files.isRegularFile(place) || !entry.matches("(?i).*\\.(jar|zip)"))) {
      throw new Refusal(
          Control.CLASSPATH,
          " names "
              + UserText.escape(entry, 200)
              + ", which is no jar and no folder of compiled classes");
    }
    return jars ? files(place, 1, ".jar").stream() : Stream.of(place);
  }

  private static URL url(Path place) {
    try {
      return place.toUri().toURL();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static List<Path> files(Path folder, int depth, String ending) {
    try (Stream<Path> all = Files.walk(folder, depth, FileVisitOption.FOLLOW_LINKS)) {
      return all.filter(file -> file.toString().endsWith(ending) && Files.isRegularFile(file))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * The hash of a model file together with these classes, wherever they are kept. With none, it is
   * the file's own.
   */
  String hashWith(String fileHash) {
    return places.isEmpty()
        ? fileHash
        : Sha256.of(
            places.stream()
                .flatMap(
                    place ->
                        Files.isDirectory(place)
                            ? files(place, Integer.MAX_VALUE, ".class").stream()
                                .map(Sha256::of)
                                .sorted()
                            : Stream.of(Sha256.of(place)))
                .collect(Collectors.joining("\n", fileHash + "\n", ""))
                .getBytes(UTF_8));
  }

  /** By binary name. The JDK's classes and trueodds's own are never taken from here. */
  byte @Nullable [] classFile(String name) {
    String path = name.replace('.', '/');
    try (InputStream file =
        places.isEmpty() || Library.owns(path)
            ? null
            : finder.getResourceAsStream(path + ".class")) {
      return file == null ? null : file.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
