package dev.trueodds.source.java.simulation.code;

import dev.trueodds.source.java.simulation.run.Views;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Reports to {@link Views} each view, comparator and iterator that a method makes. */
final class ViewHooks {
  private static final String HOOKS = Type.getInternalName(Views.class);
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final Pattern MAKERS =
      Pattern.compile(
          "java/util/\\w+\\.(keySet|values|entrySet|asList|unmodifiable\\w+|comparing\\w*|thenComparing\\w*|reversed|reverseOrder|empty(List|Set|Map))");

  private ViewHooks() {}

  /** Only the iterators of a twin can be in use at a pause of its own. */
  static void rewrite(MethodNode method, boolean twin) {
    for (AbstractInsnNode step : method.instructions.toArray()) {
      if (!(step instanceof MethodInsnNode call) || call.getOpcode() == Opcodes.INVOKESPECIAL) {
        continue;
      }
      Type[] arguments = Type.getArgumentTypes(call.desc);
      int operands = arguments.length + (call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1);
      if (twin
          && call.owner.matches("java/(util/\\w+|lang/Iterable)")
          && (call.name + call.desc).equals("iterator()Ljava/util/Iterator;")) {
        method.instructions.set(
            call,
            new MethodInsnNode(
                Opcodes.INVOKESTATIC,
                HOOKS,
                "iterator",
                "(Ljava/lang/Iterable;)Ljava/util/Iterator;"));
      } else if (MAKERS.matcher(call.owner + "." + call.name).matches()
          && operands <= 2
          && Stream.of(arguments).allMatch(type -> type.getSort() >= Type.ARRAY)) {
        method.instructions.insertBefore(
            call,
            new InsnNode(operands == 0 ? Opcodes.NOP : operands == 1 ? Opcodes.DUP : Opcodes.DUP2));
        MethodNode after = new MethodNode();
        after.visitLdcInsn(call.owner.replace('/', '.') + " " + call.name + " " + call.desc);
        after.visitMethodInsn(
            Opcodes.INVOKESTATIC,
            HOOKS,
            "made",
            "(" + OBJECT.repeat(operands + 1) + "Ljava/lang/String;)" + OBJECT,
            false);
        after.visitTypeInsn(Opcodes.CHECKCAST, Type.getReturnType(call.desc).getInternalName());
        method.instructions.insert(call, after.instructions);
      }
    }
  }
}
