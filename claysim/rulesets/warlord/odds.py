"""Exact odds of the guessing game, and each side's optimal mixed strategy.

Every wrong guess leads to the same position, so a number matters only by its cost: how much of that position's chance
the attacker loses if it is guessed. Both sides then favour each number in inverse proportion to its cost.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from claysim.api import Choice, Decision, Endings, Solution
from claysim.rulesets.warlord.front import Front
from claysim.rulesets.warlord.rules import HIDE, STOP
from claysim.rulesets.warlord.sheet import Ground

_LEAST_COST = 1e-13
_DIE_SIDES = 10**9


class Equilibrium(NamedTuple):
    value: float  # the chance to take the region
    picks: Mapping[int, float]  # none if there is no hope, and the attacker stops
    covers: Mapping[int, float]  # the chance that each number is among the guesses


@cache
def equilibrium(ground: Ground, armies: int, defenders: int) -> Equilibrium:
    numbers, guesses = ground.numbers(armies), ground.guesses(armies)
    if not defenders or len(numbers) == guesses:
        return Equilibrium(float(not defenders), {}, dict.fromkeys(numbers, 1.0))
    missed = equilibrium(ground, armies, defenders - 1).value
    costs = {n: max(missed - equilibrium(ground, armies - n, defenders).value, missed * _LEAST_COST) for n in numbers}
    cheapest, total = min(costs.values()), sum(1 / cost for cost in costs.values())
    loss = min(guesses / total, cheapest)
    covers = {number: loss / cost for number, cost in costs.items()}
    if loss < cheapest:
        return Equilibrium(missed - loss, {number: cover / guesses for number, cover in covers.items()}, covers)
    # By sea, one number may cost so little that it is best picked although it is always guessed.
    spare = (guesses - sum(covers.values())) / (len(numbers) - sum(covers.values()))
    covers = {number: cover + spare * (1 - cover) for number, cover in covers.items()}
    return Equilibrium(missed - loss, {min(costs, key=costs.__getitem__): 1.0}, covers)


def guess_sets(covers: Mapping[int, float]) -> dict[tuple[int, ...], float]:
    """Return the chance of each set of guesses, such that each number is guessed as often as `covers` says."""
    # Lay the covers end to end, and take the numbers at a random point of the first unit and each whole unit on.
    ends = list(accumulate(covers.values()))
    sets: dict[tuple[int, ...], float] = defaultdict(float)
    for low, high in pairwise(sorted({0.0, 1.0, *(round(end, 12) % 1 for end in ends)})):
        points = ((low + high) / 2 + unit for unit in range(round(ends[-1])))
        guessed = tuple(next(n for n, end in zip(covers, ends, strict=True) if point < end) for point in points)
        sets[guessed] += high - low
    return sets


class Solved(Solution[Any]):
    """Warlord's exact odds. Moves get no figure, since the other player could read the pick from it."""

    def chance(self, state: Front) -> float:
        return _equilibrium_of(state).value

    def best(self, state: Front, choice: Choice, face: Callable[[int], int]) -> str | Decision:
        play = _equilibrium_of(state)
        if not state.hidden:
            return Decision(HIDE, str(_weighted_pick(play.picks, face))) if play.picks else STOP
        made, chances = len(state.guessed), defaultdict[int, float](float)
        offered = {move.id for move in choice.moves if not move.blocked}
        for numbers, chance in guess_sets(play.covers).items() if play.covers else ():
            if len(numbers) > made and list(numbers[:made]) == state.guessed and str(numbers[made]) in offered:
                chances[numbers[made]] += chance
        return str(_weighted_pick(chances, face)) if chances else choice.default

    def endings(self, state: Front) -> Endings:
        rounds: dict[int, float] = defaultdict(float)
        left: tuple[dict[int, float], ...] = (defaultdict(float), defaultdict(float))
        wiped_out, round = 0.0, state.round
        standing = {(state.fighters[0].armies, state.fighters[1].armies): 1.0}
        while standing:
            after: dict[tuple[int, int], float] = defaultdict(float)
            for (armies, defenders), chance in standing.items():
                play = equilibrium(state.ground, armies, defenders)
                for number, picked in play.picks.items():
                    after[armies - number, defenders] += chance * picked * play.covers[number]
                    after[armies, defenders - 1] += chance * picked * (1 - play.covers[number])
                if not play.picks:
                    # Stopping is a turn of its own, but a last assault ends the battle in its round.
                    stops = defenders and state.ground.numbers(armies)
                    rounds[round if stops else max(round - 1, state.round)] += chance
                    left[bool(defenders)][defenders or armies] += chance
                    wiped_out += chance * (not armies)
            standing, round = {place: chance for place, chance in after.items() if chance > 1e-18}, round + 1
        taken = self.chance(state)
        return Endings((taken, 1 - taken), 0.0, dict(rounds), tuple(map(dict, left)), (wiped_out, taken))


def _equilibrium_of(front: Front) -> Equilibrium:
    return equilibrium(front.ground, front.fighters[0].armies, front.fighters[1].armies)


def _weighted_pick(chances: Mapping[int, float], face: Callable[[int], int]) -> int:
    point = (face(_DIE_SIDES) - 0.5) / _DIE_SIDES * sum(chances.values())
    return next(number for number, end in zip(chances, accumulate(chances.values()), strict=True) if point < end)
