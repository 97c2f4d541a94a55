// Prints the exact answer to one input, by the plain recurrence on GMP.
#include <gmpxx.h>

#include <iostream>
#include <vector>

int main() {
  int a, d, k;
  std::cin >> a >> d >> k;
  std::vector<mpq_class> wins;
  for (mpq_class win = mpq_class(d) / 100; win < 1; win *= mpq_class(100 + k) / 100) {
    wins.push_back(win);
  }
  mpq_class minutes = a;
  for (auto win = wins.rbegin(); win != wins.rend(); ++win) minutes = a + (1 - *win) * minutes;
  std::cout << minutes << '\n';
}
