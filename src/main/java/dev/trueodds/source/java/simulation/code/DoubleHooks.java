package dev.trueodds.source.java.simulation.code;

import dev.trueodds.source.java.guard.Library;
import dev.trueodds.source.java.simulation.run.DrawnDouble;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Sends a method's floating-point arithmetic through {@link DrawnDouble}, and stops a drawn value
 * at every way out of the code that does so: a library's call, an array, a record or a lambda's
 * result.
 */
final class DoubleHooks {
  private static final String HOOKS = Type.getInternalName(DrawnDouble.class);
  private static final Set<String> CUTS =
      Set.of(
          "floor(D)D",
          "ceil(D)D",
          "rint(D)D",
          "round(D)J",
          "round(F)I",
          "abs(D)D",
          "min(DD)D",
          "max(DD)D");

  private DoubleHooks() {}

  /**
   * The method is exposed if a library may call it. A harmless call only makes text that nothing
   * reads.
   */
  static void rewrite(
      Program program,
      ClassNode owner,
      MethodNode method,
      boolean exposed,
      Set<AbstractInsnNode> harmless) {
    for (AbstractInsnNode step : method.instructions.toArray()) {
      if (harmless.contains(step)) {
        continue;
      }
      MethodNode before = new MethodNode();
      MethodNode after = new MethodNode();
      before.maxLocals = method.maxLocals;
      boolean replaced =
          step instanceof MethodInsnNode call
              ? call(program, call, before, after)
              : arithmetic(step, before);
      if (step.getOpcode() == Opcodes.DASTORE
          || step.getOpcode() == Opcodes.FASTORE
          || (exposed && step.getOpcode() == Opcodes.FRETURN)) {
        ordinary(before, step.getOpcode() == Opcodes.DASTORE ? Type.DOUBLE_TYPE : Type.FLOAT_TYPE);
      } else if (exposed && step.getOpcode() == Opcodes.DRETURN) {
        hook(before, "leave", "(D)D");
      } else if (step instanceof FieldInsnNode store
          && step.getOpcode() == Opcodes.PUTFIELD
          && owner.superName.equals("java/lang/Record")) {
        ordinary(before, Type.getType(store.desc));
      } else if (step instanceof InvokeDynamicInsnNode dynamic
          && !dynamic.bsm.getOwner().endsWith("/LambdaMetafactory")) {
        arguments(before, dynamic.desc);
      }
      method.instructions.insertBefore(step, before.instructions);
      method.instructions.insert(step, after.instructions);
      if (replaced) {
        method.instructions.remove(step);
      }
    }
  }

  /** Returns whether the code takes the instruction's place. */
  private static boolean arithmetic(AbstractInsnNode step, MethodNode code) {
    int opcode = step.getOpcode();
    // Each operation has a form for int, long, float and double, in that order.
    char type =
        opcode >= Opcodes.IADD && opcode <= Opcodes.DNEG
            ? "IJFD".charAt((opcode - Opcodes.IADD) % 4)
            : ' ';
    if (type == 'F' || type == 'D') {
      if (opcode >= Opcodes.INEG) {
        code.visitLdcInsn(type == 'F' ? (Object) (-1f) : (Object) (-1.0));
      }
      code.visitLdcInsn((int) "+-*/%*".charAt((opcode - Opcodes.IADD) / 4));
      hook(code, "apply", "(" + type + type + "I)" + type);
    } else if (opcode >= Opcodes.FCMPL && opcode <= Opcodes.DCMPG) {
      int jump = step.getNext().getOpcode();
      code.visitLdcInsn(opcode == Opcodes.FCMPL || opcode == Opcodes.DCMPL ? -1 : 1);
      code.visitLdcInsn(
          (int)
              (jump == Opcodes.IFLT || jump == Opcodes.IFGE
                  ? '<'
                  : jump == Opcodes.IFGT || jump == Opcodes.IFLE ? '>' : '='));
      hook(code, "compare", opcode <= Opcodes.FCMPG ? "(FFII)I" : "(DDII)I");
    } else if (opcode >= Opcodes.F2I && opcode <= Opcodes.D2F) {
      if (opcode <= Opcodes.F2D) {
        hook(code, "widen", "(F)D");
      }
      if (opcode == Opcodes.D2F) {
        hook(code, "narrow", "(D)F");
      } else if (opcode != Opcodes.F2D) {
        hook(code, "cut", "(D)D");
        code.visitInsn(opcode == Opcodes.F2I || opcode == Opcodes.D2I ? Opcodes.D2I : Opcodes.D2L);
      }
    }
    return code.instructions.size() > 0;
  }

  private static boolean call(
      Program program, MethodInsnNode call, MethodNode before, MethodNode after) {
    if (call.owner.matches("java/lang/(Strict)?Math") && CUTS.contains(call.name + call.desc)) {
      hook(before, call.name, call.desc);
      return true;
    }
    boolean own =
        Library.owns(call.owner)
            ? call.owner.equals("java/util/function/DoubleSupplier")
            : program.isDirect(call) || call.itf;
    if (own && call.desc.endsWith(")D")) {
      hook(after, "arrive", "(D)D");
    }
    if (!own && !call.owner.equals(Twin.MACHINE)) {
      arguments(before, call.desc);
      if (!call.owner.equals(Redirection.GENERATOR)) {
        ordinary(after, Type.getReturnType(call.desc));
      }
    }
    return false;
  }

  /** Looks at each argument, and leaves all as they were. */
  private static void arguments(MethodNode code, String descriptor) {
    Type[] types = Type.getArgumentTypes(descriptor);
    int first = (int) Stream.of(types).takeWhile(type -> !isReal(type)).count();
    int local = code.maxLocals;
    for (int i = types.length - 1; i >= first; local += types[i--].getSize()) {
      ordinary(code, types[i]);
      code.visitVarInsn(types[i].getOpcode(Opcodes.ISTORE), local);
    }
    for (int i = first; i < types.length; i++) {
      local -= types[i].getSize();
      code.visitVarInsn(types[i].getOpcode(Opcodes.ILOAD), local);
    }
  }

  private static boolean isReal(Type type) {
    return type.getSort() == Type.DOUBLE || type.getSort() == Type.FLOAT;
  }

  private static void ordinary(MethodNode code, Type type) {
    if (isReal(type)) {
      hook(code, "ordinary", Type.getMethodDescriptor(type, type));
    }
  }

  private static void hook(MethodNode code, String name, String descriptor) {
    code.visitMethodInsn(Opcodes.INVOKESTATIC, HOOKS, name, descriptor, false);
  }
}
