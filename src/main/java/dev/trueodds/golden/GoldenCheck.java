package dev.trueodds.golden;

import dev.trueodds.ask.Answer;
import dev.trueodds.ask.Solver;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.number.Tolerance;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What recomputing a folder of answers found. */
public record GoldenCheck(String problem, List<Case> cases) {
  /**
   * One case, or one file that belongs to none.
   *
   * @param answers the recomputed ones; none if there is no input to compute them from
   * @param stored what the answer file says
   */
  public record Case(String name, List<Answer> answers, String stored, List<String> faults) {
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
                Manifest.FILE,
                List.of(),
                "",
                List.of(Manifest.FILE + " is missing or unreadable"))));
  }

  /** Recomputes every file of a set that trueodds wrote. */
  public static GoldenCheck ofSet(Solver solver, Folder folder, Manifest manifest) {
    return new GoldenCheck(solver.problem().name(), new SetCheck(solver, folder, manifest).cases());
  }

  /** Checks anyone's tests: within the tolerance, or with none to the digits printed. */
  public static GoldenCheck ofPairs(
      Solver solver,
      Folder.OnDisk folder,
      @Nullable BigInteger modulus,
      @Nullable Tolerance tolerance) {
    return new GoldenCheck(
        solver.problem().name(), new PairCheck(solver, folder, modulus, tolerance).cases());
  }
}
