package dev.trueodds.problem;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trueodds.number.Decimals;
import dev.trueodds.number.Tolerance;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a contest writes its answers.
 *
 * @param prefix stands before each answer, with <code>{}</code> for the number of the case
 * @param suffix stands after each number
 * @param fraction whether an output must be the fraction in lowest terms
 * @param digits decimal places; -1 if the problem does not say
 * @param exact whether an output must be the rounded answer itself
 */
public record OutputFormat(
    String prefix,
    String suffix,
    boolean fraction,
    int digits,
    boolean exact,
    String separator,
    @Nullable BigInteger modulus,
    String infinity) {
  public static final OutputFormat PLAIN =
      new OutputFormat("", "", false, -1, false, " ", null, "Infinity");

  private static final Pattern WORD = Pattern.compile("\\S+");

  public int places() {
    return digits < 0 ? Decimals.DEFAULT_PLACES : digits;
  }

  /** The places of an answer file: as declared, or more if rounding would use up the tolerance. */
  public int placesInFiles(Tolerance tolerance) {
    return digits < 0 || exact || tolerance.limit().signum() == 0
        ? places()
        : Math.max(digits, Decimals.placesWithin(tolerance.limit()));
  }

  /** With residues modulo this instead, if it is not null. */
  public OutputFormat modulo(@Nullable BigInteger other) {
    return other == null ? this : withModulus(other);
  }

  public OutputFormat withModulus(@Nullable BigInteger other) {
    return new OutputFormat(
        prefix, suffix, fraction && other == null, digits, exact, separator, other, infinity);
  }

  /** As a table has it: with no words around the numbers. */
  public OutputFormat inCells() {
    return new OutputFormat("", "", fraction, digits, exact, " ", modulus, infinity);
  }

  /** Whether a number stands alone, and is held to a tolerance. */
  public boolean isBare() {
    return prefix.isEmpty() && suffix.isEmpty() && !isExact();
  }

  /** The same layout, with values in any number of digits. */
  public OutputFormat inexact() {
    return new OutputFormat(prefix, suffix, false, -1, false, separator, null, infinity);
  }

  public OutputFormat separatedBy(String other) {
    return new OutputFormat(prefix, suffix, fraction, digits, exact, other, modulus, infinity);
  }

  /** Whether outputs are compared for equality, with no tolerance. */
  public boolean isExact() {
    return exact || fraction || modulus != null;
  }

  /** A number's text as the contest writes it. */
  public String spelled(String number) {
    return number.equals("Infinity") ? infinity : number;
  }

  /** The words of a text. A spelling of infinity counts as one, whatever spaces it has. */
  public Stream<String> words(String text) {
    return infinity.indexOf(' ') < 0
        ? WORD.matcher(text).results().map(MatchResult::group)
        : WORD.matcher(joined(text, infinity))
            .results()
            .map(word -> text.substring(word.start(), word.end()).replaceAll("\\s+", " "));
  }

  /** How many {@link #words} an answer of so many numbers has. */
  public int wordCount(int numbers) {
    return (int) words(line(1, Collections.nCopies(numbers, "0"))).count();
  }

  /** Bytes of the same length, in which white space is left only between {@link #words}. */
  public byte[] joined(byte[] text) {
    return infinity.indexOf(' ') < 0
        ? text
        : joined(new String(text, ISO_8859_1), new String(infinity.getBytes(UTF_8), ISO_8859_1))
            .getBytes(ISO_8859_1);
  }

  private static String joined(String text, String phrase) {
    String words =
        Stream.of(phrase.split(" ", -1)).map(Pattern::quote).collect(Collectors.joining("\\s+"));
    return Pattern.compile(words, Pattern.CASE_INSENSITIVE)
        .matcher(text)
        .replaceAll(found -> "_".repeat(found.group().length()));
  }

  /** One case's output, with its line break. Cases are counted from 1. */
  public String line(int number, List<String> numbers) {
    StringJoiner line =
        new StringJoiner(separator, prefix.replace("{}", Integer.toString(number)), "\n");
    numbers.forEach(
        each ->
            line.add(
                spelled(each) + (each.equals("Infinity") && hasAttachedSuffix() ? "" : suffix)));
    return line.toString();
  }

  /** Such a suffix is part of the number's word, and the word for infinity does without it. */
  public boolean hasAttachedSuffix() {
    return WORD.matcher(suffix).matches();
  }
}
