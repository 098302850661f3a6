"""A node of the graph as one integer, so that following an edge takes a mask and an addition.

From the lowest bits up, a key holds the number of its shape, that of a choice in mid-turn or else 0, and each variable.
"""

from collections.abc import Sequence
from typing import NamedTuple

from claysim.engine.odds import Unsolved
from claysim.engine.solver.budget import Declined
from claysim.engine.solver.variables import StateVariable

_BITS = 32
_FIELD = (1 << _BITS) - 1
_ZERO = 1 << (_BITS - 1)
_LARGEST = _ZERO // 2  # so that a value plus a change stays inside its field


class TurnEffect(NamedTuple):
    """What one way through a turn does. It leads from a key to `(key & keeps) + adds`, and likewise for the round."""

    keeps: int
    adds: int
    keeps_round: int = -1
    adds_rounds: int = 0


def shape_of(key: int) -> int:
    return key & _FIELD


def choice_of(key: int) -> int:
    return key >> _BITS & _FIELD


def to_choice(number: int) -> TurnEffect:
    return TurnEffect(~(_FIELD << _BITS), number << _BITS)


def choice_at(effect: TurnEffect) -> int:
    """Return the number of the choice that an effect leads to, or 0 if it ends the turn."""
    return choice_of(effect.adds)


def to_state(shape: int, changes: Sequence[tuple[bool, int]]) -> TurnEffect:
    """Return the effect that leads to a shape. Each change adds its number if the flag is set, and else sets it."""
    keeps, adds, shift = 0, shape, 2 * _BITS
    for relative, number in changes:
        if abs(number) >= _LARGEST:
            raise Declined(Unsolved.TOO_LARGE)
        if relative:
            keeps |= _FIELD << shift
        adds += (number if relative else number + _ZERO) << shift
        shift += _BITS
    return TurnEffect(keeps, adds, -changes[0][0], changes[0][1])


def key_of(shape: int, values: Sequence[int]) -> int:
    return to_state(shape, [(False, value) for value in values]).adds


def values_of(key: int, variables: Sequence[StateVariable]) -> list[int]:
    values = [(key >> _BITS * place & _FIELD) - _ZERO for place in range(2, len(variables) + 2)]
    if max(values) >= _LARGEST or min(values) <= -_LARGEST:
        raise Declined(Unsolved.TOO_LARGE)
    return values


def without_counts(variables: Sequence[StateVariable]) -> tuple[int, int]:
    """Return the mask that clears each mere count from a key, and the bits that then set it to its first value."""
    effect = to_state(0, [(False, each.start) if each.is_count else (True, 0) for each in variables])
    return effect.keeps | (1 << 2 * _BITS) - 1, effect.adds
