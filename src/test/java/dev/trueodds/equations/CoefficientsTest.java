package dev.trueodds.equations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.trueodds.number.Rational;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CoefficientsTest {
  /** Enough new values for the ids to turn loose, and for the whole to stop looking them up. */
  @Test
  void idsKeepTheirValuesThroughSumsProductsAndCopies() {
    Random random = new Random(3);
    Coefficients scratch = Coefficients.scratch();
    Coefficients whole = new Coefficients();
    int[] known = new int[1 << 20];
    for (int i = 0; i < 60_000; i++) {
      long limit = 1L << (i % 10 == 0 ? random.nextInt(1, 63) : 14);
      long[] n = random.longs(4, 1, limit).toArray();
      Rational first = Rational.of(n[0] - limit / 2, n[1]);
      Rational second = Rational.of(n[2], n[3]);
      int a = scratch.ratio(n[0] - limit / 2, n[1]);
      int b = scratch.ratio(n[2], n[3]);
      int[] ids = {a, scratch.plus(a, b), scratch.times(a, b)};
      List<Rational> values = List.of(first, first.add(second), first.multiply(second));
      for (int k = 0; k < ids.length; k++) {
        int id = whole.take(scratch, ids[k], known);
        assertThat(whole.get(id)).isEqualTo(values.get(k));
        assertThat(id == Coefficients.ZERO).isEqualTo(values.get(k).signum() == 0);
      }
      assertThat(scratch.times(b, scratch.ratio(n[3], n[2]))).isEqualTo(Coefficients.ONE);
      scratch.dropLoose();
    }
    assertThat(whole.hasRepeats()).isTrue();
  }
}
