package dev.trueodds.equations;

import dev.trueodds.number.Euclid;
import dev.trueodds.number.Rational;
import dev.trueodds.support.LongIntMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The rationals of a system, each known by an id. Models mostly use few, so each is kept once, sums
 * and products are remembered, and a solver converts each to its own arithmetic once. A small
 * fraction is one word. Where a model has too many for that to pay, equal ones may have different
 * ids: see {@link #scratch} and {@link #take}. 0 and 1 never do.
 */
public final class Coefficients {
  public static final int ZERO = 0;
  public static final int ONE = 1;

  /** So many stay in a core's cache. */
  private static final int FEW = 1 << 12;

  /** Past so many, keeping each once must save this factor. */
  private static final int MANY = 1 << 17;

  private static final int SAVING = 4;

  /** A numerator and a positive denominator of 32 bits; or an index in {@link #large}, and 0. */
  private long[] words = new long[16];

  private int size;
  private final List<Rational> large = new ArrayList<>();
  private final Map<Rational, Integer> largeIds = new HashMap<>();
  private final LongIntMap ratios = new LongIntMap();
  private final LongIntMap sums = new LongIntMap();
  private final LongIntMap products = new LongIntMap();

  /** The first small ones as objects. */
  private final List<Rational> boxed = new ArrayList<>();

  /**
   * Past this size, a new small fraction is loose: unreduced, and with the complement of its place
   * as id.
   */
  private final int mostKept;

  private long[] loose = new long[0];
  private int looseCount;
  private long taken;
  private boolean repeats;

  public Coefficients() {
    this(Integer.MAX_VALUE);
  }

  private Coefficients(int mostKept) {
    this.mostKept = mostKept;
    ratio(0, 1);
    ratio(1, 1);
  }

  /**
   * For rows that are soon copied. An id may be negative, and then holds until {@link #dropLoose}.
   */
  public static Coefficients scratch() {
    return new Coefficients(FEW);
  }

  public void dropLoose() {
    looseCount = 0;
  }

  public int size() {
    return size;
  }

  /** Whether equal values may have different ids. */
  public boolean hasRepeats() {
    return repeats;
  }

  private long word(int id) {
    return id >= 0 ? words[id] : loose[~id];
  }

  /** Of a small fraction, which may not be in lowest terms. */
  public int numerator(int id) {
    return (int) (word(id) >> 32);
  }

  /** 0 unless the fraction is small. */
  public int denominator(int id) {
    return (int) word(id);
  }

  public int signum(int id) {
    return denominator(id) == 0 ? get(id).signum() : Integer.signum(numerator(id));
  }

  public Rational get(int id) {
    if (id >= 0 && id < boxed.size()) {
      return boxed.get(id);
    }
    return denominator(id) == 0
        ? large.get(numerator(id))
        : Rational.of(numerator(id), denominator(id));
  }

  /** An id that lasts. */
  public int id(Rational value) {
    if (value.numerator().bitLength() < 32 && value.denominator().bitLength() < 32) {
      return kept(pair(value.numerator().intValue(), value.denominator().intValue()));
    }
    Integer known = largeIds.putIfAbsent(value, size);
    if (known != null) {
      return known;
    }
    large.add(value);
    return append(pair(large.size() - 1, 0));
  }

  /** An id of the same value that lasts. */
  public int lasting(int id) {
    return id >= 0 ? id : kept(word(id));
  }

  public int ratio(long numerator, long denominator) {
    if (numerator != (int) numerator || denominator != (int) denominator || denominator <= 0) {
      return wideRatio(numerator, denominator);
    }
    long word = pair((int) numerator, (int) denominator);
    return size < mostKept
        ? kept(word)
        : numerator == 0 ? ZERO : numerator == denominator ? ONE : loosen(word);
  }

  private int wideRatio(long numerator, long denominator) {
    long common =
        denominator > 0 && numerator != Long.MIN_VALUE
            ? Euclid.gcd(Math.abs(numerator), denominator)
            : 1;
    return common > 1
        ? ratio(numerator / common, denominator / common)
        : id(Rational.of(numerator, denominator));
  }

  private int kept(long word) {
    int known = ratios.get(word);
    return known >= 0 ? known : keep(word);
  }

  private int keep(long word) {
    long numerator = word >> 32;
    long denominator = (int) word;
    long common = Euclid.gcd(Math.abs(numerator), denominator);
    int id =
        common == 1
            ? append(word)
            : kept(pair((int) (numerator / common), (int) (denominator / common)));
    ratios.put(word, id);
    return id;
  }

  private int append(long word) {
    if (size == words.length) {
      words = Arrays.copyOf(words, size + size / 2);
    }
    words[size] = word;
    if (size < FEW) {
      boxed.add(get(size));
    }
    return size++;
  }

  private int loosen(long word) {
    if (looseCount == loose.length) {
      loose = Arrays.copyOf(loose, 2 * looseCount + FEW);
    }
    loose[looseCount] = word;
    return ~looseCount++;
  }

  public int plus(int a, int b) {
    if (a == ZERO || b == ZERO) {
      return a + b;
    }
    return isQuick(a, b) ? smallSum(a, b) : remembered(sums, lasting(a), lasting(b));
  }

  public int times(int a, int b) {
    if (a == ONE || b == ONE) {
      return a + b - ONE;
    }
    return isQuick(a, b) ? smallProduct(a, b) : remembered(products, lasting(a), lasting(b));
  }

  private boolean isQuick(int a, int b) {
    return size >= mostKept && areSmall(a, b);
  }

  private boolean areSmall(int a, int b) {
    return denominator(a) != 0 && denominator(b) != 0;
  }

  private int remembered(LongIntMap results, int a, int b) {
    int known = results.get(pair(a, b));
    return known >= 0 ? known : remember(results, a, b);
  }

  @SuppressWarnings("ReferenceEquality")
  private int remember(LongIntMap results, int a, int b) {
    int id =
        areSmall(a, b)
            ? lasting(results == sums ? smallSum(a, b) : smallProduct(a, b))
            : id(results == sums ? get(a).add(get(b)) : get(a).multiply(get(b)));
    results.put(pair(a, b), id);
    return id;
  }

  /**
   * Over the least common denominator, which a long sum soon reaches. Each product is below 2^62.
   */
  private int smallSum(int a, int b) {
    long mine = denominator(a);
    long theirs = denominator(b);
    if (mine == theirs) {
      return ratio((long) numerator(a) + numerator(b), mine);
    }
    long common = Euclid.gcd(mine, theirs);
    return ratio(
        numerator(a) * (theirs / common) + numerator(b) * (mine / common), mine / common * theirs);
  }

  private int smallProduct(int a, int b) {
    return ratio((long) numerator(a) * numerator(b), (long) denominator(a) * denominator(b));
  }

  /**
   * The id here of one of another's. Once the small ones turn out to be mostly new, they are no
   * longer looked up.
   *
   * @param known by the other's lasting ids: one more than the id here, or 0. This call adds to it
   */
  public int take(Coefficients other, int id, int[] known) {
    taken++;
    if (id >= 0 && known[id] != 0) {
      return known[id] - 1;
    }
    if (id >= 0) {
      known[id] = 1 + (other.denominator(id) == 0 ? id(other.get(id)) : kept(other.word(id)));
      return known[id] - 1;
    }
    repeats = repeats || (size > MANY && taken < (long) SAVING * size);
    return repeats ? append(other.word(id)) : kept(other.word(id));
  }

  private static long pair(int a, int b) {
    return ((long) a << 32) | (b & 0xFFFFFFFFL);
  }
}
