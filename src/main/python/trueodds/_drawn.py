"""What random() gives while a function is enumerated."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NoReturn

from ._replay import Replay

VALUES = 1 << 53


class Drawn:
    """A monotone function of one of 2^53 values. Each test splits those that are left in two."""

    __array_ufunc__ = None
    # So that isinstance and match see what they would in a real run.
    __class__: Any = property(lambda self: float)

    def __init__(self, replay: Replay, left: list[int], function: Callable[[float], Any]) -> None:
        self.replay, self.left, self.function = replay, left, function

    def _at(self, index: int) -> Any:
        return self.function(index / VALUES)

    def _refuse(self, *unused: Any) -> NoReturn:
        self.replay.refuse(
            "a value of random() may only be scaled, shifted, compared with a "
            "number that was not drawn, or cut to a whole number; for anything "
            "else, judge a run's samples with --samples"
        )

    def _fixed(self, other: Any) -> Any:
        if not isinstance(other, (int, float, Fraction)) or math.isnan(other):
            self._refuse()
        return other

    def _then(self, operation: Callable[[Any, Any], Any], other: Any) -> "Drawn":
        if math.isinf(self._fixed(other)):
            self._refuse()
        return Drawn(self.replay, self.left, lambda unit: operation(self.function(unit), other))

    def _holds(self, test: Callable[[Any, Any], bool], other: Any) -> bool:
        low, high = self.left
        first = bool(test(self._at(low), self._fixed(other)))
        if first == test(self._at(high - 1), other):
            return first
        same, changed = low, high - 1
        while changed - same > 1:
            middle = (same + changed) // 2
            same, changed = (
                (middle, changed) if test(self._at(middle), other) == first else (same, middle)
            )
        below = self.replay.weighted((changed - low, high - changed)) == 0
        self.left[:] = (low, changed) if below else (changed, high)
        return below == first

    def _cut(self, step: Callable[[Any], Any]) -> Any:
        """Halves the range of a step function's results until one is left."""
        while (low := step(self._at(self.left[0]))) != (high := step(self._at(self.left[1] - 1))):
            if abs(high - low) > 1 << 20:
                self._refuse()
            self._holds(lambda value, middle: bool(step(value) <= middle), (low + high) // 2)
        return low

    def __add__(self, other: Any) -> "Drawn":
        return self._then(operator.add, other)

    def __sub__(self, other: Any) -> "Drawn":
        return self._then(operator.sub, other)

    def __rsub__(self, other: Any) -> "Drawn":
        return self._then(lambda own, fixed: fixed - own, other)

    def __mul__(self, other: Any) -> "Drawn":
        return self._then(operator.mul, other)

    def __truediv__(self, other: Any) -> "Drawn":
        return self._then(operator.truediv, other)

    def __neg__(self) -> "Drawn":
        return self * -1

    def __floordiv__(self, other: Any) -> Any:
        return self._cut(lambda value: value // self._fixed(other))

    def __lt__(self, other: Any) -> bool:
        return self._holds(operator.lt, other)

    def __le__(self, other: Any) -> bool:
        return self._holds(operator.le, other)

    def __gt__(self, other: Any) -> bool:
        return self._holds(operator.gt, other)

    def __ge__(self, other: Any) -> bool:
        return self._holds(operator.ge, other)

    def __eq__(self, other: Any) -> bool:
        return self.__le__(other) and self.__ge__(other)

    def __int__(self) -> int:
        return int(self._cut(int))

    def __floor__(self) -> Any:
        return self._cut(math.floor)

    def __ceil__(self) -> Any:
        return self._cut(math.ceil)

    def __round__(self, digits: None = None) -> Any:
        return self._cut(round) if digits is None else self._refuse()

    __radd__, __rmul__, __trunc__ = __add__, __mul__, __int__
    __float__ = __bool__ = __hash__ = __repr__ = __format__ = __abs__ = _refuse
    __pow__ = __rpow__ = __mod__ = __rmod__ = __rtruediv__ = __rfloordiv__ = _refuse
