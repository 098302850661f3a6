"""The general solver on Lone Wolf and Fabled Lands, from cold."""

from functools import partial

import icepool

from claysim.engine import solver
from claysim.engine.solver import questions
from claysim.rulesets.gamebook.systems import lone_wolf
from claysim_ui.widgets.tray import DiceTray
from tests.benchmarks.measure import Figure, side_by_side
from tests.fighters import hero
from tests.fights import start_of
from tests.playing import lineup

_LONE_WOLF = (((15, 25), (16, 24)), ((17, 22), (25, 30)))
_FABLED_LANDS = (((6, 8, 9), (5, 7, 6)), ((4, 6, 9), (6, 9, 10)))


def figures():
    roll = DiceTray.throw.__kwdefaults__["seconds"]
    for what, fight, peer in fights():
        assert abs(solve(fight) - peer()) < 1e-9
        ours, theirs = side_by_side(partial(solve, fight), peer, tries=7, before=cool)
        yield Figure(what, "icepool", ours, theirs, faster=10)
        yield Figure(what, "One roll in the tray", ours, roll, within=1)


def fights():
    for ours, theirs in _LONE_WOLF:
        sheets = (hero(name, *scores, preset="lone-wolf") for name, scores in (("Hero", ours), ("Foe", theirs)))
        what = "Solving Lone Wolf {}/{} against {}/{}".format(*ours, *theirs)
        yield what, lineup(*sheets), partial(lone_wolf_by_icepool, *ours, *theirs)
    for ours, theirs in _FABLED_LANDS:
        sheets = (
            hero(name, combat, stamina, defence=defence, preset="fabled-lands")
            for name, (combat, defence, stamina) in (("Hero", ours), ("Foe", theirs))
        )
        what = "Solving Fabled Lands {}/{}/{} against {}/{}/{}".format(*ours, *theirs)
        yield what, lineup(*sheets), partial(fabled_lands_by_icepool, *ours, *theirs)


def solve(fight):
    state = start_of(fight)
    return solver.solve(fight.ruleset, state).chance(state)


def cool():
    solver.clear_cache()
    questions._throws.cache_clear()


def lone_wolf_by_icepool(skill, endurance, foe_skill, foe_endurance):
    """The table's column is first made into one die of losses."""
    steps = min((abs(skill - foe_skill) + 1) // 2, 6)
    column = [row[6 + steps if skill > foe_skill else 6 - steps] for row in lone_wolf._CELLS]
    losses = icepool.Die([tuple(99 if loss == "K" else int(loss) for loss in cell) for cell in column])

    def fight_round(state, loss):
        ours, theirs = state
        return (max(ours - loss[1], 0), max(theirs - loss[0], 0)) if ours and theirs else state

    ends = icepool.Die([(endurance, foe_endurance)]).map(fight_round, losses, star=False, repeat="inf")
    return float(ends.marginals[0].probability(">", 0))


def fabled_lands_by_icepool(combat, defence, stamina, foe_combat, foe_defence, foe_stamina):
    """Each blow is first made into a die of damage."""
    dealt = (2 @ icepool.d6 + combat - foe_defence).clip(0, foe_stamina)
    taken = (2 @ icepool.d6 + foe_combat - defence).clip(0, stamina)

    def fight_round(ours, theirs, dealt, taken):
        if not (ours and theirs):
            return ours, theirs
        return (ours, 0) if dealt >= theirs else (max(ours - taken, 0), theirs - dealt)

    ends = icepool.Die([(stamina, foe_stamina)]).map(fight_round, dealt, taken, star=True, repeat="inf")
    return float(ends.marginals[0].probability(">", 0))
