package dev.trueodds;

import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.inputs.Tree;
import dev.trueodds.number.Rational;
import dev.trueodds.support.UserText;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;

/** One input of a problem, by the names of its fields. */
public final class Inputs {
  private final Signature signature;
  private final Input input;

  Inputs(Signature signature, Input input) {
    this.signature = signature;
    this.input = input;
  }

  /** A field that is a whole number within the range of {@code int}. */
  public int integer(String name) {
    Rational value = single(name);
    if (!value.isInteger()) {
      throw new IllegalArgumentException(name + " is " + value + ", not a whole number");
    }
    return value.intValue();
  }

  /** A field that is one number of any type. */
  public BigFraction fraction(String name) {
    return single(name).toBigFraction();
  }

  /** A field that is a string; of a list of strings, they are joined by line breaks. */
  public String text(String name) {
    return value(name).words().stream()
        .map(word -> word instanceof Tree.Scalar ? word.number().toString() : word.toString())
        .collect(Collectors.joining("\n"));
  }

  /** The numbers of a field that is a list, row after row if it has rows. */
  public List<BigFraction> list(String name) {
    return value(name).words().stream().map(word -> number(name, word).toBigFraction()).toList();
  }

  private Rational single(String name) {
    return number(name, value(name));
  }

  private static Rational number(String name, Tree value) {
    if (value instanceof Tree.Scalar) {
      return value.number();
    }
    throw new IllegalArgumentException(
        name + (value instanceof Tree.Text ? " holds a string" : " is a list"));
  }

  private Tree value(String name) {
    int field = signature.names().indexOf(name);
    if (field < 0) {
      throw new IllegalArgumentException(
          "unknown input " + name + ": " + UserText.suggest(name, signature.names()));
    }
    return signature.tree(input).part(field);
  }

  /** The input in the contest format. */
  @Override
  public String toString() {
    return signature.text(input);
  }
}
