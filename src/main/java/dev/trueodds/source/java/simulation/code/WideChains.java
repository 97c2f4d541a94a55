package dev.trueodds.source.java.simulation.code;

import dev.trueodds.source.java.simulation.run.WideDraw;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Finds each {@code nextInt()} whose value is used just once, by a few operations that cut it down,
 * and hands the chain to a {@link WideDraw}. Any other is left, and is refused if it is run.
 */
final class WideChains {
  private static final String HOOKS = Type.getInternalName(WideDraw.class);
  private final Flow flow;

  private WideChains(Flow flow) {
    this.flow = flow;
  }

  static void rewrite(String owner, MethodNode method) {
    if (Stream.of(method.instructions.toArray()).noneMatch(WideChains::drawsWide)) {
      return;
    }
    WideChains chains = new WideChains(new Flow(owner, method));
    for (int i = 0; i < chains.flow.steps.length; i++) {
      List<AbstractInsnNode> chain = drawsWide(chains.flow.steps[i]) ? chains.from(i) : List.of();
      for (int link = 0; link < chain.size(); link++) {
        AbstractInsnNode step = chain.get(link);
        MethodNode code = new MethodNode();
        if (operation(step) == 'a') {
          code.visitInsn(Opcodes.ICONST_0);
        }
        code.visitLdcInsn((int) operation(step));
        code.visitInsn(link == chain.size() - 1 ? Opcodes.ICONST_1 : Opcodes.ICONST_0);
        code.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, "apply", "(IIIZ)I", false);
        method.instructions.insert(step, code.instructions);
        method.instructions.remove(step);
      }
      if (!chain.isEmpty()) {
        method.instructions.set(
            chains.flow.steps[i],
            new MethodInsnNode(
                Opcodes.INVOKESTATIC, HOOKS, "begin", "(L" + Redirection.GENERATOR + ";)I"));
        method.maxStack += 3;
      }
    }
  }

  private static boolean drawsWide(AbstractInsnNode step) {
    return step instanceof MethodInsnNode call
        && call.owner.equals(Redirection.GENERATOR)
        && (call.name + call.desc).equals("nextInt()I");
  }

  /** As {@link WideDraw#apply} names it; else 0. */
  private static char operation(AbstractInsnNode step) {
    String called =
        step instanceof MethodInsnNode call && call.owner.equals("java/lang/Math")
            ? call.name + call.desc
            : "";
    return switch (step.getOpcode()) {
      case Opcodes.IREM -> '%';
      case Opcodes.IAND -> '&';
      case Opcodes.IUSHR -> '>';
      default -> called.equals("abs(I)I") ? 'a' : called.equals("floorMod(II)I") ? 'm' : 0;
    };
  }

  /** A remainder ends a chain, since its result can be listed. */
  private List<AbstractInsnNode> from(int draw) {
    List<AbstractInsnNode> chain = new ArrayList<>();
    for (int at = onlyUser(draw); at >= 0; at = onlyUser(at)) {
      if (flow.steps[at] instanceof VarInsnNode store) {
        at = onlyLoad(at, store.var);
        if (at < 0) {
          break;
        }
      } else if (operation(flow.steps[at]) == 0) {
        break;
      } else {
        chain.add(flow.steps[at]);
        if ("%m".indexOf(operation(flow.steps[at])) >= 0) {
          break;
        }
      }
    }
    return chain;
  }

  /**
   * The instruction that has this value, and no other, as its first operand, if nothing else uses
   * the value; else -1.
   */
  private int onlyUser(int maker) {
    int user = -1;
    for (int step = 0; step < flow.steps.length; step++) {
      for (int operand = 0; operand < flow.operands(step); operand++) {
        int[] makers = flow.makers(step, operand);
        if (IntStream.of(makers).anyMatch(each -> each == maker)) {
          if (user >= 0 || operand > 0 || makers.length > 1) {
            return -1;
          }
          user = step;
        }
      }
    }
    return user;
  }

  /**
   * The load that follows a store with no jump between them, if no other can see the value; else
   * -1.
   */
  private int onlyLoad(int store, int local) {
    int load = store + 1;
    while (!touches(load, local)) {
      if (flow.steps[load] instanceof FrameNode
          || !flow.successors.get(load).equals(Set.of(load + 1))) {
        return -1;
      }
      load++;
    }
    Set<Integer> seen = new HashSet<>();
    Deque<Integer> waiting = new ArrayDeque<>(flow.successors.get(load));
    IntStream.rangeClosed(store + 1, load).forEach(step -> waiting.addAll(flow.handlers.get(step)));
    while (!waiting.isEmpty()) {
      int step = waiting.remove();
      if (touches(step, local) && flow.operands(step) == 0) {
        return -1;
      }
      if (!touches(step, local) && seen.add(step)) {
        waiting.addAll(flow.successors.get(step));
        waiting.addAll(flow.handlers.get(step));
      }
    }
    return flow.steps[load].getOpcode() == Opcodes.ILOAD ? load : -1;
  }

  private boolean touches(int step, int local) {
    return flow.steps[step] instanceof VarInsnNode access
        ? access.var == local
        : flow.steps[step] instanceof IincInsnNode increment && increment.var == local;
  }
}
