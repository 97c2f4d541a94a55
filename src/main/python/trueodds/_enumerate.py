"""The distribution of an unchanged function that draws from the random module."""

import contextlib
import copy
import itertools
import random
import sys
import threading
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from ._chance import NEW_GENERATOR, OtherChance, generators
from ._drawn import VALUES, Drawn
from ._engine import Progress
from ._errors import Mistake, Refused
from ._play import _whole
from ._replay import Replay
from ._results import Distribution
from ._wire import exact

MOST_PATHS = 10_000_000
ELSEWHERE = "write it as a model with a step, or judge a run's samples with --samples"
INEXACT = [
    name
    for name in dir(random.Random)
    if name.endswith("variate") or name in ("gauss", "triangular", "randbytes", "setstate")
]
_turn = threading.Lock()


class Draws:
    """Stands in for the methods of random.Random. Its others, such as shuffle, rest on these."""

    def __init__(self, other: OtherChance) -> None:
        self.replay = Replay(f"a loop may never end; {ELSEWHERE}")
        self.seeded = False
        self.unused = {key: state for key, (_, state) in other.states.items()}
        self.used: list[Any] = []

    def admit(self, generator: Any) -> None:
        """Its draws must be uniform, and independent of those of any other."""
        if (state := self.unused.pop(id(generator), None)) is not None:
            if state in self.used:
                self.replay.refuse("two generators have one seed, so their draws repeat each other")
            self.used.append(state)
        for kind in type(generator).__mro__[:-3]:
            if kind.__module__ != "random" and vars(kind).keys() & {"random", "getrandbits"}:
                self.replay.refuse(f"{kind.__name__} is a generator of your own; {ELSEWHERE}")

    def _randbelow(self, count: int) -> int:
        return self.replay.uniform(count)

    def getrandbits(self, count: int) -> int:
        return self.replay.uniform(1 << count)

    def random(self) -> Drawn:
        return Drawn(self.replay, [0, VALUES], lambda unit: unit)

    def seed(self, a: Any = None, version: int = 2) -> None:
        if a is not None and self.seeded:
            self.replay.refuse("a generator is seeded twice, so that draws may repeat each other")
        self.seeded = self.seeded or a is not None

    def sample(self, population: Sequence[Any], k: int, *, counts: Any = None) -> list[Any]:
        left = [
            item
            for item, count in zip(population, counts or itertools.repeat(1))
            for _ in range(count)
        ]
        if not 0 <= k <= len(left):
            raise ValueError("Sample larger than population or is negative")
        return [left.pop(self._randbelow(len(left))) for _ in range(k)]

    def choices(
        self, population: Sequence[Any], weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[Any]:
        """In exact proportion to the weights."""
        if weights is None and cum_weights is None:
            return [population[self._randbelow(len(population))] for _ in range(k)]
        given = [exact(weight) for weight in (cum_weights if weights is None else weights)]
        parts = [weight for weight in given if weight is not None]
        whole = _whole(
            [b - a for a, b in zip([Fraction(), *parts], parts)] if weights is None else parts
        )
        if not len(whole) == len(given) == len(population) or min(whole) < 0 or not any(whole):
            raise ValueError("The weights do not fit the population")
        return [population[self.replay.weighted(whole)] for _ in range(k)]

    def refusal(self, name: str) -> Callable[..., Any]:
        return lambda *unused, **also: self.replay.refuse(
            f"{name} cannot be enumerated; {ELSEWHERE}"
        )


@contextlib.contextmanager
def _redirected(draws: Draws, function: Any) -> Iterator[None]:
    """Also reaches names that were imported from the modules. Other threads keep real chance."""
    thread = threading.get_ident()

    def either(ours: Any, theirs: Any, skipped: int) -> Any:
        def call(*given: Any, **named: Any) -> Any:
            if threading.get_ident() != thread:
                return theirs(*given, **named)
            draws.admit(given[0] if skipped else getattr(theirs, "__self__", None))
            return ours(*given[skipped:], **named)

        return call

    methods = {name: draws.refusal(f"random.{name}") for name in INEXACT}
    methods |= {
        name: getattr(draws, name)
        for name in ("_randbelow", "getrandbits", "random", "seed", "sample", "choices")
    }
    names = {
        id(getattr(random, name)): ours for name, ours in methods.items() if hasattr(random, name)
    }
    if numpy := sys.modules.get("numpy.random"):
        names |= {
            id(getattr(numpy, name)): draws.refusal(f"NumPy's {name}") for name in numpy.__all__
        }
    spaces = [getattr(module, "__dict__", {}) for module in list(sys.modules.values())]
    with contextlib.ExitStack() as undo:
        for kind, (name, ours) in itertools.product(
            (random.SystemRandom, random.Random), methods.items()
        ):
            undo.callback(
                *(
                    (setattr, kind, name, vars(kind)[name])
                    if name in vars(kind)
                    else (delattr, kind, name)
                )
            )
            setattr(kind, name, either(ours, getattr(kind, name), 1))
        for space in [*spaces, getattr(function, "__globals__", {})]:
            for name, value in [each for each in list(space.items()) if id(each[1]) in names]:
                undo.callback(space.__setitem__, name, value)
                space[name] = either(names[id(value)], value, 0)
        yield


def _frozen(result: Any) -> Any:
    if isinstance(result, Drawn):
        result._refuse()
    if type(result) in (list, tuple, set):
        return (frozenset if isinstance(result, set) else tuple)(map(_frozen, result))
    if not isinstance(result, Hashable) or result != result:
        raise Mistake(
            f"it returned {result!r:.80}, which is no outcome; return a number or a tuple"
        )
    return result


def distribution(function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Distribution:
    """Runs the function for every way its draws can fall. A returned list becomes a tuple."""
    name = getattr(function, "__name__", "the function")
    other = OtherChance(generators(), allowed=NEW_GENERATOR)
    draws, progress, had_numpy = Draws(other), Progress(), "numpy.random" in sys.modules
    replay = draws.replay
    ways: dict[Any, dict[int, int]] = {}

    def run() -> Any:
        draws.seeded = False
        given = copy.deepcopy((arguments, named)) if arguments or named else ((), {})
        return _frozen(function(*given[0], **given[1]))

    try:
        with _turn, other:
            with _redirected(draws, function):
                for paths, result in enumerate(replay.branches(run, 256), 1):
                    own = ways.setdefault(result, {})
                    own[replay.below] = own.get(replay.below, 0) + replay.above
                    if paths % 4096 == 0:
                        progress.show(f"following paths: {paths}")
                        if paths > MOST_PATHS * min(1.0, 100 * replay.share_done()):
                            replay.refuse(f"it has over {MOST_PATHS} paths; {ELSEWHERE}")
    except (Mistake, Exception) as error:
        what = replay.mistake or (error if isinstance(error, Mistake) else f"it raised {error!r}")
        used = other.used() or "NumPy's generators" * (had_numpy != ("numpy.random" in sys.modules))
        raise Refused(
            f"cannot enumerate {name}: "
            + (f"it may use {used}; {ELSEWHERE}" if used else str(what))
        ) from error
    finally:
        progress.clear()
    if had_numpy != ("numpy.random" in sys.modules):
        return distribution(function, *arguments, **named)
    if used := other.used():
        raise Refused(
            f"cannot enumerate {name}: it uses {used} in a way that cannot be followed; {ELSEWHERE}"
        )
    outcomes = list(ways)
    with contextlib.suppress(TypeError):
        outcomes = sorted(outcomes)
    return Distribution(
        name,
        {
            each: sum((Fraction(above, below) for below, above in ways[each].items()), Fraction())
            for each in outcomes
        },
        Fraction(),
    )
