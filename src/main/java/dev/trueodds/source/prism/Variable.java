package dev.trueodds.source.prism;

/**
 * A state variable, stored as its distance from {@code low} in some bits of one word.
 *
 * @param module the module that owns it; empty for a global
 */
record Variable(
    String name,
    String module,
    int index,
    boolean isBoolean,
    int low,
    int high,
    int word,
    int shift) {
  int bits() {
    return 64 - Long.numberOfLeadingZeros((long) high - low);
  }

  long pack(int value) {
    return ((long) value - low) << shift;
  }

  int unpack(long packed) {
    return low + (int) ((packed >>> shift) & mask());
  }

  long mask() {
    return (1L << bits()) - 1;
  }

  String show(int value) {
    return name + "=" + (isBoolean ? Boolean.toString(value != 0) : Integer.toString(value));
  }
}
