package dev.trueodds.certify;

import dev.trueodds.candidate.Replies;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Input;
import dev.trueodds.problem.Instance;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Hands out the inputs of a run in pieces. */
interface Work {
  /**
   * Some inputs, of which a few may not be legal.
   *
   * @param number counts the pieces of this run, from 0
   * @param first the position of the first input, in an order that does not depend on the shard
   * @param replies the answers that came with them, if they are the rows of a table
   */
  record Piece(long number, long first, List<Input> inputs, @Nullable Replies replies) {}

  /** The next piece; null at the end. One thread at a time may ask. */
  @Nullable Piece next();

  /** The names of the fields, from the slowest-varying to the fastest. */
  List<String> order();

  /** How the inputs are shared out among shards. Shards that differ in it do not add up. */
  default String split() {
    return "none";
  }

  /** A few legal inputs from across the domain; none if the inputs come from a list. */
  default List<Input> scattered() {
    return List.of();
  }

  /** The limits of the inputs. */
  Domain domain();

  /** What a certificate states as its domain; nothing if the inputs come from a list. */
  List<String> settings();

  /** How many inputs this run will see; nothing if that is known only at its end. */
  OptionalLong share();

  /** The legal inputs of a piece, in order. */
  List<Instance> bind(Piece piece);

  /** Why there was no input. */
  String whyEmpty();
}
