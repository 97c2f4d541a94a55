package dev.trueodds.golden;

import dev.trueodds.solve.Answer;
import dev.trueodds.solve.Solver;
import java.math.BigInteger;
import java.util.List;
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

  /** A set whose manifest is gone, so that nothing says what its files should hold. */
  public static GoldenCheck withoutManifest() {
    return new GoldenCheck(
        "an unknown problem",
        List.of(
            new Case(
                Manifest.FILE, null, "", List.of(Manifest.FILE + " is missing or unreadable"))));
  }

  /** Recomputes every file of a set that trueodds wrote. */
  public static GoldenCheck ofSet(Solver solver, Folder folder, Manifest manifest) {
    return new GoldenCheck(solver.problem().name(), new SetCheck(solver, folder, manifest).cases());
  }

  /**
   * Checks anyone's pairs of {@code .in} and {@code .ans} or {@code .out}, to the digits printed.
   */
  public static GoldenCheck ofPairs(
      Solver solver, Folder.OnDisk folder, @Nullable BigInteger modulus) {
    return new GoldenCheck(solver.problem().name(), new PairCheck(solver, folder, modulus).cases());
  }
}
