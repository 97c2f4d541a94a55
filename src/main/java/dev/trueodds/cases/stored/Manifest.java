package dev.trueodds.cases.stored;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.trueodds.ask.Origin;
import dev.trueodds.ask.Question;
import dev.trueodds.model.RefusedException;
import dev.trueodds.number.Decimals;
import dev.trueodds.number.ErrorMeasure;
import dev.trueodds.number.NumberText;
import dev.trueodds.number.Tolerance;
import dev.trueodds.problem.HasProperty;
import dev.trueodds.problem.NamedRewards;
import dev.trueodds.problem.OutputFormat;
import dev.trueodds.problem.Problem;
import dev.trueodds.support.JsonLayout;
import dev.trueodds.support.UserText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The record of a golden set, stored as {@code manifest.json}. docs/reference/formats.md describes
 * each key.
 *
 * @param problem the problem as it was named on the command line
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Manifest(
    int formatVersion,
    String problem,
    @Nullable String classpath,
    @Nullable String quantity,
    @Nullable String property,
    @Nullable String properties,
    @Nullable String question,
    @Nullable String optimize,
    long seed,
    String tolerance,
    String error,
    int digits,
    @Nullable String modulus,
    String rounding,
    @Nullable Reference reference,
    List<Entry> cases) {
  public static final String FILE = "manifest.json";
  static final int VERSION = 3;
  static final String ROUNDING = "half-even";
  public static final Pattern PLAIN_NAME = Pattern.compile("[^/\\\\\\p{Cntrl}]+");
  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  /**
   * The solution that answered some of the cases.
   *
   * @param sha256 the hash of its own file or inline code
   * @param asked what it answered, as {@link #asked} words it
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Reference(List<String> command, @Nullable String sha256, String asked) {
    /** All that the command line adds to a model, however it was spelled there. */
    public static String asked(Problem problem, OutputFormat format) {
      return Question.of(problem).label()
          + " of "
          + problem
              .ability(HasProperty.class)
              .map(HasProperty::propertyText)
              .orElse(problem.description().quantity())
          + NamedRewards.optimized(problem).map(played -> ", playing for " + played).orElse("")
          + (format.modulus() == null ? "" : ", modulo " + format.modulus());
    }
  }

  /**
   * One case.
   *
   * @param source who gave the answer; null means {@link #EXACT}
   * @param tie whether the exact answer lies halfway between two printable ones
   * @param sha256 the hash of each of the case's files, by name
   * @param largeFraction stands in for a {@code .frac} that would be too long
   */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record Entry(
      String name,
      String reason,
      @Nullable String source,
      boolean tie,
      Map<String, String> sha256,
      @Nullable LargeFraction largeFraction) {
    public static final String SUPPLIED = "supplied by the user";

    public static final String EXACT = "exact";
    public static final String REFERENCE = "reference";

    public boolean byReference() {
      return REFERENCE.equals(source);
    }

    public boolean hasFraction() {
      return sha256.containsKey(name + ".frac");
    }

    public Entry {
      if (name == null
          || reason == null
          || sha256 == null
          || sha256.values().stream().anyMatch(Objects::isNull)
          || !Stream.concat(Stream.of(name), sha256.keySet().stream())
              .allMatch(PLAIN_NAME.asMatchPredicate())) {
        throw new IllegalArgumentException(
            "a case needs a reason, hashes, and a name that is not a path");
      }
      if (source != null && !source.equals(EXACT) && !source.equals(REFERENCE)) {
        throw new IllegalArgumentException("the source of a case is exact or reference");
      }
      sha256 = Collections.unmodifiableSortedMap(new TreeMap<>(sha256));
    }
  }

  /** Bounds on the answer of 60 digits, and if it is known the hash of its {@code .frac}. */
  @JsonInclude(JsonInclude.Include.NON_NULL)
  public record LargeFraction(@Nullable String sha256, String lower, String upper) {
    public LargeFraction {
      // A bound has all the digits of the whole part, which may be more than anyone may type.
      if (lower == null
          || upper == null
          || new BigDecimal(lower).compareTo(new BigDecimal(upper)) > 0) {
        throw new IllegalArgumentException("a large fraction needs bounds in order");
      }
    }
  }

  public Manifest {
    if (problem == null
        || tolerance == null
        || error == null
        || cases == null
        || cases.stream().anyMatch(Objects::isNull)
        || !ROUNDING.equals(rounding)
        || digits < 0
        || digits > Decimals.MAX_PLACES
        || (modulus != null && new BigInteger(modulus).compareTo(BigInteger.TWO) < 0)) {
      throw new IllegalArgumentException(
          "it needs a problem, a tolerance, an error measure, digits, half-even rounding and cases");
    }
    cases = List.copyOf(cases);
    Question.parse(requireNonNullElse(question, "mean"));
  }

  /** Whether the text is a manifest of this product, of any version. */
  static boolean isOurs(String text) {
    return text.contains("\"formatVersion\"");
  }

  static Manifest parse(String text, String where) {
    try {
      JsonNode tree = JSON.readTree(text);
      int version = tree.path("formatVersion").asInt();
      if (version < 1 || version > VERSION) {
        throw new RefusedException(
            where
                + (version > VERSION
                    ? " has format version "
                        + version
                        + "; this trueodds reads up to version "
                        + VERSION
                        + ", so upgrade it"
                    : " is not a trueodds manifest: it has no formatVersion of 1 or more"));
      }
      Manifest manifest = JSON.treeToValue(tree, Manifest.class);
      if (manifest.cases.isEmpty()) {
        throw new RefusedException(where + " is damaged: it lists no cases");
      }
      return manifest;
    } catch (JsonProcessingException e) {
      String reason =
          e.getCause() instanceof IllegalArgumentException invalid
              ? invalid.getMessage()
              : e.getOriginalMessage();
      throw new RefusedException(
          where + " is damaged: " + UserText.escape(String.valueOf(reason), 200), e);
    }
  }

  public byte[] bytes() {
    try {
      return (JSON.writer(JsonLayout.printer()).writeValueAsString(this) + "\n").getBytes(UTF_8);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  /** With the least format version that can hold them, so that older readers still open the set. */
  public Manifest withCases(List<Entry> entries, @Nullable Reference solution) {
    boolean hashed =
        entries.stream()
            .allMatch(
                entry ->
                    entry.hasFraction()
                        || (entry.largeFraction != null && entry.largeFraction.sha256 != null));
    int version =
        entries.stream().anyMatch(Entry::byReference)
            ? 3
            : hashed && question == null && optimize == null ? 1 : 2;
    return new Manifest(
        version,
        problem,
        classpath,
        quantity,
        property,
        properties,
        question,
        optimize,
        seed,
        tolerance,
        error,
        digits,
        modulus,
        rounding,
        solution,
        solution == null
            ? entries
            : entries.stream()
                .map(
                    entry ->
                        entry.source != null
                            ? entry
                            : new Entry(
                                entry.name,
                                entry.reason,
                                Entry.EXACT,
                                entry.tie,
                                entry.sha256,
                                entry.largeFraction))
                .toList());
  }

  /** The tolerance that it records. */
  public Tolerance accepted() {
    try {
      return new Tolerance(
          NumberText.parse(tolerance),
          Stream.of(ErrorMeasure.values())
              .filter(each -> each.label().equals(error))
              .findFirst()
              .orElseThrow(IllegalArgumentException::new));
    } catch (IllegalArgumentException e) {
      throw new RefusedException(FILE + " is damaged: its tolerance cannot be read", e);
    }
  }

  /** How its answers are written. */
  public OutputFormat format(Problem of) {
    return of.description().output().withModulus(modulus == null ? null : new BigInteger(modulus));
  }

  /** A manifest with no cases yet. */
  public static Manifest of(
      Origin origin, long seed, Tolerance tolerance, int digits, @Nullable BigInteger modulus) {
    return new Manifest(
        VERSION,
        origin.problem(),
        origin.classpath(),
        origin.quantity(),
        origin.property(),
        origin.properties(),
        origin.question().isMean() ? null : origin.question().label(),
        origin.optimize(),
        seed,
        tolerance.limitText(),
        tolerance.measure().label(),
        digits,
        modulus == null ? null : modulus.toString(),
        ROUNDING,
        null,
        List.of());
  }

  public Origin origin() {
    return new Origin(
        problem,
        classpath,
        quantity,
        property,
        properties,
        Question.parse(requireNonNullElse(question, "mean")),
        optimize);
  }
}
