"""Each entrant's chance of winning a tournament, from the odds of its duels."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from claysim.analysis import tiebreaks
from claysim.analysis.duels import Duel, Duels, Pair
from claysim.analysis.fixtures import MOST_FIGHTS, Fixture
from claysim.analysis.process_pool import ProcessPool, Progress
from claysim.analysis.tiebreaks import SAMPLES, Tiebreaks
from claysim.text import counted

_MOST_TABLES = 60_000  # that a round robin can stand at, for each to be followed
_MOST_BOUTS = 40  # with more to come there are surely too many


@dataclass(frozen=True)
class TitleChances:
    of: Mapping[int, float]  # those who can still win it
    runs: int = 0  # the fewest battles behind a duel that was simulated
    samples: int = 0  # how often the remaining bouts were drawn from their odds, where they were too many to follow
    margins_guessed: bool = False  # a tie that goes to a margin still open was shared evenly

    @property
    def exact(self) -> bool:
        return not (self.runs or self.samples or self.margins_guessed)

    @property
    def method(self) -> str:
        if self.runs:
            return f"Simulated: {counted(self.runs, 'battle')} for each pairing"
        if self.samples:
            return f"Simulated: {self.samples:,} finishes, from exact odds of each bout"
        return "Exact, except that a tie-break by margin counts as even" if self.margins_guessed else "Exact"


def of_knockout(
    fixtures: Sequence[Fixture],
    through: Mapping[int, int],
    drawn: Mapping[int, int],
    duels: Duels,
    pool: ProcessPool,
    progress: Progress,
    withdrawn: Collection[int] = (),
) -> TitleChances:
    """Return a knockout's title chances. By fixture, `through` has the winners, and `drawn` counts drawn fights."""
    pairs: list[Pair] = []

    def note(pair: Pair) -> Duel:
        pairs.append(pair)
        return Duel(0.5, 0.5)

    def duel(pair: Pair) -> Duel:
        if pair[1] in withdrawn:
            return Duel(1, 0)
        return Duel(0, 1) if pair[0] in withdrawn else odds[pair]

    knockout_chances(fixtures, through, drawn, note)
    odds = duels.odds(pairs, pool, progress)
    chances = knockout_chances(fixtures, through, drawn, duel)
    return TitleChances({each: chances[each] for each in chances if each not in withdrawn}, _fewest_runs(odds))


def knockout_chances(
    fixtures: Sequence[Fixture], through: Mapping[int, int], drawn: Mapping[int, int], duel: Callable[[Pair], Duel]
) -> dict[int, float]:
    """Return each entrant's chance of winning the final. The higher seed takes the first side."""
    winners: list[dict[int, float]] = []
    for number, fixture in enumerate(fixtures):
        if number in through:
            winners.append({through[number]: 1.0})
            continue
        upper, lower = [winners[f] for f in fixture.feeders] or [{e: 1.0} for e in fixture.pair if e is not None]
        chances: dict[int, float] = defaultdict(float)
        for one, here in upper.items():
            for other, there in lower.items():
                high, low = sorted((one, other))
                odds = duel((high, low))
                upset = odds.second * sum(odds.draw**n for n in range(MOST_FIGHTS - drawn.get(number, 0)))
                chances[high] += here * there * max(1 - upset, 0)
                chances[low] += here * there * upset
        winners.append(dict(chances))
    return winners[-1]


def of_round_robin(
    scores: Sequence[int],
    left: Sequence[Pair],
    duels: Duels,
    pool: ProcessPool,
    progress: Progress,
    known: Tiebreaks | None = None,
) -> TitleChances:
    """Return a round robin's title chances, from scores in half points. With no tie-breaks, a title can be shared."""
    to_come = Counter(entrant for pair in left for entrant in pair)
    alive = {entrant for entrant, score in enumerate(scores) if score + 2 * to_come[entrant] >= max(scores)}
    if len(alive) == 1:
        return TitleChances(dict.fromkeys(alive, 1.0))
    left = [pair for pair in left if alive & set(pair)]
    odds = duels.odds(left, pool, progress)
    bouts, guessed = [(pair, odds[pair]) for pair in left], False
    if known is None:
        chances, samples = pool.run(partial(round_robin_chances, scores, bouts), progress)
    else:
        chances, samples, guessed = pool.run(partial(tiebreaks.chances, scores, known, bouts), progress)
    return TitleChances({entrant: chances[entrant] for entrant in alive}, _fewest_runs(odds), samples, guessed)


def round_robin_chances(scores: Sequence[int], bouts: Sequence[tuple[Pair, Duel]]) -> tuple[list[float], int]:
    followed = follow_every_table(scores, bouts) if len(bouts) <= _MOST_BOUTS else None
    return (sample_tables(scores, bouts), SAMPLES) if followed is None else (followed, 0)


def follow_every_table(scores: Sequence[int], bouts: Sequence[tuple[Pair, Duel]]) -> list[float] | None:
    """Return exact title chances by following every possible table of scores, or None if there are too many."""
    out = -4 * len(bouts) - 1  # the score of all who cannot catch the leader, which makes many tables one
    reach = [2 * sum(entrant in pair for pair, _ in bouts) for entrant in range(len(scores))]
    tables = {tuple(scores): 1.0}
    for (first, second), duel in sorted(bouts, key=lambda bout: sorted(bout[0])):
        reach[first] -= 2
        reach[second] -= 2
        after: dict[tuple[int, ...], float] = defaultdict(float)
        for gain, likely in ((2, duel.first), (1, duel.draw), (0, duel.second)):
            for table, chance in tables.items() if likely else ():
                moved = list(table)
                moved[first] += gain
                moved[second] += 2 - gain
                top = max(moved)
                after[tuple(s if s + r >= top else out for s, r in zip(moved, reach, strict=True))] += chance * likely
        if len(tables := after) > _MOST_TABLES:
            return None
    chances = [0.0] * len(scores)
    for table, chance in tables.items():
        top = max(table)
        for entrant, score in enumerate(table):
            chances[entrant] += chance * (score == top) / table.count(top)
    return chances


def sample_tables(scores: Sequence[int], bouts: Sequence[tuple[Pair, Duel]]) -> list[float]:
    import numpy as np  # slow to import

    tables = np.repeat(np.array(scores, np.int16)[:, None], SAMPLES, axis=1)
    for (first, second), gain in tiebreaks.sampled_gains(bouts, SAMPLES):
        tables[first] += gain
        tables[second] += 2 - gain
    top = tables == tables.max(axis=0)
    return [float(share) for share in (top / top.sum(axis=0)).mean(axis=1)]


def _fewest_runs(odds: Mapping[Pair, Duel]) -> int:
    return min((duel.runs for duel in odds.values() if duel.runs), default=0)
