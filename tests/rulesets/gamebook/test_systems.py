"""Lone Wolf and Fabled Lands."""

import csv
from pathlib import Path

import pytest

from claysim.engine import solver
from claysim.errors import Refused
from claysim.rulesets.gamebook.foes import read_foes
from tests.fighters import foe, hero
from tests.fights import start_of
from tests.playing import lineup, play

RESULTS = Path(__file__).parents[4] / "shared" / "data" / "lone-wolf-results.csv"
[GIAK] = read_foes("Giak: COMBAT SKILL 14 ENDURANCE 12")
[GOBLIN] = read_foes("Goblin, COMBAT 5, DEFENCE 7, STAMINA 6")


def wolf(skill=15, health=25, **cells):
    return hero("Wolf", skill, health, 0, preset="lone-wolf", **cells)


def liana(**cells):
    return hero("Liana", 6, 9, 0, **{"preset": "fabled-lands", "rank": 1} | cells)


@pytest.mark.skipif(not RESULTS.exists(), reason="the results table is not beside the checkout")
def test_every_cell_of_the_combat_results_table():
    header, *rows = csv.reader(RESULTS.read_text(encoding="utf-8").splitlines())
    for number, *cells in rows:
        for heading, cell in zip(header[1:], cells, strict=True):
            for ratio in (int(word) for word in heading.split() if word[-1].isdigit()):
                game = play(wolf(20 + ratio, 50), foe("Foe", 20, 50), dice=[int(number)])
                losses = [50 if loss == "K" else int(loss) for loss in cell.split("/")]
                assert [50 - game.health["Foe"], 50 - game.health["Wolf"]] == losses


def test_a_ten_reads_as_nought_and_disciplines_are_equipment():
    game = play(wolf(items="Mindblast (attack +2)"), GIAK, dice=[10])
    assert game.log[0] == "Wolf [10] picks 0 at a combat ratio of +3"
    assert game.result == "Wolf wins"


def test_a_hero_who_falls_with_the_foe_has_lost():
    assert play(wolf(health=2), GIAK.but(health=3), dice=[1]).winner == "Giak"


def test_to_evade_only_the_hero_loses():
    game = play(wolf(), GIAK, escape="always", moves=["escape"], dice=[1])
    assert (game.result, game.health) == ("Wolf escapes", {"Wolf": 20, "Giak": 12})


def test_a_foes_line_tells_the_system():
    assert play(hero(skill=15), GIAK).asks.moves[0].detail == "Ratio +1"


def test_in_fabled_lands_the_hero_strikes_first_and_a_standing_foe_strikes_back():
    game = play(liana(items="Leather (armour 1)"), GOBLIN, dice=[1, 2, 2, 3])
    assert game.health == {"Liana": 7, "Goblin": 4}
    assert game.then(dice=[2, 3]).result == "Liana wins"


def test_a_defence_is_printed_and_exported_yet_follows_the_rank_when_it_is_read_back():
    sheet = hero(skill=6, preset="fabled-lands", rank=1, items="Mail (armour 2)")
    assert sheet.implied() == {"defence": "9"}
    assert type(sheet).from_cells(sheet.cells() | sheet.implied()) == sheet
    assert type(sheet).from_cells(sheet.cells() | {"defence": "12"}).defence == 12


def test_a_defence_on_the_sheet_stands_and_a_foe_needs_one():
    assert play(liana(defence=17), GOBLIN, dice=[1, 1, 6, 6]).health["Liana"] == 9
    with pytest.raises(Refused, match="Orc needs a defence"):
        play(liana(), foe())


@pytest.mark.parametrize(
    ("ours", "theirs", "wins"),
    [
        (wolf(15, 25), "COMBAT SKILL 16 ENDURANCE 24", 0.980780),
        (wolf(17, 22), "COMBAT SKILL 25 ENDURANCE 30", 0.114813),
        (liana(defence=8), "COMBAT 5, DEFENCE 7, STAMINA 6", 0.976937),
        (liana(defence=6).but(skill=4), "COMBAT 6, DEFENCE 9, STAMINA 10", 0.048315),
    ],
)
def test_the_odds_come_from_the_rules_alone(ours, theirs, wins):
    fight = lineup(ours, *read_foes(f"Foe {theirs}"))
    state = start_of(fight)
    assert fight.ruleset.solve(state) is None
    assert solver.solution_of(fight.ruleset, state).chance(state) == pytest.approx(wins, abs=1e-6)
