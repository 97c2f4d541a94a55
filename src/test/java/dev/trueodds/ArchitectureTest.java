package dev.trueodds;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final String ROOT = "dev.trueodds";
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages(ROOT);

  /** The top-level packages. Each may use only those in the rows above its own. */
  private static final List<List<String>> ROWS =
      Stream.of(
              "model",
              "number",
              "support",
              "equations inputs",
              "problem solve",
              "source ask",
              "mark",
              "candidate",
              "cases",
              "golden judge certify audit verify",
              "setter",
              "report",
              "cli " + ROOT)
          .map(row -> List.of(row.split(" ")))
          .toList();

  private static String top(JavaClass type) {
    return type.getBaseComponentType()
        .getPackageName()
        .replaceFirst("^dev\\.trueodds\\.(\\w+).*", "$1");
  }

  private static int row(JavaClass type) {
    return IntStream.range(0, ROWS.size())
        .filter(row -> ROWS.get(row).contains(top(type)))
        .findFirst()
        .orElse(-1);
  }

  @Test
  void everyPackageHasItsPlace() {
    assertThat(MAIN.stream().map(ArchitectureTest::top).distinct())
        .containsExactlyInAnyOrderElementsOf(ROWS.stream().flatMap(List::stream).toList());
  }

  @Test
  void aPackageUsesOnlyThoseAboveIt() {
    assertThat(
            MAIN.stream()
                .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                .filter(use -> !top(use.getOriginClass()).equals(top(use.getTargetClass())))
                .filter(use -> row(use.getTargetClass()) >= row(use.getOriginClass()))
                .map(use -> use.getOriginClass().getName() + " uses " + top(use.getTargetClass()))
                .distinct())
        .isEmpty();
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching(ROOT + ".(*)..").should().beFreeOfCycles().check(MAIN);
    slices().matching(ROOT + ".(**)").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void onlyTheEntryPointsKnowTheSources() {
    noClasses()
        .that()
        .resideOutsideOfPackages(ROOT, "..source..", "..cli..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(ROOT + ".source..")
        .check(MAIN);
  }

  /** The checks are worth something only while they share no arithmetic with what they check. */
  @Test
  void theSolversStayApart() {
    noClasses()
        .that()
        .resideInAnyPackage("..solve.reference", "..solve.modular")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..solve.exact", "..solve.enclose")
        .check(MAIN);
    noClasses()
        .that()
        .resideOutsideOfPackage(ROOT + ".solve..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(ROOT + ".solve.*")
        .check(MAIN);
  }

  @Test
  void onlyTheCommandLinePrintsOrExits() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..cli..")
        .should()
        .accessField(System.class, "out")
        .orShould()
        .accessField(System.class, "err")
        .orShould()
        .callMethod(System.class, "exit", int.class)
        .check(MAIN);
  }

  /** The two exceptions are options of other programs. */
  @Test
  void onlyTheCommandLineNamesAFlag() throws IOException {
    Pattern flag = Pattern.compile("\"[^\"\\n]*(?<![\\w-])(--[a-z]+)");
    Set<String> named = new TreeSet<>();
    try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
      for (Path file :
          files
              .filter(Files::isRegularFile)
              .filter(file -> !file.getParent().endsWith("cli"))
              .toList()) {
        flag.matcher(Files.readString(file)).results().forEach(found -> named.add(found.group(1)));
      }
    }
    assertThat(named).containsExactly("--eval", "--release");
  }

  @Test
  void nothingParsesUserTextWithBigFraction() {
    noClasses().should().callMethod(BigFraction.class, "parse", String.class).check(MAIN);
  }
}
