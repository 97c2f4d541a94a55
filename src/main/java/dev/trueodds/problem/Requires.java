package dev.trueodds.problem;

import java.util.List;

/** A model whose own code may refuse inputs. */
public interface Requires extends Problem.Ability {
  List<String> conditionsInCode();
}
