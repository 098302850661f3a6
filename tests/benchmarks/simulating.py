"""Battles a second through the real rules, and what a second core adds."""

from functools import partial
from itertools import chain

from claysim import dice
from claysim.analysis.forecast import forecast
from claysim.analysis.process_pool import ProcessPool
from claysim.analysis.simulation import play_runs
from claysim.engine.bots import play_unrecorded
from claysim.engine.table import Table
from claysim.rulesets import RULESETS
from tests.benchmarks.measure import Figure, side_by_side
from tests.fights import start_of
from tests.playing import lineup

_WITHIN = {"gamebook": 10, "mud": 10, "clay": 30, "dungeon": 30}


def figures():
    for ruleset in RULESETS.values():
        fight, runs = sample(ruleset), range(max(ruleset.simulated_runs // 10, 1))
        ours = partial(play_runs, ruleset, fight.opening(1).state, 1, runs)
        bare = partial(roll_all, [rolls_of(fight, run) for run in runs])
        what = f"{len(runs):,} {ruleset.name} sample battles"
        yield Figure(what, "Their rolls alone", *side_by_side(ours, bare), within=_WITHIN.get(ruleset.id))

    fight, results = sample(RULESETS["gamebook"]), []

    def on(count):
        with ProcessPool(count) as pool:
            results.append(forecast(fight.ruleset, fight.opening(1), pool, runs=50_000))

    two, one = side_by_side(partial(on, 2), partial(on, 1), tries=2)
    assert all(result == results[0] for result in results)
    yield Figure("50,000 battles on two cores, start-up included", "One core", two, one, faster=1.7)


def sample(ruleset):
    if teams := ruleset.sample_sides:
        sides = [side for side, team in enumerate(teams) for _ in team]
        return lineup(*chain(*teams), sides=sides, ruleset=ruleset)
    return lineup(*ruleset.sample_sheets[: ruleset.sample_size], ruleset=ruleset)


def rolls_of(fight, run):
    """The expressions that one run throws."""
    rolls, roll = [], Table.roll

    def noted(table, text, **how):
        rolls.append(dice.parse(text))
        return roll(table, text, **how)

    Table.roll = noted
    try:
        play_unrecorded(fight.ruleset, start_of(fight), dice.seeded(1, run))
    finally:
        Table.roll = roll
    return rolls


def roll_all(runs):
    for run, rolls in enumerate(runs):
        face = dice.seeded(1, run)
        for expression in rolls:
            expression.roll(face)
