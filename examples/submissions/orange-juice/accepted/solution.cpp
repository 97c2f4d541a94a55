// A table over both fighters' hp. Two misses in a row return to the same state, so the two
// states with the same hp are solved together.
#include <algorithm>
#include <array>
#include <cstdio>
#include <iostream>

struct Fighter {
  int hp, atk, def, evd;
};

// The chance of each amount of damage, 0 to 8, from one attack on a defender that has hp left.
static std::array<double, 9> damage(const Fighter& attacker, const Fighter& defender, int hp) {
  std::array<double, 9> chance{};
  for (int roll = 1; roll <= 6; roll++) {
    int power = std::max(1, roll + attacker.atk);
    bool evades = hp <= std::max(1, power - (6 + defender.def)) ||
                  power < std::max(1, 1 + defender.evd) ||
                  (power < hp && power < std::max(1, 3 + defender.evd));
    for (int die = 1; die <= 6; die++) {
      int evaded = std::max(1, die + defender.evd) > power ? 0 : power;
      int defended = std::max(1, power - std::max(1, die + defender.def));
      chance[evades ? evaded : defended] += 1.0 / 36;
    }
  }
  return chance;
}

// The chance that fighter 1 wins, by the two hp, when fighter 1 or fighter 2 is to attack.
static double first[101][101], second[101][101];

int main() {
  Fighter one{}, two{};
  std::cin >> one.hp >> one.atk >> one.def >> one.evd >> two.hp >> two.atk >> two.def >> two.evd;
  for (int a = 1; a <= one.hp; a++) {
    auto taken = damage(two, one, a);
    for (int b = 1; b <= two.hp; b++) {
      auto dealt = damage(one, two, b);
      double byHitting = 0, afterBeingHit = 0;
      for (int d = 1; d <= 8; d++) {
        byHitting += dealt[d] * (d >= b ? 1 : second[a][b - d]);
        afterBeingHit += taken[d] * (d >= a ? 0 : first[a - d][b]);
      }
      first[a][b] = (byHitting + dealt[0] * afterBeingHit) / (1 - dealt[0] * taken[0]);
      second[a][b] = afterBeingHit + taken[0] * first[a][b];
    }
  }
  std::printf("%.17g\n", first[one.hp][two.hp]);
}
