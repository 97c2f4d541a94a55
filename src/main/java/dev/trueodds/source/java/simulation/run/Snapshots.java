package dev.trueodds.source.java.simulation.run;

import static java.util.Objects.requireNonNull;

import dev.trueodds.source.java.guard.Anatomy;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the snapshots of one exploration have in common. A snapshot holds the frames, the static
 * fields that change, and all that they reach, by structure and with its aliasing. It leaves out
 * what is dead, and counters, which are restored as 0.
 */
public final class Snapshots {
  // What a value begins with.
  static final int NULL = 0;
  static final int INTEGER = 1;
  static final int ATOM = 2;
  static final int CONSTANT = 3;
  static final int EARLIER = 4;
  static final int VIEW = 5;
  static final int OBJECT = 6;
  static final int LIKE_ATOM = 7;

  /** A field that is part of the state: a static one, or one of an enum constant. */
  public record Root(Field field, @Nullable Object owner) {}

  final Machine machine;
  final List<Root> roots;
  final List<Slot> rootSlots;

  /** Objects that never change, and so stand for themselves. */
  final Identities constants = new Identities();

  final Identities types = new Identities();
  final List<Object> atoms = new ArrayList<>();
  private final Map<Object, Integer> atomIds = new HashMap<>();
  final Supplier<List<Object>> sealed;
  private int sealedTaken;

  /**
   * The objects that static fields reach, and that the guard keeps from change, are a list that
   * only grows.
   */
  public Snapshots(
      Machine machine, List<Root> roots, Supplier<List<Object>> sealed, Object simulation) {
    this.machine = machine;
    this.roots = roots;
    this.sealed = sealed;
    rootSlots = roots.stream().map(root -> requireNonNull(machine.layout.of(root.field))).toList();
    constants.add(machine.draws);
    constants.add(Generator.ONE);
    constants.numberOf(Generator.silent());
    if (Anatomy.isImmutable(simulation)) {
      Anatomy.reach(simulation, Anatomy.identitySet()).forEach(constants::numberOf);
    }
  }

  void takeSealed() {
    for (List<Object> all = sealed.get(); sealedTaken < all.size(); sealedTaken++) {
      Object part = all.get(sealedTaken);
      if (!Anatomy.isAtom(part) || machine.layout.comparesIdentity()) {
        constants.numberOf(part);
      }
    }
  }

  int atom(Object value) {
    return atomIds.computeIfAbsent(
        value,
        unused -> {
          atoms.add(
              value instanceof String text ? String.valueOf(text.toCharArray()).intern() : value);
          return atoms.size() - 1;
        });
  }
}
