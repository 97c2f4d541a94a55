package dev.trueodds.source.java;

import dev.trueodds.inputs.Input;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.MixedFamily;
import dev.trueodds.source.java.declare.ModelClass;
import dev.trueodds.source.java.guard.Anatomy;
import dev.trueodds.source.java.guard.InputReads;
import dev.trueodds.source.java.states.ValueTable;
import dev.trueodds.support.IntList;
import dev.trueodds.support.Progress;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Set;

/**
 * The inputs of one exploration. They share its graph only while no step has read an input in which
 * they differ; after that, it throws {@link MixedFamily}.
 */
final class Members {
  private final List<Instance> family;
  private final Object game;
  private final Progress progress;
  private final IntList nodesAfterStart = new IntList();

  /** The inputs in which the members differ, and those that steps have read. */
  long varying;

  long read;

  Members(List<Instance> family, Progress progress) {
    this.family = family;
    this.progress = progress;
    game = ModelClass.game(family.get(0));
  }

  /** The next member's start is done, and there are now so many nodes. */
  void started(int nodes) {
    int member = nodesAfterStart.size();
    nodesAfterStart.add(nodes);
    varying |= member == 0 ? 0 : InputReads.differences(game, ModelClass.game(family.get(member)));
  }

  /** The input whose start is being played, or else the last. */
  Input starting() {
    return family.get(Math.min(nodesAfterStart.size(), family.size() - 1)).input();
  }

  boolean startMade(int node) {
    return node < nodesAfterStart.get(family.size() - 1);
  }

  /** The input whose start made the node. */
  Input startingAt(int node) {
    int member = 0;
    while (nodesAfterStart.get(member) <= node) {
      member++;
    }
    return family.get(member).input();
  }

  void noteRead(long inputs) {
    read |= inputs;
    if ((read & varying) != 0) {
      List<int[]> parts = Families.by(read, family, progress);
      throw new MixedFamily(parts.size() > 1 ? parts : Families.singles(family.size()));
    }
  }

  /**
   * With {@code ==}, a step could tell an object that a start passed on from its equal in the first
   * member.
   */
  void requireNoAlias(ValueTable states) {
    for (int member = 0, node = 0; family.size() > 1 && member < family.size(); member++) {
      Set<Object> held = null;
      for (; node < nodesAfterStart.get(member); node++) {
        Object state = states.find(node);
        if (state != null && (!states.isPlain(state) || state.getClass() == game.getClass())) {
          held = held != null ? held : held(ModelClass.game(family.get(member)));
          if (Anatomy.reach(state, Anatomy.identitySet()).stream().anyMatch(held::contains)) {
            throw new MixedFamily(Families.singles(family.size()));
          }
        }
      }
    }
  }

  /** A game, and the objects in those of its inputs that were read. */
  private Set<Object> held(Object member) {
    Set<Object> held = Anatomy.identitySet();
    for (Field field : InputReads.fields(member, read)) {
      if (!field.getType().isPrimitive()) {
        Anatomy.reach(Anatomy.read(field, member), held);
      }
    }
    held.add(member);
    return held;
  }
}
