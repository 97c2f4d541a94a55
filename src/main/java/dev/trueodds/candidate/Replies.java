package dev.trueodds.candidate;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.trueodds.mark.Tokens;
import dev.trueodds.number.Decimals;
import java.math.BigDecimal;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** A candidate's answers to a list of inputs: doubles, or the text that it printed for each. */
public final class Replies {
  /** {@code high + low} is within this share of a printed number. */
  public static final double PARSE_ERROR = 0x1p-95;

  private static final int EXACT_POWERS = 22;
  private static final double[] POWERS =
      IntStream.rangeClosed(0, EXACT_POWERS)
          .mapToDouble(n -> Double.parseDouble("1e" + n))
          .toArray();

  private final double[] high;
  private final double[] low;
  private final byte[][] sources;

  /** For each reply: where its text starts and ends in its source, and the number of its case. */
  private final int[] places;

  private final Map<Integer, Reply> failures = new ConcurrentHashMap<>();

  private int cut;

  private Replies(double[] high, int texts) {
    this.high = high;
    cut = high.length;
    low = new double[texts];
    sources = new byte[texts][];
    places = new int[3 * texts];
  }

  public static Replies of(double[] doubles) {
    return new Replies(doubles, 0);
  }

  /** Room for so many texts. */
  public static Replies ofTexts(int count) {
    return new Replies(new double[count], count);
  }

  /** Whether each reply is exactly its {@link #high}. */
  public boolean areDoubles() {
    return sources.length == 0;
  }

  /** How many replies there are before the first that is missing, as after a halt. */
  public int answered() {
    return IntStream.range(0, Math.min(cut, sources.length))
        .filter(i -> sources[i] == null)
        .findFirst()
        .orElse(cut);
  }

  /** Takes back a reply, and so all that follow it. */
  void cutAt(int index) {
    cut = Math.min(cut, index);
  }

  /** For a text, NaN unless it is one ordinary decimal. */
  public double high(int index) {
    return high[index];
  }

  public double low(int index) {
    return areDoubles() ? 0 : low[index];
  }

  /** A reply that is one finite number, exactly. */
  public BigDecimal number(int index) {
    return areDoubles() ? new BigDecimal(high[index]) : new BigDecimal(output(index).text());
  }

  /** Which case of its run the reply was, from 1. */
  public int caseNumber(int index) {
    return areDoubles() ? 1 : places[3 * index + 2];
  }

  public Reply output(int index) {
    if (areDoubles()) {
      return new Reply(Decimals.shortest(high[index]), null, "");
    }
    int from = places[3 * index];
    Reply printed =
        new Reply(new String(sources[index], from, places[3 * index + 1] - from, UTF_8), null, "");
    return failures.getOrDefault(index, printed);
  }

  public void set(int index, Reply output) {
    byte[] text = output.text().getBytes(UTF_8);
    Tokens words = new Tokens(text);
    int from = words.advance() ? words.from() : text.length;
    int to = words.to();
    while (words.advance()) {
      to = words.to();
    }
    set(index, text, from, to, 1);
    if (output.failure() != null) {
      failures.put(index, output);
      high[index] = Double.NaN;
    } else {
      failures.remove(index);
    }
  }

  void set(int index, byte[] source, int from, int to, int caseNumber) {
    sources[index] = source;
    places[3 * index] = from;
    places[3 * index + 1] = to;
    places[3 * index + 2] = caseNumber;
    if (!parse(index, source, from, to)) {
      high[index] = Double.NaN;
    }
  }

  /**
   * Reads a decimal into two doubles. It keeps 30 digits, which loses under 1e-29 of it, and takes
   * at most six more operations that each lose under 2^-102.
   */
  private boolean parse(int index, byte[] text, int from, int to) {
    int at = from < to && (text[from] == '-' || text[from] == '+') ? from + 1 : from;
    long first = 0;
    long second = 0;
    int kept = 0;
    int exponent = 0;
    int digits = 0;
    for (boolean point = false;
        at < to && ((text[at] >= '0' && text[at] <= '9') || (text[at] == '.' && !point));
        at++) {
      if (text[at] == '.') {
        point = true;
        continue;
      }
      digits++;
      if (kept < 15) {
        first = 10 * first + (text[at] - '0');
      } else if (kept < 30) {
        second = 10 * second + (text[at] - '0');
      }
      exponent += (point ? -1 : 0) + (kept < 30 ? 0 : 1);
      kept += first > 0 && kept < 30 ? 1 : 0;
    }
    if (at < to
        && (text[at] | 32) == 'e'
        && to - at <= 5
        && new String(text, at + 1, to - at - 1, UTF_8).matches("[-+]?\\d+")) {
      exponent += Integer.parseInt(new String(text, at + 1, to - at - 1, UTF_8));
      at = to;
    }
    if (at < to || digits == 0 || Math.abs(exponent) > 4 * EXACT_POWERS) {
      return false;
    }
    high[index] = (double) first;
    low[index] = 0;
    scale(index, Math.max(0, kept - 15));
    add(index, high[index], (double) second, low[index]);
    for (; exponent != 0; exponent -= Math.max(-EXACT_POWERS, Math.min(EXACT_POWERS, exponent))) {
      scale(index, Math.max(-EXACT_POWERS, Math.min(EXACT_POWERS, exponent)));
    }
    if (text[from] == '-') {
      high[index] = -high[index];
      low[index] = -low[index];
    }
    return true;
  }

  private void scale(int index, int exponent) {
    double power = POWERS[Math.abs(exponent)];
    double head = exponent >= 0 ? high[index] * power : high[index] / power;
    double rest =
        exponent >= 0
            ? Math.fma(high[index], power, -head) + low[index] * power
            : (Math.fma(-head, power, high[index]) + low[index]) / power;
    add(index, head, rest, 0);
  }

  /**
   * Stores a + b + tail, where a is the largest; the first sum is exact (Dekker's fast two-sum).
   */
  private void add(int index, double a, double b, double tail) {
    double sum = a + b;
    double rest = (b - (sum - a)) + tail;
    high[index] = sum + rest;
    low[index] = rest - (high[index] - sum);
  }
}
