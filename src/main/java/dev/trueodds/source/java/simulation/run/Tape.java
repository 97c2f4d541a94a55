package dev.trueodds.source.java.simulation.run;

import dev.trueodds.source.java.guard.ModelMistake;
import java.util.Arrays;

/** The draws and choices of one run, so that another can repeat them. */
public final class Tape {
  private long[] calls = new long[8];
  private Object[] results = new Object[8];
  private int size;
  private int read;

  void clear() {
    size = 0;
    read = 0;
  }

  void rewind() {
    read = 0;
  }

  public int size() {
    return size;
  }

  public boolean isUsedUp() {
    return read == size;
  }

  /** The call is a hash of the arguments. */
  void add(long call, Object result) {
    if (size == calls.length) {
      calls = Arrays.copyOf(calls, 2 * size);
      results = Arrays.copyOf(results, 2 * size);
    }
    calls[size] = call;
    results[size++] = result;
  }

  Object next(long call) {
    if (calls[read] != call) {
      throw ModelMistake.unrepeatable();
    }
    return results[read++];
  }
}
