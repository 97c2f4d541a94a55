package dev.trueodds.source.java.simulation.code;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Moves a NEW to just before its constructor, so that a method can pause while it works out the
 * arguments.
 */
final class LateNews {
  private LateNews() {}

  /** Compilers nest each NEW and DUP with its constructor's call. */
  static void rewrite(MethodNode method) {
    Deque<TypeInsnNode> open = new ArrayDeque<>();
    int firstFree = method.maxLocals;
    for (AbstractInsnNode step : method.instructions.toArray()) {
      if (step.getOpcode() == Opcodes.NEW) {
        open.push((TypeInsnNode) step);
      } else if (step instanceof MethodInsnNode call
          && call.name.equals("<init>")
          && !open.isEmpty()
          && open.element().desc.equals(call.owner)) {
        move(method, open.pop(), call, firstFree);
      }
    }
  }

  private static void move(
      MethodNode method, TypeInsnNode made, MethodInsnNode call, int firstFree) {
    List<AbstractInsnNode> between =
        Stream.iterate(made.getNext(), step -> !step.equals(call), AbstractInsnNode::getNext)
            .toList();
    Predicate<Object> isIt =
        type -> type instanceof LabelNode label && Redirection.next(label).equals(made);
    List<FrameNode> frames =
        between.stream().filter(FrameNode.class::isInstance).map(FrameNode.class::cast).toList();
    if (made.getNext().getOpcode() != Opcodes.DUP
        || frames.stream().anyMatch(frame -> frame.local.stream().anyMatch(isIt))
        || between.stream()
            .noneMatch(
                step -> step instanceof MethodInsnNode other && !other.owner.startsWith("java/"))) {
      return;
    }
    frames.forEach(frame -> frame.stack.removeIf(isIt));
    Type[] types = Type.getArgumentTypes(call.desc);
    MethodNode code = new MethodNode();
    int local = firstFree;
    for (int i = types.length - 1; i >= 0; local += types[i--].getSize()) {
      code.visitVarInsn(types[i].getOpcode(Opcodes.ISTORE), local);
    }
    method.maxLocals = Math.max(method.maxLocals, local);
    code.visitTypeInsn(Opcodes.NEW, made.desc);
    code.visitInsn(Opcodes.DUP);
    for (Type type : types) {
      local -= type.getSize();
      code.visitVarInsn(type.getOpcode(Opcodes.ILOAD), local);
    }
    method.instructions.insertBefore(call, code.instructions);
    method.instructions.remove(made.getNext());
    method.instructions.set(made, new InsnNode(Opcodes.NOP));
  }
}
