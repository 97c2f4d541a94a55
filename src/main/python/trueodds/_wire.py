"""Lines of JSON, in which a fraction is its two terms in hexadecimal."""

import json
import math
import numbers
from decimal import Decimal
from fractions import Fraction
from typing import IO, Any

Message = dict[str, Any]


def send(stream: IO[bytes], message: Message) -> None:
    stream.write(json.dumps(message, separators=(",", ":"), default=_encode).encode() + b"\n")
    stream.flush()


def parse(line: bytes) -> Message:
    message: Message = json.loads(line, object_hook=_decode)
    return message


def _encode(value: Fraction) -> dict[str, str]:
    return {
        key: term.to_bytes(term.bit_length() // 8 + 1, "big", signed=True).hex()
        for key, term in (("n", value.numerator), ("d", value.denominator))
    }


def _decode(value: Message) -> Any:
    if value.keys() == {"n", "d"}:
        return Fraction(
            *(int.from_bytes(bytes.fromhex(value[key]), "big", signed=True) for key in "nd")
        )
    return float(value["float"]) if value.keys() == {"float"} else value


def exact(value: Any) -> Fraction | None:
    """The value of a finite number of any kind, NumPy's too."""
    if getattr(value, "shape", None) == () and not hasattr(value, "as_integer_ratio"):
        value = value.item()
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, (numbers.Real, Decimal)) and math.isfinite(value):
        ratio = getattr(value, "as_integer_ratio", None)
        return Fraction(*ratio()) if ratio else Fraction(float(value))
    return None


def plain(value: Any) -> Any:
    """A whole fraction as an int."""
    return value.numerator if isinstance(value, Fraction) and value.denominator == 1 else value
