"""Sees whether code has drawn from a generator that is not ours."""

import gc
import random
import sys
from typing import Any


class OtherChance:
    """Watches the state of the shared generators, or if thorough of all that exist."""

    def __init__(self, thorough: bool) -> None:
        numpy: Any = sys.modules.get("numpy.random")
        kinds = (random.Random, numpy.BitGenerator) if numpy else (random.Random,)
        self.generators: list[Any] = [getattr(random, "_inst")]
        self.generators += [numpy.mtrand._rand._bit_generator] if numpy else []
        self.generators += [
            each
            for each in (gc.get_objects() if thorough else [])
            if issubclass(type(each), kinds) and not isinstance(each, random.SystemRandom)
        ]
        self.states = [_state(each) for each in self.generators]

    def used(self) -> str:
        """Which kind has moved on; empty if none has."""
        for generator, state in zip(self.generators, self.states):
            if _state(generator) != state:
                return (
                    "the random module"
                    if isinstance(generator, random.Random)
                    else "NumPy's generators"
                )
        return ""


def _state(generator: Any) -> Any:
    if isinstance(generator, random.Random):
        return super(random.Random, generator).getstate()
    return [
        part.tobytes() if hasattr(part, "tobytes") else part
        for part in generator.state["state"].values()
    ]
