package dev.trueodds.problem;

import dev.trueodds.support.Control;
import dev.trueodds.support.Remedy;

/**
 * It can show that its game does not depend on an input but through arithmetic that ends in chances
 * and rewards.
 */
public interface HasUnknown extends Problem.Ability {
  /** The same problem, with this name among its inputs if it can be one. */
  Problem freeing(String name);

  /** The same problem, which refuses to be explored if it compares or inspects that input. */
  Problem watching(String name);

  /** What to advise where there is no formula. */
  Remedy OTHERWISE =
      Remedy.of("; use ", Control.FIND, ", or a table over a range such as x=0..1:0.1");
}
