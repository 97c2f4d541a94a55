package dev.trueodds.source.java.guard;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/**
 * Rewrites a class to call its {@link Guard}. Added code has no jumps and keeps operands in new
 * locals, so the stack map frames stay valid.
 */
final class Guarding {
  private static final Type OBJECT = Type.getType(Object.class);

  /** The instructions that set an element, from IASTORE on, by what they store. */
  private static final List<Type> ELEMENTS =
      List.of(
          Type.INT_TYPE,
          Type.LONG_TYPE,
          Type.FLOAT_TYPE,
          Type.DOUBLE_TYPE,
          OBJECT,
          Type.INT_TYPE,
          Type.INT_TYPE,
          Type.INT_TYPE);

  private static final Set<String> BOOTSTRAPS =
      Set.of(
          "java/lang/invoke/LambdaMetafactory",
          "java/lang/invoke/StringConcatFactory",
          "java/lang/runtime/ObjectMethods",
          "java/lang/runtime/SwitchBootstraps");

  private final ClassNode type;
  private final boolean strict;

  private Guarding(ClassNode type, boolean strict) {
    this.type = type;
    this.strict = strict;
  }

  /**
   * Strict code is stopped before an effect. Other code only counts how often it reaches beyond its
   * operands.
   */
  static void rewrite(ClassNode type, boolean strict) {
    Guarding guarding = new Guarding(type, strict);
    // Bridges are added to the list as it is walked.
    for (int i = 0; i < type.methods.size(); i++) {
      guarding.rewrite(type.methods.get(i));
    }
    guarding.bracketInitialiser();
  }

  private void rewrite(MethodNode method) {
    AbstractInsnNode[] instructions = method.instructions.toArray();
    Set<AbstractInsnNode> stores = strict ? storesInOlderArrays(method) : Set.of();
    for (AbstractInsnNode instruction : instructions) {
      MethodNode before = new MethodNode();
      before.maxLocals = method.maxLocals;
      if (instruction instanceof MethodInsnNode call) {
        guardCall(
            before,
            call,
            method.name.equals("<init>")
                && call.name.equals("<init>")
                && call.owner.equals(type.superName));
      } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
        guardDynamic(before, dynamic);
      } else if (instruction instanceof FieldInsnNode access) {
        guardField(before, access, method.name.equals("<clinit>"));
      } else if (stores.contains(instruction)) {
        guardOperands(
            before,
            new Type[] {
              OBJECT, Type.INT_TYPE, ELEMENTS.get(instruction.getOpcode() - Opcodes.IASTORE)
            },
            List.of(0),
            "write");
      }
      method.instructions.insertBefore(instruction, before.instructions);
    }
  }

  /** An array that this same call made is not yet in the reach of any initialised class. */
  private Set<AbstractInsnNode> storesInOlderArrays(MethodNode method) {
    Set<AbstractInsnNode> stores = new HashSet<>();
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction.getOpcode() >= Opcodes.IASTORE
          && instruction.getOpcode() <= Opcodes.SASTORE) {
        stores.add(instruction);
      }
    }
    try {
      Frame<SourceValue>[] frames =
          stores.isEmpty() ? null : new Analyzer<>(new Origins()).analyze(type.name, method);
      stores.removeIf(
          store -> {
            Frame<SourceValue> frame = requireNonNull(frames)[method.instructions.indexOf(store)];
            return frame == null
                || frame.getStack(frame.getStackSize() - 3).insns.stream()
                    .allMatch(
                        origin ->
                            origin.getOpcode() == Opcodes.NEWARRAY
                                || origin.getOpcode() == Opcodes.ANEWARRAY);
          });
      return stores;
    } catch (AnalyzerException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** Follows a value through copies to the instructions that made it. A parameter has a NOP. */
  private static final class Origins extends SourceInterpreter {
    Origins() {
      super(Opcodes.ASM9);
    }

    @Override
    public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type parameter) {
      return new SourceValue(parameter.getSize(), new InsnNode(Opcodes.NOP));
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
      return value;
    }
  }

  private void guardField(MethodNode code, FieldInsnNode access, boolean inInitialiser) {
    FieldNode own = null;
    for (FieldNode field : type.fields) {
      own = access.owner.equals(type.name) && field.name.equals(access.name) ? field : own;
    }
    int opcode = access.getOpcode();
    if (!strict) {
      if ((opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC)
          && !inInitialiser
          && !Library.owns(access.owner)
          && (!Statics.isCompilers(access.name) || access.name.equals("$VALUES"))) {
        call(code, "reach", "", "V");
      }
    } else if (opcode == Opcodes.PUTSTATIC && (own == null || !inInitialiser)) {
      code.visitLdcInsn(Type.getObjectType(access.owner));
      code.visitLdcInsn(access.name);
      call(code, "assign", "Ljava/lang/Class;Ljava/lang/String;", "V");
    } else if (opcode == Opcodes.PUTFIELD
        && (own == null || (own.access & Opcodes.ACC_FINAL) == 0)) {
      guardOperands(code, new Type[] {OBJECT, Type.getType(access.desc)}, List.of(0), "write");
    }
  }

  private void guardCall(MethodNode code, MethodInsnNode call, boolean ofSuperclass) {
    // A copy of a record could hide what a model reads.
    if (!Library.owns(call.owner)
        || (call.owner.equals("java/lang/Object")
            && call.name.equals("clone")
            && !type.superName.equals("java/lang/Record"))) {
      return;
    }
    Type[] operands = operands(call.owner, call.desc, call.getOpcode() == Opcodes.INVOKESTATIC);
    if (ofSuperclass && !Library.isSafeToExtend(call.owner)) {
      unknown(code, "has a subclass of " + shown(call.owner) + " (" + shown(type.name) + ")");
    } else if (!(Library.use(call.owner, call.name, operands)
        instanceof Library.Use.Listed listed)) {
      unknown(
          code,
          "calls "
              + shown(call.owner)
              + (call.name.equals("<init>") ? "'s constructor" : "." + call.name));
    } else if (strict && Library.makesComparator(call.desc)) {
      guardOperands(
          code,
          operands,
          IntStream.range(0, operands.length)
              .filter(i -> operands[i].getSort() == Type.OBJECT)
              .boxed()
              .toList(),
          "wrap");
    } else if (strict) {
      guardOperands(code, operands, listed.changed(), "change");
    } else if (Library.findsConstants(call.owner, call.desc)) {
      call(code, "reach", "", "V");
    }
  }

  static Type[] operands(String owner, String descriptor, boolean isStatic) {
    return Type.getArgumentTypes(
        isStatic
            ? descriptor
            : "(" + Type.getObjectType(owner).getDescriptor() + descriptor.substring(1));
  }

  /**
   * A reference to a library's method that does more than read is sent through a method that is
   * guarded.
   */
  private void guardDynamic(MethodNode code, InvokeDynamicInsnNode dynamic) {
    if (!BOOTSTRAPS.contains(dynamic.bsm.getOwner())) {
      unknown(code, "is linked by " + shown(dynamic.bsm.getOwner()));
    } else if (dynamic.bsm.getOwner().endsWith("/LambdaMetafactory")
        && dynamic.bsmArgs[1] instanceof Handle target
        && Library.owns(target.getOwner())) {
      Type[] operands =
          operands(target.getOwner(), target.getDesc(), target.getTag() == Opcodes.H_INVOKESTATIC);
      if (!(Library.use(target.getOwner(), target.getName(), operands)
              instanceof Library.Use.Listed listed)
          || !listed.changed().isEmpty()
          || Library.makesComparator(target.getDesc())
          || Library.findsConstants(target.getOwner(), target.getDesc())) {
        dynamic.bsmArgs[1] = Bridges.to(target, dynamic, type);
      }
    }
  }

  /** Shows some of an instruction's operands to the guard, and leaves all as they were. */
  private void guardOperands(MethodNode code, Type[] operands, List<Integer> changed, String hook) {
    int first = changed.isEmpty() ? operands.length : changed.get(0);
    int[] locals = new int[operands.length];
    for (int i = operands.length - 1; i > first; i--) {
      locals[i] = code.maxLocals;
      code.maxLocals += operands[i].getSize();
      code.visitVarInsn(operands[i].getOpcode(Opcodes.ISTORE), locals[i]);
    }
    for (int i = first; i < operands.length; i++) {
      if (i > first) {
        code.visitVarInsn(operands[i].getOpcode(Opcodes.ILOAD), locals[i]);
      }
      if (changed.contains(i) && Library.isMaker(operands[i])) {
        call(code, "maker", operands[i].getDescriptor(), operands[i].getDescriptor());
      } else if (changed.contains(i)) {
        code.visitInsn(Opcodes.DUP);
        call(code, hook, OBJECT.getDescriptor(), "V");
      }
    }
  }

  private void unknown(MethodNode code, String effect) {
    if (strict) {
      code.visitLdcInsn(effect);
    }
    call(code, strict ? "unknown" : "reach", strict ? "Ljava/lang/String;" : "", "V");
  }

  private void call(MethodNode code, String hook, String parameters, String result) {
    code.visitLdcInsn(Type.getObjectType(type.name));
    code.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        Guard.SELF,
        hook,
        "(" + parameters + "Ljava/lang/Class;)" + result,
        false);
  }

  /** A class with static fields gets an initialiser, if it has none. */
  private void bracketInitialiser() {
    MethodNode initialiser = null;
    boolean hasStatics = false;
    for (MethodNode method : type.methods) {
      initialiser = method.name.equals("<clinit>") ? method : initialiser;
    }
    for (FieldNode field : type.fields) {
      hasStatics |= (field.access & Opcodes.ACC_STATIC) != 0 && field.value == null;
    }
    if (initialiser == null) {
      if (!hasStatics) {
        return;
      }
      initialiser = new MethodNode(Opcodes.ACC_STATIC, "<clinit>", "()V", null, null);
      initialiser.visitInsn(Opcodes.RETURN);
      type.methods.add(initialiser);
    }
    MethodNode added = new MethodNode();
    for (AbstractInsnNode instruction : initialiser.instructions.toArray()) {
      if (instruction.getOpcode() == Opcodes.RETURN) {
        call(added, "endInitialising", "", "V");
        initialiser.instructions.insertBefore(instruction, added.instructions);
      }
    }
    call(added, "beginInitialising", "", "V");
    initialiser.instructions.insert(added.instructions);
  }

  private static String shown(String name) {
    return name.substring(name.lastIndexOf('/') + 1).replace('$', '.');
  }
}
