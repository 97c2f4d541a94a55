"""A problem, and the questions that can be put to it."""

import math
import os
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from . import _engine, _wire
from ._declare import Model
from ._errors import Refused
from ._explore import serve
from ._results import ENDLESS, Bracket, Distribution, Formula, Verdict
from ._wire import Message


def problem(source: "type | str | os.PathLike[str]") -> "Problem":
    """A model's class, a built-in name, or the path of a .java, .py or PRISM-language file."""
    if isinstance(source, (str, os.PathLike)):
        source = os.fspath(source)
        source = os.path.abspath(source) if os.path.splitext(source)[1] else source
    loaded = Problem(source, {})
    loaded._ask("load", {})
    return loaded


class Problem:
    """Immutable. An input may be an int, a Fraction, a str, a list, or a float, taken exactly."""

    def __init__(self, source: Any, asked: Message) -> None:
        self._source, self._asked = source, asked

    def __repr__(self) -> str:
        return f"trueodds.problem({self._source!r})" + "".join(
            f" {key}={value}" for key, value in self._asked.items()
        )

    def _with(self, **changes: Any) -> "Problem":
        return Problem(self._source, {**self._asked, **changes})

    def variance(self) -> "Problem":
        return self._with(question="variance")

    def quantile(self, share: Any) -> "Problem":
        return self._with(question=f"quantile {share}")

    def long_run(self) -> "Problem":
        return self._with(question="long-run")

    def quantity(self, name: str) -> "Problem":
        return self._with(quantity=name)

    def optimize(self, name: str) -> "Problem":
        return self._with(optimize=name)

    def property(self, text: str) -> "Problem":
        return self._with(property=text)

    def tolerance(self, limit: Any, error: str | None = None) -> "Problem":
        """The error is "absolute", "relative" or "either". A limit of 1e-9 means that decimal."""
        return self._with(tolerance=str(limit), **({"error": error} if error else {}))

    def _ask(self, question: str, inputs: Message, function: Any = None, **more: Any) -> Any:
        source, progress = self._source, _engine.Progress()
        model = (
            Model(source)
            if not isinstance(source, str)
            else Model.from_file(source) if source.endswith(".py") else None
        )
        ranges = question in ("judge", "certify", "formula", "find")

        def handle(call: Message) -> Any:
            if call["call"] == "answer":
                return [
                    _answer(function, _named(model, call["names"], each)) for each in call["inputs"]
                ]
            assert model
            return serve(model, call, progress)

        result = _engine.ask(
            {
                **self._asked,
                **more,
                **({"model": ""} if model else {"problem": source}),
                "ask": question,
                "inputs": {name: _setting(name, value, ranges) for name, value in inputs.items()},
            },
            handle,
            progress,
        )
        if function:
            result["failing"] = [_named(model, result["names"], each) for each in result["failing"]]
            del result["names"]
        return result

    def solve(self, /, **inputs: Any) -> Any:
        """A Fraction, math.inf or its negative; a list for an answer of several numbers."""
        return self._ask("solve", inputs)

    def bounds(self, /, **inputs: Any) -> tuple[Any, ...]:
        """A proven lower and upper bound, at most 10^-digits apart. `digits` is 12 unless given."""
        return tuple(self._ask("bounds", inputs))

    def residue(self, modulus: int, /, **inputs: Any) -> Any:
        found = self._ask("residue", inputs, modulus=str(modulus))
        return list(map(_wire.plain, found)) if isinstance(found, list) else _wire.plain(found)

    def distribution(self, /, **inputs: Any) -> Distribution:
        """A list without end stops at `up_to`, or where under a millionth is left."""
        found = self._ask("distribution", inputs)
        chances = {_wire.plain(outcome): chance for outcome, chance in found["outcomes"]}
        chances |= {
            key: found[name]
            for key, name in ((ENDLESS, "endless"), (math.inf, "infinite"))
            if found[name]
        }
        name = getattr(self._source, "__name__", None) or os.path.basename(self._source)
        return Distribution(name, chances, found["beyond"])

    def formula(self, name: str, /, **inputs: Any) -> Formula:
        text, above, below, holds = self._ask("formula", inputs, name=name)
        formula = Formula(text)
        formula.numerator, formula.denominator = list(map(int, above)), list(map(int, below))
        formula.holds = holds
        return formula

    def find(self, name: str, equals: Any, /, **inputs: Any) -> Bracket:
        """Where the answer crosses a value. The input's range is text, such as p="0..1"."""
        value, *rest = self._ask("find", inputs, name=name, equals=str(equals))
        return Bracket(Fraction(value), *rest)

    def judge(self, function: Callable[..., Any], /, **settings: Any) -> Verdict:
        """Runs the function on chosen cases, and on `stress` more."""
        return Verdict(**self._ask("judge", settings, _callable(function)))

    def certify(self, function: Callable[..., Any], /, **settings: Any) -> Verdict:
        """Holds the function to the tolerance on every input that the settings allow."""
        return Verdict(**self._ask("certify", settings, _callable(function)))


def _callable(function: Any) -> Any:
    if not callable(function):
        raise Refused(f"{function!r} is not a function")
    return function


def _setting(name: str, value: Any, ranges: bool) -> Any:
    if isinstance(value, str):
        return value
    if isinstance(value, range) and ranges:
        if not value:
            raise Refused(f"{name} = {value!r} is empty")
        return f"{min(value[0], value[-1])}..{max(value[0], value[-1])}:{abs(value.step)}"
    if (number := _wire.exact(value)) is not None:
        if max(abs(number.numerator), number.denominator) >= 10**1000:
            raise Refused(f"{name} is longer than the limit of 1000 digits")
        return str(number)
    if isinstance(value, Iterable) and getattr(value, "shape", None) != ():
        return [_setting(name, each, False) for each in value]
    raise Refused(f"{name} = {value!r} is not a finite number, a string or a list")


def _named(model: Model | None, names: list[str], values: list[Any]) -> dict[str, Any]:
    named = dict(zip(names, values))
    return {name: named[name] for name in model.makers} if model else named


def _answer(function: Callable[..., Any], inputs: dict[str, Any]) -> Any:
    try:
        answer = function(**inputs)
        if isinstance(answer, Iterable) and getattr(answer, "shape", None) != ():
            return [_number(each) for each in answer]
        return _number(answer)
    except (Exception, SystemExit) as error:
        return f"it raised {error!r}"


def _number(answer: Any) -> Any:
    if isinstance(answer, float) and math.isfinite(answer):
        return answer
    if (number := _wire.exact(answer)) is not None:
        return number
    if isinstance(answer, (str, bytes)) or math.isfinite(value := float(answer)):
        raise TypeError(f"the result {answer!r} is not a number")
    return {"float": "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"}
