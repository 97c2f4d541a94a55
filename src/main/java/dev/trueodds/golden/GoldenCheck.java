package dev.trueodds.golden;

import dev.trueodds.ask.Solver;
import dev.trueodds.cases.stored.Folder;
import dev.trueodds.cases.stored.Manifest;
import dev.trueodds.cases.stored.Recomputed;
import dev.trueodds.number.Tolerance;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What recomputing a folder of answers found. */
public record GoldenCheck(String problem, List<Recomputed> cases) {

  public boolean ok() {
    return cases.stream().allMatch(Recomputed::ok);
  }

  /** A set whose manifest is gone, so that nothing says what its files should hold. */
  public static GoldenCheck withoutManifest() {
    return new GoldenCheck(
        "an unknown problem",
        List.of(
            new Recomputed(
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
