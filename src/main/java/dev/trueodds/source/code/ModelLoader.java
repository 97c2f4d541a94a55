package dev.trueodds.source.code;

import static java.util.Objects.requireNonNull;

import dev.trueodds.model.Model;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Loads the classes of a model file. Each loader has static fields of its own. */
public final class ModelLoader extends ClassLoader {
  /** By binary name; null for a class that is not this loader's own. */
  private final Function<String, byte @Nullable []> classFiles;

  /** It changes what is run, but not what is analysed or hashed. */
  private final UnaryOperator<byte[]> rewrite;

  private ModelLoader(
      Function<String, byte @Nullable []> classFiles, UnaryOperator<byte[]> rewrite) {
    super("model", Model.class.getClassLoader());
    this.classFiles = classFiles;
    this.rewrite = rewrite;
    setDefaultAssertionStatus(true);
  }

  /** Loads class files, given by binary name, without initialising them. */
  public static List<Class<?>> load(Map<String, byte[]> classFiles) {
    Map<String, byte[]> safe = new TreeMap<>();
    classFiles.forEach((name, bytes) -> safe.put(name, Exits.redirect(bytes)));
    return safe.keySet().stream()
        .<Class<?>>map(new ModelLoader(safe::get, UnaryOperator.identity())::defined)
        .toList();
  }

  /** A copy with untouched static fields, if the class is from a model file; else the class. */
  public static Class<?> afresh(Class<?> type) {
    return type.getClassLoader() instanceof ModelLoader loader
        ? new ModelLoader(loader.classFiles, loader.rewrite).defined(type.getName())
        : type;
  }

  /**
   * A copy for {@link InputReads}. There is none of a class from a caller's class path, whose
   * statics the caller may have set.
   */
  public static Optional<Class<?>> notingReads(Class<?> type) {
    boolean builtIn = type.getProtectionDomain().equals(ModelLoader.class.getProtectionDomain());
    if (Anatomy.fields(type).size() > Long.SIZE
        || !(builtIn || type.getClassLoader() instanceof ModelLoader)) {
      return Optional.empty();
    }
    Function<String, byte @Nullable []> files =
        type.getClassLoader() instanceof ModelLoader loader
            ? loader.classFiles
            : name -> name.startsWith(type.getPackageName() + ".") ? classFile(type, name) : null;
    return Optional.of(
        new ModelLoader(files, file -> InputReads.noting(file, type)).defined(type.getName()));
  }

  /** The file of a class beside another; empty if there is none. */
  static byte[] classFile(Class<?> beside, String name) {
    try (InputStream file = beside.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
      return file == null ? new byte[0] : file.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The file's own classes come before any of the same name on the class path. */
  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    return classFiles.apply(name) != null ? defined(name) : super.loadClass(name, resolve);
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String path) {
    byte[] own = classFiles.apply(path.replaceFirst("\\.class$", "").replace('/', '.'));
    return own != null ? new ByteArrayInputStream(own) : super.getResourceAsStream(path);
  }

  private synchronized Class<?> defined(String name) {
    Class<?> loaded = findLoadedClass(name);
    if (loaded != null) {
      return loaded;
    }
    byte[] code = rewrite.apply(requireNonNull(classFiles.apply(name)));
    return defineClass(name, code, 0, code.length);
  }
}
