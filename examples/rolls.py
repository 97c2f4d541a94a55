"""python -m trueodds solve examples/rolls.py target=6 --fraction"""
from dataclasses import dataclass
from typing import Annotated, Any

from trueodds import Play, Range


@dataclass(frozen=True)
class Rolls:
    """The expected rolls of a die until the total reaches the target."""
    target: Annotated[int, Range(1, 1000)]

    def start(self, play: Play) -> int:
        return 0

    def step(self, total: int, play: Play) -> Any:
        if total >= self.target:
            return play.end()
        play.reward(1)
        return total + play.roll(6)
