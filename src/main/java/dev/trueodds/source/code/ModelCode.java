package dev.trueodds.source.code;

import static java.util.Objects.requireNonNull;

import dev.trueodds.support.Sha256;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The proofs about one model class, each made when it is first needed. Thread-safe. */
public final class ModelCode {
  private static final Set<String> FAST_METHODS = Set.of("fast", "fastTable");
  private static final Set<String> FLAT_TYPES =
      Set.of(
          "java.lang.String",
          "java.math.BigInteger",
          "java.util.List<java.lang.Integer>",
          "org.apache.commons.numbers.fraction.BigFraction");

  private final Class<?> type;
  private final Map<String, Boolean> selfContained = new ConcurrentHashMap<>();
  private volatile @Nullable Footprint step;
  private volatile @Nullable Footprint fast;

  public ModelCode(Class<?> type) {
    this.type = type;
  }

  /** The inputs are those that {@code step} reads; the effect covers all but the fast path. */
  public Footprint step() {
    Footprint known = step;
    if (known == null) {
      Trace game = new Trace(type, "step", FAST_METHODS);
      boolean disturbed = game.effect == null && game.changeable != null && !fast().isPure();
      if (disturbed) {
        game.changes(requireNonNull(game.changeable));
      }
      known = footprint(game);
      step = known;
    }
    return known;
  }

  /** The inputs are those that {@code fastTable} reads of its receiver; the effect covers all. */
  public Footprint fast() {
    Footprint known = fast;
    if (known == null) {
      known = footprint(new Trace(type, "fastTable", Set.of()));
      fast = known;
    }
    return known;
  }

  /** Whether an experiment's odds follow from its fields, within one exploration. */
  public boolean repeats(Class<?> experiment) {
    return isSelfContained(experiment) || step().isPure();
  }

  /** Whether they do so for good: it is made of plain numbers, and reads no changeable static. */
  public boolean isSelfContained(Class<?> experiment) {
    Boolean known = selfContained.get(experiment.getName());
    if (known == null) {
      Trace trace = new Trace(experiment, "", Set.of());
      known = trace.effect == null && trace.changeable == null;
      for (Field field : Anatomy.fields(experiment)) {
        known &=
            field.getType().isPrimitive()
                || FLAT_TYPES.contains(field.getGenericType().getTypeName());
      }
      selfContained.put(experiment.getName(), known);
    }
    return known;
  }

  private Footprint footprint(Trace trace) {
    String doubt =
        trace.effect != null
            ? "the model " + trace.effect
            : trace.escape != null ? trace.escape + " hands on the whole model (this)" : null;
    List<Field> inputs = new ArrayList<>();
    for (Field field : Anatomy.fields(type)) {
      if (doubt != null || trace.inputsRead.contains(field.getName())) {
        inputs.add(field);
      }
    }
    return new Footprint(List.copyOf(inputs), doubt, trace.effect);
  }

  /** The SHA-256 of the class file. */
  public String fingerprint() {
    return Sha256.of(ModelLoader.classFile(type, type.getName()));
  }
}
