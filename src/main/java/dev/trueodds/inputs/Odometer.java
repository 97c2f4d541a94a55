package dev.trueodds.inputs;

import dev.trueodds.support.IntList;
import java.math.BigInteger;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;

/**
 * Walks a finite domain whose fields are all numbers. Each is a wheel, and the last turns fastest.
 */
final class Odometer implements Iterator<Input> {
  private static final int TABLE_LIMIT = 1 << 16;

  private final List<Values> values;
  private final long[] counts;
  private final long[] wheels;

  /** Each field's first numbers, made when first needed. */
  private final Tree.Leaf[][] tables;

  private final int[] moving;
  private final Tree.Leaf[] numbers;
  private boolean more = true;

  Odometer(List<Values> values) {
    this.values = values;
    counts = new long[values.size()];
    wheels = new long[counts.length];
    tables = new Tree.Leaf[counts.length][];
    numbers = new Tree.Leaf[counts.length];
    IntList changing = new IntList();
    for (int field = 0; field < counts.length; field++) {
      counts[field] = values.get(field).count().longValueExact();
      tables[field] = new Tree.Leaf[(int) Math.min(counts[field], TABLE_LIMIT)];
      numbers[field] = number(field, 0);
      if (counts[field] > 1) {
        changing.add(field);
      }
    }
    moving = changing.toArray();
  }

  @Override
  public boolean hasNext() {
    return more;
  }

  @Override
  public Input next() {
    if (!more) {
      throw new NoSuchElementException();
    }
    Input input = new Input(numbers.clone());
    more = false;
    for (int i = moving.length - 1; i >= 0 && !more; i--) {
      int field = moving[i];
      wheels[field] = wheels[field] + 1 == counts[field] ? 0 : wheels[field] + 1;
      numbers[field] = number(field, wheels[field]);
      more = wheels[field] != 0;
    }
    return input;
  }

  private Tree.Leaf number(int field, long index) {
    Tree.Leaf number = index < TABLE_LIMIT ? tables[field][(int) index] : null;
    if (number == null) {
      number = new Tree.Scalar(values.get(field).get(BigInteger.valueOf(index)));
      if (index < TABLE_LIMIT) {
        tables[field][(int) index] = number;
      }
    }
    return number;
  }
}
