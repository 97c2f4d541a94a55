package dev.trueodds.source.java.simulation.run;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a {@link Saver} wrote, into new objects. One counter may be given a value other than
 * 0.
 */
public final class Restorer {
  /** The classes that a counter may have. */
  static final List<Class<?>> COUNTERS =
      List.of(
          Integer.class,
          Long.class,
          Double.class,
          Float.class,
          BigInteger.class,
          BigFraction.class);

  private final Snapshots shared;
  private final byte[] uses;
  private final boolean narrows;
  private final List<@Nullable Object> made = new ArrayList<>();
  private final List<Runnable> deferred = new ArrayList<>();
  private final Map<Class<?>, Constructor<?>> constructors = new HashMap<>();
  private byte[] bytes = new byte[0];
  private int at;
  private int probed;

  /** As in {@link Saver}. */
  private boolean reversed;

  /** That of a probe; 0 while a snapshot is only shown. */
  private int sign;

  /** How many counters the last snapshot had. */
  public int counters;

  /** The slot of the counter that was probed, and what it adds to their total. */
  public int probedSlot;

  public double probe;

  /** The least size up to which a probe has shown that a counter does not overflow. */
  public double safeSize = Double.POSITIVE_INFINITY;

  /** With {@code narrows}, a counter may be cast to an int. */
  public Restorer(Snapshots shared, byte[] uses, boolean narrows) {
    this.narrows = narrows;
    this.shared = shared;
    this.uses = uses;
  }

  /**
   * Makes the snapshot the machine's play. The counter with this place, if any, gets a large value
   * of this sign.
   */
  public void restore(byte[] snapshot, int counter, int counterSign) {
    Machine machine = shared.machine;
    machine.draws.views.clear();
    probed = counter;
    sign = counterSign;
    long head = begin(snapshot);
    machine.draws.seeded = (head & 1) != 0;
    machine.top = 0;
    machine.depth = 0;
    boolean negated = false;
    for (long frames = head / 2; frames > 0; frames--) {
      Site site = machine.layout.sites().get((int) read());
      machine.push(site);
      List<Slot> slots = site.slots();
      for (int i = 0; i < slots.size(); i++) {
        reversed = negated && uses[slots.get(i).id()] != Slot.STATE;
        if (slots.get(i).type() == 'L') {
          machine.push(object(slots.get(i).id()));
        } else {
          machine.push(number(slots.get(i).id()));
        }
      }
      reversed = false;
      negated ^= site.negates(uses);
    }
    for (int i = 0; i < shared.roots.size(); i++) {
      Snapshots.Root root = shared.roots.get(i);
      try {
        root.field().set(root.owner(), variable(shared.rootSlots.get(i), root.field().getType()));
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }
    finish();
  }

  /** Hands over a snapshot's frames and variables, and leaves the machine as it is. */
  void show(byte[] snapshot, Consumer<Site> frame, BiConsumer<Slot, @Nullable Object> variable) {
    probed = -1;
    sign = 0;
    for (long frames = begin(snapshot) / 2; frames > 0; frames--) {
      Site site = shared.machine.layout.sites().get((int) read());
      frame.accept(site);
      site.slots()
          .forEach(
              slot ->
                  variable.accept(
                      slot,
                      variable(
                          slot,
                          slot.type() == 'D'
                              ? double.class
                              : slot.type() == 'F' ? float.class : long.class)));
    }
    for (int i = 0; i < shared.roots.size(); i++) {
      variable.accept(
          shared.rootSlots.get(i),
          variable(shared.rootSlots.get(i), shared.roots.get(i).field().getType()));
    }
    finish();
  }

  private long begin(byte[] snapshot) {
    bytes = snapshot;
    at = 0;
    counters = 0;
    made.clear();
    return read();
  }

  private void finish() {
    if (!deferred.isEmpty()) {
      deferred.forEach(Runnable::run);
      deferred.clear();
    }
    for (int i = 0; i < made.size(); i++) {
      if (made.get(i) instanceof Views.Cursor cursor) {
        cursor.real();
      }
    }
  }

  private @Nullable Object variable(Slot slot, Class<?> type) {
    return slot.type() == 'L' ? object(slot.id()) : primitive(number(slot.id()), type);
  }

  private static Object primitive(long bits, Class<?> type) {
    return switch (type.getName()) {
      case "boolean" -> (Object) (bits != 0);
      case "byte" -> (Object) (byte) bits;
      case "short" -> (Object) (short) bits;
      case "char" -> (Object) (char) bits;
      case "int" -> (Object) (int) bits;
      case "float" -> (Object) Machine.toFloat(bits);
      case "double" -> (Object) Machine.toDouble(bits);
      default -> (Object) bits;
    };
  }

  long read() {
    long folded = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = bytes[at++];
      folded |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return (folded >>> 1) ^ -(folded & 1);
      }
    }
  }

  /** The bits of a primitive variable. */
  public long number(int id) {
    if (uses[id] == Slot.STATE || uses[id] == Slot.DEAD) {
      return uses[id] == Slot.DEAD ? 0 : read();
    }
    char type = shared.machine.layout.slots().get(id).type();
    double value = counter(id, type == 'I' || narrows ? 0x1p30 : 0x1p60);
    return type == 'D'
        ? Machine.bits(value)
        : type == 'F' ? Machine.bits((float) value) : (long) value;
  }

  private double counter(int id, double size) {
    if (counters++ != probed) {
      return 0;
    }
    probedSlot = id;
    probe = ((uses[id] == Slot.PLUS) != reversed ? size : -size) * sign;
    safeSize = Math.min(safeSize, size);
    return size * sign;
  }

  /** A variable that is a reference. */
  public @Nullable Object object(int id) {
    if (uses[id] == Slot.STATE || uses[id] == Slot.DEAD) {
      return uses[id] == Slot.DEAD ? null : value();
    }
    int kind = (int) read();
    long value = (long) counter(id, kind == 0 || narrows ? 0x1p30 : 0x1p60);
    return switch (kind) {
      case 0 -> (Object) (int) value;
      case 1 -> (Object) value;
      case 2 -> (Object) (double) value;
      case 3 -> (Object) (float) value;
      case 4 -> BigInteger.valueOf(value);
      default -> BigFraction.of(value);
    };
  }

  List<@Nullable Object> parts() {
    return values((int) read());
  }

  List<@Nullable Object> values(int count) {
    List<@Nullable Object> values = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      values.add(value());
    }
    return values;
  }

  /** Called by an object's constructor before it asks for its fields, which may lead back to it. */
  public void made(Object object) {
    made(made.size() - 1, object);
  }

  void made(int number, Object object) {
    made.set(number, object);
  }

  void atTheEnd(Runnable work) {
    deferred.add(work);
  }

  private @Nullable Object value() {
    int tag = (int) read();
    int number = tag == Snapshots.NULL ? 0 : (int) read();
    return switch (tag) {
      case Snapshots.NULL -> null;
      case Snapshots.INTEGER -> number;
      case Snapshots.ATOM -> shared.atoms.get(number);
      case Snapshots.CONSTANT -> shared.constants.get(number);
      case Snapshots.EARLIER -> made.get(number);
      default -> {
        int place = made.size();
        made.add(null);
        Object object =
            tag == Snapshots.LIKE_ATOM
                ? another(shared.atoms.get(number))
                : tag == Snapshots.VIEW
                    ? view((String) shared.atoms.get(number))
                    : structure((Class<?>) shared.types.get(number), place);
        made(place, object);
        yield object;
      }
    };
  }

  /** An equal string or box that is a new object. */
  private static Object another(Object atom) {
    if (atom instanceof String text) {
      return String.valueOf(text.toCharArray());
    }
    return atom instanceof Integer number
        ? (Object) number.intValue()
        : atom instanceof Long number
            ? (Object) number.longValue()
            : (Object) ((Double) atom).doubleValue();
  }

  private Object view(String call) {
    Views.Recipe recipe = new Views.Recipe(call, List.copyOf(parts()));
    Object view = recipe.make();
    if (sign != 0) {
      shared.machine.draws.views.remember(view, recipe);
    }
    return view;
  }

  private Object structure(Class<?> type, int place) {
    if (type.isArray()) {
      return array(type.getComponentType(), place);
    }
    if (type == Views.Cursor.class) {
      List<@Nullable Object> parts = parts();
      return new Views.Cursor(
          (Collection<?>) requireNonNull(parts.get(0)), (Integer) requireNonNull(parts.get(1)));
    }
    if (Containers.knows(type)) {
      return Containers.restore(type, place, this);
    }
    try {
      Constructor<?> constructor = constructors.get(type);
      if (constructor == null) {
        constructor =
            type.isHidden()
                ? type.getDeclaredConstructors()[0]
                : type.getDeclaredConstructor(Restorer.class);
        constructor.setAccessible(true);
        constructors.put(type, constructor);
      }
      return type.isHidden()
          ? constructor.newInstance(parts().toArray())
          : constructor.newInstance(this);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private Object array(Class<?> item, int place) {
    int size = (int) read();
    Object array = Array.newInstance(item, size);
    made(place, array);
    for (int i = 0; i < size; i++) {
      if (array instanceof int[] numbers) {
        numbers[i] = (int) read();
      } else if (array instanceof Object[] items) {
        items[i] = value();
      } else if (array instanceof boolean[] flags) {
        flags[i] = read() != 0;
      } else {
        Array.set(array, i, primitive(read(), item));
      }
    }
    return array;
  }
}
