package dev.trueodds.source.java.simulation.run;

import static java.util.Objects.requireNonNull;

import dev.trueodds.model.Experiment;
import dev.trueodds.model.Pool;
import dev.trueodds.source.java.guard.ModelMistake;
import java.util.*;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.*;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Saves and restores the JDK's containers, so that the copy behaves as the original would, in its
 * order too. A subclass or a view is none of these.
 */
@SuppressWarnings({"JdkObsolete", "unchecked"})
final class Containers {
  private static final Object PROBE = new Object();

  /** Empty ones, given a hash table's size or a comparator. */
  private static final Map<Class<?>, Function<@Nullable Object, Object>> MAKERS =
      Map.ofEntries(
          Map.entry(ArrayList.class, unused -> new ArrayList<>()),
          Map.entry(LinkedList.class, unused -> new LinkedList<>()),
          Map.entry(ArrayDeque.class, unused -> new ArrayDeque<>()),
          Map.entry(Vector.class, unused -> new Vector<>()),
          Map.entry(Stack.class, unused -> new Stack<>()),
          Map.entry(LinkedHashSet.class, unused -> new LinkedHashSet<>()),
          Map.entry(LinkedHashMap.class, unused -> new LinkedHashMap<>()),
          Map.entry(HashSet.class, size -> new HashSet<>((Integer) size)),
          Map.entry(HashMap.class, size -> new HashMap<>((Integer) size)),
          Map.entry(TreeSet.class, order -> new TreeSet<>((Comparator<Object>) order)),
          Map.entry(TreeMap.class, order -> new TreeMap<>((Comparator<Object>) order)),
          Map.entry(PriorityQueue.class, order -> new PriorityQueue<>((Comparator<Object>) order)),
          Map.entry(EnumMap.class, Containers::enumMap));

  /** Those that are made at once from a list of their parts. */
  private record Whole(
      Function<Object, List<?>> parts, Function<List<@Nullable Object>, Object> make) {}

  private static final Whole LIST =
      new Whole(
          Containers::listParts,
          parts ->
              Boolean.TRUE.equals(parts.get(0))
                  ? parts.stream().skip(1).toList()
                  : List.copyOf(parts.subList(1, parts.size())));

  private static final Whole ENUM_SET = new Whole(Containers::enumSetParts, Containers::enumSet);

  private static final Map<Class<?>, Whole> WHOLES =
      Map.ofEntries(
          Map.entry(List.of(1).getClass(), LIST),
          Map.entry(List.of().getClass(), LIST),
          Map.entry(EnumSet.noneOf(Site.Kind.class).getClass(), ENUM_SET),
          Map.entry(
              Pool.class,
              new Whole(
                  pool -> ((Pool) pool).parts(),
                  items -> new Pool(items.stream().map(Pool.Part.class::cast).toList()))),
          Map.entry(
              Pool.Part.class,
              new Whole(
                  part -> partsOf((Pool.Part) part),
                  items ->
                      new Pool.Part(
                          (Integer) items.get(0),
                          (Integer) items.get(1),
                          (Experiment<Integer>) items.get(2),
                          (List<Integer>) items.get(3)))),
          Map.entry(
              Optional.class,
              new Whole(
                  one -> ((Optional<?>) one).stream().toList(),
                  items -> items.stream().findFirst())),
          Map.entry(
              StringBuilder.class,
              new Whole(text -> List.of(text.toString()), Containers::builder)),
          Map.entry(
              BitSet.class,
              new Whole(
                  bits -> List.of(((BitSet) bits).toLongArray()),
                  items -> BitSet.valueOf((long[]) items.get(0)))),
          Map.entry(
              AtomicInteger.class,
              new Whole(
                  one -> List.of(((AtomicInteger) one).get()),
                  items -> new AtomicInteger((Integer) items.get(0)))),
          Map.entry(
              AtomicLong.class,
              new Whole(
                  one -> List.of(((AtomicLong) one).get()),
                  items -> new AtomicLong((Long) items.get(0)))),
          Map.entry(
              AtomicBoolean.class,
              new Whole(
                  one -> List.of(((AtomicBoolean) one).get()),
                  items -> new AtomicBoolean((Boolean) items.get(0)))));

  private Containers() {}

  @SuppressWarnings("rawtypes")
  private static Object enumMap(@Nullable Object keyType) {
    return new EnumMap((Class) keyType);
  }

  /** First, whether it takes a null to look for, as a stream's list does. */
  private static List<?> listParts(Object list) {
    List<@Nullable Object> parts = new ArrayList<>((List<?>) list);
    try {
      parts.add(0, ((List<?>) list).indexOf(null) >= -1);
    } catch (NullPointerException e) {
      parts.add(0, false);
    }
    return parts;
  }

  /** An empty map shows its type of key only by what it takes. */
  private static boolean takes(Object map, Enum<?> key) {
    try {
      fill(map, List.of(key), List.of(key));
      ((Map<?, ?>) map).clear();
      return true;
    } catch (ClassCastException e) {
      return false;
    }
  }

  private static List<?> enumSetParts(Object set) {
    List<Object> parts = new ArrayList<>((EnumSet<?>) set);
    parts.add(
        0,
        (parts.isEmpty() ? EnumSet.complementOf((EnumSet<?>) set) : (EnumSet<?>) set)
            .iterator()
            .next()
            .getDeclaringClass());
    return parts;
  }

  @SuppressWarnings("rawtypes")
  private static Object enumSet(List<@Nullable Object> parts) {
    EnumSet set = EnumSet.noneOf((Class) parts.get(0));
    set.addAll(parts.subList(1, parts.size()));
    return set;
  }

  private static List<?> partsOf(Pool.Part part) {
    return Arrays.asList(part.count(), part.sides(), part.die(), part.copies());
  }

  static boolean knows(Class<?> type) {
    return MAKERS.containsKey(type) || WHOLES.containsKey(type);
  }

  static void save(Object container, Saver saver) {
    Whole whole = WHOLES.get(container.getClass());
    if (whole != null) {
      saver.parts(container, whole.parts.apply(container));
      return;
    }
    Map<Object, Object> map = container instanceof Map ? (Map<Object, Object>) container : null;
    Collection<Object> items = map != null ? map.keySet() : (Collection<Object>) container;
    saver.parts(container, Collections.singletonList(setting(container, items, saver)));
    saver.write(items.size());
    for (Object item : items) {
      if (items instanceof Set && !items.contains(item)) {
        throw saver.cannot("a set or map with a key that was changed");
      }
      saver.value(item);
    }
    if (map != null) {
      map.values().forEach(saver::value);
    }
  }

  private static @Nullable Object setting(Object container, Collection<Object> items, Saver saver) {
    if (container.getClass() == HashSet.class || container.getClass() == HashMap.class) {
      return tableSize(container, items, saver);
    }
    if (container instanceof EnumMap) {
      return (items.isEmpty()
              ? saver
                  .enumConstants()
                  .filter(key -> takes(container, key))
                  .findFirst()
                  .orElseThrow(() -> saver.cannot("an empty EnumMap"))
              : (Enum<?>) items.iterator().next())
          .getDeclaringClass();
    }
    return container instanceof SortedSet<?> set
        ? set.comparator()
        : container instanceof SortedMap<?, ?> map
            ? map.comparator()
            : container instanceof PriorityQueue<?> queue ? queue.comparator() : null;
  }

  /**
   * The order of a hash table depends on its size, which shows in how often its spliterator halves
   * it.
   */
  private static int tableSize(Object container, Collection<Object> keys, Saver saver) {
    if (keys.isEmpty()) {
      // The table is made for the first key.
      fill(container, List.of(PROBE), List.of(PROBE));
      keys.clear();
    }
    int size = 1;
    for (Spliterator<?> half = keys.spliterator(); half.trySplit() != null; ) {
      size *= 2;
    }
    if (keys.size() > size * 0.75
        || !saver.layout().hashesAreUsual()
        || keys.stream().anyMatch(saver::hashesByIdentity)) {
      throw saver.cannot(
          "a hash table whose order cannot be repeated, as when its keys have no hashCode (a LinkedHashMap or LinkedHashSet will do)");
    }
    return size;
  }

  static Object restore(Class<?> type, int number, Restorer from) {
    Whole whole = WHOLES.get(type);
    if (whole != null) {
      return whole.make.apply(from.parts());
    }
    Object container = requireNonNull(MAKERS.get(type)).apply(from.parts().get(0));
    from.made(number, container);
    int size = (int) from.read();
    List<@Nullable Object> items = from.values(size);
    List<@Nullable Object> values = from.values(container instanceof Map ? size : 0);
    if (container instanceof List || container instanceof Deque) {
      fill(container, items, values);
    } else {
      // A key's hash or rank may depend on objects that are not yet whole.
      from.atTheEnd(
          () -> {
            fill(container, items, values);
            requireOrder(container, items);
          });
    }
    return container;
  }

  private static void fill(
      Object container, List<@Nullable Object> items, List<@Nullable Object> values) {
    for (int i = 0; i < items.size(); i++) {
      if (container instanceof Map) {
        ((Map<Object, Object>) container).put(items.get(i), values.get(i));
      } else {
        ((Collection<Object>) container).add(items.get(i));
      }
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private static void requireOrder(Object container, List<@Nullable Object> items) {
    Iterator<?> found =
        (container instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) container).iterator();
    for (Object item : items) {
      if (!found.hasNext() || found.next() != item) {
        throw new ModelMistake(
            "a "
                + container.getClass().getSimpleName()
                + " that lasts from one draw to the next cannot be copied in the same order; use a list, a LinkedHashMap or a LinkedHashSet");
      }
    }
  }

  private static StringBuilder builder(List<?> items) {
    return new StringBuilder((String) items.get(0));
  }
}
