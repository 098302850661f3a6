"""One column of the solver's table: a position's chance to win at every health of the hero, and its moves."""

from array import array
from collections.abc import Hashable
from typing import NamedTuple

from claysim.rulesets.gamebook.odds.positions import Position

# A move this close to the best, as a share of it, is as good: no item or luck is spent for less.
_AS_GOOD = 1 - 1e-7


class Branch(NamedTuple):
    """A move from a position. Its `paths` leave out the rounds that change nothing, whose chance is `stays`."""

    move: Hashable
    paths: list[tuple[float, int, "WinColumn"]]
    stays: float
    preference: float
    takes_round: bool


class WinColumn:
    """A position's chances. `wins[health]` may be read past either end: it is 0 below 1, and level above full."""

    __slots__ = ("branches", "floor", "order", "picks", "pos", "wins")

    def __init__(self, pos: Position, wins: "array[float]") -> None:
        self.pos, self.wins = pos, wins
        self.floor = 0
        self.branches: list[Branch] = []  # none where the fight is over
        self.order: int | None = None  # its number in the search; -1 once it is solved
        self.picks: dict[int, Branch] | None = None

    def after(self, branch: Branch, health: int) -> float:
        return branch.stays * self.wins[health] + (1 - branch.stays) * _onward(branch, health)

    def best(self, health: int) -> Branch:
        if len(self.branches) == 1:
            return self.branches[0]
        if self.picks is None:
            self.picks = {}
        if (pick := self.picks.get(health)) is None:
            worths = [(_onward(branch, health), branch) for branch in self.branches]
            enough = max(worth for worth, _ in worths) * _AS_GOOD
            good = (entry for entry in worths if entry[0] >= enough)
            pick = self.picks[health] = max(good, key=lambda entry: (entry[1].preference, entry[0]))[1]
        return pick


def _onward(branch: Branch, health: int) -> float:
    return sum([chance * column.wins[health + change] for chance, change, column in branch.paths])


def column_bytes(full_health: int) -> int:
    return 1_100 + 32 * full_health
