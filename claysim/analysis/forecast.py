"""How a battle is likely to go."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import msgspec

from claysim.analysis import simulation
from claysim.analysis.process_pool import ProcessPool, Progress
from claysim.engine import solver
from claysim.engine.event_forecast import EventForecast
from claysim.engine.odds import Endings, Unsolved
from claysim.engine.ruleset import AnyRuleset
from claysim.engine.steps import Opening
from claysim.text import counted

SEED = 1  # unless another is given, so that asking again gives the same answer


@dataclass(frozen=True)
class Forecast:
    sides: tuple[str, ...]
    fighters: int
    endings: Endings
    runs: int = 0  # none if it is exact
    unsolved: Unsolved | None = None  # why it was simulated, unless that was asked for
    sampled: int = 0  # the runs behind everything but the chances to win, where only those are exact
    round_noun: str = "round"
    health_noun: str = "health"

    @property
    def exact(self) -> bool:
        return not self.runs

    @property
    def method(self) -> str:
        battles = counted(self.runs or self.sampled, "battle")
        if not self.exact:
            return f"{self.unsolved}, so simulated: {battles}" if self.unsolved else f"Simulated: {battles}"
        rest = f". Lengths and {self.health_noun} are simulated: {battles}" if self.sampled else ""
        return f"Exact, under best play{rest}"

    def interval(self, chance: float) -> tuple[float, float]:
        return simulation.interval(chance, self.runs)


def forecast(
    ruleset: AnyRuleset,
    opening: Opening,
    pool: ProcessPool,
    progress: Progress | None = None,
    *,
    runs: int | None = None,
    seed: int = SEED,
) -> Forecast:
    """Return the odds of a battle, exact where possible. Giving `runs` forces a simulation."""
    progress, sides, fighters = progress or Progress(), opening.sides, len(opening.entrants)
    simulation.check_runs(runs)
    health = ruleset.cards(msgspec.convert(opening.state, ruleset.state))[0].health_label
    found = partial(Forecast, sides, fighters, round_noun=opening.round_noun.lower(), health_noun=health.lower())
    known = None if runs else known_unsolved(ruleset, opening) or pool.run(partial(_exact, ruleset, opening), progress)
    if isinstance(known, Endings):
        return found(known)
    tally = simulation.simulate(ruleset, opening, pool, runs, seed, progress)
    endings = tally.endings(len(sides))
    if isinstance(known, float) and not endings.draws:
        return found(replace(endings, wins=(known, 1 - known)), sampled=tally.runs)
    return found(endings, tally.runs, Unsolved.TOO_LARGE if isinstance(known, float) else known)


def forecast_events(
    ruleset: AnyRuleset,
    opening: Opening,
    pool: ProcessPool,
    progress: Progress | None = None,
    *,
    runs: int | None = None,
    seed: int = SEED,
) -> EventForecast:
    """Forecast a game that nobody wins. Giving `runs` forces a simulation."""
    simulation.check_runs(runs)
    return pool.run(partial(ruleset.outlook, msgspec.convert(opening.state, ruleset.state), runs, seed), progress)


def known_unsolved(ruleset: AnyRuleset, opening: Opening) -> Unsolved | None:
    """Return why a battle has no exact odds, if that can be told at once. It may still prove too large."""
    state = msgspec.convert(opening.state, ruleset.state)
    return None if ruleset.solve(state) is not None else solver.ruled_out(ruleset, state)


def why_unsolved(ruleset: AnyRuleset, opening: Opening) -> Unsolved | None:
    """Return why a battle has no exact odds, or None if it has. To find out, the general solver may solve it."""
    found = solver.solution_of(ruleset, msgspec.convert(opening.state, ruleset.state))
    return found if isinstance(found, Unsolved) else None


def _exact(ruleset: AnyRuleset, opening: Opening) -> Endings | float | Unsolved:
    """Return the exact endings, or else the first side's chance if there can be no draw, or else why not."""
    state = msgspec.convert(opening.state, ruleset.state)
    if isinstance(solution := solver.solution_of(ruleset, state), Unsolved):
        return solution
    return solution.endings(state) or (float(solution.chance(state)) if solution.decisive else Unsolved.TOO_LARGE)


def mean(chances: Mapping[int, float]) -> float | None:
    """Return the mean of the values, weighted by chances that need not add up to 1."""
    total = sum(chances.values())
    return sum(value * chance for value, chance in chances.items()) / total if total else None


def percent(chance: float, decimals: int = 0, *, rough: bool = False) -> str:
    """Format a chance as a percentage. It is never rounded to 0% or 100%, unless it is `rough`."""
    if rough:
        return f"≈{chance:.0%}"
    least = 10**-decimals
    if 0 < chance < least / 200:
        return f"<{least:.{decimals}f}%"
    if 1 - least / 200 <= chance < 1:
        return f">{100 - least:.{decimals}f}%"
    return f"{chance:.{decimals}%}"
