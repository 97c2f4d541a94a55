package dev.trueodds.source.prism;

import dev.trueodds.model.RefusedException;
import dev.trueodds.source.prism.grammar.PrismParser;
import dev.trueodds.source.prism.grammar.PrismParser.ExprContext;
import dev.trueodds.source.prism.grammar.PrismParser.ItemContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.Token;

/**
 * A file of properties, cut into its items by their tokens alone. An item is parsed only when it is
 * needed, so one that cannot be read blocks no other.
 *
 * @param declarations the constants, formulas and labels
 * @param properties in the order of the file
 */
record Properties(List<List<Token>> declarations, List<Property> properties) {
  private static final Set<Integer> OPERANDS =
      Set.of(PrismParser.ID, PrismParser.INTEGER, PrismParser.DECIMAL, PrismParser.STRING);

  /** One property. Its label is its name, or else its text. */
  record Property(String label, boolean named, List<Token> tokens) {
    ExprContext syntax() {
      return Syntax.item(tokens).expr();
    }

    String text() {
      return Syntax.text(tokens.get(named ? 2 : 0), tokens.get(tokens.size() - 1));
    }
  }

  static Properties read(String text, String file) {
    List<Token> tokens = Syntax.tokens(text, file);
    Phrases words = new Phrases(tokens);
    List<List<Token>> declarations = new ArrayList<>();
    List<Property> properties = new ArrayList<>();
    for (int start = 0, end; start < tokens.size(); start = end) {
      end = start + 1;
      if (words.is(start, "const", "formula", "label")
          || words.type(start) == PrismParser.OLD_DOUBLE) {
        while (end < tokens.size() && !words.is(end - 1, ";")) {
          end++;
        }
        declarations.add(tokens.subList(start, end));
      } else if (!words.is(start, ";")) {
        end = endOfProperty(tokens, words, start);
        boolean named =
            tokens.get(start).getType() == PrismParser.STRING
                && words.is(start + 1, ":")
                && end > start + 2;
        String label =
            named
                ? Syntax.unquoted(tokens.get(start))
                : Syntax.text(tokens.get(start), tokens.get(end - 1));
        properties.add(new Property(label, named, tokens.subList(start, end)));
      }
    }
    return new Properties(declarations, properties);
  }

  /** A property ends at a semicolon, or where one whole expression is followed by another. */
  private static int endOfProperty(List<Token> tokens, Phrases words, int start) {
    int depth = 0;
    boolean inHeading = false;
    int end = start;
    for (; end < tokens.size() && !words.is(end, ";"); end++) {
      if (depth == 0
          && end > start
          && !inHeading
          && endsOperand(tokens, words, end - 1)
          && beginsItem(tokens, words, end)) {
        return end;
      }
      inHeading =
          depth == 0 ? (inHeading || words.opensQuery(end)) && !words.is(end, "[") : inHeading;
      boolean opens = words.is(end, "(", "[", "{") || words.type(end) == PrismParser.COMPOUND;
      depth = Math.max(0, depth + (opens ? 1 : words.is(end, ")", "]", "}") ? -1 : 0));
    }
    // A bracket that is never closed takes only its own line with it.
    for (int at = start + 1; depth > 0 && at < end; at++) {
      boolean opens =
          words.opensQuery(at) || words.is(at, "filter", "const", "label") || words.is(at + 1, ":");
      if (opens && tokens.get(at).getLine() > tokens.get(at - 1).getLine()) {
        return at;
      }
    }
    return end;
  }

  private static boolean endsOperand(List<Token> tokens, Phrases words, int at) {
    boolean coalition =
        words.is(at, "]")
            && words.is(at - 1, "]")
            && (words.is(at - 2, "[", "*") || words.is(at - 3, "["));
    return !coalition
        && (OPERANDS.contains(tokens.get(at).getType()) || words.is(at, ")", "]", "true", "false"));
  }

  private static boolean beginsItem(List<Token> tokens, Phrases words, int at) {
    boolean afterName = tokens.get(at - 1).getType() == PrismParser.ID;
    return OPERANDS.contains(tokens.get(at).getType())
        || words.opensQuery(at)
        || words.type(at) == PrismParser.COMPOUND
        || words.is(at, "true", "false", "!", "filter", "func", "const", "formula", "label")
        || (words.is(at, "(") && !afterName)
        || (words.is(at, "<", "[") && words.text(at + 1).equals(words.text(at)));
  }

  /** The declarations that can be read, and a refusal if one that is used cannot. */
  List<ItemContext> declared(Set<String> used) {
    List<ItemContext> items = new ArrayList<>();
    for (List<Token> declaration : declarations) {
      try {
        items.add(Syntax.item(declaration));
      } catch (RefusedException unreadable) {
        if (used.contains(name(declaration))) {
          throw unreadable;
        }
      }
    }
    return items;
  }

  /** The name that a constant, formula or label declares. */
  static String name(List<Token> declaration) {
    return declaration.stream()
        .skip(1)
        .filter(token -> OPERANDS.contains(token.getType()))
        .map(Token::getText)
        .findFirst()
        .orElse("");
  }
}
