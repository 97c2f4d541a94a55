package dev.trueodds.source.java.guard;

import dev.trueodds.model.Model;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Loads one copy of a model's classes, with static fields of its own. */
final class ModelLoader extends ClassLoader {
  /** What is run, by binary name; null for a class that is not this loader's own. */
  final Function<String, byte @Nullable []> classFiles;

  final Statics statics;
  final Guard guard;

  /** The originals are the loader of a caller's own classes, if those are what is copied. */
  ModelLoader(
      Function<String, byte @Nullable []> classFiles,
      @Nullable ClassLoader originals,
      boolean strict) {
    super("model", Model.class.getClassLoader());
    this.classFiles = classFiles;
    statics = new Statics(originals);
    guard = new Guard(strict, statics);
    if (originals == null) {
      setDefaultAssertionStatus(true);
    }
  }

  /** The file's own classes come before any of the same name on the class path. */
  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    Class<?> loaded = findLoadedClass(name);
    byte[] code = loaded != null ? null : classFiles.apply(name);
    if (code != null) {
      return defineClass(name, code, 0, code.length);
    }
    if (loaded == null && !Library.owns(name.replace('.', '/'))) {
      guard.unwatched(name);
    }
    return loaded != null ? loaded : super.loadClass(name, resolve);
  }

  /** Not yet initialised. */
  Class<?> load(String name) {
    try {
      return loadClass(name);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}
