package dev.trueodds.model;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Dice, or a hand of cards, that are drawn together by {@link Play#sum(Pool)}, {@link
 * Play#highest}, {@link Play#lowest} or {@link Play#fold}. No roll is listed, so a pool may be
 * large.
 *
 * @param parts they are independent of each other
 */
public record Pool(List<Part> parts) {
  /**
   * So many dice or cards of one kind. Use the methods of {@link Pool} to make one.
   *
   * @param sides those of a fair die; else 0
   * @param die any other die; else null
   * @param copies how many cards of each face a deck has; else empty
   */
  public record Part(
      int count, int sides, @Nullable Experiment<Integer> die, List<Integer> copies) {
    /** Refuses what cannot be drawn. */
    public Part {
      copies = List.copyOf(copies);
      if (count < 0 || sides < 0 || copies.stream().anyMatch(each -> each < 0)) {
        throw new IllegalArgumentException(
            "a pool takes no negative number of dice, sides or cards");
      }
      if (sides == 0 && die == null && copies.stream().mapToLong(each -> each).sum() < count) {
        throw new IllegalArgumentException(
            copies.isEmpty()
                ? "a die needs a side, and a deck a card"
                : "cannot draw "
                    + count
                    + " from a deck of "
                    + copies.stream().mapToLong(each -> each).sum()
                    + " cards");
      }
    }
  }

  /**
   * One step of {@link Play#fold}. It may use only its arguments and what it captures, and may
   * change none of them.
   *
   * @param <S> the state: an immutable value with {@code equals}
   */
  public interface Fold<S> {
    /** Returns the state after a face, which pool {@code i} shows {@code counts[i]} times. */
    S next(S state, int face, int[] counts);
  }

  /** Keeps a copy of the list. */
  public Pool {
    parts = List.copyOf(parts);
  }

  /** Fair dice, which show 1 to {@code sides}. */
  public static Pool dice(int count, int sides) {
    return new Pool(List.of(new Part(count, sides, null, List.of())));
  }

  /** Dice that each show a result of the experiment, so they may be weighted or explode. */
  public static Pool dice(int count, Experiment<Integer> die) {
    return new Pool(List.of(new Part(count, 0, requireNonNull(die), List.of())));
  }

  /**
   * So many cards, dealt from a deck that has {@code copies.get(i)} cards of face {@code i}, from
   * 0.
   */
  public static Pool cards(int hand, List<Integer> copies) {
    return new Pool(List.of(new Part(hand, 0, null, copies)));
  }

  /** This and another, independent pool, taken as one. */
  public Pool and(Pool other) {
    return new Pool(Stream.concat(parts.stream(), other.parts.stream()).toList());
  }
}
