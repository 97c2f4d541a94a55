"""Prints the distribution NAME SIZE as Icepool finds it: a value and its chance a line."""
import sys
from functools import cache
from typing import Any

from icepool import Deck, Die, coin, d6, d20


def pity(copies: int) -> Any:
    wait = Die([90])
    for pull in range(89, 0, -1):
        wait = coin(6 + 60 * max(0, pull - 73), 1000).if_else(pull, wait).simplify()
    return copies @ ((1 + coin(1, 2)) @ wait).simplify()


@cache
def wins(attack: int, defence: int) -> Any:
    mine, theirs = (d6.pool(dice).highest(min(attack, defence)) for dice in (attack, defence))
    return mine.sort_pair(">", theirs).size().simplify()


def clash(attackers: int, defenders: int) -> Any:
    if not (pairs := min(attackers, defenders, 2)):
        return attackers, defenders
    return wins(min(attackers, 3), min(defenders, 2)).map(
        lambda won: (attackers - pairs + won, defenders - won))


def battle(n: int) -> Any:
    return Die([(n, n)]).map(clash, repeat=2 * n).map(lambda mine, theirs: mine - theirs)


def highest(n: int) -> Any:
    return d20.pool(n).highest(n // 2).sum()


def paired(n: int) -> Any:
    return d6.pool(n).sort_pair(">", d6.pool(n)).size()


def straight(n: int) -> Any:
    return Deck(range(2 * n), times=4).deal(n).largest_straight()


sys.set_int_max_str_digits(0)
die = globals()[sys.argv[1]](int(sys.argv[2]))
for outcome, chance in zip(die.outcomes(), die.probabilities()):
    print(outcome, chance)
