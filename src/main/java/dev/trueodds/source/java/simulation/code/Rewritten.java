package dev.trueodds.source.java.simulation.code;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.trueodds.model.RefusedException;
import dev.trueodds.source.java.simulation.run.Layout;
import dev.trueodds.source.java.simulation.run.Site;
import dev.trueodds.source.java.simulation.run.Slot;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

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
   * @param widens whether a counter goes to a wider type
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared, and never written
  public record Usage(byte[] uses, boolean rounds, boolean widens) {}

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
                call ->
                    call.owner.matches("java/util/Hash(Map|Set)") && call.desc.equals("(IF)V")));
  }

  private boolean calls(Predicate<MethodInsnNode> wanted) {
    return program.routines.values().stream()
        .flatMap(routine -> Stream.of(routine.flow.steps))
        .anyMatch(step -> step instanceof MethodInsnNode call && wanted.test(call));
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
    return new Usage(uses, found.rounds, found.widens);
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
    for (int i = 0; i < read.methods.size(); i++) {
      Routine routine = program.routines.get(read.methods.get(i));
      if (routine == null) {
        continue;
      }
      hook(type, type.methods.get(i), routine.exposed, false);
      if (routine.canPause()) {
        MethodNode twin = Twin.of(routine, stops);
        // Hooks keep operands above all the twin's own locals.
        twin.maxLocals = routine.method.maxLocals + routine.method.maxStack + 1;
        hook(type, twin, false, true);
        type.methods.add(twin);
      }
    }
    Copying.rewrite(type, program, stops.fields);
    return bytes(type);
  }

  private void hook(ClassNode type, MethodNode method, boolean exposed, boolean twin) {
    if (drawsDoubles) {
      DoubleHooks.rewrite(program, type, method, exposed);
    }
    ViewHooks.rewrite(method, twin);
  }

  private static byte[] bytes(ClassNode type) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return writer.toByteArray();
  }
}
