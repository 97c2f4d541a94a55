// Each person wins unless all k draws miss them.
#include <cmath>
#include <cstdio>
#include <vector>
using Number = long long;
using Real = double;
const bool BRUTE = false;

int main() {
  int n, k;
  scanf("%d %d", &n, &k);
  std::vector<int> tickets(n);
  Number all = 0;
  for (int& own : tickets) scanf("%d", &own), all += own;
  Real winners = 0;
  for (int own : tickets) {
    Real share = (Real)own / all, missed = BRUTE ? 1 : std::exp(k * std::log1p(-share));
    for (int draw = 0; BRUTE && draw < k; draw++) missed *= 1 - share;
    winners += 1 - missed;
  }
  printf("%.12f\n", (double)winners);
}
