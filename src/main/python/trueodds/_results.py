"""What questions return, and how a notebook shows it."""

import html
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from . import _engine, _wire

ENDLESS = "endless"


def _framed(page: str) -> str:
    """A frame keeps the page's style from the notebook's."""
    return (
        f'<iframe sandbox srcdoc="{html.escape(page)}" '
        'style="width: 100%; height: 720px; border: 0"></iframe>'
    )


class Distribution(Mapping[Any, Fraction]):
    """Each outcome and its chance. `beyond` is the chance of the totals past those listed."""

    def __init__(self, name: str, chances: dict[Any, Fraction], beyond: Fraction) -> None:
        self._name, self._chances, self.beyond = name, chances, beyond

    def __getitem__(self, outcome: Any) -> Fraction:
        return self._chances[outcome]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __repr__(self) -> str:
        shown = [
            f"{outcome!r}: {chance if chance.denominator < 10 ** 40 else f'about {float(chance)}'}"
            for outcome, chance in [*self.items(), *[("beyond", self.beyond)] * bool(self.beyond)]
        ]
        return "{" + ", ".join(shown) + "}"

    def _repr_html_(self) -> str:
        listed = {each: chance for each, chance in self.items() if each not in (math.inf, ENDLESS)}
        numbers = all(_wire.exact(each) is not None for each in listed)
        page = _engine.ask(
            {
                "name": self._name,
                "beyond": self.beyond,
                "outcomes": [
                    (_wire.exact(each) if numbers else str(each), chance)
                    for each, chance in listed.items()
                ],
                "endless": self.get(ENDLESS, Fraction()),
                "infinite": self.get(math.inf, Fraction()),
            },
            lambda call: None,
            _engine.Progress(),
        )
        return _framed(page)


@dataclass(frozen=True, repr=False)
class Verdict:
    """True only if the function passed. `failing` has at most 100,000 inputs."""

    passed: bool
    inputs: int
    failures: int
    failing: list[dict[str, Any]]
    text: str
    page: str

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return _framed(self.page)


class Formula(str):
    """One line that SymPy reads. The coefficients have the constant first."""

    numerator: list[int]
    denominator: list[int]
    holds: str


class Bracket(NamedTuple):
    """The answers at lower and upper lie on opposite sides of the value that was wanted."""

    value: Fraction
    lower: Fraction
    upper: Fraction
    crossings: int
