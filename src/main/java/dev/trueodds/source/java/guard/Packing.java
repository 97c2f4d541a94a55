package dev.trueodds.source.java.guard;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Makes records {@link Packable}. */
final class Packing {
  static final String PACKABLE = "dev/trueodds/source/java/guard/Packable";
  static final String SINK = PACKABLE + "$Sink";

  private Packing() {}

  /** Comes after the other rewritings, so that what it adds is neither guarded nor noted. */
  static void rewrite(ClassNode type) {
    if (!"java/lang/Record".equals(type.superName) || !hasCompilersEquals(type)) {
      return;
    }
    MethodNode pack =
        new MethodNode(
            Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC,
            "trueodds$pack",
            "(L" + SINK + ";)V",
            null,
            null);
    for (FieldNode field : type.fields) {
      if ((field.access & Opcodes.ACC_STATIC) != 0 || field.name.equals(InputReads.FIELD)) {
        continue;
      }
      if (field.desc.equals("D") || field.desc.equals("F")) {
        return;
      }
      boolean number = field.desc.length() == 1;
      pack.visitVarInsn(Opcodes.ALOAD, 1);
      pack.visitVarInsn(Opcodes.ALOAD, 0);
      pack.visitFieldInsn(Opcodes.GETFIELD, type.name, field.name, field.desc);
      if (number && !field.desc.equals("J")) {
        pack.visitInsn(Opcodes.I2L);
      }
      pack.visitMethodInsn(
          Opcodes.INVOKEINTERFACE, SINK, "add", number ? "(J)V" : "(Ljava/lang/Object;)V", true);
    }
    pack.visitInsn(Opcodes.RETURN);
    type.methods.add(pack);
    type.interfaces.add(PACKABLE);
  }

  private static boolean hasCompilersEquals(ClassNode type) {
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof InvokeDynamicInsnNode call
            && call.name.equals("equals")
            && call.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")) {
          return true;
        }
      }
    }
    return false;
  }
}
