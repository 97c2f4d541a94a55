"""The dice, the players and the score of one step."""

import itertools
import math
import operator
from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from enum import Enum
from fractions import Fraction
from functools import cache
from numbers import Integral
from typing import Any, NoReturn, TypeVar

from ._replay import Replay, imprint

T = TypeVar("T")
Odds = tuple[list[Any], tuple[int, ...]]
MOST_OUTCOMES = 1_000_000


class Play:
    """What start and step are given. A chance is a Fraction or two ints, never a float."""

    def __init__(
        self,
        quantities: Sequence[str],
        decide: Callable[..., Callable[[], list[int]]] | None,
        odds: dict[Hashable, Odds],
    ) -> None:
        self._replay = Replay(
            "the step may branch without end; write a repeat as a return to a "
            "state, not as a loop in the step"
        )
        self._quantities, self._decide, self._odds = quantities, decide, odds
        # What the run has paid since its last choice, and how it has ended.
        self._paid: tuple[tuple[str, int | Fraction], ...] = ()
        self._ended = self._discarded = False

    def _exact(self, number: Any, what: str) -> int | Fraction:
        if isinstance(number, (int, Fraction)):
            return number
        if getattr(number, "shape", None) == ():
            number = number.item()
        if not hasattr(number, "__index__"):
            self._replay.refuse(
                f"the {what} {number!r} is a {type(number).__name__}; write an int "
                "or a Fraction, as in play.chance(1, 10) or Fraction('0.1')"
            )
        return operator.index(number)

    def roll(self, sides: int) -> int:
        """1 to sides."""
        return 1 + self._replay.uniform(operator.index(sides))

    def pick(self, items: Sequence[T]) -> T:
        if not isinstance(items, (list, tuple, range)):
            if isinstance(items, Mapping):
                self._replay.refuse("pick takes a sequence; for counts, use play.weighted")
            items = list(items)
        return items[self._replay.uniform(len(items))]

    def weighted(self, *weights: Any) -> int:
        """An index, in proportion to the weights, which may also be given as one sequence."""
        if len(weights) == 1 and isinstance(weights[0], Sequence):
            weights = tuple(weights[0])
        index = self._replay.known(weights)
        if index >= 0:
            return index
        whole: Sequence[int] = weights
        if not {int}.issuperset(map(type, weights)):
            whole = _whole([self._exact(weight, "weight") for weight in weights])
        if not any(whole) or min(whole) < 0:
            self._replay.refuse(f"the weights {weights} have a negative one, or add to 0")
        return self._replay.fork(weights, len(whole), whole, sum(whole))

    def chance(self, cases: int | Fraction, out_of: int | Fraction = 1) -> bool:
        cases, out_of = self._exact(cases, "chance"), self._exact(out_of, "chance")
        if not 0 <= cases <= out_of != 0:
            self._replay.refuse(f"the chance {cases}/{out_of} is not between 0 and 1")
        above = cases.numerator * out_of.denominator
        return self._replay.weighted((above, out_of.numerator * cases.denominator - above)) == 0

    def outcome(self, *chances: Fraction) -> int:
        """An index. The chances must add to exactly 1."""
        if (total := sum(self._exact(chance, "chance") for chance in chances)) != 1:
            self._replay.refuse(f"the chances add to {total}, not to 1")
        return self.weighted(chances)

    def _dice(self, dice: int, sides: int, outcomes: Callable[[], int]) -> None:
        if dice < 0 or sides < 1 or dice > 1000 or outcomes() > MOST_OUTCOMES:
            self._replay.refuse(
                f"cannot roll {dice} dice of {sides} sides: it takes 0 to 1000 "
                f"dice, with at most {MOST_OUTCOMES} outcomes",
                dice >= 0 < sides,
            )

    def sum(self, dice: int, sides: int) -> int:
        """The total of fair dice."""
        self._dice(dice, sides, lambda: dice * sides)
        return dice + self._replay.weighted(_totals(dice, sides))

    def pool(self, dice: int, sides: int) -> tuple[int, ...]:
        """Fair dice, highest first."""
        self._dice(dice, sides, lambda: math.comb(dice + sides - 1, dice))
        rolls, ways = _sorted_rolls(dice, sides)
        return rolls[self._replay.weighted(ways)]

    def draw(self, experiment: Any) -> Any:
        """A result of a frozen dataclass with run(play). Equal ones are enumerated once."""
        if not hasattr(experiment, "run") or not hasattr(experiment, "__dataclass_fields__"):
            self._replay.refuse("an experiment must be a frozen dataclass with run(play)")
        key = imprint(experiment)
        if key not in self._odds:
            self._odds[key] = self._enumerate(experiment)
        results, weights = self._odds[key]
        return results[self._replay.weighted(weights)]

    def _enumerate(self, experiment: Any) -> Odds:
        inner = Play(self._quantities, None, self._odds)
        results: dict[Hashable, Any] = {}
        chances: dict[Hashable, Fraction] = {}
        try:
            for result in inner._replay.branches(lambda: experiment.run(inner), 64):
                hash(result)
                results.setdefault(key := imprint(result), result)
                chances[key] = chances.get(key, 0) + Fraction(
                    inner._replay.above, inner._replay.below
                )
        except BaseException as error:
            # A step that caught this would lose the experiment's other branches too.
            self._replay.mistake = inner._replay.mistake
            if isinstance(error, Exception) or inner._replay.mistake:
                self._replay.refuse(f"an experiment raised {error!r}")
            raise
        return list(results.values()), _whole(list(chances.values()))

    def maximize(self, *options: Any) -> Any:
        """The best of some labels, of a sequence, or of the numbers from one int to another."""
        return self._choose(1, options)

    def minimize(self, *options: Any) -> Any:
        return self._choose(-1, options)

    def _choose(self, player: int, given: tuple[Any, ...]) -> Any:
        decide = self._scoring("choose")
        options: Sequence[Any] = given
        if len(given) == 1 and not isinstance(given[0], str):
            options = list(given[0])
        elif len(given) == 2 and all(
            isinstance(each, Integral) and not isinstance(each, (bool, Enum)) for each in given
        ):
            options = range(given[0], given[1] + 1)
        if not options:
            self._replay.refuse("cannot choose among 0 options")
        call = ("choice", player, len(options))
        index = self._replay.known(call)
        if index < 0:
            index = self._replay.fork(call, len(options), None, 1, decide(player, options))
        self._paid = ()
        return options[index]

    def _scoring(self, action: str) -> Callable[..., Callable[[], list[int]]]:
        if self._decide is None:
            self._replay.refuse(f"an experiment may only draw, not {action}")
        if self._ended:
            self._replay.refuse("the step went on after it called end; write: return play.end()")
        return self._decide

    def reward(self, first: Any, amount: Any = None) -> None:
        """reward(amount) adds to the first quantity, and reward(name, amount) to that one."""
        name, amount = (self._quantities[0], first) if amount is None else (first, amount)
        self._scoring("reward")
        if name not in self._quantities:
            self._replay.refuse(f"the quantity {name!r} is not in the class's `quantities`")
        if self._exact(amount, "reward"):
            self._paid += ((name, self._exact(amount, "reward")),)

    def end(self, amount: int | Fraction = 0) -> Any:
        """Return this from the step. True gives the chance of a win."""
        self.reward(amount)
        self._ended = True

    def discard(self) -> Any:
        """Return this from the step, if the play does not count."""
        self._discarded = True
        return self.end()

    def highest(self, *arguments: Any) -> NoReturn:
        self._replay.refuse(
            "pools with highest, lowest and fold take a model in Java; "
            "play.pool(dice, sides) gives sorted dice"
        )

    lowest = fold = highest


def _whole(weights: Sequence[int | Fraction]) -> tuple[int, ...]:
    scale = math.lcm(*(weight.denominator for weight in weights))
    return tuple(int(weight * scale) for weight in weights)


@cache
def _totals(dice: int, sides: int) -> tuple[int, ...]:
    ways = [1]
    for _ in range(dice):
        sums = [0] * sides + list(itertools.accumulate(ways + [0] * (sides - 1)))
        ways = [sums[i + sides] - sums[i] for i in range(len(ways) + sides - 1)]
    return tuple(ways)


@cache
def _sorted_rolls(dice: int, sides: int) -> tuple[list[tuple[int, ...]], tuple[int, ...]]:
    rolls = list(itertools.combinations_with_replacement(range(sides, 0, -1), dice))
    return rolls, tuple(
        math.factorial(dice) // math.prod(map(math.factorial, Counter(roll).values()))
        for roll in rolls
    )
