package dev.trueodds.cli.bridge;

import com.fasterxml.jackson.databind.JsonNode;
import dev.trueodds.ask.Distribution;
import dev.trueodds.ask.Origin;
import dev.trueodds.ask.Quantile;
import dev.trueodds.ask.Question;
import dev.trueodds.ask.Solver;
import dev.trueodds.equations.Budget;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.Rational;
import dev.trueodds.problem.Problem;
import dev.trueodds.report.AnswerStyle;
import dev.trueodds.report.DistributionPage;
import dev.trueodds.report.DistributionTable;
import dev.trueodds.solve.Value;
import dev.trueodds.source.Sources;
import dev.trueodds.source.python.Calls;
import dev.trueodds.source.python.Pipe;
import dev.trueodds.source.python.PythonProblem;
import dev.trueodds.source.python.Wire;
import dev.trueodds.support.Heap;
import dev.trueodds.support.Progress;
import dev.trueodds.support.Sha256;
import dev.trueodds.support.UserText;
import dev.trueodds.support.Watchdog;
import dev.trueodds.support.Wording;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Answers the Python package on standard input and output, one request at a time, and ends when its
 * input does.
 */
public final class Server {
  static final Wording WORDING =
      control ->
          switch (control) {
            case BOUNDS, DISTRIBUTION, FIND, LONG_RUN, OPTIMIZE, PROPERTY, QUANTILE, TOLERANCE ->
                control.name().toLowerCase(Locale.ROOT) + "()";
            case ERROR -> "error=";
            default -> null;
          };

  private static final long QUIET_NANOS = 1_000_000_000;
  private static final int KEPT = 32;

  private final Pipe pipe;

  /** By name, property and the hash of the file. */
  private final Map<List<String>, Problem> loaded = new HashMap<>();

  private Server(Pipe pipe) {
    this.pipe = pipe;
  }

  public static void main(String[] unused) {
    System.setOut(System.err);
    Server server =
        new Server(
            new Pipe(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                () -> Runtime.getRuntime().halt(0)));
    Stream.generate(server.pipe::take)
        .forEachOrdered(request -> server.pipe.send(server.reply(request)));
  }

  /**
   * After a full heap, a fault or a step that hangs, the process is spent, and Python starts
   * another.
   */
  private Map<String, ?> reply(JsonNode request) {
    try (Calls calls = new Calls(pipe)) {
      return Map.of(
          "result",
          Watchdog.run(
              Watchdog.DEFAULT_SECONDS,
              () ->
                  request.has("outcomes")
                      ? page(request)
                      : new Request(
                              new Solver(
                                  problem(request, calls), Budget.DEFAULT.watchedBy(progress())),
                              request,
                              calls)
                          .answer()));
    } catch (RefusedException | InvalidPathException e) {
      return Map.of("refused", WORDING.of(e), "spent", Watchdog.hasLeftAThread());
    } catch (OutOfMemoryError e) {
      return Map.of(
          "refused",
          "out of memory in a heap of "
              + (Runtime.getRuntime().maxMemory() >> 20)
              + " MB: "
              + Heap.ADVICE,
          "spent",
          true);
    } catch (RuntimeException | Error e) {
      return Map.of("fault", e.toString(), "spent", true);
    }
  }

  private Problem problem(JsonNode request, Calls calls) {
    String question = request.path("question").asText("mean");
    Origin origin =
        new Origin(
            request.path("problem").asText(),
            null,
            request.path("quantity").textValue(),
            request.path("property").textValue(),
            null,
            question.startsWith("quantile ")
                ? new Quantile(
                    Given.number("the quantile", question.substring(question.indexOf(' ') + 1)))
                : Question.parse(question),
            request.path("optimize").textValue());
    if (request.has("model") && origin.property() != null) {
      throw new RefusedException("a property goes with a .prism, .pm or .nm file");
    }
    return origin.select(
        request.has("model")
            ? PythonProblem.of(calls, request.get("model").asText())
            : load(origin));
  }

  private Problem load(Origin origin) {
    Path file = Path.of(origin.problem());
    if (loaded.size() > KEPT) {
      loaded.clear();
    }
    return loaded.computeIfAbsent(
        List.of(
            origin.problem(),
            String.valueOf(origin.property()),
            Files.isRegularFile(file) ? Sha256.of(file) : ""),
        unused -> Sources.load(origin.problem(), null, origin.property(), null, false, WORDING));
  }

  private Progress progress() {
    Set<String> said = ConcurrentHashMap.newKeySet();
    AtomicLong next = new AtomicLong(System.nanoTime() + QUIET_NANOS);
    return new Progress() {
      @Override
      public void advance(String task, long done, long total) {
        long due = next.get();
        if (System.nanoTime() - due > 0
            && next.compareAndSet(due, System.nanoTime() + QUIET_NANOS / 4)) {
          pipe.send(Map.of("progress", task + ": " + done + (total < 0 ? "" : " of " + total)));
        }
      }

      @Override
      public void note(String message) {
        if (said.add(message)) {
          pipe.send(Map.of("note", UserText.printable(message)));
        }
      }

      @Override
      public Wording wording() {
        return WORDING;
      }
    };
  }

  /**
   * The page of a distribution that Python holds: each outcome is a number or a name, and its
   * chance.
   */
  private static String page(JsonNode request) {
    List<Value> chances =
        request
            .get("outcomes")
            .valueStream()
            .map(each -> Value.of(Wire.fraction(each.get(1))))
            .toList();
    List<Value> sums = Value.runningSums(chances);
    List<Distribution.Outcome> outcomes =
        IntStream.range(0, chances.size())
            .mapToObj(
                i -> {
                  JsonNode value = request.get("outcomes").get(i).get(0);
                  return new Distribution.Outcome(
                      value.isTextual() ? Rational.of(i + 1L) : Wire.fraction(value),
                      chances.get(i),
                      sums.get(i),
                      value.textValue());
                })
            .toList();
    Distribution distribution =
        new Distribution(
            outcomes,
            Optional.of(Wire.fraction(request.get("beyond")))
                .filter(rest -> rest.signum() > 0)
                .map(Value::of),
            Wire.fraction(request.get("endless")),
            Wire.fraction(request.get("infinite")));
    return new DistributionPage(
            request.path("name").asText(),
            "the result",
            List.of(),
            List.of(
                new DistributionPage.Curve(
                    "",
                    new DistributionTable(
                        distribution, new AnswerStyle(Decimals.DEFAULT_PLACES, false, false, null)),
                    DistributionPage.Moments.of(distribution))))
        .html();
  }
}
