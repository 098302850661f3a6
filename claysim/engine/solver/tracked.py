"""A stand-in for an integer, which records what the rules find out about it.

A turn that only asks whether a health of 14, less 3, is above 0 would go the same way at any health from 4 up.
"""

import math
import operator
import sys
from collections.abc import Callable, Iterable
from numbers import Number
from typing import Any

ENDLESS = 1 << 62
_FIRST_PLACEHOLDER = 0xF0000  # a private-use character


class NeedsPlainInt(BaseException):
    """A tracked number was hashed, so a cache might keep it. Rules that catch `Exception` let this through."""


class Bounds:
    """The values of a variable at which a replay would go as it did: `low` to `high`, a multiple of `step` apart."""

    __slots__ = ("high", "low", "placeholders", "step", "value")

    def __init__(self, value: int) -> None:
        self.value, self.low, self.high, self.step = value, -ENDLESS, ENDLESS, 1
        # Unless this is None, wording the number fixes nothing, and gives a character for that place in the code.
        self.placeholders: dict[object, str] | None = None

    def fix(self) -> int:
        """Narrow the bounds to the one value, and return it."""
        self.low = self.high = self.value
        return self.value

    def below(self, limit: int) -> bool:
        """Return whether the value is below a limit, and narrow the bounds to that side of it."""
        if self.value < limit:
            if limit <= self.high:
                self.high = limit - 1
            return True
        if limit > self.low:
            self.low = limit
        return False

    def held_among(self, values: Iterable[int]) -> list[int]:
        low, high = self.low, self.high
        return [each for each in values if low <= each <= high] if self.step == 1 else list(filter(self.hold, values))

    def hold(self, value: int) -> bool:
        return self.low <= value <= self.high and not (value - self.value) % self.step


class Tracked:
    """A variable's value as the turn began, plus an offset. Any use but adding, comparing and `%` fixes the value."""

    __slots__ = ("bounds", "offset")

    def __init__(self, bounds: Bounds, offset: int = 0) -> None:
        self.bounds, self.offset = bounds, offset

    @property  # type: ignore[misc]  # so that `isinstance(health, int)` holds
    def __class__(self) -> type:
        return int

    def __index__(self) -> int:
        return self.bounds.fix() + self.offset

    # Replays spend their time in these operators, so each deals with a plain int first.
    def __add__(self, other: Any) -> Any:
        if type(other) is int:
            return Tracked(self.bounds, self.offset + other)
        return self + int(other) if isinstance(other, int) else self.__index__() + other

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if type(other) is int:
            return Tracked(self.bounds, self.offset - other)
        if type(other) is Tracked and other.bounds is self.bounds:
            return self.offset - other.offset
        return self + -other

    def __mod__(self, other: Any) -> Any:
        if type(other) is not int or other <= 0:
            return self.__index__() % other
        self.bounds.step = math.lcm(self.bounds.step, other)
        return (self.bounds.value + self.offset) % other

    def __lt__(self, other: Any) -> bool:
        if type(other) is int:
            return self.bounds.below(other - self.offset)
        return bool(self - other < 0 if type(other) is Tracked else self.__index__() < other)

    def __le__(self, other: Any) -> bool:
        if type(other) is int:
            return self.bounds.below(other + 1 - self.offset)
        return bool(self - other <= 0 if type(other) is Tracked else self.__index__() <= other)

    def __gt__(self, other: Any) -> bool:
        return not (self.bounds.below(other + 1 - self.offset) if type(other) is int else self.__le__(other))

    def __ge__(self, other: Any) -> bool:
        return not self.__lt__(other)

    def __eq__(self, other: object) -> bool:
        return (type(other) is int or isinstance(other, Number)) and self.__le__(other) and not self.__lt__(other)

    def __bool__(self) -> bool:
        return self != 0

    def __hash__(self) -> int:
        raise NeedsPlainInt(self.bounds)

    def __format__(self, spec: str = "") -> str:
        if (placeholders := self.bounds.placeholders) is None:
            return format(self.__index__(), spec)
        caller = sys._getframe(1)
        return placeholders.setdefault((caller.f_code, caller.f_lasti), chr(_FIRST_PLACEHOLDER + len(placeholders)))

    __repr__ = __format__

    def __copy__(self) -> "Tracked":
        return self

    def __deepcopy__(self, memo: object) -> "Tracked":
        return self

    def __getattr__(self, name: str) -> Any:
        return getattr(self.__index__(), name)


def _on_plain_int(operation: Callable[..., Any], *, reflected: bool = False) -> Callable[..., Any]:
    if reflected:
        return lambda self, other: operation(other, self.__index__())
    return lambda self, *others: operation(self.__index__(), *others)


def _add_other_operators() -> None:
    binary = ("sub", "mod", "mul", "truediv", "floordiv", "pow", "lshift", "rshift", "and", "or", "xor")
    for name, operation in ({name: getattr(operator, f"__{name}__") for name in binary} | {"divmod": divmod}).items():
        setattr(Tracked, f"__r{name}__", _on_plain_int(operation, reflected=True))
        if f"__{name}__" not in vars(Tracked):
            setattr(Tracked, f"__{name}__", _on_plain_int(operation))
    for name in ("neg", "pos", "abs", "invert", "round", "trunc", "floor", "ceil"):
        setattr(Tracked, f"__{name}__", _on_plain_int(getattr(int, f"__{name}__")))


_add_other_operators()
