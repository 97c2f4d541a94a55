"""Runs code once for each way its draws can fall."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from enum import Enum
from fractions import Fraction
from typing import Any, NoReturn

from ._errors import Mistake

MOST_DRAWS = 1000
ATOMS = frozenset([int, bool, str, bytes, Fraction, type(None)])
UNREPEATABLE = (
    "the code does not repeat itself when replayed with the same draws; it may use no "
    "clock, no other source of chance, and no variable that it changes"
)


class Fork:
    """A draw or a choice on the branch that is being run. With no weights, all are alike."""

    __slots__ = ("call", "count", "weights", "total", "index", "above", "below", "row", "choice")

    def __init__(
        self,
        call: Any,
        count: int,
        weights: Sequence[int] | None,
        total: int,
        above: int,
        below: int,
    ) -> None:
        self.call, self.count, self.weights, self.total = call, count, weights, total
        self.index = -1
        # The chance of coming here.
        self.above, self.below = above, below
        self.row: list[int] = []
        self.choice: Callable[[], list[int]] | None = None


class Replay:
    """Each run follows the forks of the one before, with the last that can moved on by one."""

    def __init__(self, endless: str) -> None:
        self.endless = endless
        self.forks: list[Fork] = []
        self.position = 0
        self.above = self.below = 1
        # Where the branch that is being run belongs: each option of a choice has its own row.
        self.row: list[int] = []
        self.confirming = False
        self.mistake: Mistake | None = None

    def refuse(self, message: str, large: bool = False) -> NoReturn:
        """The mistake is kept, since the user's code may catch anything."""
        self.mistake = self.mistake or Mistake(message, large)
        raise self.mistake

    def known(self, call: Any) -> int:
        """The outcome that this run takes here, or -1 if the fork is new."""
        if self.position < len(self.forks):
            fork = self.forks[self.position]
            self.position += 1
            if fork.call == call:
                return fork.index
        elif not self.confirming:
            return -1
        self.refuse(UNREPEATABLE)

    def fork(
        self,
        call: Any,
        count: int,
        weights: Sequence[int] | None,
        total: int,
        choice: Callable[[], list[int]] | None = None,
    ) -> int:
        """A choice gives the row of each option as that is taken."""
        if self.position >= MOST_DRAWS:
            self.refuse(f"one run made {MOST_DRAWS} draws, so {self.endless}", True)
        fork = Fork(call, count, weights, total, *((1, 1) if choice else (self.above, self.below)))
        fork.row, fork.choice = self.row, choice
        self.forks.append(fork)
        self.position += 1
        self._advance(fork)
        return fork.index

    def uniform(self, count: int) -> int:
        index = self.known(count)
        if index < 0 and not 0 < count <= 1 << 20:
            self.refuse(f"cannot draw from {count} outcomes: it takes 1 to {1 << 20}", count > 0)
        return index if index >= 0 else self.fork(count, count, None, count)

    def weighted(self, weights: tuple[int, ...]) -> int:
        index = self.known(weights)
        return index if index >= 0 else self.fork(weights, len(weights), weights, sum(weights))

    def _advance(self, fork: Fork) -> bool:
        weights, index = fork.weights, fork.index + 1
        while weights and index < fork.count and not weights[index]:
            index += 1
        if index == fork.count:
            return False
        fork.index = index
        self.above = fork.above * weights[index] if weights else fork.above
        self.below = fork.below * fork.total
        self.row = fork.choice() if fork.choice else fork.row
        return True

    def branches(self, code: Callable[[], Any], confirmed: int) -> Iterator[Any]:
        """The result of each run, whose chance is above / below. So many are run twice."""
        forks = self.forks
        self.above = self.below = 1
        while True:
            result = self._run(code)
            if confirmed > 0:
                confirmed -= 1
                self.confirming = True
                if imprint(self._run(code)) != imprint(result):
                    self.refuse(UNREPEATABLE)
                self.confirming = False
            yield result
            while forks and not self._advance(forks[-1]):
                forks.pop()
            if not forks:
                return

    def _run(self, code: Callable[[], Any]) -> Any:
        self.position = 0
        result = code()
        if self.mistake or self.position < len(self.forks):
            self.refuse(UNREPEATABLE)
        return result

    def share_done(self) -> float:
        """Of the tree of forks, were all its subtrees alike."""
        share = 1.0
        for fork in reversed(self.forks):
            share = (fork.index + share) / fork.count
        return share


def imprint(value: Any) -> tuple[Any, ...]:
    """All that a value holds, with the type of each part: 1, 1.0 and True play differently."""
    kind = type(value)
    if kind in ATOMS or isinstance(value, (Enum, type)):
        return kind, value
    parts: tuple[Any, ...]
    if isinstance(value, (tuple, list, set, frozenset)):
        parts = tuple(value)
    elif isinstance(value, dict):
        parts = tuple(value.items())
    elif hasattr(kind, "__dataclass_fields__"):
        slotted = hasattr(kind, "__slots__")
        names = kind.__dataclass_fields__ if slotted else vars(value)
        parts = tuple(getattr(value, name) for name in names)
    elif callable(value):
        return kind, value
    else:
        own = getattr(value, "__dict__", {})
        compared = getattr(kind, "__eq__") is not object.__eq__ and isinstance(value, Hashable)
        return kind, imprint(own) if own else repr(value), value if compared else None
    kinds = tuple(map(type, parts))
    return kind, kinds, parts if ATOMS.issuperset(kinds) else tuple(map(imprint, parts))
