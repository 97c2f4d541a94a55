// Answers all 156,250,000 inputs in plain doubles on one thread, and prints their sum.
#include <malloc.h>

#include <cstdio>
#include <numeric>

#include "orange_juice.hpp"

static Fighter fighter(int stats) { return {100, stats / 25 - 2, stats / 5 % 5 - 2, stats % 5 - 2}; }

int main() {
  // Keeps the allocator from handing each table back to the kernel, which would flatter the ratio.
  mallopt(M_TRIM_THRESHOLD, 1 << 26);
  double sum = 0;
  for (int one = 0; one < 125; one++) {
    for (int two = 0; two < 125; two++) {
      std::vector<double> table = win_table<double>(fighter(one), fighter(two));
      sum += std::accumulate(table.begin(), table.end(), 0.0);
    }
  }
  std::printf("%.6f\n", sum);
}
