package dev.trueodds.bench;

import dev.trueodds.ask.Solver;
import dev.trueodds.equations.Budget;
import dev.trueodds.problem.Problem;
import dev.trueodds.solve.Method;
import dev.trueodds.source.builtin.BuiltIns;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Warmup;

/** Warm times from input text to fraction text, exploration and the modular check included. */
@BenchmarkMode(Mode.AverageTime)
@Fork(
    value = 1,
    jvmArgs = {"-XX:+UseSerialGC", "-Xmn96m"})
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 10, time = 1)
public class WarmBenchmark {
  private static final String HEAVY = "100 2 -2 2 100 2 -2 1";

  private static String fraction(String name, String input, Method method) {
    Problem problem = BuiltIns.named(name);
    return new Solver(problem, Budget.DEFAULT)
        .exact(List.of(problem.signature().unlimited().parse(input)), method)
        .get(0)
        .value()
        .toString();
  }

  @Benchmark
  public String heavy() {
    return fraction("orange-juice", HEAVY, Method.TUNED);
  }

  @Benchmark
  public String beyond() {
    return fraction("orange-juice", HEAVY.replace("100", "316"), Method.TUNED);
  }

  @Benchmark
  public String chain() {
    return fraction("hey-kakao", "1 1 1", Method.TUNED);
  }

  /** One run is long enough to be warm. The comparison adds well under 1% to it. */
  @Benchmark
  @Warmup(iterations = 0)
  @Measurement(iterations = 1, time = 1)
  public void plain() {
    if (!fraction("orange-juice", HEAVY, Method.PLAIN).equals(heavy())) {
      throw new IllegalStateException("the two solvers differ");
    }
  }
}
