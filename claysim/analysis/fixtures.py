"""The pairings of a tournament. Entrants are numbered from 0, in the order of their seeding.

Saved tournaments name their bouts by their place in these lists, so the order is part of the file format.
"""

from collections import Counter
from dataclasses import dataclass
from functools import cache

MOST_FIGHTS = 5  # for one knockout bout; if all are drawn, the higher seed goes through


@dataclass(frozen=True)
class Fixture:
    round: int  # from 1
    pair: tuple[int | None, int | None] = (None, None)  # in a first round, None is a bye
    feeders: tuple[int, ...] = ()  # the two fixtures whose winners meet here


@cache
def knockout(entrants: int) -> tuple[Fixture, ...]:
    """Return a knockout's fixtures. The top seeds get the byes, and meet each other as late as can be."""
    seeds = [0]
    while len(seeds) < entrants:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    pairs = zip(seeds[::2], seeds[1::2], strict=True)
    fixtures = [Fixture(1, (high, low if low < entrants else None)) for high, low in pairs]
    for first in range(0, len(seeds) - 2, 2):
        fixtures.append(Fixture(fixtures[first].round + 1, feeders=(first, first + 1)))
    return tuple(fixtures)


@cache
def round_robin(entrants: int, legs: int = 1) -> tuple[Fixture, ...]:
    """Return a round robin's fixtures. Nobody fights twice in a round, and each takes both sides about equally."""
    circle = entrants if entrants % 2 else entrants - 1
    fixtures: list[Fixture] = []
    for round in range(circle):
        pairs = [((round + step) % circle, (round - step) % circle) for step in range(1, circle // 2 + 1)]
        pairs = [(b, a) if step % 2 else (a, b) for step, (a, b) in enumerate(pairs)]
        if circle < entrants:
            pairs.insert(0, (circle, round) if round % 2 else (round, circle))
        fixtures += (Fixture(round + 1, pair) for pair in pairs)
    return tuple(
        Fixture(fixture.round + leg * circle, (fixture.pair[1], fixture.pair[0]) if leg % 2 else fixture.pair)
        for leg in range(legs)
        for fixture in fixtures
    )


def with_late_entrant(fixtures: tuple[Fixture, ...], entrant: int, first_round: int, legs: int) -> tuple[Fixture, ...]:
    """Add a late entrant's fixtures to a round robin's. The others' stay as they are, and no round is added for them.

    In each round the newcomer meets somebody who would have rested. The other bouts are spread over those rounds.
    """
    rounds = range(first_round, max(first_round, *(fixture.round for fixture in fixtures)) + 1)
    busy = {(fixture.round, each) for fixture in fixtures for each in fixture.pair}
    waiting = [(other, leg) for leg in range(legs) for other in range(entrant)]
    placed: dict[tuple[int, int], int] = {}
    for round in rounds:
        if bout := next((bout for bout in waiting if bout not in placed and (round, bout[0]) not in busy), None):
            placed[bout] = round
    load = Counter(placed.values())
    for bout in waiting:
        if bout not in placed:
            placed[bout] = min(rounds, key=load.__getitem__)
            load[placed[bout]] += 1
    return fixtures + tuple(
        Fixture(placed[other, leg], (other, entrant) if (other + leg) % 2 else (entrant, other))
        for other, leg in waiting
    )


def knockout_round(round: int, rounds: int) -> str:
    names = ("Final", "Semi-finals", "Quarter-finals")
    return names[rounds - round] if rounds - round < len(names) else f"Round of {2 ** (rounds - round + 1)}"
