package dev.trueodds.ask;

import dev.trueodds.equations.Coefficients;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Explored;
import dev.trueodds.inputs.Input;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Exact;
import dev.trueodds.number.Rational;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Solution;
import dev.trueodds.support.Control;
import dev.trueodds.support.IntList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The first equations of an input and their solution, under short letters.
 *
 * @param unknowns every letter that the equations use, the start first
 * @param whole whether every equation was asked for, with no number cut short
 * @param omitted how many more equations the system has
 */
public record Explanation(Answer answer, List<Unknown> unknowns, int omitted, boolean whole) {
  public static final int MAX_EQUATIONS = 12;
  private static final int MAX_TERMS = 8;

  /** In the name of a state, a fraction that depends on the unknown. */
  private static final Pattern AT_A_RANDOM_POINT = Pattern.compile("-?\\d{12,} / -?\\d{12,}");

  /** A node. Its equation is the right-hand side, or empty if it is one of those left out. */
  public record Unknown(String letter, String name, String equation, Exact value) {}

  public static Explanation of(Solver solver, Input input, Method method, boolean whole) {
    Explored explored = solver.exploreLabelled(input, Control.EXPLAIN);
    Letters letters = new Letters();
    letters.of(explored.starts()[0]);
    List<String> equations = new ArrayList<>();
    while (equations.size()
        < Math.min(letters.nodes.size(), whole ? Integer.MAX_VALUE : MAX_EQUATIONS)) {
      equations.add(rightSide(explored, letters.nodes.get(equations.size()), letters, whole));
    }
    int[] nodes = letters.nodes.toArray();
    List<Exact> values = Solution.of(explored, nodes, method, solver.budget().progress()).values();
    List<Unknown> unknowns = new ArrayList<>();
    for (int i = 0; i < nodes.length; i++) {
      unknowns.add(
          new Unknown(
              letter(i),
              name(explored, nodes[i]),
              i < equations.size() ? equations.get(i) : "",
              values.get(i)));
    }
    int all =
        (int)
            IntStream.range(0, explored.equations().size())
                .filter(node -> !isInlined(explored, node))
                .count();
    return new Explanation(
        new Answer(input, values.get(0), explored.states()),
        unknowns,
        whole ? 0 : Math.max(0, all - equations.size()),
        whole);
  }

  /** A node's right-hand side, with an unknown in it. */
  public record Equation(String letter, String name, String equation) {}

  /**
   * So many equations of a game with no decisions, with each coefficient as the function words it.
   * Later nodes have only their names.
   */
  static List<Equation> withUnknown(Explored explored, IntFunction<String> coefficient, int count) {
    Equations equations = explored.equations();
    Letters letters = new Letters();
    letters.of(explored.starts()[0]);
    List<Equation> shown = new ArrayList<>();
    for (int i = 0; i < letters.nodes.size(); i++) {
      int node = letters.nodes.get(i);
      StringJoiner terms = new StringJoiner(" + ").setEmptyValue("0");
      if (equations.constant(node) != Coefficients.ZERO) {
        terms.add(coefficient.apply(equations.constant(node)));
      }
      for (int edge = equations.first(node); edge < equations.end(node) && i < count; edge++) {
        String weight = coefficient.apply(equations.weight(edge));
        terms.add(
            (weight.equals("1")
                    ? ""
                    : weight.matches("[^()]* .*") ? "(" + weight + ")*" : weight + "*")
                + letters.of(equations.target(edge)));
      }
      shown.add(
          new Equation(
              letter(i),
              AT_A_RANDOM_POINT.matcher(explored.names().name(node)).replaceAll("..."),
              i < count ? terms.toString() : ""));
    }
    return shown;
  }

  /** An option's node would otherwise have just the name of the state that offers it. */
  private static String name(Explored explored, int node) {
    boolean option =
        !explored.names().isState(node)
            && !explored.equations().isDecision(node)
            && node != explored.starts()[0];
    return explored.names().name(node) + (option ? ", once the choice is made" : "");
  }

  /** A node that only ends the game is written as its number. */
  private static boolean isInlined(Explored explored, int node) {
    return explored.equations().exit(node) == Coefficients.ONE;
  }

  private static String rightSide(Explored explored, int node, Letters letters, boolean whole) {
    Function<Rational, String> text = whole ? Rational::toString : Decimals::abridged;
    Equations equations = explored.equations();
    Coefficients coefficients = equations.coefficients();
    boolean decision = equations.isDecision(node);
    Rational constant = coefficients.get(equations.constant(node));
    List<String> terms = new ArrayList<>();
    int left = 0;
    for (int edge = equations.first(node); edge < equations.end(node); edge++) {
      int target = equations.target(edge);
      Rational weight = coefficients.get(equations.weight(edge));
      Rational ending = coefficients.get(equations.constant(target));
      if (isInlined(explored, target) && !decision) {
        constant = constant.add(weight.multiply(ending));
      } else if (terms.size() == MAX_TERMS && !whole) {
        left++;
      } else {
        String unknown = isInlined(explored, target) ? text.apply(ending) : letters.of(target);
        String factor = weight.equals(Rational.ONE) ? "" : text.apply(weight) + " ";
        terms.add(
            decision
                ? explored.names().option(node, edge - equations.first(node)) + ": " + unknown
                : factor + unknown);
      }
    }
    if (left > 0) {
      terms.add("(" + left + " more)");
    }
    if (decision) {
      return equations.player(node).name().toLowerCase(Locale.ROOT)
          + "("
          + String.join(", ", terms)
          + ")";
    }
    if (constant.signum() != 0 || terms.isEmpty()) {
      terms.add(0, text.apply(constant));
    }
    return String.join(" + ", terms);
  }

  /** Gives the nodes their letters, in the order in which they are first spoken of. */
  private static final class Letters {
    final IntList nodes = new IntList();
    private final Map<Integer, String> given = new HashMap<>();

    String of(int node) {
      return given.computeIfAbsent(
          node,
          unused -> {
            nodes.add(node);
            return letter(nodes.size() - 1);
          });
    }
  }

  private static String letter(int index) {
    return (char) ('A' + index % 26) + (index < 26 ? "" : Integer.toString(index / 26));
  }
}
