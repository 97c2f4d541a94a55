// Tolls: the sum of 1 to n, over k.
#include <iostream>

const long long PRIME = 998244353;

// The prime is q * k + r, so 1 / k is -q / r.
long long inverse(long long k) {
  return k == 1 ? 1 : (PRIME - PRIME / k) * inverse(PRIME % k) % PRIME;
}

int main() {
  long long n, k;
  std::cin >> n >> k;
  long long sum = n * (n + 1) / 2;
  std::cout << sum % PRIME * inverse(k) % PRIME << '\n';
}
