package dev.trueodds.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.trueodds.TrueOdds;
import dev.trueodds.ask.Solver;
import dev.trueodds.equations.Budget;
import dev.trueodds.model.RefusedException;
import dev.trueodds.source.Sources;
import dev.trueodds.support.Control;
import dev.trueodds.support.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Advice names what its reader has: a flag, or a method. */
class RemedyTest {
  @Test
  void everyControlIsAFlagOfSomeCommand() throws IOException {
    Set<String> recorded =
        Set.copyOf(
            List.of(
                Files.readString(Path.of("src/test/resources/contract.txt")).split("[^\\w-]+")));
    assertThat(Control.values())
        .allSatisfy(control -> assertThat(recorded).contains(Flags.WORDING.name(control)));
  }

  @Test
  void everyMethodThatIsNamedExists() {
    List<String> methods =
        Stream.of(TrueOdds.class.getMethods()).map(method -> method.getName() + "()").toList();
    assertThat(Stream.of(Control.values()).map(Wording.LIBRARY::name).filter(Objects::nonNull))
        .isNotEmpty()
        .isSubsetOf(methods);
  }

  @Test
  void oneRefusalNamesAFlagOrAMethod() {
    Run.line("solve examples/Pig.java 5 --long-run")
        .assertRefused("--long-run with decisions", "unless --optimize names");
    assertThatThrownBy(() -> TrueOdds.problem("examples/Pig.java").longRun().solve("5"))
        .isInstanceOf(RefusedException.class)
        .hasMessageContainingAll("longRun() with decisions", "unless optimize() names")
        .hasMessageNotContaining("--");
  }

  @Test
  void adviceThatTheLibraryCannotFollowIsLeftOut() {
    Solver solver = new Solver(Sources.load("dice-gamble"), Budget.DEFAULT.withStates(3));
    assertThatThrownBy(() -> solver.exact(solver.problem().signature().parse("50")))
        .hasMessageContaining("more than 3 states (the limit)");
    Run.line("solve dice-gamble 50 --max-states 3")
        .assertRefused("more than 3 states (the limit; raise it with --max-states)");
  }
}
