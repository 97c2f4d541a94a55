package dev.trueodds.source.java.simulation.code;

import static java.util.Objects.requireNonNull;

import dev.trueodds.source.java.simulation.run.Slot;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Finds what each variable's value can still do, by going backwards from all that uses it: nothing
 * ({@link Slot#DEAD}), be added to or taken from the result, or anything else ({@link Slot#STATE}).
 * An instruction that has no rule here makes state of its operands.
 *
 * <p>So no draw, jump or state depends on a counter, and each counter is a sum of earlier counters,
 * each with its own sign, and of numbers that do not depend on them. The sign of a local is that
 * which it has in the result of its own method.
 */
final class Uses {
  private static final Pattern BOXES =
      Pattern.compile(
          "java/lang/(Integer\\.valueOf\\(I|Long\\.valueOf\\(J|Double\\.valueOf\\(D|Float\\.valueOf\\(F)\\).*");
  private static final Pattern UNBOXES =
      Pattern.compile("java/lang/(Integer\\.int|Long\\.long|Double\\.double|Float\\.float)Value.*");
  private static final Pattern EXACT_SUMS =
      Pattern.compile(
          "(java/math/BigInteger|.*/guard/Unknown|org/apache/commons/numbers/fraction/BigFraction)\\.((add|subtract)\\(.*|(of|valueOf)\\([IJ]\\).*)");
  private static final Pattern TEXTS =
      Pattern.compile(
          "java/lang/(String\\.(valueOf|format|formatted)|(Integer|Long|Double|StringBuilder)\\.toString|(Boolean|Character)\\.valueOf)\\(.*");

  private final Program program;
  private final Map<Routine, Table> tables = new LinkedHashMap<>();
  private final Map<String, Byte> fields = new HashMap<>();
  private boolean changed;

  /**
   * Whether a counter's arithmetic may round, and whether it goes to a wider type, so that an
   * overflow would stay.
   */
  boolean rounds;

  boolean widens;
  boolean narrows;

  private static final class Table {
    /** Before each instruction. */
    final byte[][] locals;

    /** Of what each instruction pushes. */
    final byte[] values;

    final byte[] result = new byte[1];

    Table(Routine routine) {
      locals = new byte[routine.flow.steps.length][routine.method.maxLocals];
      values = new byte[routine.flow.steps.length];
    }
  }

  /**
   * @param result the use of what the simulation returns
   * @param pinned those that are state whatever the code shows
   */
  Uses(Program program, byte result, List<Variable> all, List<Variable> pinned) {
    this.program = program;
    for (Routine routine : program.routines.values()) {
      tables.put(routine, new Table(routine));
      raise(new Variable.Result(routine), routine.exposed ? Slot.STATE : Slot.DEAD);
    }
    raise(new Variable.Result(program.entry), result);
    pinned.forEach(variable -> raise(variable, Slot.STATE));
    do {
      changed = false;
      for (Routine routine : tables.keySet()) {
        for (int step = routine.flow.steps.length - 1; step >= 0; step--) {
          if (routine.flow.operands(step) >= 0) {
            visit(routine, step);
          }
        }
      }
      // A slot has one use, whichever instruction made its value.
      all.stream()
          .filter(Variable.Operand.class::isInstance)
          .forEach(operand -> raise(operand, of(operand)));
    } while (changed);
  }

  private Table table(Routine routine) {
    return requireNonNull(tables.get(routine));
  }

  byte of(Variable variable) {
    if (variable instanceof Variable.Pushed pushed) {
      return table(pushed.routine()).values[pushed.step()];
    }
    if (variable instanceof Variable.Local local) {
      return table(local.routine()).locals[local.step()][local.index()];
    }
    if (variable instanceof Variable.Operand operand) {
      int[] makers = operand.routine().flow.onStack(operand.step(), operand.place());
      return makers.length == 0 ? Slot.STATE : of(table(operand.routine()), makers);
    }
    return variable instanceof Variable.Result result
        ? table(result.routine()).result[0]
        : fields.getOrDefault(((Variable.Member) variable).name(), Slot.DEAD);
  }

  /** Whether no value that an instruction takes as a double or a float makes any difference. */
  boolean ignoresReals(Routine routine, int step, Type[] arguments) {
    int first = routine.flow.operands(step) - arguments.length;
    return first >= 0
        && IntStream.range(0, arguments.length)
            .filter(
                i -> arguments[i].getSort() == Type.DOUBLE || arguments[i].getSort() == Type.FLOAT)
            .allMatch(i -> of(table(routine), routine.flow.makers(step, first + i)) == Slot.DEAD);
  }

  private static byte of(Table table, int[] makers) {
    return (byte) IntStream.of(makers).map(maker -> table.values[maker]).reduce(0, (a, b) -> a | b);
  }

  private void raise(Variable variable, int use) {
    if (variable instanceof Variable.Local local) {
      raise(table(local.routine()).locals[local.step()], local.index(), use);
    } else if (variable instanceof Variable.Operand operand) {
      for (int maker : operand.routine().flow.onStack(operand.step(), operand.place())) {
        raise(table(operand.routine()).values, maker, use);
      }
    } else if (variable instanceof Variable.Result result) {
      raise(table(result.routine()).result, 0, use);
    } else if ((of(variable) | use) != of(variable)) {
      fields.put(((Variable.Member) variable).name(), (byte) (of(variable) | use));
      changed = true;
    }
  }

  private void raise(byte[] uses, int at, int use) {
    changed |= (uses[at] | use) != uses[at];
    uses[at] |= (byte) use;
  }

  private void visit(Routine routine, int at) {
    Table table = table(routine);
    Flow flow = routine.flow;
    AbstractInsnNode step = flow.steps[at];
    int stored = step instanceof VarInsnNode store && flow.operands(at) == 1 ? store.var : -1;
    int storedUse = Slot.DEAD;
    for (int next : flow.successors.get(at)) {
      for (int local = 0; local < routine.method.maxLocals; local++) {
        if (local == stored) {
          storedUse |= table.locals[next][local];
        } else {
          raise(table.locals[at], local, table.locals[next][local]);
        }
      }
    }
    for (int handler : flow.handlers.get(at)) {
      for (int local = 0; local < routine.method.maxLocals; local++) {
        raise(table.locals[at], local, table.locals[handler][local]);
      }
    }
    if (step instanceof VarInsnNode load && stored < 0) {
      raise(table.locals[at], load.var, table.values[at]);
    }
    String field =
        step instanceof FieldInsnNode access ? program.field(access.owner, access.name) : null;
    if (field != null) {
      raise(new Variable.Member(field), table.values[at]);
    }
    routine
        .targets
        .get(at)
        .forEach(
            target ->
                raise(
                    table(target).result,
                    0,
                    table.values[at] == Slot.MINUS ? Slot.PLUS : table.values[at]));
    for (int operand = 0; operand < flow.operands(at); operand++) {
      boolean assigned =
          field != null && step.getOpcode() != Opcodes.GETFIELD && operand == flow.operands(at) - 1;
      int use =
          stored >= 0
              ? storedUse
              : assigned
                  ? of(new Variable.Member(requireNonNull(field)))
                  : operandUse(routine, at, operand);
      for (int maker : flow.makers(at, operand)) {
        raise(table.values, maker, use);
      }
    }
  }

  private static int any(int use) {
    return use == Slot.DEAD ? Slot.DEAD : Slot.STATE;
  }

  private static int negated(int use) {
    return use == Slot.PLUS ? Slot.MINUS : use == Slot.MINUS ? Slot.PLUS : use;
  }

  private int operandUse(Routine routine, int at, int operand) {
    Table table = table(routine);
    Flow flow = routine.flow;
    int use = table.values[at];
    int opcode = flow.steps[at].getOpcode();
    boolean counts = use == Slot.PLUS || use == Slot.MINUS;
    rounds |=
        counts
            && Set.of(
                    Opcodes.DADD,
                    Opcodes.DSUB,
                    Opcodes.FADD,
                    Opcodes.FSUB,
                    Opcodes.L2D,
                    Opcodes.I2F,
                    Opcodes.L2F)
                .contains(opcode);
    widens |= counts && opcode >= Opcodes.I2L && opcode <= Opcodes.F2D;
    narrows |= counts && opcode == Opcodes.L2I;
    return switch (opcode) {
      case Opcodes.IADD,
          Opcodes.LADD,
          Opcodes.FADD,
          Opcodes.DADD,
          Opcodes.I2L,
          Opcodes.I2F,
          Opcodes.I2D,
          Opcodes.L2F,
          Opcodes.L2D,
          Opcodes.F2D,
          Opcodes.L2I,
          Opcodes.CHECKCAST ->
          use;
      case Opcodes.ISUB, Opcodes.LSUB, Opcodes.FSUB, Opcodes.DSUB ->
          operand == 0 ? use : negated(use);
      case Opcodes.INEG, Opcodes.LNEG, Opcodes.FNEG, Opcodes.DNEG -> negated(use);
      case Opcodes.IDIV, Opcodes.LDIV, Opcodes.IREM, Opcodes.LREM ->
          operand == 0 ? any(use) : Slot.STATE;
      case Opcodes.IRETURN, Opcodes.LRETURN, Opcodes.FRETURN, Opcodes.DRETURN, Opcodes.ARETURN ->
          table.result[0];
      case Opcodes.AASTORE -> elementUse(table, flow, at, operand);
      case Opcodes.INVOKEDYNAMIC ->
          flow.steps[at] instanceof InvokeDynamicInsnNode joined
                  && joined.bsm.getOwner().endsWith("/StringConcatFactory")
                  && isText(Type.getArgumentTypes(joined.desc)[operand])
              ? any(use)
              : Slot.STATE;
      case Opcodes.INVOKESTATIC, Opcodes.INVOKEVIRTUAL, Opcodes.INVOKESPECIAL ->
          argumentUse(routine, at, operand);
      default -> opcode >= Opcodes.IMUL && opcode <= Opcodes.DCMPG ? any(use) : Slot.STATE;
    };
  }

  /** Whether a value of this type becomes text with no code of the user's, also if it is null. */
  private static boolean isText(Type type) {
    return type.getSort() < Type.ARRAY || type.getInternalName().equals("java/lang/String");
  }

  /** A number in a new array of arguments, as for printf, is used as that array is. */
  private static int elementUse(Table table, Flow flow, int at, int operand) {
    if (operand == 1 || !flow.isMadeBy(at, 0, maker -> maker.getOpcode() == Opcodes.ANEWARRAY)) {
      return Slot.STATE;
    }
    if (operand == 0) {
      return Slot.DEAD;
    }
    return flow.isMadeBy(
            at,
            2,
            maker -> maker instanceof MethodInsnNode call && BOXES.matcher(named(call)).matches())
        ? any(of(table, flow.makers(at, 0)))
        : Slot.STATE;
  }

  private static String named(MethodInsnNode call) {
    return call.owner + "." + call.name + call.desc;
  }

  private int argumentUse(Routine routine, int at, int operand) {
    Flow flow = routine.flow;
    MethodInsnNode call = (MethodInsnNode) flow.steps[at];
    int use = table(routine).values[at];
    Type[] types = Type.getArgumentTypes(call.desc);
    int argument = operand - (flow.operands(at) - types.length);
    if (program.isDirect(call)) {
      int local =
          operand
              - argument
              + Stream.of(types).limit(Math.max(0, argument)).mapToInt(Type::getSize).sum();
      return argument < 0 || routine.targets.get(at).isEmpty()
          ? Slot.STATE
          : routine.targets.get(at).stream()
              .mapToInt(target -> table(target).locals[0][local])
              .map(own -> use == Slot.MINUS ? negated(own) : own)
              .reduce(0, (a, b) -> a | b);
    }
    String name = named(call);
    if (BOXES.matcher(name).matches()) {
      return use;
    }
    if (UNBOXES.matcher(name).matches() || EXACT_SUMS.matcher(name).matches()) {
      widens |=
          (use == Slot.PLUS || use == Slot.MINUS)
              && argument >= 0
              && types[0].getSort() < Type.ARRAY;
      return use == Slot.DEAD
          ? Slot.STATE
          : call.name.equals("subtract") && operand == 1 ? negated(use) : use;
    }
    // A format is needed whatever becomes of the text.
    boolean shown =
        argument >= 0
            && (call.name.matches("printf|format|formatted")
                ? types[argument].getSort() == Type.ARRAY
                : isText(types[argument]));
    boolean building =
        call.owner.equals("java/lang/StringBuilder")
            && flow.isMadeBy(at, 0, maker -> maker.getOpcode() == Opcodes.NEW);
    if (building && call.name.equals("toString")) {
      return any(use);
    }
    if (building && (call.name.equals("<init>") || Flow.appends(call)) && types.length < 2) {
      return argument < 0
          ? Slot.DEAD
          : shown && Flow.appends(call) ? any(of(table(routine), flow.makers(at, 0))) : Slot.STATE;
    }
    return !shown
        ? Slot.STATE
        : call.owner.equals("java/io/PrintStream")
            ? Slot.DEAD
            : TEXTS.matcher(name).matches() ? any(use) : Slot.STATE;
  }
}
