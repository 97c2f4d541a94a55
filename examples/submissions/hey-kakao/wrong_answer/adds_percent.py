# Mistake: a loss multiplies the chance by 1 + k/100. This adds k/100 to it.
a, d, k = map(int, input().split())
win, played, rounds = d / 100, 1.0, 1.0
while win < 1:
    played *= 1 - win
    rounds += played
    win += k / 100
print(a * rounds)
