package dev.trueodds.source.java.simulation.run;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A place at which a method can stop, and later go on. It is also the kind of a frame on a {@link
 * Machine}.
 *
 * @param owner the binary name of the class that holds the twin
 * @param twin the static method that runs on from any of a method's sites
 * @param index which of those this is
 * @param slots the frame's variables, in the order in which they are pushed
 * @param result for a call, the id of the slot of its result; else -1
 * @param sum for a call whose result is only added to and returned, the frame that stands for it
 */
public record Site(
    int id,
    Kind kind,
    String owner,
    String twin,
    int index,
    int line,
    List<Slot> slots,
    @Nullable Site sum,
    int result) {
  /**
   * Whether what its callee returns is taken from the result, so that the signs of the frames above
   * are reversed.
   */
  boolean negates(byte[] uses) {
    return result >= 0 && uses[result] == Slot.MINUS;
  }

  public enum Kind {
    ENTRY,
    /** The entry of a method that may call itself. */
    REENTRY,
    /** The head of a loop that draws. */
    LOOP,
    DRAW,
    /** A call that has not returned. */
    CALL,
    /** A call whose result is returned as it is, so that it needs no frame. */
    TAIL,
    /** No code: its one variable is added to the result that passes through it. */
    SUM
  }
}
