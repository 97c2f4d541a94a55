// Leaving a subtree of s nodes by its top takes 2s - 1 steps.
#include <cstdio>
#include <vector>
using Number = long long;
const bool BRUTE = false;

int main() {
  int cases, n;
  if (scanf("%d", &cases) != 1) return 1;
  while (cases-- && scanf("%d", &n)) {
    std::vector<std::vector<int>> near(n + 1);
    for (int i = 1, u, v; i < n && scanf("%d %d", &u, &v); i++) {
      near[u].push_back(v);
      near[v].push_back(u);
    }
    std::vector<int> order{n}, above(n + 1), size(n + 1, 1);
    for (int i = 0; i < n; i++)
      for (int next : near[order[i]])
        if (next != above[order[i]]) above[next] = order[i], order.push_back(next);
    for (int i = n - 1; i > 0; i--) {
      if (!BRUTE) size[above[order[i]]] += size[order[i]];
      else for (int at = above[order[i]]; at; at = above[at]) size[at]++;
    }
    Number steps = 0;
    for (int at = 1; at != n; at = above[at]) steps += 2 * size[at] - 1;
    printf("%lld\n", (long long)steps);
  }
}
