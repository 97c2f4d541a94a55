"""Prints Sushi's answer for full plates: `model N` by trueodds, or `cache N` by recursion."""
import sys
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

import trueodds


@dataclass(frozen=True)
class Sushi:
    n: int

    def start(self, play: trueodds.Play) -> tuple[int, int, int]:
        return 0, 0, self.n

    def step(self, table: tuple[int, int, int], play: trueodds.Play) -> Any:
        ones, twos, threes = table
        empty = self.n - ones - twos - threes
        if empty == self.n:
            return play.end()
        play.reward(1)
        plate = play.weighted(empty, ones, twos, threes)
        if plate == 1:
            return ones - 1, twos, threes
        if plate == 2:
            return ones + 1, twos - 1, threes
        return (ones, twos + 1, threes - 1) if plate == 3 else table


@cache
def rolls(n: int, ones: int, twos: int, threes: int) -> Fraction:
    if not (left := ones + twos + threes):
        return Fraction()
    total = Fraction(n)
    if ones:
        total += ones * rolls(n, ones - 1, twos, threes)
    if twos:
        total += twos * rolls(n, ones + 1, twos - 1, threes)
    if threes:
        total += threes * rolls(n, ones, twos + 1, threes - 1)
    return total / left


sys.set_int_max_str_digits(0)
sys.setrecursionlimit(100_000)
plates = int(sys.argv[2])
print(rolls(plates, 0, 0, plates) if sys.argv[1] == "cache"
      else trueodds.problem(Sushi).solve(n=plates))
