// Mistake: cout prints six significant digits, which can be off by 5e-6 of the answer.
#include <algorithm>
#include <array>
#include <iostream>

static double prize(int a, int b, int c) {
  if (a == b && b == c) return 10000 + 1000 * a;
  if (a == b || a == c) return 1000 + 100 * a;
  return b == c ? 1000 + 100 * b : 100 * std::max({a, b, c});
}

int main() {
  int n = 0;
  std::cin >> n;
  std::array<std::array<double, 7>, 7> again{};
  for (int left = 1; left <= n - 2; left++) {
    auto later = again;
    again = {};
    for (int a = 1; a <= 6; a++)
      for (int b = 1; b <= 6; b++)
        for (int c = 1; c <= 6; c++) again[a][b] += std::max(prize(a, b, c), later[b][c]) / 6;
  }
  double sum = 0;
  for (const auto& row : again)
    for (double value : row) sum += value;
  std::cout << sum / 36 << '\n';
}
