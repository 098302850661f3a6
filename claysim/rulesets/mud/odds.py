"""Exact odds of a bout. Heal lets a bout come round again, so turns are repeated until no chance is left over."""

from collections import defaultdict
from functools import cached_property, lru_cache
from math import exp, gcd
from typing import TYPE_CHECKING

from claysim.api import Endings, Solution
from claysim.rulesets.mud.bout import BoxingMatch
from claysim.rulesets.mud.sheet import MOVES, WAYS, Ability, HouseRules

if TYPE_CHECKING:
    from claysim.rulesets.mud.ring import Ring

_MOST_TURNS = 5_000
_MOST_WORK = 100_000_000  # turns times pairs of hit points


def solve(bout: BoxingMatch) -> "Solved | None":
    rules, healths = bout.rules, [corner.hit_points for corner in bout.fighters]
    abilities = (bout.fighters[0].ability, bout.fighters[1].ability)
    amounts = [rules.damage(roll) for roll in MOVES] + [rules.mega_punch, rules.rage, rules.rage_self]
    step = gcd(rules.hit_points, rules.healed, *amounts, *healths)
    most = max(rules.hit_points, rules.healed, *healths)
    mean = sum(rules.damage(roll) * WAYS[roll] for roll in MOVES) / 36
    if not mean:
        return None
    turns = 3 * most / mean + 20 * max(map(rules.damage, MOVES)) / mean
    if abilities == (Ability.HEAL, Ability.HEAL):
        # A boxer who heals is only beaten by a run of turns without a 12, which is slow to come if it must be long.
        turns += 500 * (exp(min(rules.healed / mean / 36, 50)) - 1)
    if turns > _MOST_TURNS or turns * (most // step) ** 2 > _MOST_WORK:
        return None
    return _solved(rules, abilities, step, most)


class Solved(Solution[BoxingMatch]):
    def __init__(self, rules: HouseRules, abilities: tuple[Ability, Ability], step: int, most: int) -> None:
        self._rules, self._abilities, self._step, self._most = rules, abilities, step, most

    @cached_property
    def _ring(self) -> "Ring":
        from claysim.rulesets.mud.ring import Ring  # numpy is slow to import

        return Ring(self._rules, self._abilities, self._step, self._most)

    def chance(self, state: BoxingMatch) -> float:
        return min(sum(share * self._ring.chance(state, up) for up, share in _next_up(state)), 1.0)

    def endings(self, state: BoxingMatch) -> Endings:
        rounds: dict[int, float] = defaultdict(float)
        left: tuple[dict[int, float], ...] = (defaultdict(float), defaultdict(float))
        for up, share in _next_up(state):
            played = state.begins is not None and up != state.begins
            for turn, winner, hit_points, chance in self._ring.knockouts(state, up):
                rounds[max(state.round, 1) + (turn + played) // 2] += share * chance
                left[winner][hit_points] += share * chance
        wins = tuple(sum(side.values()) for side in left)
        return Endings(wins, 0.0, dict(rounds), tuple(map(dict, left)), wins[::-1])


_solved = lru_cache(maxsize=8)(Solved)


def _next_up(bout: BoxingMatch) -> list[tuple[int, float]]:
    return [(0, 0.5), (1, 0.5)] if bout.begins is None else [(bout.up, 1.0)]
