"""Exact odds of a fight under best play."""

from collections.abc import Callable, Mapping

from claysim.api import Choice, Endings, Solution
from claysim.rulesets.gamebook.fight import Fight
from claysim.rulesets.gamebook.odds import duel, size
from claysim.rulesets.gamebook.odds.columns import WinColumn
from claysim.rulesets.gamebook.odds.endings import best_play_endings
from claysim.rulesets.gamebook.odds.positions import FightSetup, Position, is_modelled, position_of, setup_of, use_of
from claysim.rulesets.gamebook.odds.table import WinTable
from claysim.rulesets.gamebook.odds.turns import DRAW
from claysim.rulesets.gamebook.terms import Terms

# Solved tables are cached, and the least recently used are dropped once together they pass this size.
_CACHE_BYTES = size.MOST_BYTES // 4
_tables: dict[FightSetup, WinTable] = {}


def solve(fight: Fight) -> "Solved | None":
    """Return a fight's solution, or None if it is too large or not modelled. Nothing is computed until asked for."""
    if not is_modelled(fight):
        return None
    if not duel.is_duel(fight):
        setup = setup_of(fight)
        if not size.solvable(setup, position_of(fight, setup.luck_matters)):
            return None
    return Solved(fight.terms)


def _table_for(setup: FightSetup, pos: Position) -> WinTable:
    table = _tables.pop(setup, None)
    if table is None or (table.bytes > _CACHE_BYTES and pos not in table):
        table = WinTable(setup)
    while sum(kept.bytes for kept in _tables.values()) > _CACHE_BYTES:
        del _tables[next(iter(_tables))]
    _tables[setup] = table
    return table


def clear_cache() -> None:
    _tables.clear()


class Solved(Solution[Fight]):
    def __init__(self, terms: Terms) -> None:
        self._luck_matters = False
        self._table: WinTable | None = None
        self.decisive = terms.rounds is None and terms.escape is None

    def chance(self, state: Fight) -> float:
        return duel.chance(state) if duel.is_duel(state) else _won(self._column(state).wins[state.hero.health])

    def endings(self, state: Fight) -> Endings | None:
        full = setup_of(state).full_health
        return best_play_endings(self._column(state), state.hero.health, full, state.round, self.chance(state))

    def moves(self, state: Fight, choice: Choice) -> Mapping[str, float]:
        column, hero = self._column(state), state.hero
        worths = {branch.move: _won(column.after(branch, hero.health)) for branch in column.branches}
        worths |= {
            f"use:{item.name}": worths[use_of(item)] for item in hero.items if item.usable and use_of(item) in worths
        }
        return {move.id: worths[move.id] for move in choice.moves if move.id in worths and not move.blocked}

    def best(self, state: Fight, choice: Choice, face: Callable[[int], int]) -> str:
        column, hero = self._column(state), state.hero
        # A referee's correction can leave a question standing that no longer matters.
        move = column.best(hero.health).move if column.branches else ""
        if not isinstance(move, str):
            move = next(f"use:{item.name}" for item in hero.items if item.usable and use_of(item) == move)
        for offered in choice.moves:
            if offered.id == move and not offered.blocked:
                return move
        return choice.default

    def _column(self, fight: Fight) -> WinColumn:
        if self._table is None:
            setup = setup_of(fight)
            self._luck_matters = setup.luck_matters
            self._table = _table_for(setup, position_of(fight, self._luck_matters))
        return self._table.column(position_of(fight, self._luck_matters))


def _won(worth: float) -> float:
    return 0.0 if worth <= DRAW * 1.001 else min(worth, 1.0)
