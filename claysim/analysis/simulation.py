"""Battles played by bots through the real rules, and counted. Each run has its own dice, whoever plays it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from math import sqrt
from typing import Any

import msgspec

from claysim import dice
from claysim.analysis.process_pool import ProcessPool, Progress
from claysim.engine import solver
from claysim.engine.bots import play_unrecorded
from claysim.engine.odds import Bot, Endings
from claysim.engine.ruleset import AnyRuleset
from claysim.engine.solver.solution import GeneralSolution
from claysim.engine.steps import Opening
from claysim.errors import Refused

MOST_RUNS = 100_000_000
FEWEST_RUNS = 10  # for the longest battles, when nobody says how many

# A ruleset's usual number of runs is for battles of up to this many rounds, counted once for each fighter.
_USUAL_TURNS = 50
_TRIAL_RUNS = 3
_BATCHES = 200
_Z = 1.959964


@dataclass
class Tally:
    """The counts of simulated battles. They are whole numbers, so they add up the same in any order."""

    runs: int = 0
    wins: Counter[int | None] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    health: Counter[tuple[int, int]] = field(default_factory=Counter)  # by the winning side, and what it had left
    losses: Counter[int] = field(default_factory=Counter)

    def add(self, other: "Tally") -> None:
        self.runs += other.runs
        self.wins += other.wins
        self.rounds += other.rounds
        self.health += other.health
        self.losses += other.losses

    def endings(self, sides: int) -> Endings:
        runs = self.runs
        return Endings(
            tuple(self.wins[side] / runs for side in range(sides)),
            self.wins[None] / runs,
            {round: count / runs for round, count in sorted(self.rounds.items())},
            tuple(
                {left: count / runs for (winner, left), count in sorted(self.health.items()) if winner == side}
                for side in range(sides)
            ),
            tuple(self.losses[side] / runs for side in range(sides)),
        )


def play_runs(ruleset: AnyRuleset, start: dict[str, Any], seed: int, runs: range) -> Tally:
    packed, unpack = msgspec.json.encode(start), msgspec.json.Decoder(ruleset.state).decode
    bot, tally = _best_bot(ruleset, unpack(packed)), Tally(len(runs))
    for run in runs:
        state = unpack(packed)
        winner = play_unrecorded(ruleset, state, dice.seeded(seed, run), bot).winner
        tally.wins[winner] += 1
        tally.rounds[state.round] += 1
        left = 0
        for card in ruleset.cards(state):
            if card.out:
                tally.losses[card.side] += 1
            elif card.side == winner:
                left += card.health
        if winner is not None:
            tally.health[winner, left] += 1
    return tally


def _best_bot(ruleset: AnyRuleset, state: Any) -> Bot | GeneralSolution:
    general = solver.solve(ruleset, state) if solver.plays_by_general_solver(ruleset, state) else None
    return general if isinstance(general, GeneralSolution) else ruleset.best_bot(state)


def affordable_runs(ruleset: AnyRuleset, opening: Opening, seed: int, usual: int) -> int:
    """Return how many runs to play: fewer if trial runs have many rounds. The clock plays no part."""
    usual = max(usual // ruleset.slowness(msgspec.convert(opening.state, ruleset.state)), min(usual, FEWEST_RUNS))
    trials = play_runs(ruleset, opening.state, seed, range(_TRIAL_RUNS))
    turns = sum(round * count for round, count in trials.rounds.items()) * len(opening.entrants) / _TRIAL_RUNS
    runs = min(usual, max(int(usual * _USUAL_TURNS / max(turns, 1)), FEWEST_RUNS))
    return runs if runs == usual else round(runs, 1 - len(str(runs)))


def default_runs(ruleset: AnyRuleset, opening: Opening, pool: ProcessPool, seed: int, progress: Progress) -> int:
    usual = ruleset.simulated_runs_of(msgspec.convert(opening.state, ruleset.state))
    return pool.run(partial(affordable_runs, ruleset, opening, seed, usual), progress)


def simulate(
    ruleset: AnyRuleset, opening: Opening, pool: ProcessPool, runs: int | None, seed: int, progress: Progress
) -> Tally:
    if runs is None:
        runs = default_runs(ruleset, opening, pool, seed, progress)
    [tally] = simulate_each(ruleset, [opening], pool, runs, seed, progress)
    return tally


def simulate_each(
    ruleset: AnyRuleset, openings: Sequence[Opening], pool: ProcessPool, runs: int, seed: int, progress: Progress
) -> list[Tally]:
    check_runs(runs)
    size = max(min(runs * len(openings) // _BATCHES, runs, 5_000), 1)
    batches = [
        (number, range(number * runs + first, number * runs + min(first + size, runs)))
        for number in range(len(openings))
        for first in range(0, runs, size)
    ]
    tasks = (partial(play_runs, ruleset, openings[number].state, seed, batch) for number, batch in batches)
    tallies = [Tally() for _ in openings]
    for done, (batch, tally) in enumerate(pool.run_each(tasks, progress), 1):
        tallies[batches[batch][0]].add(tally)
        progress.report(done / len(batches))
    return tallies


def check_runs(runs: int | None) -> None:
    if runs is not None and not 1 <= runs <= MOST_RUNS:
        raise Refused(f"The number of runs must be from 1 to {MOST_RUNS:,}, not {runs:,}.")


def interval(chance: float, runs: int) -> tuple[float, float]:
    """Return Wilson's 95% confidence interval for a simulated chance. With no runs the chance is exact."""
    if not runs:
        return chance, chance
    weight = _Z**2 / runs
    middle = (chance + weight / 2) / (1 + weight)
    reach = _Z * sqrt(chance * (1 - chance) / runs + weight / (4 * runs)) / (1 + weight)
    return max(min(middle - reach, chance), 0.0), min(max(middle + reach, chance), 1.0)
