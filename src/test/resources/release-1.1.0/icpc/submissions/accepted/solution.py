"""Adds each round's minutes, weighted by the chance that it is played."""


def expected_minutes(a: int, d: int, k: int) -> float:
    win = d / 100
    played = 1.0
    rounds = 1.0
    while win < 1:
        played *= 1 - win
        rounds += played
        win *= 1 + k / 100
    return a * rounds


print(expected_minutes(*map(int, input().split())))
