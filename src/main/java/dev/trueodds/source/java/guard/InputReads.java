package dev.trueodds.source.java.guard;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Which inputs of a model its code has read, as a bit for each field. A model that notes nothing
 * counts as read whole.
 */
public final class InputReads {
  /** Every input, and whatever else tells two models apart. */
  public static final long ALL = -1;

  static final String SELF = "dev/trueodds/source/java/guard/InputReads";
  static final String NOTING = SELF + "$Noting";
  static final String FIELD = "trueodds$read";

  /** What rewriting adds to a model's record. The names keep clear of the user's own. */
  @SuppressWarnings("IdentifierName")
  public interface Noting {
    long trueodds$read();

    void trueodds$note(long read);

    /** The inputs in which another model of this class differs. */
    long trueodds$differences(Object other);
  }

  /** A model, as far as some of its inputs go. */
  public record Seen(Object model, long read) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Seen that && read == that.read && agree(model, that.model, read);
    }

    @Override
    public int hashCode() {
      return hash(model, read);
    }
  }

  private InputReads() {}

  /** What was read since the last {@link #take}. One thread must own the model. */
  public static long of(Object model) {
    return model instanceof Noting noting ? noting.trueodds$read() : ALL;
  }

  /** Returns what was read, and forgets it. */
  public static long take(Object model) {
    long read = of(model);
    if (model instanceof Noting noting) {
      noting.trueodds$note(0);
    }
    return read;
  }

  /**
   * Counts some inputs as read. While threads share the model, a note of any other may be lost, but
   * not every note.
   */
  public static void assume(Object model, long read) {
    if (model instanceof Noting noting) {
      noting.trueodds$note(read);
    }
  }

  /**
   * For code that sees every field of a value, which may be a model, without reading them one by
   * one.
   */
  public static void readWhole(@Nullable Object value) {
    if (value instanceof Noting noting) {
      noting.trueodds$note(ALL);
    }
  }

  /** The inputs that are not {@link Anatomy#isSame the same} in two models. */
  public static long differences(Object model, Object other) {
    return model instanceof Noting noting && model.getClass() == other.getClass()
        ? noting.trueodds$differences(other)
        : Anatomy.isSame(model, other) ? 0 : ALL;
  }

  /** Whether two models are of one class, and the same in those inputs. */
  public static boolean agree(Object model, Object other, long inputs) {
    return model.getClass() == other.getClass()
        && (differences(model, other) & (model instanceof Noting ? inputs : ALL)) == 0;
  }

  /** A hash that is equal for models with no {@link #differences} in those inputs. */
  private static int hash(Object model, long inputs) {
    if (!(model instanceof Noting)) {
      return Anatomy.hash(model);
    }
    int hash = 0;
    for (Field field : fields(model, inputs)) {
      hash = (hash + Anatomy.hash(Anatomy.read(field, model))) * 0x9E3779B1;
    }
    return hash;
  }

  /** The fields that the bits stand for. */
  public static List<Field> fields(Object model, long inputs) {
    List<Field> all = Anatomy.fields(model.getClass());
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      if ((inputs >>> i & 1) != 0) {
        fields.add(all.get(i));
      }
    }
    return fields;
  }

  /** Called by the rewritten model, as is its overload. */
  public static long unlessSame(long value, long other, long bit) {
    return value == other ? 0 : bit;
  }

  public static long unlessSame(@Nullable Object value, @Nullable Object other, long bit) {
    return Anatomy.isSame(value, other) ? 0 : bit;
  }

  /**
   * Makes any class note each read of the model's inputs, if the model is a record that has a bit
   * for each.
   */
  static void rewrite(ClassNode type, Class<?> model) {
    List<Field> inputs = Anatomy.fields(model);
    if (!model.isRecord() || inputs.size() >= Long.SIZE) {
      return;
    }
    String owner = Type.getInternalName(model);
    List<String> names = inputs.stream().map(Field::getName).toList();
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        MethodNode note = new MethodNode();
        if (instruction instanceof FieldInsnNode read
            && read.getOpcode() == Opcodes.GETFIELD
            && read.owner.equals(owner)) {
          note.visitInsn(Opcodes.DUP);
          note.visitLdcInsn(1L << names.indexOf(read.name));
          note.visitMethodInsn(Opcodes.INVOKEVIRTUAL, owner, "trueodds$see", "(J)V", false);
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic
            && type.name.equals(owner)
            && dynamic.bsm.getOwner().endsWith("/ObjectMethods")) {
          // The record's own equals has two operands; its hashCode and toString have one.
          int operands = Type.getArgumentCount(dynamic.desc);
          note.visitInsn(operands == 2 ? Opcodes.DUP2 : Opcodes.DUP);
          for (int i = 0; i < operands; i++) {
            note.visitMethodInsn(
                Opcodes.INVOKESTATIC, SELF, "readWhole", "(Ljava/lang/Object;)V", false);
          }
        }
        method.instructions.insertBefore(instruction, note.instructions);
      }
    }
    if (type.name.equals(owner)) {
      implementNoting(type, inputs);
    }
  }

  private static void implementNoting(ClassNode type, List<Field> inputs) {
    int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC;
    type.interfaces.add(NOTING);
    type.visitField(access, FIELD, "J", null, null);

    MethodVisitor read = type.visitMethod(access, "trueodds$read", "()J", null, null);
    read.visitVarInsn(Opcodes.ALOAD, 0);
    read.visitFieldInsn(Opcodes.GETFIELD, type.name, FIELD, "J");
    read.visitInsn(Opcodes.LRETURN);

    MethodVisitor note = type.visitMethod(access, "trueodds$note", "(J)V", null, null);
    note.visitVarInsn(Opcodes.ALOAD, 0);
    note.visitVarInsn(Opcodes.LLOAD, 1);
    note.visitFieldInsn(Opcodes.PUTFIELD, type.name, FIELD, "J");
    note.visitInsn(Opcodes.RETURN);

    // It writes only a new bit, so that threads which share a model do not fight over its memory.
    MethodVisitor see = type.visitMethod(access, "trueodds$see", "(J)V", null, null);
    Label known = new Label();
    for (int step = 0; step < 2; step++) {
      if (step == 1) {
        see.visitVarInsn(Opcodes.ALOAD, 0);
      }
      see.visitVarInsn(Opcodes.ALOAD, 0);
      see.visitFieldInsn(Opcodes.GETFIELD, type.name, FIELD, "J");
      see.visitVarInsn(Opcodes.LLOAD, 1);
      see.visitInsn(step == 0 ? Opcodes.LAND : Opcodes.LOR);
      if (step == 0) {
        see.visitInsn(Opcodes.LCONST_0);
        see.visitInsn(Opcodes.LCMP);
        see.visitJumpInsn(Opcodes.IFNE, known);
      }
    }
    see.visitFieldInsn(Opcodes.PUTFIELD, type.name, FIELD, "J");
    see.visitLabel(known);
    see.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
    see.visitInsn(Opcodes.RETURN);
    MethodVisitor compare =
        type.visitMethod(access, "trueodds$differences", "(Ljava/lang/Object;)J", null, null);
    compare.visitInsn(Opcodes.LCONST_0);
    for (int i = 0; i < inputs.size(); i++) {
      Class<?> kind = inputs.get(i).getType();
      for (int model = 0; model < 2; model++) {
        compare.visitVarInsn(Opcodes.ALOAD, model);
        compare.visitTypeInsn(Opcodes.CHECKCAST, type.name);
        compare.visitFieldInsn(
            Opcodes.GETFIELD, type.name, inputs.get(i).getName(), Type.getDescriptor(kind));
        if (kind.isPrimitive() && kind != long.class) {
          compare.visitInsn(Opcodes.I2L);
        }
      }
      compare.visitLdcInsn(1L << i);
      compare.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          SELF,
          "unlessSame",
          kind.isPrimitive() ? "(JJJ)J" : "(Ljava/lang/Object;Ljava/lang/Object;J)J",
          false);
      compare.visitInsn(Opcodes.LOR);
    }
    compare.visitInsn(Opcodes.LRETURN);
  }
}
