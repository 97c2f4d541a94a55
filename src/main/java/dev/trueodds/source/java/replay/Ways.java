package dev.trueodds.source.java.replay;

import dev.trueodds.support.IntList;
import dev.trueodds.support.LongIntMap;
import dev.trueodds.support.Watch;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** For each of some numbers, in how many ways it comes about. */
final class Ways {
  private final LongIntMap places = new LongIntMap();
  private final IntList keys = new IntList();
  private final List<BigInteger> ways = new ArrayList<>();

  static Ways of(int key) {
    Ways one = new Ways();
    one.add(key, BigInteger.ONE);
    return one;
  }

  int size() {
    return keys.size();
  }

  int key(int place) {
    return keys.get(place);
  }

  BigInteger ways(int place) {
    return ways.get(place);
  }

  void add(int key, BigInteger more) {
    int place = places.get(key & 0xFFFF_FFFFL);
    if (place >= 0) {
      ways.set(place, ways.get(place).add(more));
    } else {
      places.put(key & 0xFFFF_FFFFL, keys.size());
      keys.add(key);
      ways.add(more);
    }
  }

  /** Adds each of another's, under a new key and so many times. */
  void addAll(Ways other, IntUnaryOperator rekeyed, BigInteger times) {
    boolean once = times.equals(BigInteger.ONE);
    for (int place = 0; place < other.size(); place++) {
      add(
          rekeyed.applyAsInt(other.key(place)),
          once ? other.ways(place) : other.ways(place).multiply(times));
    }
  }

  /** Of the sum of two independent numbers. */
  Ways plus(Ways other) {
    Ways sums = new Ways();
    for (int place = 0; place < other.size(); place++) {
      int added = other.key(place);
      sums.addAll(this, key -> Math.addExact(key, added), other.ways(place));
      Watch.current().beat();
    }
    return sums;
  }
}
