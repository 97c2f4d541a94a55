package dev.trueodds.problem;

import dev.trueodds.inputs.Input;
import java.util.random.RandomGenerator;

/** A model's own way to make inputs. */
public interface MakesInputs extends Problem.Ability {
  /** A legal input of a size from 1 to 100. */
  Input make(RandomGenerator random, int size);
}
