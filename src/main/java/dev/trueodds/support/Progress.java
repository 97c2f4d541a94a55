package dev.trueodds.support;

/** Hears how long work is going. It is called often and from any thread, so it must be cheap. */
public interface Progress {
  /** The task of an exact solve. */
  String SOLVING = "solving";

  /** Hears nothing. */
  Progress NONE = new Progress() {};

  /**
   * Reports that {@code done} of {@code total} units of a task are done; total is -1 if unknown.
   */
  default void advance(String task, long done, long total) {}

  /** Reports that an exact solve begins, or ends. Several may be under way. */
  default void solvingExactly(boolean begins) {}

  /** Says something that the user should know. The same message may come many times. */
  default void note(String message) {}

  /** How whoever listens names the controls. */
  default Wording wording() {
    return Wording.LIBRARY;
  }

  /** Passes on all but the counts. */
  default Progress quiet() {
    Progress loud = this;
    return new Progress() {
      @Override
      public void note(String message) {
        loud.note(message);
      }

      @Override
      public Wording wording() {
        return loud.wording();
      }

      @Override
      public void solvingExactly(boolean begins) {
        loud.solvingExactly(begins);
      }
    };
  }
}
