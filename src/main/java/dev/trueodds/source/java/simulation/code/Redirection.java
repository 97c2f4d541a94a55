package dev.trueodds.source.java.simulation.code;

import dev.trueodds.model.Experiment;
import dev.trueodds.model.Play;
import dev.trueodds.model.RefusedException;
import dev.trueodds.source.java.guard.Bridges;
import dev.trueodds.source.java.guard.Library;
import dev.trueodds.source.java.simulation.run.Generator;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Points a class's sources of chance at the {@link Generator}, and silences its printing. This is
 * all that is done to the copy that the check runs. Added code has no jumps, so the frames stay
 * valid.
 */
final class Redirection {
  static final String GENERATOR = Type.getInternalName(Generator.class);
  static final String PLAY = Type.getInternalName(Play.class);

  private static final Map<String, String> GENERATORS =
      Stream.of(
              "java/util/Random",
              "java/util/SplittableRandom",
              "java/util/concurrent/ThreadLocalRandom",
              "java/util/random/RandomGenerator",
              "java/security/SecureRandom")
          .collect(Collectors.toMap(name -> name, name -> GENERATOR));

  private static final Set<String> OFFERED =
      Stream.concat(
              Stream.of(Generator.class.getMethods())
                  .map(method -> method.getName() + Type.getMethodDescriptor(method)),
              Stream.of(Generator.class.getConstructors())
                  .map(maker -> "<init>" + Type.getConstructorDescriptor(maker)))
          .collect(Collectors.toSet());

  private Redirection() {}

  static ClassNode of(byte[] file) {
    ClassNode type = new ClassNode();
    new ClassReader(file)
        .accept(
            new ClassRemapper(type, new SimpleRemapper(Opcodes.ASM9, GENERATORS)),
            ClassReader.EXPAND_FRAMES);
    if (GENERATOR.equals(type.superName) || type.interfaces.contains(GENERATOR)) {
      throw new RefusedException(
          type.name.replace('/', '.')
              + " is a generator of the simulation's own, whose draws cannot be listed; use Random or play.random()");
    }
    // The guard loads classes as constants, which older files may not.
    type.version = (type.version & 0xFFFF) < Opcodes.V1_5 ? Opcodes.V1_5 : type.version;
    // Bridges are added to the list as it is walked.
    for (int i = 0; i < type.methods.size(); i++) {
      InsnList code = type.methods.get(i).instructions;
      for (AbstractInsnNode step : code.toArray()) {
        if (step instanceof MethodInsnNode call) {
          redirect(code, call);
        } else if (step instanceof InvokeDynamicInsnNode dynamic
            && dynamic.bsm.getOwner().endsWith("/LambdaMetafactory")) {
          bridge(type, code, dynamic);
        } else if (step instanceof FieldInsnNode read
            && read.owner.equals("java/lang/System")
            && !read.name.equals("in")) {
          code.set(
              read,
              new MethodInsnNode(Opcodes.INVOKESTATIC, GENERATOR, "silent", "()" + read.desc));
        }
      }
    }
    return type;
  }

  /** A reference to a library's method becomes a lambda, whose call is rewritten like any other. */
  private static void bridge(ClassNode type, InsnList code, InvokeDynamicInsnNode dynamic) {
    if (Type.getReturnType(dynamic.desc).getInternalName().equals(GENERATOR)) {
      refuse(
          code,
          dynamic,
          "the draws of a generator of the simulation's own cannot be listed; use Random or play.random() in place of the one");
    } else if (dynamic.bsmArgs[1] instanceof Handle target && Library.owns(target.getOwner())) {
      dynamic.bsmArgs[1] = Bridges.to(target, dynamic, type);
    }
  }

  private static void redirect(InsnList code, MethodInsnNode call) {
    String name = call.owner + "." + call.name;
    if (name.equals("java/lang/Math.random")
        || name.equals("java/lang/StrictMath.random")
        || name.equals("java/util/Collections.shuffle")) {
      call.owner = GENERATOR;
    } else if (name.equals(PLAY + ".random")) {
      code.set(
          call,
          new MethodInsnNode(
              Opcodes.INVOKESTATIC, GENERATOR, "of", "(L" + PLAY + ";)L" + GENERATOR + ";"));
    } else if (name.equals(PLAY + ".draw")) {
      code.insertBefore(call, new InsnNode(Opcodes.SWAP));
      code.set(
          call,
          new MethodInsnNode(
              Opcodes.INVOKEINTERFACE,
              Type.getInternalName(Experiment.class),
              "run",
              "(L" + PLAY + ";)Ljava/lang/Object;"));
    } else if ((name.equals("java/lang/System.nanoTime")
            || name.equals("java/lang/System.currentTimeMillis"))
        && seeds(next(call))) {
      code.set(call, new InsnNode(Opcodes.LCONST_0));
    } else if (call.owner.equals(GENERATOR)) {
      call.setOpcode(
          call.getOpcode() == Opcodes.INVOKEINTERFACE ? Opcodes.INVOKEVIRTUAL : call.getOpcode());
      call.itf = false;
      if (!OFFERED.contains(call.name + call.desc)) {
        refuse(
            code,
            call,
            "cannot make an exact draw of "
                + call.name
                + "("
                + (call.desc.startsWith("()") ? "" : "...")
                + ")");
      }
    } else if (Library.owns(call.owner) && call.desc.contains(GENERATOR)) {
      refuse(
          code,
          call,
          "a generator goes to " + name.replace('/', '.') + ", whose draws cannot be followed,");
    }
  }

  private static boolean seeds(AbstractInsnNode step) {
    return step instanceof MethodInsnNode call
        && call.owner.equals(GENERATOR)
        && call.desc.equals("(J)V");
  }

  /** The instruction that follows one which does not end the code. */
  static AbstractInsnNode next(AbstractInsnNode step) {
    return step.getNext().getOpcode() < 0 ? next(step.getNext()) : step.getNext();
  }

  private static void refuse(InsnList code, AbstractInsnNode step, String what) {
    code.insertBefore(step, new LdcInsnNode(what));
    code.insertBefore(
        step,
        new MethodInsnNode(Opcodes.INVOKESTATIC, GENERATOR, "refuse", "(Ljava/lang/String;)V"));
  }
}
