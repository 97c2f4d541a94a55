package dev.trueodds.inputs;

import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The words of one input in the order of the contest format: each a number or a string. */
public final class Input {
  private final Object[] words;

  /** Takes over the array. */
  Input(Object[] words) {
    this.words = words;
  }

  /** The input whose words are the leaves of a tree, in order. An empty string is no word. */
  public static Input of(Object tree) {
    List<Object> words = new ArrayList<>();
    flatten(tree, words);
    return new Input(words.toArray());
  }

  private static void flatten(Object tree, List<Object> words) {
    if (tree instanceof List<?> parts) {
      for (Object part : parts) {
        flatten(part, words);
      }
    } else if (!tree.equals("")) {
      words.add(tree);
    }
  }

  public int size() {
    return words.length;
  }

  /** A word that is a number. */
  public Rational get(int index) {
    return (Rational) words[index];
  }

  public List<Object> words() {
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
    for (Object word : words) {
      line.add(word instanceof Rational number ? Decimals.natural(number) : (String) word);
    }
    return line.toString();
  }
}
