package dev.trueodds.judge;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;

/** Contest solutions written from the statements. Each makes at most one named mistake. */
final class Solutions {
  static final String JUICE = "orange-juice";
  static final String DICE = "dice-gamble";
  static final String KAKAO = "hey-kakao";

  /**
   * Left out, as they change no answer beyond the tolerance: six significant digits of a
   * probability (at most 5e-7 off), no floor on the evasion roll (power is at least 1), and {@code
   * <=} between equal prizes or at a win chance of exactly 1 (both branches agree).
   */
  enum Mistake {
    NONE(""),
    POWER_HAS_NO_FLOOR(JUICE),
    ROW_1_STRICT(JUICE),
    ROW_1_HAS_NO_FLOOR(JUICE),
    ROW_1_ONLY_AT_ONE_HP(JUICE),
    ROW_1_ASSUMES_A_FIVE(JUICE),
    ROW_1_SUBTRACTS_DEF(JUICE),
    ROW_2_NOT_STRICT(JUICE),
    ROW_2_MISSING(JUICE),
    ROW_3_STRICT(JUICE),
    ROW_3_MISSING(JUICE),
    ROW_4_NOT_STRICT(JUICE),
    ROW_4_MISSING(JUICE),
    RESPONDS_BY_STARTING_HP(JUICE),
    EVADES_ON_A_TIE(JUICE),
    DEFENCE_MAY_BLOCK_ALL(JUICE),
    DEFENCE_ROLL_HAS_NO_FLOOR(JUICE),
    SURVIVES_AT_ZERO_HP(JUICE),
    SECOND_FIGHTER_STARTS(JUICE),
    TEN_DOUBLE_MISSES_AT_MOST(JUICE),
    HP1_STOPS_AT_99(JUICE),
    HP2_STOPS_AT_99(JUICE),
    DAMAGE_STOPS_AT_6(JUICE),
    JUICE_IN_FLOAT(JUICE),
    JUICE_TO_FIVE_DIGITS(JUICE),
    ONE_THROW_TOO_MANY(DICE),
    N_STOPS_AT_999(DICE),
    N_STARTS_AT_4(DICE),
    PAIR_MUST_BE_ADJACENT(DICE),
    PAIR_PAYS_THE_HIGHEST_FACE(DICE),
    TRIPLE_PAYS_100_A_PIP(DICE),
    LAST_FACE_PAYS(DICE),
    NEVER_STOPS_EARLY(DICE),
    STOPS_AT_ANY_TRIPLE(DICE),
    DICE_IN_FLOAT(DICE),
    DICE_TO_SIX_DIGITS(DICE),
    CHANCE_GROWS_BY_POINTS(KAKAO),
    CHANCE_GROWS_WITHOUT_COMPOUNDING(KAKAO),
    CHANCE_GROWS_BEFORE_ROUND_ONE(KAKAO),
    CHANCE_IN_WHOLE_PERCENT(KAKAO),
    CHANCE_PASSES_ONE(KAKAO),
    SURE_ROUND_IS_FREE(KAKAO),
    D_STOPS_AT_99(KAKAO),
    K_STOPS_AT_99(KAKAO),
    AT_MOST_100_ROUNDS(KAKAO),
    AT_MOST_250_ROUNDS(KAKAO),
    STOPS_WHEN_UNLIKELY(KAKAO),
    KAKAO_IN_FLOAT(KAKAO),
    KAKAO_TO_SIX_DIGITS(KAKAO);

    final String problem;

    Mistake(String problem) {
      this.problem = problem;
    }
  }

  private final Mistake mistake;

  Solutions(Mistake mistake) {
    this.mistake = mistake;
  }

  double answer(String problem, int[] input) {
    double answer =
        switch (problem) {
          case JUICE -> juice(input);
          case DICE -> dice(input[0]);
          default -> kakao(input[0], input[1], input[2]);
        };
    int digits =
        switch (mistake) {
          case JUICE_TO_FIVE_DIGITS -> 5;
          case DICE_TO_SIX_DIGITS, KAKAO_TO_SIX_DIGITS -> 6;
          default -> 17;
        };
    return new BigDecimal(answer).round(new MathContext(digits)).doubleValue();
  }

  private boolean is(Mistake candidate) {
    return mistake == candidate;
  }

  /** What a variable holds after an assignment. */
  private double stored(double value) {
    return mistake.name().endsWith("_IN_FLOAT") ? (double) (float) value : value;
  }

  private double juice(int[] in) {
    int spare = is(Mistake.SURVIVES_AT_ZERO_HP) ? 1 : 0;
    int hp1 = Math.min(in[0], is(Mistake.HP1_STOPS_AT_99) ? 99 : 100) + spare;
    int hp2 = Math.min(in[4], is(Mistake.HP2_STOPS_AT_99) ? 99 : 100) + spare;
    double[][] toFirst = damage(hp1, in[5], in[2], in[3]);
    double[][] toSecond = damage(hp2, in[1], in[6], in[7]);
    double[][] mine = new double[hp1 + 1][hp2 + 1];
    double[][] theirs = new double[hp1 + 1][hp2 + 1];
    for (int a = 1; a <= hp1; a++) {
      for (int b = 1; b <= hp2; b++) {
        double hit = 0;
        double hurt = 0;
        for (int loss = 1; loss <= 8; loss++) {
          hit = stored(hit + toSecond[b][loss] * (loss >= b ? 1 : theirs[a][b - loss]));
          hurt = stored(hurt + toFirst[a][loss] * (loss >= a ? 0 : mine[a - loss][b]));
        }
        double again = toSecond[b][0] * toFirst[a][0];
        double lost = is(Mistake.TEN_DOUBLE_MISSES_AT_MOST) ? Math.pow(again, 11) : 0;
        mine[a][b] = stored((hit + toSecond[b][0] * hurt) * (1 - lost) / (1 - again));
        theirs[a][b] = stored(hurt + toFirst[a][0] * mine[a][b]);
      }
    }
    return (is(Mistake.SECOND_FIGHTER_STARTS) ? theirs : mine)[hp1][hp2];
  }

  /** The chance of each loss, at each hp. */
  private double[][] damage(int fullHp, int atk, int def, int evd) {
    double[][] odds = new double[fullHp + 1][11];
    for (int hp = 1; hp <= fullHp; hp++) {
      for (int dice = 0; dice < 36; dice++) {
        int power = Math.max(is(Mistake.POWER_HAS_NO_FLOOR) ? 0 : 1, dice / 6 + 1 + atk);
        int die = dice % 6 + 1;
        int loss;
        if (evades(is(Mistake.RESPONDS_BY_STARTING_HP) ? fullHp : hp, power, def, evd)) {
          int roll = Math.max(1, die + evd);
          loss = roll > power || (is(Mistake.EVADES_ON_A_TIE) && roll == power) ? 0 : power;
        } else {
          int roll = is(Mistake.DEFENCE_ROLL_HAS_NO_FLOOR) ? die + def : Math.max(1, die + def);
          loss = Math.max(is(Mistake.DEFENCE_MAY_BLOCK_ALL) ? 0 : 1, power - roll);
        }
        loss = Math.min(loss, is(Mistake.DAMAGE_STOPS_AT_6) ? 6 : 8);
        odds[hp][loss] = stored(odds[hp][loss] + stored(1.0 / 36));
      }
    }
    return odds;
  }

  private boolean evades(int hp, int power, int def, int evd) {
    int leastLoss =
        switch (mistake) {
          case ROW_1_STRICT -> Math.max(1, power - (6 + def)) - 1;
          case ROW_1_HAS_NO_FLOOR -> power - (6 + def);
          case ROW_1_ONLY_AT_ONE_HP -> 1;
          case ROW_1_ASSUMES_A_FIVE -> Math.max(1, power - (5 + def));
          case ROW_1_SUBTRACTS_DEF -> Math.max(1, power - 6 + def);
          default -> Math.max(1, power - (6 + def));
        };
    if (hp <= leastLoss) {
      return true;
    }
    if (!is(Mistake.ROW_2_MISSING)
        && power < Math.max(1, 1 + evd) + (is(Mistake.ROW_2_NOT_STRICT) ? 1 : 0)) {
      return true;
    }
    if (!is(Mistake.ROW_3_MISSING) && power >= hp + (is(Mistake.ROW_3_STRICT) ? 1 : 0)) {
      return false;
    }
    return !is(Mistake.ROW_4_MISSING)
        && power < Math.max(1, 3 + evd) + (is(Mistake.ROW_4_NOT_STRICT) ? 1 : 0);
  }

  private double dice(int n) {
    int most =
        switch (mistake) {
          case ONE_THROW_TOO_MANY -> n + 1;
          case N_STOPS_AT_999 -> Math.min(n, 999);
          case N_STARTS_AT_4 -> Math.max(n, 4);
          default -> n;
        };
    double[] going = new double[36];
    for (int thrown = most; thrown >= 3; thrown--) {
      double[] earlier = new double[36];
      for (int dice = 0; dice < 216; dice++) {
        int prize = prize(dice / 36 + 1, dice / 6 % 6 + 1, dice % 6 + 1);
        boolean stops =
            thrown == most
                || (is(Mistake.STOPS_AT_ANY_TRIPLE) && prize > 10_000)
                || (!is(Mistake.NEVER_STOPS_EARLY) && prize > going[dice % 36]);
        earlier[dice / 6] =
            stored(
                earlier[dice / 6] + stored((stops ? prize : going[dice % 36]) * stored(1.0 / 6)));
      }
      going = earlier;
    }
    return Arrays.stream(going).sum() / 36;
  }

  private int prize(int a, int b, int c) {
    int highest = Math.max(a, Math.max(b, c));
    if (a == b && b == c) {
      return 10_000 + (is(Mistake.TRIPLE_PAYS_100_A_PIP) ? 100 : 1000) * a;
    }
    if (a == b || b == c || (a == c && !is(Mistake.PAIR_MUST_BE_ADJACENT))) {
      return 1000 + 100 * (is(Mistake.PAIR_PAYS_THE_HIGHEST_FACE) ? highest : a == c ? a : b);
    }
    return 100 * (is(Mistake.LAST_FACE_PAYS) ? c : highest);
  }

  private double kakao(int a, int d, int k) {
    double growth = stored(Math.min(k, is(Mistake.K_STOPS_AT_99) ? 99 : 100) / 100.0);
    double win = stored(Math.min(d, is(Mistake.D_STOPS_AT_99) ? 99 : 100) / 100.0);
    win *= is(Mistake.CHANCE_GROWS_BEFORE_ROUND_ONE) ? 1 + growth : 1;
    int rounds =
        is(Mistake.AT_MOST_100_ROUNDS) ? 100 : is(Mistake.AT_MOST_250_ROUNDS) ? 250 : 20_000;
    double least = is(Mistake.STOPS_WHEN_UNLIKELY) ? 1e-5 : 0;
    double playing = 1;
    double minutes = 0;
    for (int round = 1; round <= rounds && playing > least; round++) {
      if (win >= 1 && is(Mistake.SURE_ROUND_IS_FREE)) {
        break;
      }
      double chance = is(Mistake.CHANCE_PASSES_ONE) ? win : Math.min(1, win);
      minutes = stored(minutes + playing * chance * round * a);
      playing = stored(playing * (1 - chance));
      win =
          switch (mistake) {
            case CHANCE_GROWS_BY_POINTS -> win + growth;
            case CHANCE_GROWS_WITHOUT_COMPOUNDING -> win + growth * d / 100;
            case CHANCE_IN_WHOLE_PERCENT -> Math.floor(win * (100 + k) + 1e-9) / 100;
            default -> stored(win * stored(1 + growth));
          };
    }
    return minutes;
  }
}
