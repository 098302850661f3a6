"""Running a ruleset's study, and ranking its subjects."""

from collections import Counter
from dataclasses import dataclass

from claysim.analysis import simulation
from claysim.analysis.forecast import SEED
from claysim.analysis.process_pool import ProcessPool, Progress
from claysim.engine.lineup import opening_of_sheets
from claysim.engine.odds import Study
from claysim.engine.ruleset import AnyRuleset
from claysim.errors import Refused, quoted
from claysim.text import counted


@dataclass(frozen=True)
class RankedSubject:
    subject: str
    chance: float
    runs: int


@dataclass(frozen=True)
class Ranking:
    title: str
    standings: tuple[RankedSubject, ...]  # the best first
    runs: int

    @property
    def method(self) -> str:
        return f"Simulated: {counted(self.runs, 'battle')}"


def study_named(ruleset: AnyRuleset, name: str) -> Study:
    for study in ruleset.studies:
        if study.id == name.strip().casefold():
            return study
    known = ", ".join(study.id for study in ruleset.studies) or "none"
    raise Refused(f"{ruleset.name} has no study called {quoted(name)}. It has: {known}.")


def rank(
    ruleset: AnyRuleset,
    study: Study,
    pool: ProcessPool,
    progress: Progress | None = None,
    *,
    runs: int | None = None,
    seed: int = SEED,
) -> Ranking:
    """Simulate each of a study's trials `runs` times, and rank the subjects by their share of wins."""
    trials = study.trials()
    openings = [opening_of_sheets(ruleset, t.sheets, ruleset.options.from_cells(t.options), seed=SEED) for t in trials]
    runs = study.runs if runs is None else runs
    tallies = simulation.simulate_each(ruleset, openings, pool, runs, seed, progress or Progress())
    won, played = Counter[str](), Counter[str]()
    for trial, tally in zip(trials, tallies, strict=True):
        for side, subject in enumerate(trial.subjects):
            won[subject] += tally.wins[side]
            played[subject] += tally.runs
    standings = (RankedSubject(subject, won[subject] / count, count) for subject, count in played.items())
    return Ranking(study.title, tuple(sorted(standings, key=lambda standing: -standing.chance)), runs * len(trials))
