package dev.trueodds.solve;

import dev.trueodds.number.Exact;
import dev.trueodds.number.Interval;
import dev.trueodds.solve.enclose.Balls;
import java.math.BigInteger;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The value of a finite node of a {@link Game}, which does all the work and keeps its results. */
final class NodeValue extends Value {
  private final Game game;
  private final int node;
  private final int writtenNode;

  NodeValue(Game game, int node, int writtenNode) {
    this.writtenNode = writtenNode;
    this.game = game;
    this.node = node;
  }

  @Override
  public Exact exact() {
    return game.fractions().get(node);
  }

  @Override
  public Optional<Exact> exactIfShort(long maxBits) {
    return game.fractions().ifShort(node, maxBits);
  }

  @Override
  @Nullable Interval enclosure(int bits) {
    if (game.prefersExact(node)) {
      return null;
    }
    Balls balls = game.enclosures().values();
    if (!balls.isFinite(node)) {
      return game.enclosure(node, bits + 1);
    }
    Interval fine =
        bits == 0 || balls.radius(node) < Math.scalb(0.5, -bits)
            ? null
            : game.enclosure(node, bits + 1);
    return fine != null ? fine : balls.interval(node);
  }

  @Override
  boolean prefersExact() {
    return game.prefersExact(node);
  }

  @Override
  public Optional<Residue> directResidue(BigInteger modulus) {
    return game.residue(node, modulus);
  }

  @Override
  public double high() {
    return game.enclosures().values().high(node);
  }

  @Override
  public double low() {
    return game.enclosures().values().low(node);
  }

  @Override
  public double radius() {
    return game.enclosures().values().radius(node);
  }

  @Override
  public double inDoubles() {
    return game.asWritten().inDoubles(writtenNode);
  }
}
