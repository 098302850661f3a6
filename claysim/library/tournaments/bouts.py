"""The state of each bout, computed from the saved fights.

No result is carried forward, so none has to be taken back. A fight stops counting when a result before it is undone,
and counts again if that is redone.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from claysim.analysis.fixtures import MOST_FIGHTS, Fixture, knockout, round_robin, with_late_entrant
from claysim.store.tournaments import BoutBattle, BoutResult, Entered, Format


@dataclass(frozen=True)
class Bout:
    number: int
    round: int
    pair: tuple[int | None, int | None]  # upper and lower, as drawn; None for a bye, or while it is not known
    feeders: tuple[int, ...] = ()
    sides: tuple[int, ...] = ()  # who takes the first side and who the second, once both are known
    fights: tuple[BoutBattle, ...] = ()  # those that count: any draws, and then the latest
    decided: bool = False
    winner: int | None = None
    marks: tuple[str, ...] = ()  # of the results that its next fight, or its winner's, comes after
    absent: tuple[int, ...] = ()  # those who had withdrawn, which makes it a walkover

    @property
    def bye(self) -> bool:
        return not self.feeders and None in self.pair

    @property
    def ready(self) -> bool:
        return bool(self.sides) and not self.decided

    @property
    def under_way(self) -> bool:
        return bool(self.fights) and self.fights[-1].result is None

    @property
    def fought(self) -> bool:
        """Whether it was decided in a battle, and not by a bye or a walkover."""
        return self.decided and bool(self.fights)

    @property
    def results(self) -> list[BoutResult]:
        return [fight.result for fight in self.fights if fight.result is not None]

    @property
    def draws(self) -> int:
        return sum(result.winner is None for result in self.results)

    @property
    def loser(self) -> int | None:
        return None if self.winner is None else next((each for each in self.sides if each != self.winner), None)


def fixtures_of(format: Format, founders: int, late: Sequence[int] = ()) -> tuple[Fixture, ...]:
    """Return the fixtures for those who were there at the start. `late` has each late entrant's first round."""
    if format == Format.KNOCKOUT:
        return knockout(founders + len(late))
    legs = 2 if format == Format.DOUBLE_ROUND_ROBIN else 1
    fixtures = round_robin(founders, legs)
    for entrant, first_round in enumerate(late, founders):
        fixtures = with_late_entrant(fixtures, entrant, first_round, legs)
    return fixtures


def bouts_of(format: Format, entrants: Sequence[Entered], fights: Iterable[BoutBattle]) -> tuple[Bout, ...]:
    late = [entrant.joined for entrant in entrants if entrant.joined]
    fixtures = fixtures_of(format, len(entrants) - len(late), late)
    blank = [Bout(number, each.round, each.pair, each.feeders) for number, each in enumerate(fixtures)]
    return refreshed(blank, range(len(blank)), format, entrants, fights)


def refreshed(
    bouts: Sequence[Bout],
    numbers: Collection[int],
    format: Format,
    entrants: Sequence[Entered],
    fights: Iterable[BoutBattle],
) -> tuple[Bout, ...]:
    """Work out again the bouts with these numbers, whose fights have changed. In a knockout, work out all."""
    knockout, fresh = format == Format.KNOCKOUT, list(bouts)
    numbers = range(len(bouts)) if knockout else numbers
    by_bout: dict[int, list[BoutBattle]] = defaultdict(list)
    for fight in fights:
        if fight.bout in numbers and not fight.withdrawn:
            by_bout[fight.bout].append(fight)
    for number in numbers:
        if 0 <= number < len(fresh):
            fresh[number] = _bout(fresh[number], fresh, by_bout[number], entrants, knockout)
    return tuple(fresh)


def current_round(bouts: Iterable[Bout]) -> int | None:
    """Return the first round that has a bout to decide, or None if the tournament is over."""
    return min((bout.round for bout in bouts if not bout.decided), default=None)


def last_begun(bouts: Iterable[Bout]) -> int:
    """Return the last round in which a bout has been begun, or 0."""
    return max((bout.round for bout in bouts if bout.fights), default=0)


def next_ready(bouts: Iterable[Bout], last_round: int | None = None) -> Bout | None:
    """Return the first bout that can be fought, in the order of the rounds, up to `last_round` if it is given."""
    bout = min((each for each in bouts if not each.decided and each.sides), key=attrgetter("round"), default=None)
    return None if bout is None or (last_round is not None and bout.round > last_round) else bout


def _bout(
    was: Bout, bouts: Sequence[Bout], fights: Sequence[BoutBattle], entrants: Sequence[Entered], knockout: bool
) -> Bout:
    fed = [bouts[feeder] for feeder in was.feeders]
    pair = (fed[0].winner, fed[1].winner) if fed else was.pair
    fixture = was.number, was.round, pair, was.feeders
    if pair[0] is None or pair[1] is None:
        return Bout(*fixture, decided=not fed, winner=None if fed else pair[0])
    sides = tuple(sorted((pair[0], pair[1]))) if knockout else (pair[0], pair[1])
    marks = tuple(mark for bout in fed for mark in bout.marks)
    counting: list[BoutBattle] = []
    decided, winner = False, None
    while not decided and (fight := next((each for each in reversed(fights) if each.after == marks), None)):
        counting.append(fight)
        if fight.result is None:
            break
        marks = (fight.result.mark,)
        if fight.result.winner is not None:
            decided, winner = True, sides[fight.result.winner]
        elif not knockout or len(counting) == MOST_FIGHTS:
            decided, winner = True, sides[0] if knockout else None
    absent = tuple(each for each in sides if 0 < entrants[each].left <= was.round)
    if absent and not decided:
        winner = next((each for each in sides if each not in absent), sides[0] if knockout else None)
        return Bout(*fixture, sides, (), True, winner, (*marks, f"walkover for {winner}"), absent)
    return Bout(*fixture, sides, tuple(counting), decided, winner, marks)
