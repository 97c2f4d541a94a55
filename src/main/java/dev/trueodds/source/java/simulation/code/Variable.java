package dev.trueodds.source.java.simulation.code;

/** What a {@link Slot} is in the code. */
sealed interface Variable {
  /** A local, just before an instruction. */
  record Local(Routine routine, int step, int index) implements Variable {}

  /** A value on the stack, counted from the bottom. */
  record Operand(Routine routine, int step, int place) implements Variable {}

  /** What an instruction pushes. */
  record Pushed(Routine routine, int step) implements Variable {}

  record Result(Routine routine) implements Variable {}

  /** In every object, by the name that {@link Program#field} gives. */
  record Member(String name) implements Variable {}
}
