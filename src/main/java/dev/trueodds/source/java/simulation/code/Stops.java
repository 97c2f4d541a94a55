package dev.trueodds.source.java.simulation.code;

import static java.util.Objects.requireNonNull;

import dev.trueodds.source.java.simulation.run.Site;
import dev.trueodds.source.java.simulation.run.Slot;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Chooses where each method may stop, and numbers all sites and variables. */
final class Stops {
  final List<Site> sites = new ArrayList<>();
  final List<Slot> slots = new ArrayList<>();

  /** By the id of its slot. */
  final List<Variable> variables = new ArrayList<>();

  /** Those that are state in any case. */
  final List<Variable> pinned = new ArrayList<>();

  /** Of each method that has a twin, its entry first. */
  final Map<Routine, List<Stop>> stops = new LinkedHashMap<>();

  final Map<String, Slot> fields = new HashMap<>();
  private final Program program;

  Stops(Program program) {
    this.program = program;
    for (ClassNode type : program.classes.values()) {
      for (FieldNode field : type.fields) {
        String name = type.name.replace('/', '.') + "." + field.name;
        char first = field.desc.charAt(0);
        fields.put(
            name,
            slot(
                new Variable.Member(name),
                first == '[' ? 'L' : "ZBCS".indexOf(first) >= 0 ? 'I' : first,
                field.name));
        // A record's equals reads its fields with no instruction, and so does the engine.
        if (type.superName.equals("java/lang/Record") && (field.access & Opcodes.ACC_STATIC) == 0) {
          pinned.add(new Variable.Member(name));
        }
      }
    }
    program.entry.draws = true;
    program.routines.values().stream().filter(Routine::canPause).forEach(this::choose);
  }

  private Slot slot(Variable variable, char type, String name) {
    variables.add(variable);
    slots.add(new Slot(slots.size(), type, name));
    return slots.get(slots.size() - 1);
  }

  private void choose(Routine routine) {
    MethodNode method = routine.method;
    AnalyzerAdapter types =
        new AnalyzerAdapter(routine.owner.name, method.access, method.name, method.desc, null);
    stops.put(routine, new ArrayList<>());
    add(
        routine,
        routine.callees().contains(routine) ? Site.Kind.REENTRY : Site.Kind.ENTRY,
        0,
        types,
        0);
    Set<Integer> heads = loopHeads(routine);
    for (int at = 0; at < routine.flow.steps.length; at++) {
      AbstractInsnNode step = routine.flow.steps[at];
      if (step.getOpcode() >= 0
          && routine.flow.operands(at) >= 0
          && types.locals != null
          && Stream.concat(types.locals.stream(), types.stack.stream())
              .noneMatch(Label.class::isInstance)) {
        if (heads.contains(at)) {
          add(routine, Site.Kind.LOOP, at, types, 0);
        }
        if (routine.targets.get(at).stream().anyMatch(Routine::canPause)
            && (Program.isVirtual((MethodInsnNode) step) || routine.targets.get(at).size() == 1)) {
          add(routine, Site.Kind.CALL, at, types, routine.flow.operands(at));
        } else if (program.draws(routine, at)) {
          add(routine, Site.Kind.DRAW, at, types, 0);
        }
      }
      step.accept(types);
    }
  }

  /** The first instructions of the loops that may draw. */
  private Set<Integer> loopHeads(Routine routine) {
    Set<Integer> heads = new HashSet<>();
    for (int from = 0; from < routine.flow.steps.length; from++) {
      for (int to : routine.flow.successors.get(from)) {
        if (to <= from
            && IntStream.rangeClosed(to, from).anyMatch(step -> program.draws(routine, step))) {
          heads.add(routine.method.instructions.indexOf(Redirection.next(routine.flow.steps[to])));
        }
      }
    }
    return heads;
  }

  private void add(Routine routine, Site.Kind kind, int at, AnalyzerAdapter types, int operands) {
    List<Object> stack = Stop.compact(types.stack);
    stack = stack.subList(0, stack.size() - operands);
    List<Slot> own = new ArrayList<>();
    for (int place = stack.size() - 1; place >= 0; place--) {
      char type = Stop.slotType(stack.get(place));
      Variable operand = new Variable.Operand(routine, at, place);
      if (type != 0) {
        own.add(slot(operand, type, "an operand"));
      }
      if (type == 'L') {
        pinned.add(operand);
      }
    }
    for (int local = 0; local < types.locals.size(); local++) {
      char type = Stop.slotType(types.locals.get(local));
      if (type != 0) {
        own.add(
            slot(new Variable.Local(routine, at, local), type, name(routine.method, at, local)));
      }
    }
    List<Stop> earlier = requireNonNull(stops.get(routine));
    int line = line(routine, at);
    Tail tail = kind == Site.Kind.CALL ? Tail.of(routine, at) : Tail.NONE;
    Site sum = null;
    if (tail.type() != 0) {
      sum =
          new Site(
              sites.size(),
              Site.Kind.SUM,
              "",
              "",
              0,
              line,
              List.of(
                  slot(
                      new Variable.Result(routine),
                      tail.type(),
                      "the sum of the calls at line " + line)),
              null,
              -1);
      sites.add(sum);
    }
    Site site =
        new Site(
            sites.size(),
            tail.equals(Tail.PLAIN) ? Site.Kind.TAIL : kind,
            routine.owner.name.replace('/', '.'),
            earlier.isEmpty()
                ? routine.method.name + "$twin" + sites.size()
                : earlier.get(0).site().twin(),
            earlier.size(),
            line,
            List.copyOf(own),
            sum,
            kind == Site.Kind.CALL
                ? slot(new Variable.Pushed(routine, at), 'L', "a result").id()
                : -1);
    sites.add(site);
    earlier.add(new Stop(site, at, List.copyOf(types.locals), List.copyOf(stack)));
  }

  private static int line(Routine routine, int at) {
    int line = 0;
    for (int i = 0; i < routine.flow.steps.length && (i <= at || line == 0); i++) {
      line = routine.flow.steps[i] instanceof LineNumberNode number ? number.line : line;
    }
    return line;
  }

  private static String name(MethodNode method, int at, int local) {
    InsnList code = method.instructions;
    return method.localVariables.stream()
        .filter(
            each ->
                each.index == local
                    && code.indexOf(each.start) <= at
                    && at < code.indexOf(each.end))
        .map(each -> each.name)
        .findFirst()
        .orElse("local " + local);
  }
}
