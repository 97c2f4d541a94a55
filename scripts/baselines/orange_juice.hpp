// The Orange Juice recurrence, for any number type.
#include <algorithm>
#include <array>
#include <vector>

struct Fighter {
  int hp, atk, def, evd;
};

// Of the 36 rolls of one attack on a defender with the given hp, how many do each damage.
inline std::array<int, 9> damage_counts(int atk, const Fighter& defender, int hp) {
  std::array<int, 9> counts{};
  for (int attack = 1; attack <= 6; attack++) {
    int power = std::max(1, attack + atk);
    bool evades = hp <= std::max(1, power - (6 + defender.def)) ||
                  power < std::max(1, 1 + defender.evd) ||
                  (power < hp && power < std::max(1, 3 + defender.evd));
    for (int die = 1; die <= 6; die++) {
      counts[evades ? (std::max(1, die + defender.evd) > power ? 0 : power)
                    : std::max(1, power - std::max(1, die + defender.def))]++;
    }
  }
  return counts;
}

template <typename Number>
std::vector<std::array<Number, 9>> damage_odds(int atk, const Fighter& defender) {
  std::vector<std::array<Number, 9>> odds(defender.hp + 1);
  for (int hp = 1; hp <= defender.hp; hp++) {
    std::array<int, 9> counts = damage_counts(atk, defender, hp);
    for (int damage = 0; damage < 9; damage++) odds[hp][damage] = Number(counts[damage]) / 36;
  }
  return odds;
}

// Entry a * (two.hp + 1) + b is the first fighter's chance at hp a against b, attacking.
template <typename Number>
std::vector<Number> win_table(const Fighter& one, const Fighter& two) {
  auto hit = damage_odds<Number>(one.atk, two), wound = damage_odds<Number>(two.atk, one);
  int width = two.hp + 1;
  std::vector<Number> attacking((one.hp + 1) * width), defending(attacking.size());
  for (int a = 1; a <= one.hp; a++) {
    for (int b = 1; b <= two.hp; b++) {
      int cell = a * width + b;
      Number after_hit = 0, after_wound = 0;
      for (int d = 1; d < 9; d++) {
        if (d >= b) after_hit += hit[b][d];
        else if (hit[b][d] != 0) after_hit += hit[b][d] * defending[cell - d];
        if (d < a && wound[a][d] != 0) after_wound += wound[a][d] * attacking[cell - d * width];
      }
      attacking[cell] = (after_hit + hit[b][0] * after_wound) / (1 - hit[b][0] * wound[a][0]);
      defending[cell] = after_wound + wound[a][0] * attacking[cell];
    }
  }
  return attacking;
}
