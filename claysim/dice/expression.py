"""Parsed dice expressions, and the results of rolling them."""

import operator
import re
from collections.abc import Callable, Sequence
from typing import Self

import msgspec

from claysim.dice.pool import Die, Pool

OPERATORS: dict[str, Callable[[int, int], int]] = {"*": operator.mul, "/": operator.floordiv, "min": min, "max": max}


class Throw(msgspec.Struct, frozen=True, omit_defaults=True):
    """The outcome of an expression. It has no dice when a player typed only the total."""

    total: int
    dice: tuple[Die, ...] = ()

    @property
    def faces(self) -> tuple[int, ...]:
        """Every face, kept or not, in the order rolled."""
        return tuple([die.face for die in self.dice])


class Operation(msgspec.Struct, frozen=True):
    """A term that is not a sum: one expression times or divided by another, or the lesser or greater of two."""

    name: str  # a key of OPERATORS
    left: "Expression"
    right: "Expression"
    times: int = 1

    @property
    def text(self) -> str:
        """The spelling, without a sign."""
        times = f"*{abs(self.times)}" if abs(self.times) > 1 else ""
        if self.name.isalpha():
            return f"{self.name}({self.left},{self.right}){times}"
        left = f"({self.left})" if re.search(r"[+-]", self.left.text) else self.left.text
        right = f"({self.right})" if re.search(r"[-+*/]", self.right.text) else self.right.text
        return f"{left}{self.name}{right}{times}"

    @property
    def extremes(self) -> tuple[int, int]:
        ends = [OPERATORS[self.name](left, right) for left in self.left.bounds for right in self.right.bounds]
        return min(ends) * self.times, max(ends) * self.times

    @property
    def endless(self) -> bool:
        return self.left.high is None or self.right.high is None

    def roll(self, face: Callable[[int], int]) -> tuple[int, list[Die]]:
        left, right = self.left.roll(face), self.right.roll(face)
        return self.times * OPERATORS[self.name](left.total, right.total), [*left.dice, *right.dice]


class Expression(msgspec.Struct, frozen=True):
    """Pools of dice and a bonus. Get one from `parse`.

    `text` is the canonical spelling, `high` is None when dice explode, and `count` is the dice thrown before any do.
    """

    pools: tuple[Pool, ...]
    bonus: int
    text: str
    low: int
    high: int | None
    count: int
    operations: tuple[Operation, ...] = ()

    @classmethod
    def of(cls, pools: Sequence[Pool], bonus: int, operations: Sequence[Operation] = ()) -> Self:
        parts: list[Pool | Operation] = [*pools, *operations]
        terms = [("+" if part.times > 0 else "-") + part.text for part in parts]
        if bonus or not parts:
            # 10-1d6 reads better than -1d6+10.
            terms.insert(0 if parts and parts[0].times < 0 < bonus else len(terms), f"{bonus:+}")
        low, high = _bounds(parts, bonus)
        return cls(
            pools=tuple(pools),
            bonus=bonus,
            text="".join(terms).removeprefix("+"),
            low=low,
            high=None if any(part.endless for part in parts) else high,
            count=sum(pool.count for pool in pools) + sum(each.left.count + each.right.count for each in operations),
            operations=tuple(operations),
        )

    @property
    def bounds(self) -> tuple[int, int]:
        """The lowest and highest totals, given that dice stop exploding in the end."""
        return (self.low, self.high) if self.high is not None else _bounds([*self.pools, *self.operations], self.bonus)

    @property
    def all_pools(self) -> list[Pool]:
        """Its pools and those inside its operations, in the order thrown."""
        inner = (pool for each in self.operations for side in (each.left, each.right) for pool in side.all_pools)
        return [*self.pools, *inner]

    @property
    def simple(self) -> bool:
        """Whether it is a sum of simple pools, so that `pools` and `bonus` tell all about it."""
        return not self.operations and all(pool.simple for pool in self.pools)

    @property
    def throws_more(self) -> bool:
        """Whether rerolls or explosions may take it past `count` dice."""
        return any(pool.explodes or pool.rerolls for pool in self.all_pools)

    def __str__(self) -> str:
        return self.text

    def roll(self, face: Callable[[int], int]) -> Throw:
        """Throw the dice from left to right. `face(sides)` gives each one."""
        total = self.bonus
        dice: list[Die] = []
        for pool in self.pools:
            if pool.modified:
                added, thrown = pool.roll(face)
                total += added
                dice += thrown
            else:
                # Written out here because simulations spend their time on plain dice.
                sides, times = pool.sides, pool.times
                for _ in range(pool.count):
                    shown = face(sides)
                    total += shown * times
                    dice.append(Die(sides, shown))
        for operation in self.operations:
            added, thrown = operation.roll(face)
            total += added
            dice += thrown
        return Throw(total, tuple(dice))


def _bounds(parts: Sequence[Pool | Operation], bonus: int) -> tuple[int, int]:
    extremes = [part.extremes for part in parts]
    return bonus + sum(map(min, extremes)), bonus + sum(map(max, extremes))
