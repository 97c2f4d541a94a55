package dev.trueodds.source.java.simulation.code;

import static java.util.Objects.requireNonNull;

import dev.trueodds.model.Experiment;
import dev.trueodds.model.FastPath;
import dev.trueodds.model.FastTable;
import dev.trueodds.model.RefusedException;
import dev.trueodds.model.Simulation;
import dev.trueodds.source.java.guard.Library;
import dev.trueodds.source.java.simulation.run.WideDraw;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The code that a simulation may run. A class counts once such code names it. A method counts if it
 * is called, or if its class counts and it has the name and descriptor of a virtual call or of a
 * library's method that it could override.
 */
final class Program {
  /** By internal name, in the order in which they were met. */
  final Map<String, ClassNode> classes = new LinkedHashMap<>();

  final Map<MethodNode, Routine> routines = new LinkedHashMap<>();
  final Routine entry;

  private final Function<String, Optional<byte[]>> files;
  private final Map<String, Set<String>> supertypes = new HashMap<>();
  private final Set<String> called = new HashSet<>();
  private final Set<String> overridable = new HashSet<>();
  private final Set<String> referred = new HashSet<>();
  private boolean lambdasDraw;

  /** The files are found by binary name. */
  Program(Class<?> simulation, Method run, Function<String, Optional<byte[]>> files) {
    this.files = files;
    inputs(simulation);
    String name = Type.getInternalName(simulation);
    entry = requireNonNull(reach(name, "run" + Type.getMethodDescriptor(run)));
    for (int known = -1; known < routines.size() + classes.size(); ) {
      known = routines.size() + classes.size();
      for (ClassNode type : List.copyOf(classes.values())) {
        type.methods.stream()
            .filter(
                method ->
                    method.name.equals("<clinit>")
                        || called.contains(key(method))
                        || isExposed(type, method))
            .forEach(method -> reach(type, method));
      }
    }
    for (Routine routine : routines.values()) {
      routine.exposed = isExposed(routine.owner, routine.method);
      Stream.of(routine.flow.steps)
          .forEach(
              step ->
                  routine.targets.add(
                      step instanceof MethodInsnNode call ? targets(call) : List.of()));
    }
    for (boolean more = true; more; ) {
      List<Routine> drawing =
          routines.values().stream()
              .filter(
                  each ->
                      !each.draws
                          && IntStream.range(0, each.flow.steps.length)
                              .anyMatch(step -> draws(each, step)))
              .toList();
      drawing.forEach(each -> each.draws = true);
      lambdasDraw = routines.values().stream().anyMatch(each -> each.exposed && each.draws);
      more = !drawing.isEmpty();
    }
  }

  static String key(MethodNode method) {
    return method.name + method.desc;
  }

  /** The engine makes the record and its rows. */
  private void inputs(java.lang.reflect.Type type) {
    if (type instanceof ParameterizedType list) {
      inputs(list.getActualTypeArguments()[0]);
    } else if (type instanceof Class<?> made && meet(Type.getInternalName(made))) {
      ClassNode node = requireNonNull(classes.get(Type.getInternalName(made)));
      node.methods.stream()
          .filter(method -> method.name.equals("<init>"))
          .forEach(method -> reach(node, method));
      Stream.of(made.isRecord() ? made.getRecordComponents() : new RecordComponent[0])
          .forEach(part -> inputs(part.getGenericType()));
    }
  }

  /** Only the engine calls the bridge to a simulation's run. */
  private boolean isExposed(ClassNode type, MethodNode method) {
    boolean bridge =
        (method.access & Opcodes.ACC_BRIDGE) != 0
            && method.name.equals("run")
            && isA(type.name, Type.getInternalName(Simulation.class))
            && !isA(type.name, Type.getInternalName(Experiment.class));
    return referred.contains(key(method))
        || (!bridge
            && (method.access & Opcodes.ACC_STATIC) == 0
            && overridable.contains(key(method)));
  }

  boolean isA(String type, String supertype) {
    return supertypes.getOrDefault(type, Set.of()).contains(supertype);
  }

  /** Returns whether the class is the user's. */
  private boolean meet(String name) {
    if (!supertypes.containsKey(name)) {
      Set<String> above = new HashSet<>(Set.of(name));
      supertypes.put(name, above);
      ClassNode type =
          Library.owns(name)
              ? null
              : files.apply(name.replace('/', '.')).map(Redirection::of).orElse(null);
      if (type != null) {
        classes.put(name, type);
        Stream.concat(Stream.of(type.superName), type.interfaces.stream())
            .forEach(parent -> inherit(parent, above));
      }
    }
    return classes.containsKey(name);
  }

  private void inherit(String parent, Set<String> above) {
    if (meet(parent)) {
      above.addAll(supertypes.getOrDefault(parent, Set.of()));
      return;
    }
    try {
      inherit(
          Class.forName(parent.replace('/', '.'), false, Program.class.getClassLoader()), above);
    } catch (ClassNotFoundException e) {
      throw new RefusedException(
          "the class " + parent.replace('/', '.') + " is not on the class path", e);
    }
  }

  private void inherit(Class<?> library, Set<String> above) {
    above.add(Type.getInternalName(library));
    if (library != Simulation.class && library != FastPath.class && library != FastTable.class) {
      Stream.of(library.getDeclaredMethods())
          .filter(method -> !Modifier.isPrivate(method.getModifiers()))
          .forEach(method -> overridable.add(method.getName() + Type.getMethodDescriptor(method)));
    }
    Stream.concat(Stream.ofNullable(library.getSuperclass()), Stream.of(library.getInterfaces()))
        .forEach(parent -> inherit(parent, above));
  }

  /** Takes in the method that a class has or inherits from a class. */
  private @Nullable Routine reach(String owner, String key) {
    for (ClassNode type = meet(owner) ? classes.get(owner) : null;
        type != null;
        type = classes.get(type.superName)) {
      for (MethodNode method : type.methods) {
        if (key(method).equals(key)) {
          return reach(type, method);
        }
      }
    }
    return null;
  }

  private @Nullable Routine reach(ClassNode type, MethodNode method) {
    if (!routines.containsKey(method) && method.instructions.size() > 0) {
      routines.put(method, new Routine(type, method));
      method.instructions.forEach(this::scan);
    }
    return routines.get(method);
  }

  private void scan(AbstractInsnNode step) {
    if (step instanceof MethodInsnNode call) {
      if (reach(call.owner, call.name + call.desc) == null || isVirtual(call)) {
        called.add(call.name.equals("<init>") ? "" : call.name + call.desc);
      }
    } else if (step instanceof FieldInsnNode access) {
      meet(access.owner);
    } else if (step instanceof LdcInsnNode load
        && load.cst instanceof Type named
        && named.getSort() == Type.OBJECT) {
      meet(named.getInternalName());
    } else if (step instanceof InvokeDynamicInsnNode dynamic) {
      for (Object argument : dynamic.bsmArgs) {
        if (argument instanceof Handle target && target.getTag() >= Opcodes.H_INVOKEVIRTUAL) {
          reach(target.getOwner(), target.getName() + target.getDesc());
          referred.add(
              target.getName().equals("<init>") ? "" : target.getName() + target.getDesc());
        }
      }
      if (Type.getReturnType(dynamic.desc).getSort() == Type.OBJECT) {
        meet(Type.getReturnType(dynamic.desc).getInternalName());
      }
    }
  }

  static boolean isVirtual(MethodInsnNode call) {
    return call.getOpcode() == Opcodes.INVOKEVIRTUAL || call.getOpcode() == Opcodes.INVOKEINTERFACE;
  }

  /** The method that a class has or inherits from a class of the user's. */
  @Nullable MethodNode resolve(String owner, String key) {
    ClassNode type = classes.get(owner);
    return type == null
        ? null
        : type.methods.stream()
            .filter(method -> key(method).equals(key))
            .findFirst()
            .orElseGet(() -> resolve(type.superName, key));
  }

  /** Whatever a subtype of the call's class has or inherits under that name may be called. */
  private List<Routine> targets(MethodInsnNode call) {
    String key = call.name + call.desc;
    Routine own = routines.get(resolve(call.owner, key));
    if (own != null && (!isVirtual(call) || (own.method.access & Opcodes.ACC_PRIVATE) != 0)) {
      return List.of(own);
    }
    if (call.name.equals("<init>") || call.getOpcode() == Opcodes.INVOKESTATIC) {
      return List.of();
    }
    return classes.keySet().stream()
        .filter(type -> isA(type, call.owner))
        .flatMap(type -> supertypes.getOrDefault(type, Set.of()).stream())
        .distinct()
        .sorted()
        .flatMap(type -> Stream.ofNullable(classes.get(type)))
        .flatMap(type -> type.methods.stream())
        .filter(method -> key(method).equals(key) && (method.access & Opcodes.ACC_STATIC) == 0)
        .flatMap(method -> Stream.ofNullable(routines.get(method)))
        .toList();
  }

  /** Whether the call is sure to run a method of the user's, and not a lambda or a library's. */
  boolean isDirect(MethodInsnNode call) {
    return call.getOpcode() != Opcodes.INVOKEINTERFACE
        && resolve(call.owner, call.name + call.desc) != null;
  }

  /**
   * Whether an instruction may draw or choose. It only says where a play may pause, so a mistake
   * changes no answer.
   */
  boolean draws(Routine routine, int step) {
    return routine.flow.steps[step] instanceof MethodInsnNode call
        && ((call.owner.equals(Redirection.PLAY) && !call.name.equals("reward"))
            || (call.owner.equals(Redirection.GENERATOR)
                && call.name.matches("next.*|ints|random|shuffle"))
            || (call.owner.equals(Type.getInternalName(WideDraw.class))
                && call.name.equals("begin"))
            || (lambdasDraw
                && call.getOpcode() == Opcodes.INVOKEINTERFACE
                && (!call.owner.matches("java/util/\\w+") || call.desc.contains("/function/")))
            || routine.targets.get(step).stream().anyMatch(target -> target.draws));
  }

  /** As "binary name of its class.name"; null for a library's. */
  @Nullable String field(String owner, String name) {
    ClassNode type = classes.get(owner);
    if (type == null || type.fields.stream().anyMatch(field -> field.name.equals(name))) {
      return type == null ? null : owner.replace('/', '.') + "." + name;
    }
    return Stream.concat(type.interfaces.stream(), Stream.of(type.superName))
        .flatMap(parent -> Stream.ofNullable(field(parent, name)))
        .findFirst()
        .orElse(null);
  }
}
