package dev.trueodds.source.java.guard;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.trueodds.model.RefusedException;
import dev.trueodds.support.Sha256;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

/**
 * Runs a model's code so that nothing is left from one input to the next. All inputs use one
 * guarded copy of its classes, which is stopped before any effect. Work that was stopped is done
 * again in a copy of its own. Thread-safe.
 */
public final class ModelCode {
  /** The class as it was given. */
  private final Class<?> type;

  /** Its loader, if it is on a caller's class path; else null. */
  private final @Nullable ClassLoader originals;

  private final Function<String, byte @Nullable []> classFiles;
  private final Function<String, byte @Nullable []> counting;
  private final ModelLoader guarded;
  private final Copy shared;

  /** Whether no copy can stand in for the caller's classes. */
  private volatile boolean irreplaceable;

  /**
   * A model's class in one loader.
   *
   * @param effect null in the guarded copy; else why that one would not do, as in "calls
   *     Math.random"
   * @param fresh false for a caller's own class, which keeps what was done in it
   */
  public record Copy(Class<?> type, @Nullable String effect, boolean fresh) {
    /**
     * Forgets what this thread was stopped from doing in the guarded copy. That work must be done
     * again.
     */
    public void forgetEffect() {
      ((ModelLoader) requireNonNull(type.getClassLoader())).guard.takeEffect();
    }

    /**
     * Equal before and after a call if that can have depended on its operands alone, or on
     * constants.
     */
    public long reaches() {
      return effect == null
          ? 0
          : fresh
              ? ((ModelLoader) requireNonNull(type.getClassLoader())).guard.reaches()
              : UNKNOWN.incrementAndGet();
    }
  }

  private static final AtomicLong UNKNOWN = new AtomicLong();

  private ModelCode(
      Class<?> type,
      @Nullable ClassLoader originals,
      Function<String, byte @Nullable []> classFiles) {
    this.type = type;
    this.originals = originals;
    this.classFiles = classFiles;
    counting = ready(classFiles, node -> Guarding.rewrite(node, false));
    guarded =
        new ModelLoader(
            ready(
                classFiles,
                node -> {
                  Guarding.rewrite(node, true);
                  InputReads.rewrite(node, type);
                }),
            originals,
            true);
    guarded.guard.rehearsal = this::setOffBy;
    Class<?> copy;
    try {
      copy = guarded.load(type.getName());
    } catch (LinkageError e) {
      copy = type;
      guarded.guard.spoil(unwatchable(e));
    }
    shared = new Copy(copy, null, true);
  }

  /**
   * The model's own class always comes first, so what that sets off is in one order for all inputs.
   */
  private Set<String> setOffBy(Class<?> first, Class<?> running) {
    if (running.getName().equals(type.getName())) {
      return Set.of();
    }
    ModelLoader scratch = new ModelLoader(guarded.classFiles, null, true);
    Set<String> begun = scratch.guard.begun;
    try {
      Class.forName(type.getName(), true, scratch);
      begun.clear();
      Class.forName(first.getName(), true, scratch);
    } catch (ClassNotFoundException | LinkageError expected) {
      // What had begun by then still counts.
    }
    return begun;
  }

  /** The same code, which follows an {@link Unknown}. */
  public ModelCode watchingUnknown() {
    return new ModelCode(type, originals, rewritten(classFiles, Unknown::rewrite));
  }

  /** Says that the guarded copy played differently from a fresh one, so that it is used no more. */
  public void distrust(String effect) {
    guarded.guard.spoil(effect);
  }

  /**
   * Loads class files, given by binary name, without initialising them. They may use the others.
   */
  public static List<Class<?>> load(
      Map<String, byte[]> classFiles, Function<String, byte @Nullable []> others) {
    ModelLoader loader =
        new ModelLoader(
            name -> classFiles.containsKey(name) ? classFiles.get(name) : others.apply(name),
            null,
            false);
    return classFiles.keySet().stream().<Class<?>>map(loader::load).toList();
  }

  /** The class is one that {@link #load} gave, or one on the class path. */
  public static ModelCode of(Class<?> type) {
    return type.getClassLoader() instanceof ModelLoader loader
        ? new ModelCode(type, null, loader.classFiles)
        : new ModelCode(type, type.getClassLoader(), name -> classFile(type, name));
  }

  private static byte @Nullable [] classFile(Class<?> beside, String name) {
    String path = name.replace('.', '/');
    try (InputStream file =
        Library.owns(path)
            ? null
            : requireNonNull(beside.getClassLoader()).getResourceAsStream(path + ".class")) {
      return file == null ? null : file.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** With what every copy that runs must have. */
  private static Function<String, byte @Nullable []> ready(
      Function<String, byte @Nullable []> files, Consumer<ClassNode> rewrite) {
    return rewritten(
        files,
        node -> {
          Exits.redirect(node);
          rewrite.accept(node);
          Packing.rewrite(node);
        });
  }

  /** Rewrites each class once. One that cannot be rewritten fails to link. */
  private static Function<String, byte @Nullable []> rewritten(
      Function<String, byte @Nullable []> files, Consumer<ClassNode> rewrite) {
    Map<String, byte[]> done = new ConcurrentHashMap<>();
    return wanted ->
        done.computeIfAbsent(
            wanted,
            name -> {
              byte[] file = files.apply(name);
              try {
                if (file == null) {
                  return null;
                }
                ClassNode node = new ClassNode();
                new ClassReader(file).accept(node, 0);
                rewrite.accept(node);
                ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
                node.accept(writer);
                return writer.toByteArray();
              } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                throw new LinkageError(
                    "the class " + name + " is too large or too new to be watched", e);
              }
            });
  }

  private static String unwatchable(Throwable cause) {
    return "cannot be watched: " + cause;
  }

  /** The file of one of the model's classes, by its binary name. */
  public Optional<byte[]> classFile(String name) {
    return Optional.ofNullable(classFiles.apply(name));
  }

  /** The SHA-256 of the class file. */
  public String fingerprint() {
    return Sha256.of(requireNonNullElse(classFiles.apply(type.getName()), new byte[0]));
  }

  /**
   * Does the work in the guarded copy, or if that stops it, {@link #apart}. The work must be safe
   * to begin twice.
   */
  public <T> T run(Function<Copy, T> work) {
    return watched(work, effect -> apart(effect, work));
  }

  /**
   * Does the work in the guarded copy. If that stops it, whatever it returned or threw is void, and
   * the effect goes to {@code otherwise}.
   */
  public <T> T watched(Function<Copy, T> work, Function<String, T> otherwise) {
    String effect = guarded.guard.spoiled();
    try {
      if (effect == null) {
        T result = work.apply(shared);
        effect = effectSeen();
        if (effect == null) {
          return result;
        }
      }
    } catch (RuntimeException | Effect | LinkageError e) {
      effect = effectSeen();
      if (effect == null && !failedToLink(e)) {
        throw e;
      }
      effect = effect != null ? effect : unwatchable(e);
    }
    return otherwise.apply(effect);
  }

  private @Nullable String effectSeen() {
    String effect = guarded.guard.takeEffect();
    String field = effect != null ? null : guarded.statics.differs();
    return field == null ? effect : "has a static field " + field + " that its caller may have set";
  }

  private static boolean failedToLink(@Nullable Throwable thrown) {
    return thrown != null && (thrown instanceof LinkageError || failedToLink(thrown.getCause()));
  }

  /** Does the work in a fresh copy that nothing stops. */
  public <T> T apart(String effect, Function<Copy, T> work) {
    return in(newLoader(), effect, work);
  }

  /** A fresh copy that nothing stops, to hold the guarded one to. */
  public Class<?> plainCopy() {
    return newLoader().load(type.getName());
  }

  /** Makes copies of a simulation from these class files, with or without a guard. */
  public Supplier<PlayCopy> plays(
      Function<String, byte @Nullable []> files, boolean strict, Set<String> thawed) {
    Function<String, byte @Nullable []> ready =
        ready(
            files,
            node -> {
              if (strict) {
                Guarding.rewrite(node, true);
              }
            });
    return () -> new PlayCopy(new ModelLoader(ready, originals, strict), thawed);
  }

  /** A copy that nothing stops, and that keeps what is done in it. */
  public Workshop workshop() {
    return new Workshop(newLoader());
  }

  /** Calls take turns in it. */
  public final class Workshop {
    private final ModelLoader loader;

    private Workshop(ModelLoader loader) {
      this.loader = loader;
    }

    public synchronized <T> T run(String effect, Function<Copy, T> work) {
      return in(loader, effect, work);
    }
  }

  private ModelLoader newLoader() {
    return new ModelLoader(counting, originals, false);
  }

  /**
   * Where a copy cannot stand in for a caller's own classes, the work is done in those, in turns.
   */
  private <T> T in(ModelLoader loader, String effect, Function<Copy, T> work) {
    try {
      if (!irreplaceable) {
        T result = work.apply(new Copy(loader.load(type.getName()), effect, true));

        if (loader.statics.differed() == null) {
          return result;
        }
      }
    } catch (RuntimeException | LinkageError e) {
      if (originals == null && e instanceof LinkageError) {
        throw new RefusedException("cannot load the model: " + e.getMessage(), e);
      }
      if (originals == null || (loader.statics.differed() == null && !failedToLink(e))) {
        throw e;
      }
    }
    irreplaceable = true;
    synchronized (type) {
      return work.apply(new Copy(type, effect, false));
    }
  }
}
