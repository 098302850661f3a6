"""Splitting a state into its variables, the integers that turns change, and its shape, which is all the rest."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from operator import setitem
from typing import Any

import msgspec

from claysim.engine.odds import Unsolved
from claysim.engine.solver.budget import Declined
from claysim.engine.solver.tracked import ENDLESS, Bounds, Tracked

Path = tuple[tuple[bool, Any], ...]  # each step is an attribute's name if the flag is set, and else an index or a key
Slot = tuple[Callable[..., None], Any, Any, Any]  # a setter, the object and key to call it with, and the value there
_BLANK = object()


@dataclass
class StateVariable:
    """An integer in the state, with what the replays so far have shown of how the rules read it.

    From `cap` up, the rules tell its values apart only modulo `period`. With no cap and no period it is a mere count.
    """

    path: Path
    start: int = 0
    plain: bool = False  # it cannot be tracked, so each value is replayed
    cap: int = -ENDLESS
    period: int = 1
    falls: bool = False

    @property
    def is_count(self) -> bool:
        return self.cap == -ENDLESS and self.period == 1

    @property
    def is_capped(self) -> bool:
        """Whether some of its values are merged, but not all."""
        return self.cap != ENDLESS and not self.is_count

    def merged(self, value: int) -> int:
        """Return the value that stands for all those that the rules cannot tell from this one."""
        base = self.start if self.cap == -ENDLESS else self.cap
        return value if value < self.cap else base + (value - base) % self.period

    def learn(self, bounds: Bounds, change: int) -> bool:
        """Take in what one replay read and added. Return whether fewer values can now be merged."""
        unread = bounds.low == -ENDLESS and bounds.high == ENDLESS and bounds.step == 1
        if self.cap == ENDLESS or (unread and change >= 0):
            return False
        before = self.cap, self.period
        self.falls = self.falls or change < 0
        self.period = math.lcm(self.period, bounds.step)
        if (needed := bounds.low if bounds.high == ENDLESS else bounds.high + 1) > self.cap:
            # Doubling keeps a number that is read at every value from starting the search again at each.
            self.cap = needed if self.cap == -ENDLESS else max(needed, 2 * self.cap)
        if self.falls and self.cap != -ENDLESS:
            self.cap = ENDLESS
        return before != (self.cap, self.period)

    def locate(self, state: Any) -> Slot | None:
        """Return where it is in a state, or None if that has no such integer."""
        try:
            for is_attribute, name in self.path:
                holder = state
                state = getattr(holder, name) if is_attribute else holder[name]
        except (AttributeError, LookupError, TypeError):
            return None
        if type(state) is int or type(state) is Tracked:
            return setattr if is_attribute else setitem, holder, name, state
        return None


class Layout:
    """The variables of one ruleset's states. The first is the round."""

    def __init__(self, state_type: type, start: Any) -> None:
        self.variables = [StateVariable(((True, "round"),), start.round)]
        self.decode = _decoder(state_type).decode
        self._start = start

    def split(self, state: Any) -> tuple[bytes, list[Any]]:
        """Return a state's shape, and each variable's value or None. The state is left as it was."""
        slots = [variable.locate(state) for variable in self.variables]
        present = list(filter(None, slots))
        blanks = []

        def encoded(value: Any) -> int:
            if value is _BLANK:
                blanks.append(value)
                return 0
            return Tracked.__index__(value)

        for put, holder, name, _ in present:
            put(holder, name, _BLANK)
        try:
            shape = msgspec.msgpack.encode(state, enc_hook=encoded)
        finally:
            for put, holder, name, value in present:
                put(holder, name, value)
        if len(blanks) != len(present):  # one object is in the state twice
            raise Declined(Unsolved.UNREADABLE)
        return shape, [slot and slot[3] for slot in slots]

    def join(self, shape: bytes, values: Sequence[Any]) -> Any:
        """Return a new state of a shape, with these values."""
        state = self.decode(shape)
        for variable, value in zip(self.variables, values, strict=True):
            if slot := variable.locate(state):
                put, holder, name, _ = slot
                put(holder, name, value)
        return state

    def add_changed(self, before: bytes, after: bytes) -> bool:
        """Make a variable of each integer in which two shapes differ. Return whether there was any."""
        added = [StateVariable(path) for path in _changed(self.decode(before), self.decode(after), ())]
        for variable in added:
            slot = variable.locate(self._start)
            variable.start = slot[3] if slot else 0
        self.variables += added
        return bool(added)


@cache
def _decoder(state_type: type) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(state_type)


def _changed(before: Any, after: Any, path: Path) -> Iterator[Path]:
    if type(before) is not type(after) or before == after:
        return
    if type(before) is int:
        yield path
    elif isinstance(before, msgspec.Struct) and not before.__struct_config__.frozen:
        for name in before.__struct_fields__:
            yield from _changed(getattr(before, name), getattr(after, name), (*path, (True, name)))
    elif isinstance(before, list) and len(before) == len(after):
        for index, pair in enumerate(zip(before, after, strict=True)):
            yield from _changed(*pair, (*path, (False, index)))
    elif isinstance(before, dict):
        for key in filter(after.__contains__, before):
            yield from _changed(before[key], after[key], (*path, (False, key)))
