package dev.trueodds.prism;

import dev.trueodds.model.RefusedException;
import dev.trueodds.prism.grammar.PrismLexer;
import dev.trueodds.prism.grammar.PrismParser;
import dev.trueodds.prism.grammar.PrismParser.BinaryContext;
import dev.trueodds.prism.grammar.PrismParser.ExprContext;
import dev.trueodds.prism.grammar.PrismParser.GroupContext;
import dev.trueodds.problem.UserText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.Interval;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Text to parse trees, and errors that give file, line and column. */
final class Syntax {
  static final int MAX_CHARACTERS = 4 << 20;
  static final int MAX_NESTING = 200;

  private Syntax() {}

  static PrismParser.ModelContext model(String text, String file) {
    PrismParser parser = parser(text, file);
    // A model never needs the slower full-context prediction.
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    return withinStack(file, parser::model);
  }

  static PrismParser.PropertiesContext properties(String text, String file) {
    return withinStack(file, parser(text, file)::properties);
  }

  /** A long run of prefix operators or formulas nests without any brackets. */
  static <T> T withinStack(String file, Supplier<T> work) {
    try {
      return work.get();
    } catch (StackOverflowError e) {
      throw new RefusedException(file + ": an expression is nested too deeply", e);
    }
  }

  private static PrismParser parser(String text, String file) {
    if (text.length() > MAX_CHARACTERS) {
      throw new RefusedException(
          file + " is larger than the limit of " + (MAX_CHARACTERS >> 20) + " MB");
    }
    String plain =
        text.replace('\u2212', '-')
            .replace('\u2019', '\'')
            .replace('\u201C', '"')
            .replace('\u201D', '"');
    CommonTokenStream tokens =
        new CommonTokenStream(new PrismLexer(CharStreams.fromString(plain, file)));
    tokens.fill();
    screen(tokens.getTokens());
    PrismParser parser = new PrismParser(tokens);
    parser.removeErrorListeners();
    parser.addErrorListener(new FirstError());
    return parser;
  }

  private static void screen(List<Token> tokens) {
    int depth = 0;
    for (int i = 0; i < tokens.size(); i++) {
      Token token = tokens.get(i);
      String text = token.getText();
      depth += text.equals("(") ? 1 : text.equals(")") ? -1 : 0;
      if (depth > MAX_NESTING) {
        throw error(token, "brackets are nested past the limit of " + MAX_NESTING);
      }
      String unsupported =
          switch (text) {
            case "ctmc", "stochastic", "ctmdp" -> "continuous time (" + text + ")";
            case "pta", "popta", "clock", "invariant" -> "timed automata (" + text + ")";
            case "pomdp", "observable", "observables" -> "partial observability (" + text + ")";
            case "smg", "csg", "lts", "imdp", "idtmc" -> i == 0 ? "the model type " + text : "";
            case "system" -> "a system ... endsystem block";
            case "multi" ->
                tokens.get(i + 1).getText().equals("(") ? "a multi-objective property" : "";
            case "S", "LRA", "LRAmin", "LRAmax", "Smin", "Smax" ->
                opensQuery(tokens, i)
                        || (i > 0
                            && tokens.get(i - 1).getText().equals("[")
                            && tokens.get(i + 1).getText().equals("]")
                            && i > 1
                            && tokens.get(i - 2).getText().equals("?"))
                    ? "a long-run property (" + text + ")"
                    : "";
            case "A", "E" ->
                tokens.get(i + 1).getText().equals("[")
                        && (i == 0 || !List.of("module", "=").contains(tokens.get(i - 1).getText()))
                    ? "a CTL or LTL property (" + text + ")"
                    : "";
            default -> "";
          };
      if (!unsupported.isEmpty()) {
        throw unsupported(token, unsupported);
      }
      if ((text.equals("T") || text.equals("Tmin") || text.equals("Tmax"))
          && opensQuery(tokens, i)) {
        ((CommonToken) token).setType(PrismParser.TIME);
      }
    }
  }

  /**
   * Whether a name is followed by {@code =? [} or by a relation, one number or name, and {@code [}.
   */
  private static boolean opensQuery(List<Token> tokens, int at) {
    return at + 3 < tokens.size()
        && tokens.get(at + 3).getText().equals("[")
        && List.of("=", "<", "<=", ">=", ">").contains(tokens.get(at + 1).getText());
  }

  static RefusedException error(Token at, String message) {
    return new RefusedException(
        at.getTokenSource().getSourceName()
            + ":"
            + at.getLine()
            + ":"
            + (at.getCharPositionInLine() + 1)
            + ": "
            + message);
  }

  static RefusedException unsupported(Token at, String what) {
    return error(at, what + " is not supported");
  }

  /** The text of a piece of syntax as it was written, on one line. */
  static String text(ParserRuleContext syntax) {
    return syntax
        .start
        .getInputStream()
        .getText(Interval.of(syntax.start.getStartIndex(), syntax.stop.getStopIndex()))
        .replace('\n', ' ');
  }

  /** A name without its quotes. */
  static String unquoted(Token token) {
    return token.getText().replace("\"", "");
  }

  private static final class FirstError extends BaseErrorListener {
    @Override
    public void syntaxError(
        Recognizer<?, ?> recognizer,
        Object symbol,
        int line,
        int column,
        String message,
        @Nullable RecognitionException cause) {
      Parser parser = (Parser) recognizer;
      Token token = (Token) symbol;
      if (List.of("F", "G", "X", "U", "W").contains(token.getText())
          && parser.getRuleInvocationStack().contains("path")) {
        throw unsupported(token, "a nested temporal operator (LTL)");
      }
      IntervalSet expected = parser.getExpectedTokens();
      boolean known = expected.size() <= 4 && parser.getCurrentToken() == token;
      throw error(
          token,
          "syntax error at "
              + (token.getType() == Token.EOF ? "the end" : UserText.quote(token.getText()))
              + (known ? "; expected " + expected.toString(parser.getVocabulary()) : ""));
    }
  }

  /** The operands of a run of one operator, without recursion on its length. */
  static List<ExprContext> operands(ExprContext syntax, String operator) {
    List<ExprContext> operands = new ArrayList<>();
    ExprContext left = bare(syntax);
    for (;
        left instanceof BinaryContext binary && binary.op.getText().equals(operator);
        left = bare(binary.expr(0))) {
      operands.add(binary.expr(1));
    }
    operands.add(left);
    Collections.reverse(operands);
    return operands;
  }

  /** The expression without brackets round it. */
  static ExprContext bare(ExprContext syntax) {
    ExprContext inner = syntax;
    while (inner instanceof GroupContext group) {
      inner = group.expr();
    }
    return inner;
  }
}
