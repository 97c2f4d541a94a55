// Prints the exact answer to each input on standard input, by the plain recurrence on GMP.
#include <gmpxx.h>

#include <iostream>

#include "orange_juice.hpp"

int main() {
  Fighter a, b;
  while (std::cin >> a.hp >> a.atk >> a.def >> a.evd >> b.hp >> b.atk >> b.def >> b.evd) {
    std::cout << win_table<mpq_class>(a, b).back() << '\n';
  }
}
