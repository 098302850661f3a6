"""A bout as grids of chances, with a row for each of one boxer's hit points and a column for the other's."""

from collections.abc import Iterator
from functools import cached_property
from itertools import count

import numpy as np
from numpy.typing import NDArray

from claysim.rulesets.mud.bout import BoxingMatch
from claysim.rulesets.mud.sheet import MOVES, WAYS, Ability, HouseRules

Grid = NDArray[np.float64]

_LEFT_OVER = 1e-10


class Ring:
    """The solver. Its grids have the boxer who is up along their rows, and come in pairs: opponent open, defending."""

    def __init__(self, rules: HouseRules, abilities: tuple[Ability, Ability], step: int, most: int) -> None:
        self._rules, self._step, self._levels = rules, step, np.arange(most // step + 1)
        self._turns = [self._turn(ability) for ability in abilities]

    def chance(self, bout: BoxingMatch, up: int) -> float:
        return float(self._wins[up][self._cell(bout, up)])

    def knockouts(self, bout: BoxingMatch, up: int) -> Iterator[tuple[int, int, int, float]]:
        """Yield each ending: the turns before the last, the winner, their hit points, and its chance."""
        grids = self._empty_grids()
        grids[self._cell(bout, up)] = 1
        for turn in count():
            if grids.sum() < _LEFT_OVER:
                return
            strikes, own, defends = self._turns[up]
            either = grids.sum(axis=0)
            after = grids[0] @ strikes + grids[1] * strikes[0, 0] + own.T @ either
            grids = np.stack([after.T, defends * either.T])
            for winner, left in ((up, grids[0, 0, :]), (1 - up, grids[0, :, 0])):
                for level in np.flatnonzero(left).tolist():
                    yield turn, winner, level * self._step, float(left[level])
                left[:] = 0
            up = 1 - up

    @cached_property
    def _wins(self) -> list[Grid]:
        """The first boxer's chance, for each boxer being up. The chances of both rise until together they make 1."""
        wins = [np.stack([self._empty_grids()] * 2) for _ in range(2)]  # by who is up, then by who wins
        for up in range(2):
            wins[up][up, :, 1:, 0] = wins[up][1 - up, :, 0, 1:] = 1
        while wins[0].sum(axis=0)[:, 1:, 1:].min() < 1 - _LEFT_OVER:
            for up in (1, 0):
                strikes, own, defends = self._turns[up]
                open_, defending = wins[1 - up].transpose(1, 0, 3, 2)
                rest = own @ open_ + defends * defending
                wins[up][:, 0, 1:, 1:] = (open_ @ strikes.T + rest)[:, 1:, 1:]
                wins[up][:, 1, 1:, 1:] = (open_ * strikes[0, 0] + rest)[:, 1:, 1:]
        return [by_winner[0] for by_winner in wins]

    def _turn(self, ability: Ability) -> tuple[Grid, Grid, float]:
        """Return a turn's effect on the opponent's hit points and on the boxer's own, and the chance of defending."""
        rules, twelve = self._rules, 1 / 36
        strikes = sum((WAYS[roll] / 36 * self._loses(rules.damage(roll)) for roll in MOVES), self._loses(0) * 0)
        own = np.zeros_like(strikes)
        match ability:
            case Ability.HEAL:
                own[self._levels, np.maximum(self._levels, rules.healed // self._step)] = twelve
            case Ability.MEGA_PUNCH:
                strikes += twelve * self._loses(rules.mega_punch)
            case Ability.RAGE:
                backfires = sum(WAYS[roll] for roll in range(2, rules.rage_backfires + 1)) / 36
                own += twelve * backfires * self._loses(rules.rage_self)
                strikes += twelve * (1 - backfires) * self._loses(rules.rage)
        return strikes, own, twelve * (ability == Ability.DEFEND)

    def _loses(self, damage: int) -> Grid:
        change = np.zeros((len(self._levels),) * 2)
        change[self._levels, np.maximum(self._levels - damage // self._step, 0)] = 1
        return change

    def _empty_grids(self) -> Grid:
        return np.zeros((2, len(self._levels), len(self._levels)))

    def _cell(self, bout: BoxingMatch, up: int) -> tuple[int, int, int]:
        boxer, opponent = bout.fighters[up], bout.fighters[1 - up]
        return int(opponent.defending), boxer.hit_points // self._step, opponent.hit_points // self._step
