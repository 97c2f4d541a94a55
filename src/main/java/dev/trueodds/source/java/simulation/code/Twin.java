package dev.trueodds.source.java.simulation.code;

import static java.util.Objects.requireNonNull;

import dev.trueodds.source.java.simulation.run.Machine;
import dev.trueodds.source.java.simulation.run.Site;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Writes a method's twin: a static copy that takes a {@link Machine}, begins at any of its stops,
 * and hands its variables back to the machine to pause or to call another twin. It returns its
 * result boxed.
 */
final class Twin {
  static final String MACHINE = Type.getInternalName(Machine.class);
  private static final String OBJECT = "java/lang/Object";

  private final Routine routine;
  private final Stops all;
  private final Set<AbstractInsnNode> marked;
  private final MethodNode code;
  private final Map<LabelNode, LabelNode> labels = new HashMap<>();

  /**
   * Frames name an object that is not yet initialised by a label, which must stand right before its
   * Opcodes.NEW.
   */
  private final Map<AbstractInsnNode, LabelNode> beforeNew = new HashMap<>();

  /** The local that holds the machine. A call's operands wait in those above it. */
  private final int machine;

  private Twin(Routine routine, Stops all, Set<AbstractInsnNode> marked, String name) {
    this.marked = marked;
    this.routine = routine;
    this.all = all;
    machine = routine.method.maxLocals;
    code =
        new MethodNode(
            Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC,
            name,
            "(L" + MACHINE + ";)L" + OBJECT + ";",
            null,
            null);
    for (AbstractInsnNode step : routine.flow.steps) {
      if (step instanceof LabelNode label) {
        labels.put(label, new LabelNode());
      }
      if (step.getOpcode() == Opcodes.NEW) {
        beforeNew.put(step, new LabelNode());
      }
    }
  }

  /** Each copy of a marked instruction is marked too. */
  static MethodNode of(Routine routine, Stops all, Set<AbstractInsnNode> marked) {
    List<Stop> stops = requireNonNull(all.stops.get(routine));
    return new Twin(routine, all, marked, stops.get(0).site().twin()).write(stops);
  }

  private MethodNode write(List<Stop> stops) {
    Label[] restores = stops.stream().map(stop -> new Label()).toArray(Label[]::new);
    Label[] resumes = stops.stream().map(stop -> new Label()).toArray(Label[]::new);
    code.visitVarInsn(Opcodes.ALOAD, 0);
    code.visitVarInsn(Opcodes.ASTORE, machine);
    call("index", "()I");
    code.visitTableSwitchInsn(0, restores.length - 1, restores[0], restores);
    for (int i = 0; i < restores.length; i++) {
      mark(restores[i], List.of(), List.of());
      restore(stops.get(i));
      code.visitJumpInsn(Opcodes.GOTO, resumes[i]);
    }
    mark(resumes[0], stops.get(0).locals(), List.of());
    for (int at = 0, next = 1; at < routine.flow.steps.length; at++) {
      boolean written = false;
      for (; next < stops.size() && stops.get(next).step() == at; next++) {
        Site.Kind kind = stops.get(next).site().kind();
        written = kind != Site.Kind.LOOP && kind != Site.Kind.DRAW;
        if (written) {
          trampoline(stops.get(next), resumes[next]);
        } else {
          pause(stops.get(next), resumes[next]);
        }
      }
      if (!written) {
        copy(routine.flow.steps[at]);
      }
    }
    routine.method.tryCatchBlocks.forEach(
        block ->
            code.tryCatchBlocks.add(
                new TryCatchBlockNode(
                    labels.get(block.start),
                    labels.get(block.end),
                    labels.get(block.handler),
                    block.type)));
    return code;
  }

  /** A Opcodes.NOP follows the frame, since two may not share an offset. */
  private void mark(Label label, List<Object> locals, List<Object> stack) {
    code.visitLabel(label);
    frame(Stop.compact(locals), stack);
    code.visitInsn(Opcodes.NOP);
  }

  private void frame(List<Object> locals, List<Object> stack, Object... above) {
    List<Object> padded = new ArrayList<>(locals);
    int used =
        locals.stream()
            .mapToInt(type -> Stop.slotType(type) == 'J' || Stop.slotType(type) == 'D' ? 2 : 1)
            .sum();
    padded.addAll(Collections.nCopies(machine - used, Opcodes.TOP));
    padded.add(MACHINE);
    Collections.addAll(padded, above);
    code.instructions.add(
        new FrameNode(
            Opcodes.F_NEW, padded.size(), relabelled(padded), stack.size(), relabelled(stack)));
  }

  private Object[] relabelled(List<Object> types) {
    return types.stream()
        .map(type -> type instanceof LabelNode made ? beforeNew.get(Redirection.next(made)) : type)
        .toArray();
  }

  private void copy(AbstractInsnNode step) {
    int opcode = step.getOpcode();
    if (step instanceof FrameNode frame) {
      frame(frame.local, frame.stack);
    } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
      box(Type.getReturnType(routine.method.desc));
      code.visitInsn(Opcodes.ARETURN);
    } else if (opcode == Opcodes.MONITORENTER || opcode == Opcodes.MONITOREXIT) {
      code.visitInsn(Opcodes.POP);
    } else {
      if (opcode == Opcodes.NEW) {
        code.instructions.add(beforeNew.get(step));
      }
      code.instructions.add(step.clone(labels));
      if (marked.contains(step)) {
        marked.add(code.instructions.getLast());
      }
    }
  }

  private void pause(Stop stop, Label resume) {
    call(stop.site().kind() == Site.Kind.LOOP ? "pausesInLoop" : "pausesAtDraw", "()Z");
    code.visitJumpInsn(Opcodes.IFEQ, resume);
    save(stop, "pause");
    leave();
    mark(resume, stop.locals(), stop.stack());
  }

  private void trampoline(Stop stop, Label resume) {
    MethodInsnNode invoked = (MethodInsnNode) routine.flow.steps[stop.step()];
    List<Type> operands = new ArrayList<>(List.of(Type.getArgumentTypes(invoked.desc)));
    if (invoked.getOpcode() != Opcodes.INVOKESTATIC) {
      operands.add(0, Type.getObjectType(invoked.owner));
    }
    Routine target = routine.targets.get(stop.step()).get(0);
    boolean virtual =
        Program.isVirtual(invoked) && (target.method.access & Opcodes.ACC_PRIVATE) == 0;
    Label plain = new Label();
    Label done = new Label();
    for (int i = operands.size() - 1; i >= 0; i--) {
      code.visitVarInsn(operands.get(i).getOpcode(Opcodes.ISTORE), waiting(operands, i));
    }
    code.visitVarInsn(Opcodes.ALOAD, machine);
    if (virtual) {
      code.visitVarInsn(Opcodes.ALOAD, machine + 1);
      code.visitLdcInsn(invoked.name + invoked.desc);
      code.visitMethodInsn(
          Opcodes.INVOKEVIRTUAL, MACHINE, "aims", "(L" + OBJECT + ";Ljava/lang/String;)Z", false);
      code.visitJumpInsn(Opcodes.IFEQ, plain);
    } else {
      code.visitLdcInsn(requireNonNull(all.stops.get(target)).get(0).site().id());
      code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, MACHINE, "aim", "(I)V", false);
    }
    if (!virtual && invoked.getOpcode() != Opcodes.INVOKESTATIC) {
      code.visitVarInsn(Opcodes.ALOAD, machine + 1);
      code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, OBJECT, "getClass", "()Ljava/lang/Class;", false);
      code.visitInsn(Opcodes.POP);
    }
    save(stop, "call");
    for (int i = 0; i < operands.size(); i++) {
      code.visitVarInsn(operands.get(i).getOpcode(Opcodes.ILOAD), waiting(operands, i));
      push(Stop.slotType(verified(operands.get(i))));
    }
    call("enter", "()V");
    leave();
    if (virtual) {
      code.visitLabel(plain);
      frame(
          Stop.compact(stop.locals()),
          stop.stack(),
          operands.stream().map(Twin::verified).toArray());
      for (int i = 0; i < operands.size(); i++) {
        code.visitVarInsn(operands.get(i).getOpcode(Opcodes.ILOAD), waiting(operands, i));
      }
      copy(invoked);
      code.visitJumpInsn(Opcodes.GOTO, done);
    }
    mark(resume, stop.locals(), stop.stack());
    call("result", "()L" + OBJECT + ";");
    Type result = Type.getReturnType(invoked.desc);
    unbox(result);
    mark(
        done,
        stop.locals(),
        Stream.concat(
                stop.stack().stream(),
                Stream.of(result).filter(type -> type.getSize() > 0).map(Twin::verified))
            .toList());
  }

  private int waiting(List<Type> operands, int index) {
    return machine + 1 + operands.stream().limit(index).mapToInt(Type::getSize).sum();
  }

  private static Object verified(Type type) {
    return switch (type.getSort()) {
      case Type.LONG -> Opcodes.LONG;
      case Type.FLOAT -> Opcodes.FLOAT;
      case Type.DOUBLE -> Opcodes.DOUBLE;
      case Type.ARRAY, Type.OBJECT -> type.getInternalName();
      default -> Opcodes.INTEGER;
    };
  }

  private void leave() {
    code.visitInsn(Opcodes.ACONST_NULL);
    code.visitInsn(Opcodes.ARETURN);
  }

  private void call(String name, String descriptor) {
    code.visitVarInsn(Opcodes.ALOAD, machine);
    code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, MACHINE, name, descriptor, false);
  }

  /** In the order of the site's slots: the stack from its top, and then the locals. */
  private void save(Stop stop, String then) {
    for (int place = stop.stack().size() - 1; place >= 0; place--) {
      push(Stop.slotType(stop.stack().get(place)));
    }
    for (int local = 0; local < stop.locals().size(); local++) {
      char type = Stop.slotType(stop.locals().get(local));
      if (type != 0) {
        code.visitVarInsn(opcode(type, Opcodes.ILOAD), local);
        push(type);
      }
    }
    code.visitVarInsn(Opcodes.ALOAD, machine);
    code.visitLdcInsn(stop.site().id());
    code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, MACHINE, then, "(I)V", false);
  }

  private static int opcode(char type, int forInt) {
    return Type.getType(type == 'L' ? "[I" : String.valueOf(type)).getOpcode(forInt);
  }

  /** Moves the top of the stack to the machine. */
  private void push(char type) {
    if (type == 0) {
      code.visitInsn(Opcodes.POP);
      return;
    }
    toBits(code, type);
    code.visitVarInsn(Opcodes.ALOAD, machine);
    code.visitInsn(type == 'L' ? Opcodes.SWAP : Opcodes.DUP_X2);
    code.visitInsn(type == 'L' ? Opcodes.NOP : Opcodes.POP);
    code.visitMethodInsn(
        Opcodes.INVOKEVIRTUAL,
        MACHINE,
        "push",
        type == 'L' ? "(L" + OBJECT + ";)V" : "(J)V",
        false);
  }

  private void restore(Stop stop) {
    for (int local = stop.locals().size() - 1; local >= 0; local--) {
      Object type = stop.locals().get(local);
      if (!type.equals(Opcodes.TOP)) {
        pop(type);
        code.visitVarInsn(
            opcode(type.equals(Opcodes.NULL) ? 'L' : Stop.slotType(type), Opcodes.ISTORE), local);
      }
    }
    stop.stack().forEach(this::pop);
  }

  private void pop(Object type) {
    if (type instanceof String name) {
      call("object", "()L" + OBJECT + ";");
      code.visitTypeInsn(Opcodes.CHECKCAST, name);
    } else if (type.equals(Opcodes.NULL)) {
      code.visitInsn(Opcodes.ACONST_NULL);
    } else {
      call("number", "()J");
      fromBits(code, Stop.slotType(type));
    }
  }

  /** A primitive becomes a long; a reference stays. */
  static void toBits(MethodVisitor code, char type) {
    if (type == 'I') {
      code.visitInsn(Opcodes.I2L);
    } else if (type == 'F' || type == 'D') {
      code.visitMethodInsn(Opcodes.INVOKESTATIC, MACHINE, "bits", "(" + type + ")J", false);
    }
  }

  static void fromBits(MethodVisitor code, char type) {
    if (type == 'I') {
      code.visitInsn(Opcodes.L2I);
    } else if (type == 'F' || type == 'D') {
      code.visitMethodInsn(
          Opcodes.INVOKESTATIC, MACHINE, type == 'F' ? "toFloat" : "toDouble", "(J)" + type, false);
    }
  }

  /** Booleans and characters travel as an Integer. */
  private void box(Type result) {
    char type = Stop.slotType(verified(result));
    if (result.getSize() == 0) {
      code.visitInsn(Opcodes.ACONST_NULL);
    } else if (type == 'I' || type == 'J') {
      code.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          boxOf(type),
          "valueOf",
          "(" + type + ")L" + boxOf(type) + ";",
          false);
    } else if (type != 'L') {
      code.visitMethodInsn(
          Opcodes.INVOKESTATIC, MACHINE, "box", "(" + type + ")L" + OBJECT + ";", false);
    }
  }

  private static String boxOf(char type) {
    return type == 'I' ? "java/lang/Integer" : "java/lang/Long";
  }

  private void unbox(Type result) {
    char type = Stop.slotType(verified(result));
    if (result.getSize() == 0) {
      code.visitInsn(Opcodes.POP);
    } else if (type == 'L') {
      code.visitTypeInsn(Opcodes.CHECKCAST, result.getInternalName());
    } else if (type == 'I' || type == 'J') {
      code.visitTypeInsn(Opcodes.CHECKCAST, boxOf(type));
      code.visitMethodInsn(
          Opcodes.INVOKEVIRTUAL,
          boxOf(type),
          type == 'I' ? "intValue" : "longValue",
          "()" + type,
          false);
    } else {
      code.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          MACHINE,
          type == 'F' ? "toFloat" : "toDouble",
          "(L" + OBJECT + ";)" + type,
          false);
    }
  }
}
