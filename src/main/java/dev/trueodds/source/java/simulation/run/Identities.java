package dev.trueodds.source.java.simulation.run;

import java.util.Arrays;
import java.util.IdentityHashMap;

/**
 * Numbers objects by identity. A few are found by comparing, which is cheaper than a first identity
 * hash.
 */
final class Identities {
  private static final int FEW = 32;
  private Object[] objects = new Object[FEW];
  private int size;
  private final IdentityHashMap<Object, Integer> later = new IdentityHashMap<>();

  @SuppressWarnings("ReferenceEquality")
  int find(Object object) {
    for (int i = Math.min(size, FEW) - 1; i >= 0; i--) {
      if (objects[i] == object) {
        return i;
      }
    }
    return size <= FEW ? -1 : later.getOrDefault(object, -1);
  }

  /** The object must be new. */
  int add(Object object) {
    if (size >= FEW) {
      objects = size < objects.length ? objects : Arrays.copyOf(objects, 2 * size);
      later.put(object, size);
    }
    objects[size] = object;
    return size++;
  }

  int numberOf(Object object) {
    int known = find(object);
    return known >= 0 ? known : add(object);
  }

  Object get(int number) {
    return objects[number];
  }

  void clear() {
    if (size > FEW) {
      later.clear();
    }
    size = 0;
  }
}
