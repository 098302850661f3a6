"""The chances of the dice that a fight throws."""

from collections import defaultdict
from functools import lru_cache

from claysim import dice
from claysim.rulesets.gamebook.fight import ClashResult

SIXES = ((0, 25 / 36), (1, 10 / 36), (2, 1 / 36))

_WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}
# In how many ways of 36 two dice show more than each total from 1 to 12, and how many of those are doubles.
_ABOVE = (36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1, 0)
_DOUBLES_ABOVE = (6, 5, 5, 4, 4, 3, 3, 2, 2, 1, 1, 0)
# The ways that 2d6 less 2d6 comes to each of -10 to 10, which are those of 4d6.
_FOUR_DICE = tuple(sum(ways * _WAYS.get(total - first, 0) for first, ways in _WAYS.items()) for total in range(4, 25))

Clashes = dict[tuple[ClashResult, ...], float]
# The hero's lead over a foe before the dice, and whether it is the target, kills by doubles, and dies to them.
Rival = tuple[int, bool, bool, bool]


def lucky(luck: int) -> float:
    return 1 - _above(luck) / 36


def ahead(lead: int) -> int:
    """Return in how many ways of 1,296 the hero wins a round."""
    return sum(_FOUR_DICE[: max(lead + 10, 0)])


@lru_cache(maxsize=256)
def damages(amount: str) -> tuple[tuple[int, float], ...]:
    if amount.isdecimal():
        return ((int(amount), 1.0),)
    return tuple(dice.distribution(dice.parse(amount)).odds.items())


@lru_cache(maxsize=4096)
def clashes(rivals: tuple[Rival, ...], one_roll: bool) -> Clashes:
    """Return the chance of each combination of results, one for each foe. A tie counts as a miss."""
    if len(rivals) > 1 and not one_roll:
        return _joined([clashes((rival,), True) for rival in rivals])
    doubles_matter = any(dies_to_doubles for *_, dies_to_doubles in rivals)
    found: Clashes = defaultdict(float)
    for total, ways in _WAYS.items():
        doubles = doubles_matter and total % 2 == 0
        for double, count in ((False, ways - doubles), (True, doubles)):
            if count:
                for results, chance in _joined([_against(total, double, rival) for rival in rivals]).items():
                    found[results] += chance * count / 36
    return dict(found)


def _against(ours: int, double: bool, rival: Rival) -> Clashes:
    lead, target, kills, dies_to_doubles = rival
    if double and dies_to_doubles:
        return {(ClashResult.KILLS_FOE,): 1.0}
    lost, held = _above(ours + lead, kills), _above(ours + lead - 1, kills)
    won = (36 - 6 * kills - held) * target
    ways = {
        (ClashResult.KILLS_HERO,): 6 * kills,
        (ClashResult.WOUNDS_HERO,): lost,
        (ClashResult.WOUNDS_FOE,): won,
        (ClashResult.MISS,): 36 - 6 * kills - lost - won,
    }
    return {results: count / 36 for results, count in ways.items() if count}


def _above(total: int, less_doubles: bool = False) -> int:
    index = 0 if total < 1 else 11 if total > 12 else total - 1
    return _ABOVE[index] - less_doubles * _DOUBLES_ABOVE[index]


def _joined(independent: list[Clashes]) -> Clashes:
    joined, *rest = independent
    for more in rest:
        joined = {first + then: one * other for first, one in joined.items() for then, other in more.items()}
    return joined
