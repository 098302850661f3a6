"""The rulesets' own solvers state the rules a second time. Here they are held against the one that reads the rules."""

import pytest

from claysim.analysis.forecast import forecast, mean
from claysim.analysis.process_pool import ProcessPool
from claysim.engine.solver.solution import GeneralSolution
from claysim.rulesets.mud.sheet import Ability
from tests.fighters import boxer, foe, hero
from tests.fights import start_of
from tests.playing import lineup

SMALL = foe("Foe", 8, 4)
FIGHTS = {
    "goose": lineup(hero("Hero", 7, 14), foe("Foe", 9, 12)),
    "a spell and an item": lineup(hero("Hero", 7, 6, spells="Honk Blast", items="Goose Juice"), SMALL),
    "a healing spell": lineup(hero("Hero", 6, 6, spells="Mend (heals 6)"), SMALL),
    "luck": lineup(hero("Hero", 7, 3, 3, preset="classic"), foe("Foe", 8, 3)),
    "a round limit": lineup(hero("Hero", 7, 6), SMALL, rounds=4),
    "an escape": lineup(hero("Hero", 7, 6), SMALL, escape=1),
    "wounds counted": lineup(hero("Hero", 7, 9), foe("Foe", 8, 9), wounds=3, foe_wounds=2),
    "a queue, and dice for damage": lineup(hero("Hero", 9, 5), SMALL, foe("Other", 6, 2), damage="1d3", opening="foe"),
    "doubles": lineup(hero("Hero", 7, 4), SMALL, doubles="hero"),
    "healing and rage": lineup(boxer("A", Ability.HEAL), boxer("B", Ability.RAGE), hit_points=40, heal_to=30),
    "defending": lineup(boxer("A", Ability.DEFEND), boxer("B", Ability.MEGA_PUNCH), hit_points=45),
}


@pytest.mark.parametrize("fight", FIGHTS.values(), ids=FIGHTS)
def test_a_tuned_solver_agrees_with_the_general_one(fight, monkeypatch):
    monkeypatch.setattr("claysim.engine.solver.budget.MOST_WORK", 5_000_000)
    state = start_of(fight)
    tuned, general = fight.ruleset.solve(state), GeneralSolution(fight.ruleset, state)
    assert general.chance(state) == pytest.approx(tuned.chance(state), abs=1e-6)
    ours, theirs = general.endings(state), tuned.endings(state)
    assert (*ours.wins, ours.draws, *ours.losses) == pytest.approx(
        (*theirs.wins, theirs.draws, *theirs.losses), abs=1e-6
    )
    # Where moves are equally good the two may differ, and so may the lengths.
    if fight in (FIGHTS["goose"], FIGHTS["healing and rage"], FIGHTS["defending"]):
        assert mean(ours.rounds) == pytest.approx(mean(theirs.rounds))
        assert mean(ours.health[0]) == pytest.approx(mean(theirs.health[0]))


def wolf(name, skill, endurance):
    return hero(name, skill, endurance, preset="lone-wolf")


def fabled(name, combat, defence, stamina):
    return hero(name, combat, stamina, defence=defence, preset="fabled-lands")


@pytest.mark.parametrize(
    ("sheets", "chance"),
    [
        ((wolf("Hero", 15, 25), wolf("Foe", 16, 24)), 0.980780),
        ((wolf("Hero", 17, 22), wolf("Foe", 25, 30)), 0.114813),
        ((fabled("Hero", 6, 8, 9), fabled("Foe", 5, 7, 6)), 0.976937),
        ((fabled("Hero", 4, 6, 9), fabled("Foe", 6, 9, 10)), 0.048315),
    ],
)
def test_the_systems_with_no_tuned_solver_have_their_known_odds(sheets, chance):
    fight = lineup(*sheets)
    found = forecast(fight.ruleset, fight.opening(1), ProcessPool(0))
    assert (found.method, found.endings.wins[0]) == ("Exact, under best play", pytest.approx(chance, abs=1e-6))
