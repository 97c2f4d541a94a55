package dev.trueodds.source.java.guard;

import static java.util.Objects.requireNonNullElse;

import dev.trueodds.support.Watch;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Watches one copy of a model's classes as it runs. The static methods are called by rewritten
 * code, which names its own class last.
 *
 * <p>Invariant of a strict guard: unless it is {@link #spoiled}, all that the static fields of an
 * initialised class reach is as its initialiser left it. So a call that it did not stop did what it
 * would have done in a fresh copy.
 */
public final class Guard {
  static final String SELF = "dev/trueodds/source/java/guard/Guard";

  /** Up to so many objects are found by comparing, which is cheaper than a first identity hash. */
  private static final int FEW = 8;

  private static final Object[] NOTHING = {};

  /** The collections that are no view of another, nor of an array. */
  private static final Set<Class<?>> OWN_STORAGE =
      Set.of(
          ArrayList.class,
          BitSet.class,
          LinkedList.class,
          ArrayDeque.class,
          PriorityQueue.class,
          HashSet.class,
          LinkedHashSet.class,
          HashMap.class,
          LinkedHashMap.class,
          TreeMap.class,
          EnumMap.class);

  private final boolean strict;
  private final Statics statics;

  /** The classes that this thread is initialising, and what it was last stopped from doing. */
  @SuppressWarnings("ThreadLocalUsage") // they belong to one copy, and go with it
  private final ThreadLocal<Deque<Class<?>>> initialising =
      ThreadLocal.withInitial(ArrayDeque::new);

  @SuppressWarnings("ThreadLocalUsage")
  private final ThreadLocal<@Nullable String> stopped = new ThreadLocal<>();

  /** The classes whose initialisers have begun, by name. */
  final Set<String> begun = ConcurrentHashMap.newKeySet();

  /**
   * Which initialisers that of a class sets off, if it comes before the other, which is running.
   * Where two set each other off, what they leave depends on which input asked first.
   */
  volatile @Nullable BiFunction<Class<?>, Class<?>, Set<String>> rehearsal;

  /** What initialisers gave to library code that may keep it inside a comparator. */
  private final Queue<Object> wrapped = new ConcurrentLinkedQueue<>();

  /** The names of the static fields that may change. In a simulation they are part of the state. */
  Set<String> thawed = Set.of();

  /** A static field for whose sake the code was stopped. */
  volatile @Nullable String wanted;

  /** All that the other static fields reach. It is replaced by a longer list, never changed. */
  volatile List<Object> sealed = List.of();

  private volatile boolean everStopped;
  private volatile @Nullable String spoiled;

  /**
   * Not volatile: a thread that can reach a sealed object has waited for the initialiser that
   * sealed it.
   */
  private Shared shared = new Shared(new IdentityHashMap<>(), NOTHING, null);

  /**
   * In a copy that is not strict, how often its code has reached beyond its operands. One thread
   * owns it.
   */
  private long reaches;

  private volatile boolean blind;

  /**
   * The changeable objects that static fields reach. It is replaced, never changed.
   *
   * @param fields the field that reaches each
   * @param few all of them, or null if there are many
   * @param viewable a field that reaches one of which there can be a view
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Shared(
      IdentityHashMap<Object, String> fields, Object @Nullable [] few, @Nullable String viewable) {}

  Guard(boolean strict, Statics statics) {
    this.strict = strict;
    this.statics = statics;
  }

  private static Guard of(Class<?> user) {
    return ((ModelLoader) user.getClassLoader()).guard;
  }

  /**
   * What this thread was stopped from doing since it last asked, or what spoiled the copy; else
   * null.
   */
  @Nullable String takeEffect() {
    String effect = everStopped ? stopped.get() : null;
    if (effect != null) {
      stopped.remove();
    }
    return spoiled != null ? spoiled : effect;
  }

  @Nullable String spoiled() {
    return spoiled;
  }

  synchronized void spoil(String effect) {
    spoiled = spoiled == null ? effect : spoiled;
  }

  /** Notes that the copy uses a class that was not rewritten. */
  void unwatched(String name) {
    blind = true;
    if (strict) {
      spoil("uses the class " + name + ", which cannot be watched");
    }
  }

  /** A count that goes up whenever code that is not strict may have reached beyond its operands. */
  long reaches() {
    return blind ? ++reaches : reaches;
  }

  /**
   * Outside a watched call, as when a report prints a state, the effect goes ahead and spoils the
   * copy.
   */
  private void stop(String effect) {
    Watch watch = Watch.current();
    if (!watch.isInCall() || !initialising.get().isEmpty()) {
      spoil(effect);
    }
    if (watch.isInCall()) {
      everStopped = true;
      stopped.set(requireNonNullElse(stopped.get(), effect));
      Effect error = new Effect(effect);
      watch.keep(error);
      throw error;
    }
  }

  private void stop(String effect, @Nullable String field) {
    wanted = field;
    stop(effect);
  }

  boolean isInitialising() {
    return !initialising.get().isEmpty();
  }

  /** Before a call that is not listed, or anything else that cannot be followed. */
  public static void unknown(String effect, Class<?> user) {
    of(user).stop(effect);
  }

  /** Before a static field is set, which only the initialiser of its own class may do. */
  public static void assign(Class<?> owner, String field, Class<?> user) {
    Guard guard = of(user);
    if (!guard.thawed.contains(field)
        && (!guard.initialising.get().contains(owner)
            || Statics.fields(owner).stream().noneMatch(each -> each.getName().equals(field)))) {
      guard.stop("changes the static field " + field, field);
    }
  }

  /** Before a field or an element is set. It is short, so that it is inlined. */
  public static void write(@Nullable Object target, Class<?> user) {
    if (of(user).shared.few != NOTHING) {
      check(target, user);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private static void check(@Nullable Object target, Class<?> user) {
    Guard guard = of(user);
    Shared now = guard.shared;
    Object[] few = now.few;
    boolean found = few == null && now.fields.containsKey(target);
    for (int i = 0; few != null && i < few.length; i++) {
      found |= few[i] == target;
    }
    if (found) {
      guard.stop(
          "changes what the static field " + now.fields.get(target) + " holds",
          now.fields.get(target));
    }
  }

  /** Before library code changes a container, which may be a view of another. */
  public static void change(@Nullable Object target, Class<?> user) {
    write(target, user);
    String viewable = of(user).shared.viewable;
    if (viewable != null
        && target != null
        && Anatomy.isLibrary(target.getClass())
        && !target.getClass().isArray()
        && !OWN_STORAGE.contains(target.getClass())
        && !(target instanceof EnumSet)
        && !(target instanceof StringBuilder)) {
      of(user)
          .stop(
              "changes a collection that may be a view of the static field " + viewable, viewable);
    }
  }

  /** For library code that changes what it is supplied with. */
  public static Supplier<?> maker(Supplier<?> maker, Class<?> user) {
    return () -> {
      Object made = maker.get();
      change(made, user);
      return made;
    };
  }

  public static IntFunction<?> maker(IntFunction<?> maker, Class<?> user) {
    return size -> maker(() -> maker.apply(size), user).get();
  }

  /** Before library code makes a comparator of an operand. */
  public static void wrap(@Nullable Object operand, Class<?> user) {
    Guard guard = of(user);
    if (operand != null && !guard.initialising.get().isEmpty()) {
      guard.wrapped.add(operand);
    }
  }

  /** In a copy that is not strict, before a static field or an unlisted call is used. */
  public static void reach(Class<?> user) {
    of(user).reaches++;
  }

  public static void beginInitialising(Class<?> user) {
    Guard guard = of(user);
    Deque<Class<?>> waiting = guard.initialising.get();
    guard.begun.add(user.getName());
    if (!waiting.isEmpty() && guard.rehearsal != null) {
      Set<String> used = guard.rehearsal.apply(user, waiting.getLast());
      for (Class<?> other : waiting) {
        if (used.contains(other.getName())) {
          guard.stop(
              "has initialisers in "
                  + other.getSimpleName()
                  + " and "
                  + user.getSimpleName()
                  + " that use each other");
        }
      }
    }
    waiting.push(user);
  }

  public static void endInitialising(Class<?> user) {
    Guard guard = of(user);
    guard.statics.initialised(user);
    for (Field field : guard.strict ? Statics.fields(user) : List.<Field>of()) {
      if (!guard.thawed.contains(field.getName())) {
        guard.seal(
            field.getName(), Anatomy.reach(Anatomy.read(field, null), Anatomy.identitySet()));
      }
    }
    guard.initialising.get().remove(user);
  }

  private void seal(String field, List<Object> reached) {
    List<Object> changeable = new ArrayList<>();
    for (Object part : reached) {
      if (part instanceof Comparator && Anatomy.isLibrary(part.getClass())) {
        // It cannot be looked into, so all that it may hold is sealed.
        Set<Object> seen = Anatomy.identitySet();
        wrapped.forEach(operand -> Anatomy.reach(operand, seen));
        seen.removeIf(held -> held instanceof Comparator && Anatomy.isLibrary(held.getClass()));
        seal(field, List.copyOf(seen));
      } else if (Anatomy.parts(part) == null) {
        stop(
            "keeps a "
                + part.getClass().getSimpleName().replaceFirst("\\$\\$Lambda.*", "")
                + " in the static field "
                + field,
            field);
      } else if (Anatomy.isChangeable(part)) {
        changeable.add(part);
      }
    }
    synchronized (this) {
      sealed = Stream.concat(sealed.stream(), reached.stream()).toList();
    }
    if (!changeable.isEmpty()) {
      share(field, changeable);
    }
  }

  private synchronized void share(String field, List<Object> changeable) {
    IdentityHashMap<Object, String> fields = new IdentityHashMap<>(shared.fields);
    String viewable = shared.viewable;
    for (Object part : changeable) {
      fields.putIfAbsent(part, field);
      if (part instanceof Object[]
          || (Anatomy.isLibrary(part.getClass()) && !part.getClass().isArray())) {
        viewable = field;
      }
    }
    shared = new Shared(fields, fields.size() <= FEW ? fields.keySet().toArray() : null, viewable);
  }
}
