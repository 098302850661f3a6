"""A cache of the coach's advice on each moment of one battle. The latest moment is worked out first."""

from bisect import bisect_right
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol, TypeVar

from claysim.analysis.coach import Advice, advise, advise_each
from claysim.analysis.moments import Moment
from claysim.engine.ruleset import AnyRuleset

T = TypeVar("T")

_AT_ONCE = 100
_MOST_SIMULATED = 32  # of a battle's past moments
_TOO_FEW_RUNS = 30  # a battle so long that it gets no more is slow to simulate, and its past is left alone


@dataclass
class CachedAdvice:
    moment: Moment
    advice: Advice | None = None
    brief: bool = True  # not yet worked out in full, as the latest moment is


class Solve(Protocol):
    async def __call__(self, task: Callable[[], T]) -> T: ...


class AdviceCache:
    """Advice by moment, filled by `update`. `moments_after` reads the record; `solve` runs a task elsewhere."""

    def __init__(
        self, ruleset: AnyRuleset, moments_after: Callable[[int], Awaitable[list[Moment]]], solve: Solve
    ) -> None:
        self.entries: list[CachedAdvice] = []
        self._ruleset, self._moments_after, self._solve = ruleset, moments_after, solve
        self._stale = True
        self._fewest_runs: int | None = None

    @property
    def complete(self) -> bool:
        return not self._stale and not self._missing()

    def up_to(self, position: int) -> list[CachedAdvice]:
        return self.entries[: self._count(position)]

    def at(self, position: int) -> CachedAdvice | None:
        count = self._count(position)
        return self.entries[count - 1] if count and self.entries[count - 1].moment.position == position else None

    def invalidate_after(self, position: int) -> None:
        """Forget the advice after a position, from which the record may have changed."""
        del self.entries[self._count(position) :]
        self._stale = True

    async def update(self) -> bool:
        """Do the most urgent piece of work. Return False if there was none."""
        if self._stale:
            self._stale = False
            found = await self._moments_after(self.entries[-1].moment.position if self.entries else 0)
            if not self._stale:
                self.entries += map(CachedAdvice, found)
        elif self.entries and (latest := self.entries[-1]).brief:
            latest.advice, latest.brief = await self._solve(partial(advise, self._ruleset, latest.moment)), False
            self._count_runs(latest.advice)
        elif entries := self._missing()[:_AT_ONCE]:
            advices = await self._solve(partial(advise_each, self._ruleset, [entry.moment for entry in entries]))
            for entry, advice in zip(entries, advices, strict=False):
                entry.advice = advice
                self._count_runs(advice)
        else:
            return False
        return True

    def _count_runs(self, advice: Advice) -> None:
        if advice.runs:
            self._fewest_runs = min(advice.runs, self._fewest_runs or advice.runs)

    def _missing(self) -> list[CachedAdvice]:
        if self._fewest_runs is not None and self._fewest_runs < _TOO_FEW_RUNS:
            return [entry for entry in self.entries[:1] if entry.advice is None]
        stride = 1 if self._fewest_runs is None else 1 << (len(self.entries) // _MOST_SIMULATED).bit_length()
        return [entry for entry in self.entries[::stride] if entry.advice is None]

    def _count(self, position: int) -> int:
        return bisect_right(self.entries, position, key=lambda entry: entry.moment.position)
