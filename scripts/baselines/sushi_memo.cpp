// Sushi as a setter's brute force: recursion in double, memoised in a hash map.
#include <cstdint>
#include <cstdio>
#include <unordered_map>

static int plates;
static std::unordered_map<std::uint64_t, double> memo;

static double moves(int ones, int twos, int threes) {
  int filled = ones + twos + threes;
  if (filled == 0) return 0;
  std::uint64_t key = (std::uint64_t(ones) << 40) + (std::uint64_t(twos) << 20) + threes;
  if (auto known = memo.find(key); known != memo.end()) return known->second;
  double total = plates;
  if (ones > 0) total += ones * moves(ones - 1, twos, threes);
  if (twos > 0) total += twos * moves(ones + 1, twos - 1, threes);
  if (threes > 0) total += threes * moves(ones, twos + 1, threes - 1);
  return memo[key] = total / filled;
}

int main() {
  int holding[4] = {};
  if (std::scanf("%d", &plates) != 1) return 1;
  for (int pieces; std::scanf("%d", &pieces) == 1;) holding[pieces]++;
  std::printf("%.9f\n", moves(holding[1], holding[2], holding[3]));
}
