"""Finds a model's states, and hands the engine a row for each. It solves nothing."""

import sys
from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from fractions import Fraction
from typing import Any

from ._chance import OtherChance
from ._declare import Model
from ._engine import Progress
from ._errors import Mistake, Refused, TooLarge
from ._play import Play
from ._replay import imprint
from ._wire import Message

# So many branches are run twice, and after them those of one state in so many.
CONFIRMED_BRANCHES, CONFIRMED_SHARE = 4096, 64
MOST_STATES, MOST_NAMED = 2_000_000, 2000


def serve(model: Model, call: Message, progress: Progress) -> Any:
    if call["call"] == "declare":
        return model.declaration()
    try:
        made = model.make(call["input"])
    except Exception as error:
        if call["call"] == "object" and isinstance(error, (ValueError, AssertionError)):
            return str(error)
        raise Refused(f"cannot make the model: {error!r}") from error
    if call["call"] == "object":
        return None
    explorer = Explorer(model, made, call, progress)
    with explorer.other:
        return explorer.explore()


class Explorer:
    """A row is a player (0 for chance), and then its options, or for each branch the numbers of a
    chance, a payoff and a successor. Node 0 is the start."""

    def __init__(self, model: Model, made: Any, call: Message, progress: Progress) -> None:
        self.made, self.progress, self.other = made, progress, OtherChance(model.generators)
        self.most, self.labelled = min(call["states"], MOST_STATES), call["labels"]
        self.play = Play(model.quantities, self.decide, {})
        self.rows: list[list[int]] = [[0]]
        # The node, the value and the imprint of each state, in the order in which they were found.
        self.states: list[tuple[int, Any, Hashable]] = [(0, None, imprint(None))]
        self.nodes: dict[Hashable, int] = {imprint(None): -1}
        self.owners: dict[int, Any] = {}
        self.labels: dict[int, list[str]] = {}
        self.chances: dict[tuple[int, int], int] = {}
        self.payoffs: dict[tuple[Any, bool], int] = {}
        self.state: Any = None
        self.branches = 0

    def explore(self) -> Message:
        before = imprint(self.made)
        try:
            for done, (node, self.state, mark) in enumerate(self.states):
                self.expand(node, done)
                if imprint(self.state) != mark:
                    raise Mistake("the step changed a state in place; build a new one")
                if done < 16 or done % 1024 == 0:
                    self.checkpoint(done)
            self.checkpoint(0)
            if imprint(self.made) != before:
                raise Mistake("the step changed the model's own fields")
        except (Mistake, Exception, SystemExit) as error:
            mistake = self.play._replay.mistake or error
            large = isinstance(mistake, Mistake) and mistake.large
            what = str(mistake) if isinstance(mistake, Mistake) else f"the step raised {error!r}"
            place = "start" if self.state is None else f"state {self.state!r:.200}"
            raise (TooLarge if large else Refused)(
                f"in {place} of {self.made!r:.200}: {what}"
            ) from error
        return self.game()

    def checkpoint(self, done: int) -> None:
        if used := self.other.used():
            raise Mistake(f"the step uses {used}; draw from play instead")
        self.progress.show(f"exploring states: {done}")

    def expand(self, node: int, done: int) -> None:
        play, replay, nodes, state = self.play, self.play._replay, self.nodes, self.state
        code = self.made.step if node else lambda _, play: self.made.start(play)
        confirm = self.branches < CONFIRMED_BRANCHES or done % CONFIRMED_SHARE == 0

        def run() -> Any:
            play._paid, play._ended, play._discarded = (), False, False
            found = code(state, play)
            if play._ended != (found is None):
                replay.refuse("the step must return a state, or what play.end() returns")
            return (found, play._paid, play._discarded) if confirm else found

        replay.row = self.rows[node]
        for result in replay.branches(run, CONFIRMED_BRANCHES * confirm):
            found = result[0] if confirm else result
            target = nodes.get(mark := imprint(found))
            self.branch(self.add(found, mark) if target is None else target)

    def branch(self, target: int) -> None:
        play, chances, payoffs = self.play, self.chances, self.payoffs
        play._replay.row += (
            chances.setdefault((play._replay.above, play._replay.below), len(chances)),
            payoffs.setdefault((play._paid, play._discarded), len(payoffs)),
            target,
        )
        self.branches += 1
        if self.branches > max(1_000_000, 10 * self.most):
            raise Mistake(f"there are more than {self.branches - 1} branches (the limit)", True)

    def add(self, state: Any, mark: Hashable) -> int:
        if getattr(type(state), "__eq__") is object.__eq__ and not isinstance(state, Enum):
            raise Mistake(f"a {type(state).__name__} has no value equality; use a frozen dataclass")
        try:
            hash(state)
        except TypeError as error:
            raise Mistake(
                f"a state must be hashable, but it has an {error}; use tuples, "
                "frozensets and frozen dataclasses"
            ) from None
        if len(self.states) > self.most or sys.getsizeof(state) > 1 << 16:
            raise Mistake(
                f"there are more than {self.most} states (the limit), or ever larger "
                "ones; make a counter a reward, since a cap changes the answer",
                True,
            )
        self.nodes[mark] = node = self.new_node([0])
        self.states.append((node, state, mark))
        return node

    def new_node(self, row: list[int]) -> int:
        self.rows.append(row)
        return len(self.rows) - 1

    def decide(self, player: int, options: Sequence[Any]) -> Callable[[], list[int]]:
        """Ends the branch at a new decision. Returns what begins the row of each option."""
        decision = [player]
        self.branch(node := self.new_node(decision))
        self.owners[node] = self.state
        if self.labelled:
            self.labels[node] = [str(option) for option in options]

        def take() -> list[int]:
            decision.append(self.new_node([0]))
            self.owners[decision[-1]] = self.state
            return self.rows[-1]

        return take

    def game(self) -> Message:
        names = []
        if self.labelled or len(self.rows) <= MOST_NAMED:
            owners = {**self.owners, **{node: state for node, state, _ in self.states}}
            names = [
                "start" if owners[node] is None else repr(owners[node])[:200]
                for node in range(len(self.rows))
            ]
        return {
            "rows": self.rows,
            "states": len(self.states) - 1,
            "names": names,
            "labels": self.labels,
            "inner": [0, *self.owners],
            "chances": [Fraction(*terms) for terms in self.chances],
            "payoffs": [
                {"items": [(name, Fraction(amount)) for name, amount in paid], "discards": discards}
                for paid, discards in self.payoffs
            ],
        }
