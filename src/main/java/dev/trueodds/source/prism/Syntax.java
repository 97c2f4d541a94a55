package dev.trueodds.source.prism;

import dev.trueodds.equations.TooLargeException;
import dev.trueodds.model.RefusedException;
import dev.trueodds.source.prism.grammar.PrismLexer;
import dev.trueodds.source.prism.grammar.PrismParser;
import dev.trueodds.source.prism.grammar.PrismParser.BinaryContext;
import dev.trueodds.source.prism.grammar.PrismParser.ExprContext;
import dev.trueodds.source.prism.grammar.PrismParser.GroupContext;
import dev.trueodds.support.UserText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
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
    List<Token> tokens = tokens(text, file);
    if (tokens.isEmpty()) {
      throw new RefusedException(file + ": the model has no module");
    }
    PrismParser parser = parser(tokens);
    // A model never needs the slower full-context prediction.
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    return withinStack(file, parser::model);
  }

  /** One property or declaration of a file of properties. */
  static PrismParser.ItemContext item(List<Token> tokens) {
    return withinStack(tokens.get(0).getInputStream().getSourceName(), parser(tokens)::item);
  }

  /** A long run of prefix operators or formulas nests without any brackets. */
  static <T> T withinStack(String file, Supplier<T> work) {
    try {
      return work.get();
    } catch (StackOverflowError e) {
      throw new RefusedException(file + ": an expression is nested too deeply", e);
    }
  }

  static List<Token> tokens(String text, String file) {
    if (text.length() > MAX_CHARACTERS) {
      throw new RefusedException(
          file + " is larger than the limit of " + (MAX_CHARACTERS >> 20) + " MB");
    }
    String plain =
        text.replace('\u2212', '-')
            .replace('\u2019', '\'')
            .replace('\u201C', '"')
            .replace('\u201D', '"');
    return new ArrayList<>(new PrismLexer(CharStreams.fromString(plain, file)).getAllTokens());
  }

  private static PrismParser parser(List<Token> tokens) {
    // A stream numbers its tokens, so each parse has copies of its own.
    List<Token> own = new ArrayList<>();
    Phrases phrases = new Phrases(tokens);
    for (int at = 0, depth = 0; at < tokens.size(); at++) {
      depth += phrases.is(at, "(") ? 1 : phrases.is(at, ")") ? -1 : 0;
      if (depth > MAX_NESTING) {
        throw error(tokens.get(at), "brackets are nested past the limit of " + MAX_NESTING);
      }
      CommonToken copy = new CommonToken(tokens.get(at));
      copy.setType(phrases.type(at));
      own.add(copy);
    }
    PrismParser parser = new PrismParser(new CommonTokenStream(new ListTokenSource(own)));
    parser.removeErrorListeners();
    parser.addErrorListener(new FirstError(phrases));
    return parser;
  }

  static RefusedException error(Token at, String message) {
    return new RefusedException(
        "%s:%s:%s: %s"
            .formatted(
                at.getInputStream() == null ? "the text" : at.getInputStream().getSourceName(),
                at.getLine(),
                at.getCharPositionInLine() + 1,
                message));
  }

  /** For a limit that other constants might keep. */
  static TooLargeException tooLarge(Token at, String message) {
    return new TooLargeException(String.valueOf(error(at, message).getMessage()));
  }

  static RefusedException unsupported(Token at, String what) {
    return error(at, what + " is not supported");
  }

  /** The text of a piece of syntax as it was written, on one line. */
  static String text(ParserRuleContext syntax) {
    return text(syntax.start, syntax.stop);
  }

  static String text(Token first, Token last) {
    return first
        .getInputStream()
        .getText(Interval.of(first.getStartIndex(), last.getStopIndex()))
        .replace('\n', ' ');
  }

  /** A name without its quotes. */
  static String unquoted(Token token) {
    return token.getText().replace("\"", "");
  }

  private static final class FirstError extends BaseErrorListener {
    private final Phrases phrases;

    FirstError(Phrases phrases) {
      this.phrases = phrases;
    }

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
      Optional<String> feature = phrases.unsupported(token.getTokenIndex());
      if (feature.isPresent()) {
        throw unsupported(token, feature.get());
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
