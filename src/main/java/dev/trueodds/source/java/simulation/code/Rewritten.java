package dev.trueodds.source.java.simulation.code;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.trueodds.model.RefusedException;
import dev.trueodds.source.java.simulation.run.Layout;
import dev.trueodds.source.java.simulation.run.Site;
import dev.trueodds.source.java.simulation.run.Slot;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A simulation's code, read once: its class files in each form, and the uses of its variables.
 * Thread-safe.
 */
public final class Rewritten {
  private final Function<String, Optional<byte[]>> files;
  private final Program program;
  private final Stops stops;
  private final boolean drawsDoubles;
  private final Layout layout;

  /**
   * The use of each slot, by its id.
   *
   * @param rounds whether a counter's arithmetic may round
   * @param widens whether a counter goes to another type
   * @param narrows whether that may be from long to int
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared, and never written
  public record Usage(byte[] uses, boolean rounds, boolean widens, boolean narrows) {}

  /** The files are found by binary name. */
  public Rewritten(Class<?> simulation, Method run, Function<String, Optional<byte[]>> files) {
    this.files = files;
    program = new Program(simulation, run, files);
    stops = new Stops(program);
    drawsDoubles =
        calls(call -> call.owner.equals(Redirection.GENERATOR) && call.desc.matches(".*\\)[DF]"));
    Map<String, Site> entries = new HashMap<>();
    stops.stops.forEach(
        (routine, own) ->
            entries.put(
                routine.owner.name.replace('/', '.') + "." + Program.key(routine.method),
                own.get(0).site()));
    layout =
        new Layout(
            List.copyOf(stops.sites),
            List.copyOf(stops.slots),
            entries,
            stops.fields,
            requireNonNull(stops.stops.get(program.entry)).get(0).site(),
            !calls(
                call -> call.owner.matches("java/util/Hash(Map|Set)") && call.desc.equals("(IF)V")),
            program.routines.values().stream().anyMatch(Rewritten::comparesIdentity));
  }

  /** A comparison with {@code this}, or with a constant of an enum, is of no string or box. */
  private static boolean comparesIdentity(Routine routine) {
    Flow flow = routine.flow;
    Predicate<AbstractInsnNode> own =
        maker ->
            maker instanceof FieldInsnNode read
                ? !read.desc.startsWith("Ljava/lang/")
                : maker instanceof VarInsnNode load
                    && load.var == 0
                    && (routine.method.access & Opcodes.ACC_STATIC) == 0;
    return IntStream.range(0, flow.steps.length)
        .anyMatch(
            at ->
                (flow.steps[at].getOpcode() == Opcodes.IF_ACMPEQ
                        || flow.steps[at].getOpcode() == Opcodes.IF_ACMPNE)
                    && flow.operands(at) == 2
                    && !flow.isMadeBy(at, 0, own)
                    && !flow.isMadeBy(at, 1, own));
  }

  /**
   * A method's calls, and those of its copy, that take doubles only to make text that nothing
   * reads.
   */
  private Set<AbstractInsnNode> harmless(Routine routine, MethodNode copy, Uses uses) {
    Set<AbstractInsnNode> harmless = new HashSet<>();
    AbstractInsnNode[] copies =
        Stream.of(copy.instructions.toArray())
            .filter(step -> step.getOpcode() >= 0)
            .toArray(AbstractInsnNode[]::new);
    for (int at = 0, real = 0;
        at < routine.flow.steps.length;
        real += routine.flow.steps[at++].getOpcode() >= 0 ? 1 : 0) {
      AbstractInsnNode step = routine.flow.steps[at];
      String descriptor =
          step instanceof MethodInsnNode call && call.owner.startsWith("java/")
              ? call.desc
              : step instanceof InvokeDynamicInsnNode joined ? joined.desc : "";
      if (descriptor.matches(".*\\)(V|L.*)")
          && uses.ignoresReals(routine, at, Type.getArgumentTypes(descriptor))) {
        Collections.addAll(harmless, step, copies[real]);
      }
    }
    return harmless;
  }

  private boolean calls(Predicate<MethodInsnNode> wanted) {
    return program.routines.values().stream()
        .flatMap(routine -> Stream.of(routine.flow.steps))
        .anyMatch(step -> step instanceof MethodInsnNode call && wanted.test(call));
  }

  /** Whether a play may call {@code reward}. */
  public boolean rewards() {
    return calls(call -> call.owner.equals(Redirection.PLAY) && call.name.equals("reward"));
  }

  public Layout layout() {
    return layout;
  }

  /**
   * Without {@code counters}, all that reaches the result is state; so are the slots with these
   * ids.
   */
  public synchronized Usage usage(boolean counters, Set<Integer> state) {
    Uses found =
        new Uses(
            program,
            counters ? Slot.PLUS : Slot.STATE,
            stops.variables,
            Stream.concat(stops.pinned.stream(), state.stream().map(stops.variables::get))
                .toList());
    byte[] uses = new byte[stops.variables.size()];
    for (int id = 0; id < uses.length; id++) {
      uses[id] = found.of(stops.variables.get(id));
    }
    return new Usage(uses, found.rounds, found.widens, found.narrows);
  }

  /** The binary names of the classes that have a static field of one of these names. */
  public List<String> owners(Set<String> fields) {
    return program.classes.values().stream()
        .filter(
            type ->
                type.fields.stream()
                    .anyMatch(
                        field ->
                            (field.access & Opcodes.ACC_STATIC) != 0
                                && fields.contains(field.name)))
        .map(type -> type.name.replace('/', '.'))
        .toList();
  }

  /**
   * An initialiser runs once for all plays, so it may not touch what another class's fields hold in
   * one of them.
   */
  public void requireInitialisersApart(Set<String> thawed) {
    for (Routine initialiser :
        program.routines.values().stream()
            .filter(each -> each.method.name.equals("<clinit>"))
            .toList()) {
      String own = initialiser.owner.name.replace('/', '.');
      Stream.concat(Stream.of(initialiser), initialiser.callees().stream())
          .flatMap(routine -> Stream.of(routine.flow.steps))
          .forEach(
              step -> {
                if (step instanceof FieldInsnNode access
                    && step.getOpcode() <= Opcodes.PUTSTATIC
                    && thawed.contains(access.name)
                    && !requireNonNullElse(
                            program.field(access.owner, access.name), own + "." + access.name)
                        .equals(own + "." + access.name)) {
                  throw new RefusedException(
                      "the static initialiser of "
                          + own
                          + " uses the field "
                          + access.name
                          + " of another class, which a play changes; move that into run");
                }
              });
    }
  }

  /** A class file as it was compiled, but for its generators. */
  public byte @Nullable [] plain(String name) {
    return files.apply(name).map(Redirection::of).map(Rewritten::bytes).orElse(null);
  }

  /** A class file with its twins and hooks. The static fields of these names can be set again. */
  public synchronized byte @Nullable [] pausable(String name, Set<String> thawed) {
    ClassNode read = program.classes.get(name.replace('.', '/'));
    if (read == null) {
      return plain(name);
    }
    ClassNode type = new ClassNode();
    read.methods.forEach(method -> method.instructions.resetLabels());
    read.accept(type);
    type.fields.stream()
        .filter(
            field ->
                (field.access & Opcodes.ACC_STATIC) != 0
                    && thawed.contains(field.name)
                    && (field.access & Opcodes.ACC_ENUM) == 0)
        .forEach(field -> field.access &= ~Opcodes.ACC_FINAL);
    Uses uses = drawsDoubles ? new Uses(program, Slot.STATE, stops.variables, stops.pinned) : null;
    for (int i = 0; i < read.methods.size(); i++) {
      Routine routine = program.routines.get(read.methods.get(i));
      if (routine == null) {
        continue;
      }
      Set<AbstractInsnNode> harmless =
          uses == null ? new HashSet<>() : harmless(routine, type.methods.get(i), uses);
      hook(type, type.methods.get(i), routine.exposed, false, harmless);
      if (routine.canPause()) {
        MethodNode twin = Twin.of(routine, stops, harmless);
        // Hooks keep operands above all the twin's own locals.
        twin.maxLocals = routine.method.maxLocals + routine.method.maxStack + 1;
        hook(type, twin, false, true, harmless);
        type.methods.add(twin);
      }
    }
    Copying.rewrite(type, program, stops.fields);
    return bytes(type);
  }

  private void hook(
      ClassNode type,
      MethodNode method,
      boolean exposed,
      boolean twin,
      Set<AbstractInsnNode> harmless) {
    if (drawsDoubles) {
      DoubleHooks.rewrite(program, type, method, exposed, harmless);
    }
    ViewHooks.rewrite(method, twin);
  }

  private static byte[] bytes(ClassNode type) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return writer.toByteArray();
  }
}
