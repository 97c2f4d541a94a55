package dev.trueodds.source.java.simulation.run;

/**
 * A variable: a local or an operand at one {@link Site}, or a field.
 *
 * @param id its place in a table of uses
 * @param type I, J, F or D as in a descriptor, with I for all narrower types; or L for a reference
 */
public record Slot(int id, char type, String name) {
  /** Its value makes no difference to the play. */
  public static final byte DEAD = 0;

  /** It is at most added to the result, so it is a counter. */
  public static final byte PLUS = 1;

  /** It is at most taken from the result. */
  public static final byte MINUS = 2;

  public static final byte STATE = PLUS | MINUS;
}
