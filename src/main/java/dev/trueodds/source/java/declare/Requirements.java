package dev.trueodds.source.java.declare;

import dev.trueodds.model.Model;
import java.lang.reflect.ParameterizedType;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the conditions in a model's code: each {@code Model.require}, and each {@code
 * IllegalArgumentException}, in the code that the constructors of its inputs call.
 */
public final class Requirements {
  private static final String MODEL = Type.getInternalName(Model.class);
  private static final String ILLEGAL = Type.getInternalName(IllegalArgumentException.class);

  private final ModelClass model;
  private final Set<String> seen = new HashSet<>();
  private final Set<String> found = new LinkedHashSet<>();

  private Requirements(ModelClass model) {
    this.model = model;
  }

  public static List<String> of(ModelClass model) {
    Requirements requirements = new Requirements(model);
    requirements.constructors(model.type());
    return List.copyOf(requirements.found);
  }

  private void constructors(java.lang.reflect.Type type) {
    if (type instanceof ParameterizedType list) {
      constructors(list.getActualTypeArguments()[0]);
    } else if (type instanceof Class<?> row && row.isRecord()) {
      visit(Type.getInternalName(row), "<init>");
      Stream.of(row.getRecordComponents()).forEach(part -> constructors(part.getGenericType()));
    }
  }

  /** All methods of a name, and what they call in the model's own classes. */
  private void visit(String owner, String name) {
    if (!owner.matches("(java|javax|org/apache|dev/trueodds/model)/.*|\\[.*")
        && seen.add(owner + "." + name)) {
      ClassNode node = new ClassNode();
      model
          .code()
          .classFile(owner.replace('/', '.'))
          .ifPresent(file -> new ClassReader(file).accept(node, ClassReader.SKIP_FRAMES));
      node.methods.stream()
          .filter(method -> method.name.equals(name))
          .forEach(method -> scan(node, method));
    }
  }

  private void scan(ClassNode owner, MethodNode method) {
    int line = 0;
    for (AbstractInsnNode step : method.instructions) {
      if (step instanceof LineNumberNode number) {
        line = number.line;
      } else if (step instanceof MethodInsnNode call) {
        if (call.owner.equals(ILLEGAL)
            || (call.owner.equals(MODEL) && call.name.equals("require"))) {
          found.add(message(call).orElse("a condition at " + owner.sourceFile + ":" + line));
        }
        visit(call.owner, call.name);
      } else if (step instanceof InvokeDynamicInsnNode dynamic) {
        Stream.of(dynamic.bsmArgs)
            .filter(Handle.class::isInstance)
            .map(Handle.class::cast)
            .forEach(lambda -> visit(lambda.getOwner(), lambda.getName()));
      }
    }
  }

  /** The last argument, if it is a constant, or one that is joined from parts: those are "...". */
  private static Optional<String> message(MethodInsnNode call) {
    AbstractInsnNode last = call.getPrevious();
    while (last.getOpcode() < 0) {
      last = last.getPrevious();
    }
    if (last instanceof InvokeDynamicInsnNode joined
        && joined.bsmArgs[0] instanceof String recipe) {
      return Optional.of(recipe.replaceAll("[\\x01\\x02]", "..."));
    }
    return last instanceof LdcInsnNode constant && constant.cst instanceof String text
        ? Optional.of(text)
        : Optional.empty();
  }
}
