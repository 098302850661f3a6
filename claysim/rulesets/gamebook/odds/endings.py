"""The distribution of a fight's endings under best play."""

from collections import defaultdict

from claysim.api import MOST_ROUNDS, Endings
from claysim.rulesets.gamebook.odds.columns import WinColumn

_MOST_STEPS = 1_500_000
_NOTHING = 1e-13

Shares = dict[tuple[WinColumn, int], float]


def best_play_endings(start: WinColumn, health: int, full: int, round: int, won: float) -> Endings | None:
    """Carry chances forward round by round. `won` is the table's exact figure, since tiny tails are dropped here."""
    rounds: dict[int, float] = defaultdict(float)
    ends: Shares = defaultdict(float)
    waiting: Shares = {(start, health): 1.0}
    steps = 0
    while waiting and round <= MOST_ROUNDS:
        # Each share knows whether the round's dice have been thrown for it.
        moving = {(column, health, False): share for (column, health), share in waiting.items() if share > _NOTHING}
        waiting = defaultdict(float)
        while moving:
            if (steps := steps + len(moving)) > _MOST_STEPS:
                return None
            moved: dict[tuple[WinColumn, int, bool], float] = defaultdict(float)
            for (column, health, thrown), share in moving.items():
                if health <= column.floor or not column.branches:
                    ends[column, health] += share
                    rounds[round] += share
                elif thrown and not column.pos.due:
                    waiting[column, health] += share
                else:
                    branch = column.best(health)
                    thrown = thrown or branch.takes_round
                    if branch.stays:
                        waiting[column, health] += share * branch.stays
                    for chance, change, other in branch.paths:
                        moved[other, max(min(health + change, full), 0), thrown] += share * (1 - branch.stays) * chance
            moving = moved
        round += 1
    if waiting:
        rounds[round] = sum(waiting.values())
    return _added_up(won, ends, rounds, waiting)


def _added_up(won: float, ends: Shares, rounds: dict[int, float], unended: Shares) -> Endings:
    left: tuple[dict[int, float], ...] = (defaultdict(float), defaultdict(float))
    draws = foes_out = 0.0
    for (column, health), share in (*ends.items(), *unended.items()):
        foes = column.pos.foes
        foes_out += share * sum(not foe.health for foe in foes)
        if health <= column.floor:
            left[1][sum(foe.health for foe in foes)] += share
        elif any(foe.health for foe in foes):
            draws += share
        else:
            left[0][health] += share
    wins = (won, max(1 - won - draws, 0.0))
    return Endings(wins, draws, dict(rounds), tuple(map(dict, left)), (wins[1], foes_out))
