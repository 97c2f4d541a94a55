package dev.trueodds.problem;

import java.util.List;

/** Says that a step read an input in which the members of a family differ. Nothing was solved. */
public final class MixedFamily extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final transient List<int[]> parts;

  public MixedFamily(List<int[]> parts) {
    super(null, null, false, false);
    this.parts = parts;
  }

  /** Two or more smaller families, as positions in the one that was explored. */
  public List<int[]> parts() {
    return parts;
  }
}
