"""The odds of many duels at once. Those that are the same but for their names are worked out once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import msgspec

from claysim.analysis.forecast import SEED, known_unsolved
from claysim.analysis.process_pool import ProcessPool, Progress
from claysim.analysis.simulation import default_runs, play_runs
from claysim.engine import lineup
from claysim.engine.odds import Unsolved
from claysim.engine.ruleset import AnyRuleset
from claysim.engine.solver import solution_of
from claysim.engine.steps import Opening
from claysim.sheets import Form, Sheet

Pair = tuple[int, int]

_BATCHES = 40


@dataclass(frozen=True)
class Duel:
    """Each side's chance to win."""

    first: float
    second: float
    runs: int = 0  # none if it is exact

    @property
    def draw(self) -> float:
        # What a solver leaves over by rounding is not a draw.
        rest = 1 - self.first - self.second
        return rest if rest > 1e-7 else 0.0


class Duels:
    """A cache of the odds of duels among some sheets, so that asking again after each bout is cheap."""

    def __init__(self, ruleset: AnyRuleset, sheets: Sequence[Sheet], options: Form) -> None:
        self._ruleset, self._sheets, self._options = ruleset, sheets, options
        self._keys: dict[Pair, bytes] = {}
        self._openings: dict[bytes, Opening] = {}
        self._solved: dict[bytes, Duel | None] = {}
        self._simulated: dict[bytes, Duel] = {}

    def odds(self, pairs: Iterable[Pair], pool: ProcessPool, progress: Progress) -> dict[Pair, Duel]:
        """Return each pair's odds, exact where possible. The rest share the runs of one forecast in the Lab."""
        keys = {pair: self._key(pair, progress) for pair in pairs}
        wanted = list(dict.fromkeys(keys.values()))
        self._solve([key for key in wanted if key not in self._solved], pool, progress)
        if unsolved := [key for key in wanted if self._solved[key] is None]:
            self._simulate(unsolved, pool, progress)
        return {pair: self._solved[key] or self._simulated[key] for pair, key in keys.items()}

    def _key(self, pair: Pair, progress: Progress) -> bytes:
        if pair not in self._keys:
            progress.check()
            nameless = [self._sheets[entrant].but(name=name) for entrant, name in zip(pair, "AB", strict=True)]
            opening = lineup.opening_of_sheets(self._ruleset, nameless, self._options, SEED)
            key = msgspec.json.encode(opening.state)
            self._openings.setdefault(key, opening)
            self._keys[pair] = key
        return self._keys[pair]

    def _solve(self, keys: Sequence[bytes], pool: ProcessPool, progress: Progress) -> None:
        self._solved |= dict.fromkeys(key for key in keys if known_unsolved(self._ruleset, self._openings[key]))
        keys = [key for key in keys if key not in self._solved]
        tasks = (partial(_exact, self._ruleset, self._openings[key]) for key in keys)
        for done, (number, duel) in enumerate(pool.run_each(tasks, progress), 1):
            self._solved[keys[number]] = duel
            progress.report(done / len(keys))

    def _simulate(self, keys: Sequence[bytes], pool: ProcessPool, progress: Progress) -> None:
        ruleset = self._ruleset
        in_all = default_runs(ruleset, self._openings[keys[0]], pool, SEED, progress)
        runs = max(in_all // len(keys), 1)
        undersampled = [key for key in keys if key not in self._simulated or self._simulated[key].runs * 2 < runs]
        size = max(len(undersampled) // _BATCHES, 1)
        batches = [range(first, min(first + size, len(undersampled))) for first in range(0, len(undersampled), size)]
        tasks = (
            partial(_played, ruleset, {n: self._openings[undersampled[n]] for n in batch}, runs) for batch in batches
        )
        for done, (_, duels) in enumerate(pool.run_each(tasks, progress), 1):
            self._simulated |= {undersampled[number]: duel for number, duel in duels.items()}
            progress.report(done / len(batches))


def _exact(ruleset: AnyRuleset, opening: Opening) -> Duel | None:
    state = msgspec.convert(opening.state, ruleset.state)
    if isinstance(solution := solution_of(ruleset, state), Unsolved):
        return None
    if solution.decisive:
        return Duel(solution.chance(state), 1 - solution.chance(state))
    endings = solution.endings(state)
    return None if endings is None else Duel(endings.wins[0], endings.wins[1])


def _played(ruleset: AnyRuleset, openings: dict[int, Opening], runs: int) -> dict[int, Duel]:
    tallies = {n: play_runs(ruleset, each.state, SEED, range(n * runs, (n + 1) * runs)) for n, each in openings.items()}
    return {n: Duel(tally.wins[0] / runs, tally.wins[1] / runs, runs) for n, tally in tallies.items()}
