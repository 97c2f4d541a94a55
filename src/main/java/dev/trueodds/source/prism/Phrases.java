package dev.trueodds.source.prism;

import static java.util.Map.entry;

import dev.trueodds.source.prism.grammar.PrismParser;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;

/**
 * Tokens read as a phrase of their neighbours, one space apart, with {@code @} before the token in
 * question. Phrases tell the keywords that are names elsewhere, and name what the grammar leaves
 * out.
 */
record Phrases(List<Token> tokens) {
  private static final String OPERAND = "([-(] )*\\S+( \\))*";
  private static final Pattern QUERY =
      Pattern.compile("@(= \\S+|[<>]=? " + OPERAND + "( [-+*/] " + OPERAND + ")*) \\[");
  private static final Pattern LONG_RUN_REWARD =
      Pattern.compile("\\b(R|Rmin|Rmax) [^;\\[]*\\[ @\\S+ [\\]{]");
  private static final Pattern OLD_DOUBLE =
      Pattern.compile("(?<![=<>] )@(prob|rate) [A-Za-z_]\\w* [=;] ");

  /** What a syntax error at the {@code @} means. {@code $1} is the phrase's first group. */
  private static final List<Map.Entry<String, String>> UNSUPPORTED =
      List.of(
          entry("@(ctmc|stochastic|ctmdp) ", "continuous time ($1)"),
          entry("@(pta|popta|clock) ", "timed automata ($1)"),
          entry("@invariant |invariant @", "timed automata (invariant)"),
          entry("@(pomdp|observables?) ", "partial observability ($1)"),
          entry("@system ", "a system ... endsystem block"),
          entry("^@(smg|csg|lts|imdp|idtmc|ipomdp|ma) ", "the model type $1"),
          entry("@multi\\s*\\(", "a multi-objective property"),
          entry("@quantile\\s*\\(", "a quantile property"),
          entry("\\b([AE]) @\\[", "a CTL or LTL property ($1)"),
          entry("(\\w*(?:min|max){2}) (?:= @\\?|@\\{)", "an interval model's property ($1)"),
          entry("\\b([PR]) @\\(", "a modifier of $1"),
          entry("@< < |< @< ", "a strategy operator (<< >>)"),
          entry("@\\[ \\[|\\[ @\\[", "a strategy operator ([[ ]])"),
          entry("\\} @/ \\{", "a ratio of rewards"),
          entry("\\b[XFGUW] @[\\^{]", "a reward-bounded path"),
          entry("(?:->|\\+) @\\[", "an interval of probabilities"),
          entry(
              "\\[[^;]* (?:@[XFGUWR]|\\) @(?:[&|?]|<?=>)) [^;]*\\]",
              "a nested temporal operator (LTL)"));

  String text(int at) {
    return at >= 0 && at < tokens.size() ? tokens.get(at).getText() : "";
  }

  boolean is(int at, String... texts) {
    return Arrays.asList(texts).contains(text(at));
  }

  private String around(int at, int reach) {
    return IntStream.range(Math.max(0, at - reach), Math.min(tokens.size(), at + reach))
        .mapToObj(i -> (i == at ? "@" : "") + text(i) + " ")
        .collect(Collectors.joining());
  }

  /** The type that the parser should see. */
  int type(int at) {
    return switch (text(at)) {
      case "T", "Tmin", "Tmax" -> has(QUERY, at + 1) ? PrismParser.TIME : PrismParser.ID;
      case "S", "Smin", "Smax", "LRA", "LRAmin", "LRAmax" ->
          has(QUERY, at + 1) || has(LONG_RUN_REWARD, at) ? PrismParser.STEADY : PrismParser.ID;
      case "prob", "rate" -> has(OLD_DOUBLE, at) ? PrismParser.OLD_DOUBLE : PrismParser.ID;
      default -> tokens.get(at).getType();
    };
  }

  private boolean has(Pattern phrase, int at) {
    return phrase.matcher(around(at, 30)).find();
  }

  /** Whether a word begins an operator such as {@code P=? [} or {@code S>0.5 [}. */
  boolean opensQuery(int at) {
    return text(at).matches("[PR](min|max)?")
        || (text(at).matches("(T|S|LRA)(min|max)?") && has(QUERY, at + 1));
  }

  /** The feature of PRISM or Storm that explains a syntax error. */
  Optional<String> unsupported(int at) {
    String phrase = around(at, 100);
    for (Map.Entry<String, String> feature : UNSUPPORTED) {
      Matcher found = Pattern.compile(feature.getKey()).matcher(phrase);
      if (found.find()) {
        return Optional.of(
            found.groupCount() == 0
                ? feature.getValue()
                : feature.getValue().replace("$1", found.group(1)));
      }
    }
    return Optional.empty();
  }
}
