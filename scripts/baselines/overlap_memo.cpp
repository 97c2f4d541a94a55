// Overlap.java as a setter's brute force: recursion modulo the prime, memoised in a hash map.
#include <cstdint>
#include <iostream>
#include <unordered_map>

using Word = std::uint64_t;
static constexpr Word PRIME = 998244353;
static Word room;
static std::unordered_map<Word, Word> memo;

static Word power(Word base, Word exponent) {
  Word product = 1;
  while (exponent > 0) {
    if (exponent % 2 == 1) product = product * base % PRIME;
    base = base * base % PRIME;
    exponent /= 2;
  }
  return product;
}

static Word chance(Word inBasket, Word singles) {
  if (singles > room) return 0;
  if (inBasket == 0) return 1;
  Word key = (inBasket << 20) + singles;
  if (auto known = memo.find(key); known != memo.end()) return known->second;
  Word ways = 0;
  if (singles > 0) ways += singles * chance(inBasket - 1, singles - 1);
  if (singles < inBasket) ways += (inBasket - singles) * chance(inBasket - 1, singles + 1);
  return memo[key] = ways % PRIME * power(inBasket, PRIME - 2) % PRIME;
}

int main() {
  Word pairs;
  std::cin >> pairs >> room;
  std::cout << chance(2 * pairs, 0) << '\n';
}
