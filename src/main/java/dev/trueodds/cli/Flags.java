package dev.trueodds.cli;

import dev.trueodds.support.Wording;
import java.util.Locale;

/** The command line's names for the controls. */
final class Flags {
  static final Wording WORDING =
      control -> "--" + control.name().toLowerCase(Locale.ROOT).replace('_', '-');

  private Flags() {}
}
