"""What a model's dataclass says of its inputs."""

import dataclasses
import hashlib
import inspect
import os
import sys
import types
import typing
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

from ._chance import generators
from ._errors import Refused
from ._wire import Message

TYPES = {bool: "BOOLEAN", int: "LONG", Fraction: "RATIONAL", float: "RATIONAL"}
LONGEST_LIST = 100_000


@dataclasses.dataclass(frozen=True)
class Range:
    """The limits of a number, or of each in a list. A step makes a fraction's values finite."""

    min: int | Fraction | str
    max: int | Fraction | str
    step: int | Fraction | str | None = None


@dataclasses.dataclass(frozen=True)
class Length:
    """The earlier input that gives the length of a list."""

    name: str


def _is_model(value: object) -> bool:
    return isinstance(value, type) and hasattr(value, "start") and hasattr(value, "step")


class Model:
    """A model's class. A list with no Length gets an input for it, which the class does not see."""

    def __init__(self, kind: Any, source: bytes = b"") -> None:
        if _is_model(type(kind)):
            raise Refused(f"pass the class {type(kind).__name__}, and its inputs to each question")
        if not (
            _is_model(kind)
            and dataclasses.is_dataclass(kind)
            and getattr(kind, "__dataclass_params__").frozen
        ):
            raise Refused(
                f"{kind!r} is no model: it must be a frozen dataclass with start and step"
            )
        self.kind: Any = kind
        self.source = source
        self.quantities = tuple(getattr(kind, "quantities", None) or ["answer"])
        self.fields: list[Message] = []
        self.makers: dict[str, Any] = {}
        try:
            hints = typing.get_type_hints(kind, include_extras=True)
        except NameError as error:
            raise Refused(f"cannot read the types of {self.kind!r}: {error}") from error
        for field in dataclasses.fields(kind):
            if field.init:
                self._declare(field.name, hints[field.name])

    def _declare(self, name: str, hint: Any) -> None:
        hint, marks = _unwrapped(hint)
        field: Message = {"name": name}
        container = typing.get_origin(hint)
        self.makers[name] = list if container is list else tuple if container else None
        if container in (list, tuple, Sequence) and typing.get_args(hint)[1:] in ((), (...,)):
            hint, more = _unwrapped(typing.get_args(hint)[0])
            marks += more
            lengths = [mark.name for mark in marks if isinstance(mark, Length)]
            if not lengths:
                self.fields.append(
                    {
                        "name": f"{name}_length",
                        "type": "LONG",
                        "min": Fraction(0),
                        "max": Fraction(LONGEST_LIST),
                        "step": Fraction(1),
                    }
                )
            field["length"] = lengths[0] if lengths else f"{name}_length"
            if field["length"] not in [each["name"] for each in self.fields]:
                raise Refused(f"the Length of {name} must name an earlier input")
        if hint not in TYPES:
            raise Refused(
                f"the input {name} is not a number, a boolean or a list of numbers; "
                "rows, strings and contest formats take a model in Java"
            )
        for limits in (mark for mark in marks if isinstance(mark, Range)):
            low, high = Fraction(str(limits.min)), Fraction(str(limits.max))
            step = Fraction(str(limits.step or int(hint is int)))
            if low > high or step < 0 or hint is int and any(n % 1 for n in (low, high, step)):
                raise Refused(f"the Range of {name} is empty, or does not fit its type")
            field.update(min=low, max=high, step=step)
        self.fields.append({**field, "type": TYPES[hint]})

    @staticmethod
    def from_file(path: str) -> "Model":
        """Runs the file afresh, with its folder on the path of imports."""
        module = types.ModuleType(f"_trueodds_{Path(path).stem}")
        module.__file__ = path
        sys.modules[module.__name__] = module
        sys.path.insert(0, folder := os.path.dirname(os.path.abspath(path)))
        try:
            source = Path(path).read_bytes()
            exec(compile(source, path, "exec", dont_inherit=True), vars(module))
        except (Exception, SystemExit) as error:
            raise Refused(f"cannot load {path}: {type(error).__name__}: {error}") from error
        finally:
            sys.path.remove(folder)
        found = {
            each
            for each in vars(module).values()
            if _is_model(each) and each.__module__ == module.__name__
        }
        if len(found) != 1:
            raise Refused(
                f"{path} must have one dataclass with start and step, but has {len(found)}"
            )
        return Model(found.pop(), source)

    @cached_property
    def generators(self) -> list[Any]:
        return generators()

    def declaration(self) -> Message:
        return {
            "name": self.kind.__name__,
            "rules": inspect.getdoc(self.kind) or "",
            "fields": self.fields,
            "quantities": self.quantities,
            "checks": hasattr(self.kind, "__post_init__"),
            "sha256": hashlib.sha256(self.source).hexdigest(),
        }

    def make(self, values: list[Any]) -> Any:
        given = dict(zip((field["name"] for field in self.fields), values))
        return self.kind(
            **{
                name: maker(given[name]) if maker else given[name]
                for name, maker in self.makers.items()
            }
        )


def _unwrapped(hint: Any) -> tuple[Any, list[Any]]:
    if typing.get_origin(hint) is Annotated:
        return typing.get_args(hint)[0], list(typing.get_args(hint)[1:])
    return hint, []
