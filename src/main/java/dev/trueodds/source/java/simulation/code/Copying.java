package dev.trueodds.source.java.simulation.code;

import static java.util.Objects.requireNonNull;

import dev.trueodds.source.java.simulation.run.Copyable;
import dev.trueodds.source.java.simulation.run.Restorer;
import dev.trueodds.source.java.simulation.run.Saver;
import dev.trueodds.source.java.simulation.run.Slot;
import java.util.Map;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** Makes a class {@link Copyable}, if all its superclasses are the user's. */
final class Copying {
  private static final String SAVER = Type.getInternalName(Saver.class);
  private static final String RESTORER = Type.getInternalName(Restorer.class);
  private static final String SAVE = "trueodds$save";

  private Copying() {}

  static void rewrite(ClassNode type, Program program, Map<String, Slot> slots) {
    String base = type.name;
    while (program.classes.containsKey(base)) {
      base = requireNonNull(program.classes.get(base)).superName;
    }
    if ((type.access & Opcodes.ACC_INTERFACE) != 0 || !base.matches("java/lang/(Object|Record)")) {
      return;
    }
    type.interfaces.add(Type.getInternalName(Copyable.class));
    MethodVisitor save =
        type.visitMethod(
            Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC, SAVE, "(L" + SAVER + ";)V", null, null);
    MethodVisitor make =
        type.visitMethod(
            Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC,
            "<init>",
            "(L" + RESTORER + ";)V",
            null,
            null);
    make.visitVarInsn(Opcodes.ALOAD, 0);
    if (type.superName.equals(base)) {
      make.visitMethodInsn(Opcodes.INVOKESPECIAL, base, "<init>", "()V", false);
      make.visitVarInsn(Opcodes.ALOAD, 1);
      make.visitVarInsn(Opcodes.ALOAD, 0);
      make.visitMethodInsn(Opcodes.INVOKEVIRTUAL, RESTORER, "made", "(Ljava/lang/Object;)V", false);
    } else {
      make.visitVarInsn(Opcodes.ALOAD, 1);
      make.visitMethodInsn(
          Opcodes.INVOKESPECIAL, type.superName, "<init>", "(L" + RESTORER + ";)V", false);
      save.visitVarInsn(Opcodes.ALOAD, 0);
      save.visitVarInsn(Opcodes.ALOAD, 1);
      save.visitMethodInsn(
          Opcodes.INVOKESPECIAL, type.superName, SAVE, "(L" + SAVER + ";)V", false);
    }
    for (FieldNode field : type.fields) {
      if ((field.access & Opcodes.ACC_STATIC) == 0) {
        copy(
            type.name,
            field,
            requireNonNull(slots.get(type.name.replace('/', '.') + "." + field.name)),
            save,
            make);
      }
    }
    save.visitInsn(Opcodes.RETURN);
    make.visitInsn(Opcodes.RETURN);
  }

  private static void copy(
      String owner, FieldNode field, Slot slot, MethodVisitor save, MethodVisitor make) {
    String kind = slot.type() == 'L' ? "object" : "number";
    String passed = slot.type() == 'L' ? "Ljava/lang/Object;" : "J";
    save.visitVarInsn(Opcodes.ALOAD, 1);
    save.visitVarInsn(Opcodes.ALOAD, 0);
    save.visitFieldInsn(Opcodes.GETFIELD, owner, field.name, field.desc);
    Twin.toBits(save, slot.type());
    save.visitLdcInsn(slot.id());
    save.visitMethodInsn(Opcodes.INVOKEVIRTUAL, SAVER, kind, "(" + passed + "I)V", false);
    make.visitVarInsn(Opcodes.ALOAD, 0);
    make.visitVarInsn(Opcodes.ALOAD, 1);
    make.visitLdcInsn(slot.id());
    make.visitMethodInsn(Opcodes.INVOKEVIRTUAL, RESTORER, kind, "(I)" + passed, false);
    Twin.fromBits(make, slot.type());
    if (slot.type() == 'L') {
      make.visitTypeInsn(Opcodes.CHECKCAST, Type.getType(field.desc).getInternalName());
    }
    make.visitFieldInsn(Opcodes.PUTFIELD, owner, field.name, field.desc);
  }
}
