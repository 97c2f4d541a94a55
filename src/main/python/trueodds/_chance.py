"""Sees whether code has drawn from a source of chance that is not ours."""

import gc
import os
import random
import sys
import threading
from typing import Any

NEW_GENERATOR = "a new random.Random"
ENTROPY = [
    (os, "urandom", "the system's entropy"),
    (random, "_urandom", "the system's entropy"),
    (random.Random, "__init__", NEW_GENERATOR),
]
_lock = threading.Lock()
_watchers: list["OtherChance"] = []
_originals: list[Any] = []


def generators() -> list[Any]:
    """All that have a state. It goes through the whole heap."""
    numpy: Any = sys.modules.get("numpy.random")
    kinds = (random.Random, numpy.BitGenerator) if numpy else (random.Random,)
    shared = [getattr(random, "_inst")] + ([numpy.mtrand._rand._bit_generator] if numpy else [])
    return shared + [
        each
        for each in gc.get_objects()
        if issubclass(type(each), kinds) and not isinstance(each, random.SystemRandom)
    ]


class OtherChance:
    """Watches the states of some generators, and while it is entered, this thread's entropy."""

    def __init__(self, watched: list[Any], allowed: str = "") -> None:
        self.states = {id(each): (each, _state(each)) for each in watched}
        self.thread, self.allowed, self.touched = threading.get_ident(), allowed, ""

    def __enter__(self) -> None:
        with _lock:
            if not _watchers:
                _originals[:] = [getattr(owner, name) for owner, name, _ in ENTROPY]
                for (owner, name, what), original in zip(ENTROPY, _originals):
                    setattr(owner, name, _noting(original, what))
            _watchers.append(self)

    def __exit__(self, *unused: object) -> None:
        with _lock:
            _watchers.remove(self)
            if not _watchers:
                for (owner, name, _), original in zip(ENTROPY, _originals):
                    setattr(owner, name, original)

    def used(self) -> str:
        """Which kind was drawn from; empty if none was."""
        for generator, state in self.states.values():
            if _state(generator) != state:
                plain = isinstance(generator, random.Random)
                return "the random module" if plain else "NumPy's generators"
        return self.touched


def _noting(original: Any, what: str) -> Any:
    def noted(*given: Any, **named: Any) -> Any:
        for watcher in list(_watchers):
            if watcher.thread == threading.get_ident() and what != watcher.allowed:
                watcher.touched = what
        return original(*given, **named)

    return noted


def _state(generator: Any) -> Any:
    if isinstance(generator, random.Random):
        return super(random.Random, generator).getstate()
    return [
        part.tobytes() if hasattr(part, "tobytes") else part
        for part in generator.state["state"].values()
    ]
