package dev.trueodds.source.java.simulation.code;

import dev.trueodds.model.RefusedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Where a method's operands come from, and where control can go. Instructions are known by their
 * indices.
 */
final class Flow {
  private static final int[] NONE = {};
  final AbstractInsnNode[] steps;
  final List<Set<Integer>> successors = new ArrayList<>();
  final List<Set<Integer>> handlers = new ArrayList<>();

  /**
   * For each instruction and each value on the stack before it, the instructions that may have made
   * that.
   */
  private final int[][][] stacks;

  private final int[] taken;

  Flow(String owner, MethodNode method) {
    steps = method.instructions.toArray();
    taken = new int[steps.length];
    stacks = new int[steps.length][][];
    for (int i = 0; i < steps.length; i++) {
      successors.add(new HashSet<>());
      handlers.add(new HashSet<>());
    }
    Frame<SourceValue>[] frames;
    try {
      frames =
          new Analyzer<>(new Makers(method.instructions)) {
            @Override
            protected void newControlFlowEdge(int from, int to) {
              successors.get(from).add(to);
            }

            @Override
            protected boolean newControlFlowExceptionEdge(int from, int to) {
              handlers.get(from).add(to);
              return true;
            }
          }.analyze(owner, method);
    } catch (AnalyzerException e) {
      throw new RefusedException("cannot read the method " + owner + "." + method.name, e);
    }
    for (int i = 0; i < steps.length; i++) {
      Frame<SourceValue> frame = frames[i];
      stacks[i] = new int[frame == null ? 0 : frame.getStackSize()][];
      taken[i] = frame == null ? -1 : taken[i];
      Arrays.setAll(
          stacks[i],
          at ->
              frame.getStack(at).insns.isEmpty()
                  ? NONE
                  : frame.getStack(at).insns.stream()
                      .mapToInt(method.instructions::indexOf)
                      .toArray());
    }
  }

  /**
   * How many values an instruction uses; -1 if it is never run. One that only moves or drops values
   * uses none.
   */
  int operands(int step) {
    return taken[step];
  }

  int[] makers(int step, int operand) {
    return onStack(step, height(step) - taken[step] + operand);
  }

  int height(int step) {
    return stacks[step].length;
  }

  int[] onStack(int step, int place) {
    return stacks[step][place];
  }

  boolean isMadeBy(int step, int operand, Predicate<AbstractInsnNode> kind) {
    return makers(step, operand).length > 0
        && IntStream.of(makers(step, operand)).allMatch(maker -> kind.test(steps[maker]));
  }

  static boolean appends(AbstractInsnNode step) {
    return step instanceof MethodInsnNode call
        && call.owner.equals("java/lang/StringBuilder")
        && call.name.equals("append");
  }

  /** A copy on the stack is the value itself, and so is what a builder's append returns. */
  private final class Makers extends SourceInterpreter {
    private final InsnList code;

    Makers(InsnList code) {
      super(Opcodes.ASM9);
      this.code = code;
    }

    private void take(AbstractInsnNode step, int count) {
      taken[code.indexOf(step)] = count;
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode step, SourceValue value) {
      take(step, step.getOpcode() >= Opcodes.ISTORE && step.getOpcode() <= Opcodes.ASTORE ? 1 : 0);
      return step instanceof VarInsnNode ? super.copyOperation(step, value) : value;
    }

    @Override
    public SourceValue unaryOperation(AbstractInsnNode step, SourceValue value) {
      take(step, step.getOpcode() == Opcodes.IINC ? 0 : 1);
      return super.unaryOperation(step, value);
    }

    @Override
    public SourceValue binaryOperation(AbstractInsnNode step, SourceValue left, SourceValue right) {
      take(step, 2);
      return super.binaryOperation(step, left, right);
    }

    @Override
    public SourceValue ternaryOperation(
        AbstractInsnNode step, SourceValue array, SourceValue index, SourceValue value) {
      take(step, 3);
      return super.ternaryOperation(step, array, index, value);
    }

    @Override
    public SourceValue naryOperation(AbstractInsnNode step, List<? extends SourceValue> values) {
      take(step, values.size());
      return appends(step) ? values.get(0) : super.naryOperation(step, values);
    }
  }
}
