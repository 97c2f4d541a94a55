// Tolls, too slowly: gate by gate.
#include <iostream>

const long long PRIME = 998244353;

// The prime is q * k + r, so 1 / k is -q / r.
long long inverse(long long k) {
  return k == 1 ? 1 : (PRIME - PRIME / k) * inverse(PRIME % k) % PRIME;
}

int main() {
  long long n, k, paid = 0;
  std::cin >> n >> k;
  for (long long gate = 1; gate <= n; gate++) paid = (paid * k + gate) % PRIME * inverse(k) % PRIME;
  std::cout << paid << '\n';
}
