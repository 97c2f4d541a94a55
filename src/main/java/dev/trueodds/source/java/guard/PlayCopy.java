package dev.trueodds.source.java.guard;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One copy of a simulation's classes. A guard stops it before it changes a static field that is not
 * thawed, or calls what is not listed.
 */
public final class PlayCopy {
  private final ModelLoader loader;

  PlayCopy(ModelLoader loader, Set<String> thawed) {
    this.loader = loader;
    loader.guard.thawed = thawed;
  }

  /** Not yet initialised. */
  public Class<?> load(String name) {
    return loader.load(name);
  }

  public boolean isInitialising() {
    return loader.guard.isInitialising();
  }

  /**
   * The objects that stay as their initialisers left them. Later lists begin with the earlier ones.
   */
  public List<Object> sealed() {
    return loader.guard.sealed;
  }

  /** The name of a static field that the code was stopped from changing, if there was one. */
  public @Nullable String wanted() {
    return loader.guard.wanted;
  }

  /** Anything that the code did or tried and may not, as in "calls System.nanoTime"; else null. */
  public @Nullable String effect() {
    String field = loader.statics.differed();
    return field != null
        ? "has a static field "
            + field
            + " that its caller may have set, while each play starts with the value from its initialiser"
        : loader.guard.spoiled();
  }
}
