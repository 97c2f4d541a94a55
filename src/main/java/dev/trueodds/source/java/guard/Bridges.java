package dev.trueodds.source.java.guard;

import java.util.Arrays;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** Turns a method reference into a lambda, whose call can be rewritten. */
public final class Bridges {
  private Bridges() {}

  /** Adds to the class a static method that calls the target, and returns its handle. */
  public static Handle to(Handle target, InvokeDynamicInsnNode dynamic, ClassNode type) {
    Type[] operands =
        Guarding.operands(
            target.getOwner(), target.getDesc(), target.getTag() == Opcodes.H_INVOKESTATIC);
    Type[] captured = Type.getArgumentTypes(dynamic.desc);
    boolean constructs = target.getTag() == Opcodes.H_NEWINVOKESPECIAL;
    Type result = constructs ? operands[0] : Type.getReturnType(target.getDesc());
    Type[] parameters = Arrays.copyOfRange(operands, constructs ? 1 : 0, operands.length);
    System.arraycopy(captured, 0, parameters, 0, captured.length);
    MethodNode bridge =
        new MethodNode(
            Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC,
            "trueodds$bridge" + type.methods.size(),
            Type.getMethodDescriptor(result, parameters),
            null,
            null);
    AbstractInsnNode earlier = dynamic;
    while (earlier != null && !(earlier instanceof LineNumberNode)) {
      earlier = earlier.getPrevious();
    }
    if (earlier instanceof LineNumberNode number) {
      LabelNode start = new LabelNode();
      bridge.instructions.add(start);
      bridge.instructions.add(new LineNumberNode(number.line, start));
    }
    if (constructs) {
      bridge.visitTypeInsn(Opcodes.NEW, target.getOwner());
      bridge.visitInsn(Opcodes.DUP);
    }
    for (Type parameter : parameters) {
      bridge.visitVarInsn(parameter.getOpcode(Opcodes.ILOAD), bridge.maxLocals);
      bridge.maxLocals += parameter.getSize();
    }
    int opcode =
        switch (target.getTag()) {
          case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
          case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
          case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
          default -> Opcodes.INVOKESPECIAL;
        };
    bridge.visitMethodInsn(
        opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
    bridge.visitInsn(result.getOpcode(Opcodes.IRETURN));
    bridge.maxStack = bridge.maxLocals + 4;
    type.methods.add(bridge);
    return new Handle(
        Opcodes.H_INVOKESTATIC,
        type.name,
        bridge.name,
        bridge.desc,
        (type.access & Opcodes.ACC_INTERFACE) != 0);
  }
}
