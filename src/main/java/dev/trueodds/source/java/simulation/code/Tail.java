package dev.trueodds.source.java.simulation.code;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * What a method still does once a call has returned.
 *
 * @param returns whether it only returns the result, perhaps with its own variables and constants
 *     added
 * @param type I, J or D if it adds; else 0
 */
record Tail(boolean returns, char type) {
  static final Tail NONE = new Tail(false, (char) 0);
  static final Tail PLAIN = new Tail(true, (char) 0);
  private static final int LONGEST = 60;

  private static final Pattern BOXING =
      Pattern.compile(
          "java/lang/(Integer\\.(valueOf\\(I|intValue)|Long\\.(valueOf\\(J|longValue)|Double\\.(valueOf\\(D|doubleValue)).*");

  /** Follows the code, with the result's coefficient in place of each value. */
  static Tail of(Routine routine, int call) {
    Flow flow = routine.flow;
    char type = kind(Type.getReturnType(routine.method.desc));
    if (type != kind(Type.getReturnType(((MethodInsnNode) flow.steps[call]).desc))
        || !flow.handlers.get(call).isEmpty()) {
      return NONE;
    }
    Deque<Integer> stack =
        new ArrayDeque<>(Collections.nCopies(flow.height(call) - flow.operands(call), 0));
    stack.push(1);
    Map<Integer, Integer> locals = new HashMap<>();
    boolean adds = false;
    for (int at = call, left = LONGEST; left > 0 && flow.successors.get(at).size() == 1; left--) {
      at = flow.successors.get(at).iterator().next();
      AbstractInsnNode step = flow.steps[at];
      int opcode = step.getOpcode();
      if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
        return opcode != Opcodes.RETURN && stack.pop() != 1
            ? NONE
            : !adds ? PLAIN : "IJD".indexOf(type) >= 0 ? new Tail(true, type) : NONE;
      } else if (step instanceof VarInsnNode access && opcode >= Opcodes.ISTORE) {
        locals.put(access.var, stack.pop());
      } else if (step instanceof VarInsnNode access
          && (opcode != Opcodes.ALOAD || locals.containsKey(access.var))) {
        stack.push(locals.getOrDefault(access.var, 0));
      } else if ((opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.SIPUSH)
          || (step instanceof LdcInsnNode load && load.cst instanceof Number)) {
        stack.push(0);
      } else if (opcode >= Opcodes.IADD && opcode <= Opcodes.DSUB) {
        int right = stack.pop();
        stack.push(opcode < Opcodes.ISUB ? stack.pop() + right : stack.pop() - right);
        adds = true;
      } else if (!(opcode < 0
          || opcode == Opcodes.GOTO
          || ((opcode == Opcodes.I2L || opcode == Opcodes.I2D) && stack.element() == 0)
          || (step instanceof MethodInsnNode boxing
              && BOXING.matcher(boxing.owner + "." + boxing.name + boxing.desc).matches()))) {
        return NONE;
      }
    }
    return NONE;
  }

  /** A twin returns a number and its box alike. */
  private static char kind(Type type) {
    return switch (type.getDescriptor()) {
      case "Ljava/lang/Integer;" -> 'I';
      case "Ljava/lang/Long;" -> 'J';
      case "Ljava/lang/Double;" -> 'D';
      default -> type.getSort() >= Type.ARRAY ? 'L' : type.getDescriptor().charAt(0);
    };
  }
}
