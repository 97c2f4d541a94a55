package dev.trueodds.source.java.simulation.code;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A method of the user's that a play may run. It is equal only to itself. */
final class Routine {
  final ClassNode owner;
  final MethodNode method;
  final Flow flow;

  /** Whether a library may call it, and so use its result in any way. */
  boolean exposed;

  boolean draws;

  /** For each instruction, the user's methods that it may call. */
  final List<List<Routine>> targets = new ArrayList<>();

  Routine(ClassNode owner, MethodNode method) {
    this.owner = owner;
    this.method = method;
    if (!method.name.startsWith("<")) {
      LateNews.rewrite(method);
    }
    WideChains.rewrite(owner.name, method);
    flow = new Flow(owner.name, method);
  }

  /**
   * A constructor cannot be left half done, and a class from before Java 7 may lack the frames that
   * give a twin its types.
   */
  boolean canPause() {
    return draws && !method.name.startsWith("<") && (owner.version & 0xFFFF) >= Opcodes.V1_7;
  }

  /** All that it may call, directly or not. */
  Set<Routine> callees() {
    Set<Routine> found = new HashSet<>();
    Deque<Routine> waiting = new ArrayDeque<>(List.of(this));
    while (!waiting.isEmpty()) {
      waiting.remove().targets.stream()
          .flatMap(List::stream)
          .filter(found::add)
          .forEach(waiting::add);
    }
    return found;
  }
}
