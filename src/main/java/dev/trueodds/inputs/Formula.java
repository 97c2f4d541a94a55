package dev.trueodds.inputs;

import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Rational;
import dev.trueodds.support.UserText;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** An expression over earlier inputs: {@code + - * /}, brackets, names and whole numbers. */
public final class Formula {
  private static final Pattern TOKEN = Pattern.compile("[\\p{L}_$][\\p{L}\\d_$]*|\\d+|\\S");

  private final String text;
  private final boolean whole;
  private final List<String> names = new ArrayList<>();

  /** Numbers, names and operators, with each operator after its operands. */
  private final List<Object> postfix = new ArrayList<>();

  /** With {@code whole}, division drops the remainder as Java's does. */
  public Formula(String text, boolean whole) {
    this.text = text.strip();
    this.whole = whole;
    Deque<String> tokens =
        TOKEN
            .matcher(text)
            .results()
            .map(MatchResult::group)
            .collect(Collectors.toCollection(ArrayDeque::new));
    read(tokens, "+-");
    if (!tokens.isEmpty()) {
      throw malformed();
    }
  }

  private void read(Deque<String> tokens, String operators) {
    for (String operator = ""; ; operator = tokens.remove()) {
      if (operators.equals("+-")) {
        read(tokens, "*/");
      } else {
        readOperand(tokens);
      }
      if (!operator.isEmpty()) {
        postfix.add(operator.charAt(0));
      }
      if (tokens.isEmpty() || !operators.contains(tokens.element())) {
        return;
      }
    }
  }

  private void readOperand(Deque<String> tokens) {
    String token = tokens.isEmpty() ? ")" : tokens.remove();
    if (token.equals("-")) {
      postfix.add(Rational.ZERO);
      readOperand(tokens);
      postfix.add('-');
    } else if (token.equals("(")) {
      read(tokens, "+-");
      if (!")".equals(tokens.poll())) {
        throw malformed();
      }
    } else if (token.matches("\\d+")) {
      postfix.add(Rational.of(new BigInteger(token)));
    } else if (Character.isJavaIdentifierStart(token.charAt(0))) {
      postfix.add(token);
      names.add(token);
    } else {
      throw malformed();
    }
  }

  private RefusedException malformed() {
    return new RefusedException(
        UserText.quote(text)
            + " is not an expression; use earlier inputs, whole numbers, brackets and + - * /, as in \"2 * n - 1\"");
  }

  /** The inputs that it reads. */
  public List<String> names() {
    return Collections.unmodifiableList(names);
  }

  /** The steps that work it out on a stack: a number, a name, or an operator as a character. */
  public List<Object> postfix() {
    return Collections.unmodifiableList(postfix);
  }

  public boolean isWhole() {
    return whole;
  }

  public Rational value(Bindings known) {
    Rational[] stack = new Rational[postfix.size()];
    int size = 0;
    for (Object step : postfix) {
      if (step instanceof Character operator) {
        size--;
        stack[size - 1] = apply(operator, stack[size - 1], stack[size]);
      } else {
        stack[size++] = step instanceof String name ? known.get(name) : (Rational) step;
      }
    }
    return stack[0];
  }

  private Rational apply(char operator, Rational a, Rational b) {
    if (operator == '/' && b.signum() == 0) {
      throw new RefusedException(text + " divides by zero");
    }
    return switch (operator) {
      case '+' -> a.add(b);
      case '-' -> a.subtract(b);
      case '*' -> a.multiply(b);
      default -> whole ? Rational.of(a.numerator().divide(b.numerator())) : a.divide(b);
    };
  }

  /** The value as the length of something. */
  public int length(Bindings known, String of) {
    Rational length = value(known);
    if (length.signum() < 0 || length.compareTo(Rational.of(Signature.MAX_LIST)) > 0) {
      throw new RefusedException(
          "%s = %s is the length of %s, and must be in 0..%s"
              .formatted(text, length, of, Signature.MAX_LIST));
    }
    return length.intValue();
  }

  @Override
  public String toString() {
    return text;
  }
}
