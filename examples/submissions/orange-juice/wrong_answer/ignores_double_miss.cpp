// Mistake: when both fighters miss, the state repeats. This reads the table entry that it is
// still computing, which is 0, so every such fight counts as lost.
#include <algorithm>
#include <cstdio>
#include <iostream>

static int hp[2], atk[2], def[2], evd[2];
static double memo[101][101][2];
static bool seen[101][101][2];

static double wins(int a, int b, int defender) {
  if (a <= 0 || b <= 0) return b <= 0;
  if (seen[a][b][defender]) return memo[a][b][defender];
  seen[a][b][defender] = true;
  int left = defender ? b : a, d = def[defender], e = evd[defender];
  double sum = 0;
  for (int roll = 1; roll <= 6; roll++) {
    int power = std::max(1, roll + atk[1 - defender]);
    bool evades = left <= std::max(1, power - (6 + d)) || power < std::max(1, 1 + e) ||
                  (power < left && power < std::max(1, 3 + e));
    for (int die = 1; die <= 6; die++) {
      int lost = evades ? (std::max(1, die + e) > power ? 0 : power)
                        : std::max(1, power - std::max(1, die + d));
      sum += defender ? wins(a, b - lost, 0) : wins(a - lost, b, 1);
    }
  }
  return memo[a][b][defender] = sum / 36;
}

int main() {
  for (int i = 0; i < 2; i++) std::cin >> hp[i] >> atk[i] >> def[i] >> evd[i];
  std::printf("%.12f\n", wins(hp[0], hp[1], 1));
}
