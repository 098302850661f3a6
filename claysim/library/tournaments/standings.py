"""Ranking a tournament's entrants, and breaking ties."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from claysim.library.tournaments.bouts import Bout
from claysim.store.tournaments import Entered


@dataclass
class EntrantTally:
    """One entrant's results. A walkover counts as a win or a loss with no margin."""

    won: int = 0
    drawn: int = 0
    lost: int = 0
    margin: int = 0
    taken_from: dict[int, int] = field(default_factory=lambda: defaultdict(int))  # half points, by opponent

    @property
    def score(self) -> int:
        """The points, in halves."""
        return 2 * self.won + self.drawn

    def add(self, opponent: int, halves: int, margin: int = 0) -> None:
        self.won += halves == 2
        self.drawn += halves == 1
        self.lost += halves == 0
        self.margin += margin
        self.taken_from[opponent] += halves


@dataclass(frozen=True)
class Standing:
    place: int  # those who are level share one
    entrant: int
    name: str
    won: int
    drawn: int
    lost: int
    margin: int
    rating: float
    gain: float  # of rating, in this tournament
    fate: str  # how far they got in a knockout
    note: str  # what broke a tie, or that they withdrew

    @property
    def points(self) -> str:
        return points(2 * self.won + self.drawn)


def points(halves: int) -> str:
    whole, half = divmod(halves, 2)
    return f"{whole or ''}½" if half else str(whole)


def signed(number: int) -> str:
    return f"{number:+}" if number else "0"


def tallies(entrants: int, bouts: Iterable[Bout]) -> list[EntrantTally]:
    found = [EntrantTally() for _ in range(entrants)]
    for bout in bouts:
        for result in bout.results:
            (first, second), halves = bout.sides, 1 if result.winner is None else 2 - 2 * result.winner
            found[first].add(second, halves, result.margin)
            found[second].add(first, 2 - halves, -result.margin)
        if bout.absent:
            for entrant, opponent in (bout.sides, bout.sides[::-1]):
                found[entrant].add(opponent, 0 if entrant in bout.absent else 2)
    return found


def league_places(
    entrants: Sequence[Entered], tallied: Sequence[EntrantTally], tiebreaks: bool
) -> list[tuple[int, str]]:
    """Return each entrant's place and note. Those who withdrew come last, and take no part in the others' ties."""
    level: dict[tuple[bool, int], list[int]] = defaultdict(list)
    for number, (entrant, tally) in enumerate(zip(entrants, tallied, strict=True)):
        level[not entrant.left, tally.score].append(number)
    merits: dict[int, tuple[int, ...]] = {}
    notes: dict[int, str] = {}
    for (stayed, score), tied in level.items():
        between = {each: sum(tallied[each].taken_from[other] for other in tied) for each in tied}
        for each in tied:
            margin, rivals = tallied[each].margin, [other for other in tied if other != each]
            merits[each] = (stayed, score, between[each], margin) if tiebreaks else (stayed, score)
            still_level = [other for other in rivals if between[other] == between[each]]
            if not stayed:
                notes[each] = "withdrawn"
            elif tiebreaks and any(tallied[other].margin != margin for other in still_level):
                notes[each] = f"on margin ({signed(margin)})"
            elif tiebreaks and len(still_level) < len(rivals):
                notes[each] = f"head to head ({points(between[each])})"
    return [
        (1 + sum(other > merits[each] for other in merits.values()), notes.get(each, ""))
        for each in range(len(entrants))
    ]
