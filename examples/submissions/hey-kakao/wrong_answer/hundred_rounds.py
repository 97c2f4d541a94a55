# Mistake: stops after 100 rounds, but with d = k = 1 a game can last 464.
# It passes both samples.
a, d, k = map(int, input().split())
win, played, rounds = d / 100, 1.0, 0.0
for _ in range(100):
    rounds += played
    played *= max(0.0, 1 - win)
    win *= 1 + k / 100
print(a * rounds)
