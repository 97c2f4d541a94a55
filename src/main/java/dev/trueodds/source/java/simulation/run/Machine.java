package dev.trueodds.source.java.simulation.run;

import static java.util.Objects.requireNonNull;

import dev.trueodds.source.java.guard.Anatomy;
import dev.trueodds.source.java.guard.ModelMistake;
import dev.trueodds.support.Watch;
import dev.trueodds.support.Watchdog;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * A call stack that can be saved. Each method that may draw has a twin, which pops its variables
 * from here and runs until it returns, pauses, or calls another such method; for the last two it
 * pushes them back. The public methods with no comment are what twins call.
 */
public final class Machine {
  /** A run pauses before a draw once it has about so many branches. */
  private static final double WIDE = 256;

  private static final int DEEPEST = 100_000;

  final Layout layout;
  final Draws draws;
  private final Function<String, Class<?>> classes;
  private final byte[] uses;
  private final @Nullable Method[] twins;
  private final Map<String, Map<Class<?>, Optional<Site>>> targets = new HashMap<>();
  private final Object[] self = {this};

  // A variable is in one of the two arrays, by its type.
  long[] numbers = new long[32];
  @Nullable Object[] objects = new Object[32];
  int top;
  Site[] frames = new Site[8];
  int depth;
  private int index;
  private @Nullable Site callee;
  private boolean paused;
  private @Nullable Object result;
  private @Nullable Throwable thrown;

  /** The classes are found by their binary names. */
  public Machine(Layout layout, byte[] uses, Draws draws, Function<String, Class<?>> classes) {
    this.layout = layout;
    this.uses = uses;
    this.draws = draws;
    this.classes = classes;
    twins = new Method[layout.sites().size()];
  }

  /** Makes the first frame of a play. */
  public void start(Object simulation) {
    top = 0;
    depth = 0;
    push(simulation);
    push(draws);
    push(layout.start());
  }

  /** Runs until the play pauses, and returns true; or until it ends or is over. */
  public boolean advance() {
    paused = false;
    thrown = null;
    while (depth > 0 && !paused && !draws.isOver()) {
      Site site = frames[--depth];
      if (site.kind() == Site.Kind.SUM) {
        long own = number();
        result = thrown != null ? null : sum(site, own, requireNonNull(result));
      } else {
        run(site);
      }
    }
    if (thrown != null && !draws.isOver()) {
      throw new ModelMistake("the play threw " + ModelMistake.describe(thrown));
    }
    DrawnDouble.requireNoneEscaped(draws);
    return paused;
  }

  /** What the play returned. */
  public @Nullable Object returned() {
    if (result instanceof Double number && DrawnDouble.is(number)) {
      throw new ModelMistake("the result is a drawn double, which has too many values to list");
    }
    return result;
  }

  private void run(Site site) {
    index = site.index();
    try {
      result = twin(site).invoke(null, self);
      thrown = null;
    } catch (InvocationTargetException e) {
      thrown = e.getCause();
      if (thrown instanceof Error error
          && !(error instanceof AssertionError || error instanceof Turns.Over)
          && !Watchdog.isUsers(error.getClass())) {
        throw error;
      }
      Watch.current().beat();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private Method twin(Site site) throws NoSuchMethodException {
    Method twin = twins[site.id()];
    if (twin == null) {
      twin = classes.apply(site.owner()).getDeclaredMethod(site.twin(), Machine.class);
      twin.setAccessible(true);
      twins[site.id()] = twin;
    }
    return twin;
  }

  private static Object sum(Site site, long own, Object other) {
    if (site.slots().get(0).type() == 'D') {
      return DrawnDouble.apply(toDouble(own), (Double) other, '+');
    }
    return other instanceof Integer number
        ? (Object) ((int) own + number)
        : (Object) (own + (Long) other);
  }

  void push(Site site) {
    if (depth == frames.length) {
      if (depth >= DEEPEST) {
        throw new ModelMistake(
            "the calls at line " + site.line() + " nest over " + DEEPEST + " deep", true);
      }
      frames = Arrays.copyOf(frames, 2 * depth);
    }
    frames[depth++] = site;
  }

  public int index() {
    return index;
  }

  public void push(long number) {
    makeRoom();
    numbers[top++] = number;
  }

  public void push(@Nullable Object object) {
    makeRoom();
    objects[top++] = object;
  }

  private void makeRoom() {
    if (top == numbers.length) {
      numbers = Arrays.copyOf(numbers, 2 * top);
      objects = Arrays.copyOf(objects, 2 * top);
    }
  }

  public long number() {
    return numbers[--top];
  }

  public @Nullable Object object() {
    return objects[--top];
  }

  public boolean pausesInLoop() {
    return draws.width > 0;
  }

  public boolean pausesAtDraw() {
    return draws.width >= WIDE;
  }

  public void pause(int site) {
    push(layout.sites().get(site));
    paused = true;
  }

  public void aim(int entry) {
    callee = layout.sites().get(entry);
  }

  /**
   * Aims at the method that a virtual call would run, if that has a twin. The key is its name and
   * descriptor.
   */
  public boolean aims(@Nullable Object receiver, String key) {
    callee =
        receiver == null
            ? null
            : targets
                .computeIfAbsent(key, unused -> new HashMap<>())
                .computeIfAbsent(receiver.getClass(), type -> overrider(type, key))
                .orElse(null);
    return callee != null;
  }

  private Optional<Site> overrider(Class<?> receiver, String key) {
    for (Class<?> type = receiver; !Anatomy.isLibrary(type); type = type.getSuperclass()) {
      for (Method method : type.getDeclaredMethods()) {
        if (key.equals(method.getName() + Type.getMethodDescriptor(method))) {
          return Optional.ofNullable(layout.entries().get(type.getName() + "." + key))
              .filter(entry -> overrides(method, receiver));
        }
      }
    }
    // Only a default method is left.
    return Stream.of(receiver.getMethods())
        .filter(
            method ->
                method.isDefault()
                    && key.equals(method.getName() + Type.getMethodDescriptor(method)))
        .findFirst()
        .map(method -> layout.entries().get(method.getDeclaringClass().getName() + "." + key));
  }

  /**
   * A method that a package keeps to itself overrides only within it. In doubt, the JVM makes the
   * call.
   */
  private static boolean overrides(Method method, Class<?> receiver) {
    boolean onePackage = true;
    for (Class<?> type = receiver; !Anatomy.isLibrary(type); type = type.getSuperclass()) {
      onePackage &= type.getPackageName().equals(receiver.getPackageName());
    }
    return (method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) == 0
        && (onePackage || Modifier.isPublic(method.getModifiers()));
  }

  /**
   * A frame that would only add to its callee's result is replaced by the sum, so that such
   * recursion can close a cycle.
   */
  public void call(int id) {
    Site site = layout.sites().get(id);
    Site sum = site.sum();
    char type = sum == null ? 'L' : sum.slots().get(0).type();
    if (site.kind() == Site.Kind.TAIL) {
      top -= site.slots().size();
    } else if (sum == null || (type == 'D' && uses[sum.slots().get(0).id()] == Slot.STATE)) {
      push(site);
    } else {
      result = type == 'I' ? (Object) 0 : type == 'J' ? (Object) 0L : (Object) 0.0;
      run(site);
      Object added = requireNonNull(result);
      boolean merges = depth > 0 && frames[depth - 1].kind() == Site.Kind.SUM;
      added = merges ? sum(sum, number(), added) : added;
      push(added instanceof Double real ? bits(real) : ((Number) added).longValue());
      if (!merges) {
        push(sum);
      }
    }
  }

  public void enter() {
    Site entry = requireNonNull(callee);
    push(entry);
    paused = entry.kind() == Site.Kind.REENTRY && pausesInLoop();
  }

  public @Nullable Object result() throws Throwable {
    Throwable passing = thrown;
    thrown = null;
    if (passing != null) {
      throw passing;
    }
    return result;
  }

  // Twins convert through these, since a drawn double may not be handed to the JDK.

  public static long bits(double value) {
    return Double.doubleToRawLongBits(value);
  }

  public static long bits(float value) {
    return Float.floatToRawIntBits(value);
  }

  public static double toDouble(long bits) {
    return Double.longBitsToDouble(bits);
  }

  public static float toFloat(long bits) {
    return Float.intBitsToFloat((int) bits);
  }

  public static Object box(double value) {
    return value;
  }

  public static Object box(float value) {
    return value;
  }

  public static double toDouble(Object boxed) {
    return (Double) boxed;
  }

  public static float toFloat(Object boxed) {
    return (Float) boxed;
  }
}
