package dev.trueodds.source.java.guard;

import dev.trueodds.support.Watchdog;
import java.util.Arrays;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Turns a model's ways of ending the process into a {@link ModelMistake}. */
@SuppressWarnings("DoNotCallSuggester") // the rewritten model calls these
public final class Exits {
  static final String SELF = "dev/trueodds/source/java/guard/Exits";

  private Exits() {}

  public static void exit(int status) {
    throw called("System.exit", status);
  }

  public static void exit(Runtime unused, int status) {
    throw called("Runtime.exit", status);
  }

  public static void halt(Runtime unused, int status) {
    throw called("Runtime.halt", status);
  }

  private static ModelMistake called(String name, int status) {
    return new ModelMistake(
        "the model called %s(%s)%s, which would end trueodds with no verdict"
            .formatted(name, status, Watchdog.place(new Throwable().getStackTrace())));
  }

  /** Points the class's calls and method references here. */
  static void redirect(ClassNode type) {
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (instruction instanceof MethodInsnNode call && ends(call.owner, call.name)) {
          call.setOpcode(Opcodes.INVOKESTATIC);
          call.desc = descriptor(call.owner);
          call.owner = SELF;
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
          Arrays.setAll(dynamic.bsmArgs, i -> redirect(dynamic.bsmArgs[i]));
        }
      }
    }
  }

  private static Object redirect(Object argument) {
    return argument instanceof Handle target && ends(target.getOwner(), target.getName())
        ? new Handle(
            Opcodes.H_INVOKESTATIC, SELF, target.getName(), descriptor(target.getOwner()), false)
        : argument;
  }

  private static boolean ends(String owner, String name) {
    return (owner.equals("java/lang/System") || owner.equals("java/lang/Runtime"))
        && (name.equals("exit") || name.equals("halt"));
  }

  private static String descriptor(String owner) {
    return owner.equals("java/lang/System") ? "(I)V" : "(Ljava/lang/Runtime;I)V";
  }
}
