package dev.trueodds.inputs;

import dev.trueodds.number.Rational;
import dev.trueodds.support.UserText;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The words of one input in the order of the contest format: each a number or a string. */
public final class Input {
  private final Tree.Leaf[] words;

  /** Takes over the array. */
  Input(Tree.Leaf[] words) {
    this.words = words;
  }

  public static Input of(List<Tree.Leaf> words) {
    return new Input(words.toArray(Tree.Leaf[]::new));
  }

  public int size() {
    return words.length;
  }

  /** A word that is a number. */
  public Rational get(int index) {
    return words[index].number();
  }

  public List<Tree.Leaf> words() {
    return Collections.unmodifiableList(Arrays.asList(words));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Input that && Arrays.equals(words, that.words);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(words);
  }

  /** The input as a message names it. */
  public String quoted() {
    return "'" + UserText.escape(toString(), 100) + "'";
  }

  /** The contest format on one line. */
  @Override
  public String toString() {
    StringJoiner line = new StringJoiner(" ");
    for (Tree.Leaf word : words) {
      line.add(word.toString());
    }
    return line.toString();
  }
}
