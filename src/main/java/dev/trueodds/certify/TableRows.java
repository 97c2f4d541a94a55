package dev.trueodds.certify;

import dev.trueodds.candidate.Replies;
import dev.trueodds.candidate.Reply;
import dev.trueodds.inputs.Domain;
import dev.trueodds.inputs.Input;
import dev.trueodds.inputs.Signature;
import dev.trueodds.inputs.Values;
import dev.trueodds.inputs.table.Table;
import dev.trueodds.problem.Instance;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The rows of a table of answers, a bounded number at a time. */
final class TableRows implements Work {
  private static final int PIECE = 1 << 15;

  private final Problem problem;
  private final Table table;
  private final AnswerColumn answers;
  private final Progress progress;
  private boolean ended;
  private long pieces;
  private long rows;

  TableRows(Problem problem, Table table, Progress progress) {
    this.problem = problem;
    this.table = table;
    this.progress = progress;
    answers = new AnswerColumn(problem, table, progress);
  }

  @Override
  public @Nullable Piece next() {
    List<Input> inputs = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    for (int words = 0; !ended && inputs.size() < PIECE && words < 16 * PIECE; ) {
      Optional<Input> input =
          table.next(
              row -> {
                texts.add(answers.of(row));
                return problem.bind(row.input()).input();
              });
      input.ifPresent(inputs::add);
      words += input.map(Input::size).orElse(0);
      ended = input.isEmpty();
      if (ended && table.isPartial()) {
        progress.note(Table.PARTIAL);
      }
    }
    Replies replies = Replies.ofTexts(texts.size());
    for (int i = 0; i < texts.size(); i++) {
      replies.set(i, new Reply(texts.get(i), null, ""));
    }
    rows += inputs.size();
    return inputs.isEmpty() ? null : new Piece(pieces++, rows - inputs.size(), inputs, replies);
  }

  @Override
  public List<String> order() {
    return List.of();
  }

  @Override
  public Domain domain() {
    Signature signature = problem.signature();
    return new Domain(
        signature,
        signature.fields().stream()
            .map(field -> field.leaf().map(leaf -> Values.of(leaf.limits())).orElse(Values.ANY))
            .toList());
  }

  @Override
  public List<String> settings() {
    return List.of();
  }

  @Override
  public OptionalLong share() {
    return OptionalLong.empty();
  }

  @Override
  public List<Instance> bind(Piece piece) {
    return piece.inputs().stream().map(problem::bind).toList();
  }

  @Override
  public String whyEmpty() {
    return "the table has no rows";
  }
}
