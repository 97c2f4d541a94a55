package dev.trueodds.report;

import dev.trueodds.ask.Proof;
import dev.trueodds.equations.Equations;
import dev.trueodds.equations.Explored;
import dev.trueodds.number.Exact;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.Blocks;
import dev.trueodds.support.UserText;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;

/** Writes a proof as a stream, in the format that docs/reference/proofs.md gives. */
public record ProofFile(Problem problem, Proof proof) {
  private static final int FORMAT_VERSION = 1;

  public void write(Writer out) throws IOException {
    Explored explored = proof.explored();
    Equations equations = explored.equations();
    boolean game = equations.hasDecisions();
    out.write("trueodds proof " + FORMAT_VERSION + "\n");
    out.write(
        "# "
            + UserText.escape(
                problem.name()
                    + ", "
                    + problem.description().quantity()
                    + ", "
                    + problem.signature().named(proof.answer().input()),
                1000)
            + "\n");
    out.write("answer " + proof.answer().value() + "\n");
    out.write("endless " + (equations.endlessIsInfinite() ? "infinite" : "rewards") + "\n");
    out.write("nodes " + equations.size() + "\nstart " + explored.starts()[0] + "\n");
    Map<Integer, String> numbers = new HashMap<>();
    IntFunction<String> number =
        id -> numbers.computeIfAbsent(id, key -> equations.coefficients().get(key).toString());
    for (int node = 0; node < equations.size(); node++) {
      boolean decides = equations.isDecision(node);
      StringBuilder line = new StringBuilder().append(node).append(' ');
      line.append(
          decides
              ? equations.player(node).name().toLowerCase(Locale.ROOT)
              : "chance "
                  + number.apply(equations.constant(node))
                  + " "
                  + number.apply(equations.exit(node)));
      for (int edge = equations.first(node); edge < equations.end(node); edge++) {
        line.append(decides ? "" : " " + number.apply(equations.weight(edge)))
            .append(' ')
            .append(equations.target(edge));
      }
      out.append(line).append(" # ").append(explored.names().name(node)).append('\n');
    }
    List<String> values = game ? Blocks.map(proof.solution().values(), Exact::toString) : List.of();
    for (int node = 0; node < values.size(); node++) {
      out.write(
          "value "
              + node
              + " "
              + values.get(node)
              + (equations.isDecision(node) ? " " + proof.solution().choice(node) : "")
              + "\n");
    }
    out.write("end\n");
  }
}
