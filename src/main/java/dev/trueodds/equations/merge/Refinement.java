package dev.trueodds.equations.merge;

import dev.trueodds.equations.Components;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Incoming;
import dev.trueodds.number.Rational;
import dev.trueodds.support.IntList;
import dev.trueodds.support.LongIntMap;
import dev.trueodds.support.Progress;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;

/**
 * Guesses the classes of a {@link Lumping}. Every class has a random residue, and a class splits by
 * its nodes' expectations of it. A round looks only at the nodes that lead to one that has just
 * changed its class, and the most common expectation keeps the old class.
 */
final class Refinement {
  private static final long PRIME = Integer.MAX_VALUE;

  /** The search gives up after looking at each node so many times, on average. */
  private static final int MAX_LOOKS = 100;

  private final Equations equations;
  private final long[] weights;
  private final SplittableRandom random = new SplittableRandom(1);
  private final int[] classOf;

  // By class: its residue, its size, and scratch for one round.
  private final IntList residues = new IntList();
  private final int[] sizes;
  private final int[] offeredAt;
  private final int[] looked;
  private final int[] largestPart;
  private int offers;

  Refinement(Equations equations) {
    this.equations = equations;
    int size = equations.size();
    classOf = new int[size];
    sizes = new int[size];
    offeredAt = new int[size];
    looked = new int[size];
    largestPart = new int[size];
    sizes[newClass()] = size;
    weights = new long[equations.coefficients().size()];
    BigInteger prime = BigInteger.valueOf(PRIME);
    for (int id = 0; id < weights.length; id++) {
      Rational weight = equations.coefficients().get(id);
      weights[id] =
          weight.denominator().mod(prime).signum() == 0 ? 0 : weight.mod(prime).longValue();
    }
  }

  private int newClass() {
    residues.add(random.nextInt((int) PRIME));
    return residues.size() - 1;
  }

  /** Each node's class; nothing if there are too many classes, or it takes long. */
  Optional<int[]> classes(Progress progress) {
    int[] due = Components.upTo(classOf.length);
    split(due, equations::flags);
    split(due, equations::constant);
    split(due, equations::exit);
    Incoming incoming = new Incoming(equations, node -> true);
    BitSet touched = new BitSet();
    for (long looks = 0;
        2 * residues.size() <= classOf.length && looks / MAX_LOOKS <= classOf.length; ) {
      progress.advance("merging like states", residues.size(), -1);
      looks += due.length + classOf.length / Long.SIZE;
      IntList moved = split(due, this::expectation);

      if (moved.size() == 0) {
        return Optional.of(classOf);
      }
      touched.clear();
      for (int i = 0; i < moved.size(); i++) {
        for (int slot = incoming.first(moved.get(i)); slot < incoming.end(moved.get(i)); slot++) {
          touched.set(incoming.source(slot));
        }
      }
      due = touched.stream().toArray();
    }
    return Optional.empty();
  }

  /** A decision counts each class that it offers once. */
  private int expectation(int node) {
    long sum = 0;
    boolean decision = equations.isDecision(node);
    offers++;
    for (int edge = equations.first(node), end = equations.end(node); edge < end; edge++) {
      int target = classOf[equations.target(edge)];
      if (!decision) {
        long product = weights[equations.weight(edge)] * residues.get(target);
        sum += (product & PRIME) + (product >>> 31);
      } else if (offeredAt[target] != offers) {
        offeredAt[target] = offers;
        sum += residues.get(target);
      }
    }
    return (int) (sum % PRIME);
  }

  /**
   * Parts the given nodes of each class by a number that is not negative, and returns those that
   * move. They lead to a new class, so they all differ from the nodes that were not given.
   */
  private IntList split(int[] nodes, IntUnaryOperator mark) {
    LongIntMap numbers = new LongIntMap();
    IntList partSizes = new IntList();
    IntList partClasses = new IntList();
    int[] partOf = new int[nodes.length];
    for (int i = 0; i < nodes.length; i++) {
      int own = classOf[nodes[i]];
      long key = ((long) own << 32) | mark.applyAsInt(nodes[i]);
      int part = numbers.get(key);
      if (part < 0) {
        part = partSizes.size();
        numbers.put(key, part);
        partSizes.add(0);
        partClasses.add(own);
      }
      partOf[i] = part;
      partSizes.set(part, partSizes.get(part) + 1);
      if (looked[own]++ == 0 || partSizes.get(part) > partSizes.get(largestPart[own])) {
        largestPart[own] = part;
      }
    }
    int[] renamed = new int[partSizes.size()];
    for (int part = 0; part < renamed.length; part++) {
      int own = partClasses.get(part);
      renamed[part] = looked[own] == sizes[own] && largestPart[own] == part ? own : newClass();
    }
    IntList moved = new IntList();
    for (int i = 0; i < nodes.length; i++) {
      int own = classOf[nodes[i]];
      looked[own] = 0;
      if (renamed[partOf[i]] != own) {
        sizes[own]--;
        classOf[nodes[i]] = renamed[partOf[i]];
        sizes[classOf[nodes[i]]]++;
        moved.add(nodes[i]);
      }
    }
    return moved;
  }
}
