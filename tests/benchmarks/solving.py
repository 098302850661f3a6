"""Exact odds, from cold."""

import subprocess
import sys
from functools import partial

import icepool

from claysim.rulesets.gamebook import odds
from claysim.rulesets.gamebook.odds import chances, positions
from claysim_ui.widgets.tray import DiceTray
from tests.benchmarks.measure import Figure, side_by_side
from tests.fighters import foe, hero
from tests.fights import start_of
from tests.playing import lineup

_FIGHTS = (((9, 20), (10, 18), 0), ((8, 12), (6, 7), 0), ((6, 16), (11, 8), 0), ((7, 14), (9, 12), 1))
_NEW_PROCESS = """
from claysim.rulesets.gamebook import odds
from tests.fighters import foe, hero
from tests.fights import lineup, start_of
state = start_of(lineup(hero(skill=12, health=24, luck=12, preset="classic"), foe(skill=14, health=12)))
odds.solve(state).chance(state)
"""


def figures():
    for ours, theirs, juice in _FIGHTS:
        state = start_of(lineup(hero("Hero", *ours, items="Goose Juice" * juice), foe("Foe", *theirs)))
        peer = partial(with_icepool, *ours, *theirs, juice)
        assert abs(solve(state) - peer()) < 1e-9
        times = side_by_side(partial(solve, state), peer, tries=15, before=cool)
        yield Figure(
            "Solving {}/{}{} against {}/{}".format(*ours, " with Goose Juice" * juice, *theirs),
            "icepool",
            *times,
            faster=100,
        )

    roll = DiceTray.throw.__kwdefaults__["seconds"]
    state = start_of(lineup(hero(skill=12, health=24, luck=12, preset="classic"), foe(skill=14, health=12)))
    afresh = partial(subprocess.run, [sys.executable, "-c", _NEW_PROCESS], check=True)
    table, process = side_by_side(partial(solve, state), afresh, before=cool)
    yield Figure("The Classic table for 12/24/12 against 14/12", "One roll in the tray", table, roll, within=1)
    yield Figure("The same, with starting a process for it", "One roll in the tray", process, roll, within=1)

    items = "; ".join(f"Salve{amount} (heals {amount})" for amount in range(1, 21))
    huge = start_of(lineup(hero(health=10_000, items=items), foe(health=10_000)))
    assert odds.solve(huge) is None
    [refusing] = side_by_side(partial(odds.solve, huge), before=cool)
    yield Figure("Turning down health 10,000 with twenty items", "One frame", refusing, 1 / 60, within=1)


def solve(state):
    return odds.solve(state).chance(state)


def cool():
    odds.clear_cache()
    for cached in (chances.clashes, chances.damages, positions._kit):
        cached.cache_clear()


def with_icepool(skill, health, foe_skill, foe_health, juice):
    """The quickest way that we found: a round is first cut down to won, lost or tied. It is told when to drink."""

    def fight_round(ours, theirs, juice, lead):
        if ours <= 0 or theirs <= 0:
            return ours, theirs, juice
        if juice and ours <= 2:
            ours, juice = health, 0
        return ours - 2 * (lead < 0), theirs - 2 * (lead > 0), juice

    lead = (2 @ icepool.d6 + skill - 2 @ icepool.d6 - foe_skill).sign()
    ends = icepool.Die([(health, foe_health, juice)]).map(fight_round, lead, star=True, repeat="inf")
    return float(ends.marginals[1].probability("<=", 0))
