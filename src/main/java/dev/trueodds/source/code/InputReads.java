package dev.trueodds.source.code;

import java.lang.reflect.Field;
import java.util.List;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Makes a model note which of its inputs are read, a bit for each, in a field that is added to it.
 */
public final class InputReads {
  static final String FIELD = "trueodds$read";

  private final Field noted;
  private final List<Field> inputs;

  /** The class must come from {@link ModelLoader#notingReads}. */
  public InputReads(Class<?> type) {
    inputs = Anatomy.fields(type);
    try {
      noted = type.getField(FIELD);
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException(e);
    }
    noted.setAccessible(true);
  }

  /** The inputs of this model that were read since the last call. One thread must own the model. */
  public long take(Object model) {
    try {
      long read = noted.getLong(model);
      noted.setLong(model, 0);
      return read;
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  public Footprint footprint(long read) {
    return new Footprint(
        IntStream.range(0, inputs.size())
            .filter(i -> (read >>> i & 1) != 0)
            .mapToObj(inputs::get)
            .toList(),
        null,
        null);
  }

  /** Any class file, with each read of one of the model's inputs noted first. */
  static byte[] noting(byte[] classFile, Class<?> model) {
    String owner = model.getName().replace('.', '/');
    List<String> inputs = Anatomy.fields(model).stream().map(Field::getName).toList();
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, 0);
    if (type.name.equals(owner)) {
      type.fields.add(
          new FieldNode(Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC, FIELD, "J", null, null));
    }
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof FieldInsnNode read
            && read.getOpcode() == Opcodes.GETFIELD
            && read.owner.equals(owner)) {
          MethodNode note = new MethodNode();
          note.visitInsn(Opcodes.DUP);
          note.visitInsn(Opcodes.DUP);
          note.visitFieldInsn(Opcodes.GETFIELD, owner, FIELD, "J");
          note.visitLdcInsn(1L << inputs.indexOf(read.name));
          note.visitInsn(Opcodes.LOR);
          note.visitFieldInsn(Opcodes.PUTFIELD, owner, FIELD, "J");
          method.instructions.insertBefore(read, note.instructions);
        }
      }
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return writer.toByteArray();
  }
}
