package dev.trueodds.source.java.simulation.run;

import static java.util.Objects.requireNonNull;

import dev.trueodds.number.Rational;
import dev.trueodds.source.java.guard.Anatomy;
import dev.trueodds.source.java.guard.ModelMistake;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a paused play as a snapshot, and adds up its counters. */
public final class Saver {
  private static final int MOST_BYTES = 1 << 16;
  private static final int MOST_FRAMES = 2000;

  private static final ClassValue<Boolean> HASHES_BY_IDENTITY =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return type.isArray()
              || Stream.of(type.getMethods())
                  .anyMatch(
                      method ->
                          method.getName().equals("hashCode")
                              && method.getDeclaringClass() == Object.class);
        }
      };

  /** A variable that was taken for a counter is none. */
  public static final class NoCounter extends Error {
    private static final long serialVersionUID = 1;
    public final int slot;

    public NoCounter(int slot) {
      super(null, null, false, false);
      this.slot = slot;
    }
  }

  private static final class Unsavable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unsavable(String what) {
      super(what, null, false, false);
    }
  }

  private final Snapshots shared;
  private final Machine machine;
  private final byte[] uses;
  private final Identities seen = new Identities();

  /** Objects that cannot be made before their parts, so that no part may lead back to them. */
  private final BitSet unfinished = new BitSet();

  private byte[] bytes = new byte[64];
  private int length;
  private String variable = "";

  /** Whether the counter at hand is in a frame whose result is taken from the total. */
  private boolean reversed;

  /** The counters with their signs, and about the sum of their sizes. */
  public final Total total = new Total();

  public double mass;

  /** The last counter that was not 0. */
  public @Nullable Slot counter;

  public Saver(Snapshots shared, byte[] uses) {
    this.shared = shared;
    this.uses = uses;
    machine = shared.machine;
  }

  Layout layout() {
    return machine.layout;
  }

  /** Returns false if something cannot be saved; the play can then go on as it is. */
  public boolean save() {
    length = 0;
    mass = 0;
    total.clear();
    seen.clear();
    unfinished.clear();
    shared.takeSealed();
    try {
      if (machine.depth > MOST_FRAMES) {
        throw new ModelMistake("the calls nest deeper than the limit of " + MOST_FRAMES, true);
      }
      if (machine.draws.unfinishedWide > 0) {
        throw cannot("a draw of 32 bits");
      }
      write(2L * machine.depth + (machine.draws.seeded ? 1 : 0));
      boolean negated = false;
      for (int frame = 0, at = 0; frame < machine.depth; frame++) {
        write(machine.frames[frame].id());
        List<Slot> slots = machine.frames[frame].slots();
        for (int i = 0; i < slots.size(); i++, at++) {
          reversed = negated && uses[slots.get(i).id()] != Slot.STATE;
          variable(slots.get(i), machine.numbers[at], machine.objects[at]);
        }
        reversed = false;
        negated ^= machine.frames[frame].negates(uses);
      }
      for (int i = 0; i < shared.roots.size(); i++) {
        root(shared.roots.get(i), shared.rootSlots.get(i));
      }
      return true;
    } catch (Unsavable e) {
      machine.draws.obstacle =
          "at line "
              + machine.frames[machine.depth - 1].line()
              + " '"
              + variable
              + "' holds "
              + e.getMessage();
      machine.draws.width = 0;
      return false;
    } catch (StackOverflowError e) {
      throw tooLong();
    }
  }

  public String obstacle() {
    return machine.draws.obstacle;
  }

  public byte[] bytes() {
    return Arrays.copyOf(bytes, length);
  }

  public boolean wrote(byte[] snapshot) {
    return Arrays.equals(bytes, 0, length, snapshot, 0, snapshot.length);
  }

  private void variable(Slot slot, long number, @Nullable Object object) {
    variable = slot.name();
    if (slot.type() == 'L') {
      object(object, slot.id());
    } else {
      number(number, slot.id());
    }
  }

  private void root(Snapshots.Root root, Slot slot) {
    Object value = Anatomy.read(root.field(), root.owner());
    variable(slot, slot.type() == 'L' ? 0 : bits(requireNonNull(value)), value);
  }

  private static long bits(Object primitive) {
    if (primitive instanceof Double real) {
      return Machine.bits(real);
    }
    if (primitive instanceof Float real) {
      return Machine.bits(real);
    }
    return primitive instanceof Boolean flag
        ? (flag ? 1 : 0)
        : primitive instanceof Character letter ? letter : ((Number) primitive).longValue();
  }

  RuntimeException cannot(String what) {
    return new Unsavable(what);
  }

  private ModelMistake tooLong() {
    return new ModelMistake(
        "a state is larger than the limit of "
            + MOST_BYTES
            + " bytes; "
            + "'"
            + variable
            + "' is too large, or grows without bound",
        true);
  }

  /** Seven bits a byte, with small numbers of either sign first. */
  void write(long number) {
    if (length + 10 > bytes.length) {
      if (length > MOST_BYTES - 10) {
        throw tooLong();
      }
      bytes = Arrays.copyOf(bytes, 2 * bytes.length);
    }
    long rest = (number << 1) ^ (number >> 63);
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      bytes[length++] = (byte) (rest | 0x80);
    }
    bytes[length++] = (byte) rest;
  }

  /** A primitive variable, by its bits. */
  public void number(long bits, int id) {
    if (uses[id] == Slot.DEAD) {
      return;
    }
    Slot slot = machine.layout.slots().get(id);
    if (slot.type() == 'D' || slot.type() == 'F') {
      double value =
          slot.type() == 'D' ? Machine.toDouble(bits) : DrawnDouble.widen(Machine.toFloat(bits));
      if (DrawnDouble.is(value)) {
        throw cannot("a drawn double");
      }
      if (uses[id] != Slot.STATE) {
        count(value, slot);
        return;
      }
    }
    if (uses[id] == Slot.STATE) {
      write(bits);
    } else if (bits == Long.MIN_VALUE) {
      count(bits, slot);
    } else if (bits != 0) {
      total.add((uses[id] == Slot.PLUS) != reversed ? bits : -bits);
      mass += (double) Math.abs(bits);
      counter = slot;
    }
  }

  private void count(@Nullable Object number, Slot slot) {
    Rational exact = Total.exact(number);
    if (exact == null) {
      throw new NoCounter(slot.id());
    }
    if (exact.signum() != 0) {
      total.add((uses[slot.id()] == Slot.PLUS) != reversed ? exact : exact.negate());
      mass += Math.max(Double.MIN_NORMAL, Math.abs(exact.doubleValue()));
      counter = slot;
    }
  }

  /** A variable that is a reference. */
  public void object(@Nullable Object value, int id) {
    if (uses[id] == Slot.STATE) {
      value(value);
    } else if (uses[id] != Slot.DEAD) {
      int kind = value == null ? -1 : Restorer.COUNTERS.indexOf(value.getClass());
      if (kind < 0) {
        throw new NoCounter(id);
      }
      write(kind);
      count(value, machine.layout.slots().get(id));
    }
  }

  boolean hashesByIdentity(@Nullable Object key) {
    return key != null && HASHES_BY_IDENTITY.get(key.getClass()) && shared.constants.find(key) < 0;
  }

  void value(@Nullable Object value) {
    if (value == null) {
      write(Snapshots.NULL);
      return;
    }
    if (machine.layout.comparesIdentity() && !isCanonical(value)) {
      likeAtom(value);
      return;
    }
    if (value instanceof Integer number) {
      tagged(Snapshots.INTEGER, number);
      return;
    }
    boolean usual =
        value instanceof Draws || value.getClass().isArray() || value instanceof Copyable;
    if (!usual && Anatomy.isAtom(value)) {
      tagged(Snapshots.ATOM, shared.atom(value));
      return;
    }
    int number = shared.constants.find(value instanceof Generator ? Generator.ONE : value);
    if (number >= 0) {
      tagged(Snapshots.CONSTANT, number);
    } else if (!usual && isFixedTable(value)) {
      tagged(Snapshots.ATOM, shared.atom(value));
    } else if (value instanceof Enum || value instanceof Class) {
      tagged(Snapshots.CONSTANT, shared.constants.add(value));
    } else {
      structure(value);
    }
  }

  /** False for a string or a box that == can tell from its equals. */
  @SuppressWarnings("ReferenceEquality")
  private boolean isCanonical(Object value) {
    if (value instanceof Integer || value instanceof Long) {
      return ((Number) value).longValue() == ((Number) value).byteValue();
    }
    return value instanceof String text
        ? text.isEmpty() || shared.atoms.get(shared.atom(text)) == value
        : !(value instanceof Double);
  }

  private void likeAtom(Object value) {
    int constant = shared.constants.find(value);
    int earlier = seen.find(value);
    tagged(
        constant >= 0 ? Snapshots.CONSTANT : earlier >= 0 ? Snapshots.EARLIER : Snapshots.LIKE_ATOM,
        constant >= 0 ? constant : earlier >= 0 ? earlier : shared.atom(value));
    if (constant < 0 && earlier < 0) {
      seen.add(value);
    }
  }

  /** A {@code Set.of} or {@code Map.of} of numbers, strings and constants. */
  private static boolean isFixedTable(Object value) {
    return !(value instanceof List)
        && Anatomy.isImmutableCollection(value)
        && (value instanceof Set || value instanceof Map)
        && (value instanceof Map<?, ?> map
                ? Stream.concat(map.keySet().stream(), map.values().stream())
                : ((Set<?>) value).stream())
            .allMatch(part -> Anatomy.isAtom(part) || part instanceof Enum);
  }

  /** Those of the enums that have been initialised. */
  Stream<Enum<?>> enumConstants() {
    return shared.sealed.get().stream()
        .filter(Enum.class::isInstance)
        .map(constant -> (Enum<?>) constant);
  }

  private void tagged(int tag, long number) {
    write(tag);
    write(number);
  }

  private void structure(Object value) {
    Class<?> type = value.getClass();
    int earlier = seen.find(value);
    if (earlier >= 0) {
      if (unfinished.get(earlier)) {
        throw cannot("a lambda or a fixed collection that leads back to itself");
      }
      tagged(Snapshots.EARLIER, earlier);
      return;
    }
    seen.add(value);
    boolean lambda = type.isHidden() && !Anatomy.isLibrary(type);
    if (!(type.isArray()
        || value instanceof Copyable
        || lambda
        || value instanceof Views.Cursor
        || Containers.knows(type))) {
      view(value);
      return;
    }
    tagged(Snapshots.OBJECT, shared.types.numberOf(type));
    if (type.isArray()) {
      array(value);
    } else if (value instanceof Copyable own) {
      own.trueodds$save(this);
    } else if (lambda) {
      parts(value, Anatomy.fields(type).stream().map(field -> captured(field, value)).toList());
    } else if (value instanceof Views.Cursor cursor) {
      if (cursor.isStale()) {
        throw cannot("an iterator of a collection that has changed");
      }
      parts(value, List.of(cursor.source, cursor.passed));
    } else {
      Containers.save(value, this);
    }
  }

  private @Nullable Object captured(Field field, Object lambda) {
    Object value = Anatomy.read(field, lambda);
    if (value instanceof Double real
        ? DrawnDouble.is(real)
        : value instanceof Float small && DrawnDouble.is(DrawnDouble.widen(small))) {
      throw cannot("a drawn double");
    }
    return value;
  }

  private void view(Object value) {
    Views.Recipe recipe = machine.draws.views.of(value);
    if (recipe == null) {
      throw cannot(
          "a "
              + value.getClass().getName().replaceFirst("\\$\\$Lambda.*", " lambda")
              + ", which cannot be copied");
    }
    tagged(Snapshots.VIEW, shared.atom(recipe.call()));
    parts(value, recipe.operands());
  }

  /** What it takes to make an object. */
  void parts(Object whole, List<?> parts) {
    int number = seen.find(whole);
    unfinished.set(number);
    write(parts.size());
    parts.forEach(this::value);
    unfinished.clear(number);
  }

  private void array(Object array) {
    int size = Array.getLength(array);
    write(size);
    if (array instanceof int[] numbers) {
      for (int number : numbers) {
        write(number);
      }
    } else if (array instanceof Object[] items) {
      for (Object item : items) {
        value(item);
      }
    } else if (array instanceof boolean[] flags) {
      for (boolean flag : flags) {
        write(flag ? 1 : 0);
      }
    } else {
      for (int i = 0; i < size; i++) {
        write(bits(Array.get(array, i)));
      }
    }
  }
}
