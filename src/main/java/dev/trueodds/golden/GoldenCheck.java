package dev.trueodds.golden;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.trueodds.arith.Decimals;
import dev.trueodds.arith.Exact;
import dev.trueodds.arith.Infinity;
import dev.trueodds.arith.Rational;
import dev.trueodds.arith.Scientific;
import dev.trueodds.model.RefusedException;
import dev.trueodds.problem.Input;
import dev.trueodds.problem.InputText;
import dev.trueodds.problem.UserText;
import dev.trueodds.solve.Answer;
import dev.trueodds.solve.Method;
import dev.trueodds.solve.Parallel;
import dev.trueodds.solve.Residue;
import dev.trueodds.solve.Solver;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What recomputing a folder of answers found. */
public record GoldenCheck(String problem, List<Case> cases) {
  /**
   * One case, or one file that belongs to none.
   *
   * @param answer the recomputed answer; null if there is no input to compute it from
   * @param stored what the answer file says
   */
  public record Case(String name, @Nullable Answer answer, String stored, List<String> faults) {
    public boolean ok() {
      return faults.isEmpty();
    }
  }

  public boolean ok() {
    return cases.stream().allMatch(Case::ok);
  }

  /** Recomputes every file of a set that trueodds wrote. */
  public static GoldenCheck ofSet(Solver solver, Folder folder, Manifest manifest) {
    Map<String, String> unreadable = new HashMap<>();
    Map<String, Answer> answers =
        answers(
            solver,
            folder,
            manifest.cases().stream().map(Manifest.Entry::name).toList(),
            unreadable);
    List<Case> cases =
        new ArrayList<>(
            Parallel.map(
                manifest.cases().size(),
                i -> {
                  Manifest.Entry entry = manifest.cases().get(i);
                  List<String> faults = new ArrayList<>();
                  entry
                      .sha256()
                      .forEach(
                          (name, hash) ->
                              folder
                                  .read(name)
                                  .ifPresentOrElse(
                                      bytes -> {
                                        if (!hash.equals(Manifest.sha256(bytes))
                                            && !hash.equals(
                                                Manifest.sha256(withLineFeeds(bytes)))) {
                                          faults.add(name + " was edited");
                                        }
                                      },
                                      () -> faults.add(name + " is missing")));
                  Answer answer = answers.get(entry.name());
                  if (answer != null) {
                    faults.addAll(stale(folder, manifest, entry, answer));
                  }
                  if (answer == null && folder.read(entry.name() + ".in").isPresent()) {
                    faults.add(unreadable.get(entry.name()));
                  }
                  if (answer == null && faults.isEmpty()) {
                    faults.add(entry.name() + ".in is missing");
                  }
                  return new Case(
                      entry.name(),
                      answer,
                      folder.text(entry.name() + ".ans").orElse("").strip(),
                      faults);
                }));
    if (folder instanceof Folder.OnDisk disk) {
      Set<String> listed =
          manifest.cases().stream()
              .flatMap(entry -> entry.sha256().keySet().stream())
              .collect(Collectors.toSet());
      disk.names().stream()
          .filter(name -> !listed.contains(name) && !name.equals(Manifest.FILE))
          .forEach(name -> cases.add(new Case(name, null, "", List.of(name + " is extra"))));
    }
    return new GoldenCheck(solver.problem().name(), cases);
  }

  /** A set whose manifest is gone, so that nothing says what its files should hold. */
  public static GoldenCheck withoutManifest() {
    return new GoldenCheck(
        "an unknown problem",
        List.of(
            new Case(
                Manifest.FILE, null, "", List.of(Manifest.FILE + " is missing or unreadable"))));
  }

  /** Git may check a set out with CRLF line ends, which is no edit. */
  private static byte[] withLineFeeds(byte[] bytes) {
    return new String(bytes, ISO_8859_1).replace("\r\n", "\n").getBytes(ISO_8859_1);
  }

  /** The bytes as trueodds would have written the same text. */
  private static byte[] clean(byte[] bytes) {
    return (InputText.decode(bytes).strip() + "\n").getBytes(UTF_8);
  }

  private static List<String> stale(
      Folder folder, Manifest manifest, Manifest.Entry entry, Answer answer) {
    Map<String, byte[]> files = new TreeMap<>();
    Manifest.Entry fresh =
        GoldenSet.entry(
            manifest,
            new GoldenSet.Question(entry.name(), entry.reason(), answer.input(), new byte[0]),
            answer.value(),
            files);
    files.remove(entry.name() + ".in");
    List<String> faults = new ArrayList<>();
    files.forEach(
        (name, right) -> {
          Optional<byte[]> stored = folder.read(name).map(GoldenCheck::clean);
          if (stored.isPresent() && !Arrays.equals(stored.get(), right)) {
            faults.add(
                name
                    + " is stale: it should be "
                    + UserText.escape(new String(right, UTF_8).strip(), 60));
          }
          if (stored.isEmpty() && !entry.sha256().containsKey(name)) {
            faults.add(name + " is missing");
          }
        });
    if (fresh.tie() != entry.tie()
        || !Objects.equals(fresh.largeFraction(), entry.largeFraction())) {
      faults.add("the manifest's entry is stale");
    }
    return faults;
  }

  /**
   * Checks anyone's pairs of {@code .in} and {@code .ans} or {@code .out}, to the digits printed.
   */
  public static GoldenCheck ofPairs(
      Solver solver, Folder.OnDisk folder, @Nullable BigInteger modulus) {
    List<String> stems = folder.inputs();
    Map<String, String> unreadable = new HashMap<>();
    Map<String, Answer> answers = answers(solver, folder, stems, unreadable);
    List<Case> cases = new ArrayList<>();
    for (String stem : stems) {
      Answer answer = answers.get(stem);
      List<String> files =
          Stream.of(stem + ".ans", stem + ".out")
              .filter(name -> folder.read(name).isPresent())
              .toList();
      List<String> faults =
          new ArrayList<>(
              answer == null
                  ? List.of(requireNonNull(unreadable.get(stem)))
                  : files.isEmpty() ? List.of(stem + ".ans is missing") : List.of());
      String stored = "";
      for (String name : files) {
        stored =
            folder.text(name).orElseThrow().replace('\u00A0', ' ').replace('\u2212', '-').strip();
        if (answer != null) {
          misprint(stored, answer.value(), modulus)
              .ifPresent(fault -> faults.add(name + " " + fault));
        }
      }
      cases.add(new Case(stem, answer, stored, faults));
    }
    folder.names().stream()
        .filter(
            name ->
                name.matches(".*\\.(ans|out)")
                    && !stems.contains(name.substring(0, name.length() - 4)))
        .forEach(
            name ->
                cases.add(
                    new Case(name, null, "", List.of(name + " is extra: it has no .in file"))));
    return new GoldenCheck(solver.problem().name(), cases);
  }

  private static Optional<String> misprint(
      String printed, Exact answer, @Nullable BigInteger modulus) {
    String right;
    if (modulus != null || answer instanceof Infinity || printed.matches("-?\\d+/\\d+")) {
      right = modulus != null ? Residue.of(answer, modulus) : answer.toString();
    } else {
      Optional<BigDecimal> decimal = Scientific.parse(printed).flatMap(Scientific::modest);
      if (decimal.isEmpty()) {
        return Optional.of(
            "holds "
                + UserText.quote(printed)
                + ", which is not one number of at most "
                + Decimals.MAX_PLACES
                + " digits");
      }
      right =
          Decimals.roundsTo((Rational) answer, decimal.get())
              ? printed
              : Decimals.fixed(answer, decimal.get().scale());
    }
    return right.equals(printed)
        ? Optional.empty()
        : Optional.of(
            "has "
                + UserText.escape(printed, 60)
                + ", and should have "
                + UserText.escape(right, 60));
  }

  private static Map<String, Answer> answers(
      Solver solver, Folder folder, List<String> stems, Map<String, String> unreadable) {
    Map<String, Input> inputs = new LinkedHashMap<>();
    for (String stem : stems) {
      try {
        inputs.put(stem, folder.input(stem + ".in", solver.problem()));
      } catch (RefusedException e) {
        unreadable.put(stem, String.valueOf(e.getMessage()));
      }
    }
    Iterator<Answer> solved = solver.exact(List.copyOf(inputs.values()), Method.TUNED).iterator();
    Map<String, Answer> answers = new HashMap<>();
    inputs.keySet().forEach(stem -> answers.put(stem, solved.next()));
    return answers;
  }
}
