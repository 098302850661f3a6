import msgspec
import pytest

from claysim import dice
from claysim.campaigns.dungeon.bestiary import rate_file
from claysim.engine.bots import play_unrecorded
from claysim.rulesets.dungeon import Dungeon, starters
from claysim.rulesets.dungeon.sheet import ASKS_FOR_M, StatBlock
from tests import playing
from tests.rulesets.dungeon.kit import hero, monster, rows_of, shared

STARTERS = {sheet.name: sheet for sheet in starters.BESTIARY}


def figures(mark):
    return mark.d, mark.a, mark.m


@pytest.mark.parametrize(
    ("name", "printed"),
    [("Bugbear", (9.2, 18.4, 18.4)), ("Giant Snake", (13.3, 51, 102)), ("Troll", (22.2, 105.6, 158.3))],
)
def test_the_worked_examples(name, printed):
    assert figures(STARTERS[name].mark) == pytest.approx(printed, abs=0.05)


def test_every_row_that_agrees_is_matched_by_the_starters_and_from_the_file():
    rows = rows_of("monstermark-1977.csv")
    rated = {entry.sheet.name: entry.sheet for entry in rate_file(shared("monstermark-1977.csv")).entries}
    agreeing = [row for row in rows if row["status"] == "agrees"]
    assert len(agreeing) == 42
    for row in agreeing:
        printed = pytest.approx([float(row[f"printed_{key}"]) for key in "dam"], rel=0.005, abs=0.2)
        assert figures(STARTERS[row["name"]].mark) == printed, row["name"]
        assert figures(rated[row["name"]].mark) == printed, row["name"]
    for row in rows:
        assert figures(STARTERS[row["name"]].mark)[:2] == pytest.approx(figures(rated[row["name"]].mark)[:2])


def test_the_manticore_has_28_hit_points():
    assert STARTERS["Manticore"].mark.working == ("28 × 40 ÷ (9 × 6)", "20.7 × 0.5 × 13.5", "140.0 × 1")


@pytest.mark.parametrize(
    ("specials", "multiplier"),
    [
        ("level drain; magic", 3),
        ("poison; paralysis; flight", 3),
        ("magic 3", 3),
        ("magic; immune to normal weapons", 1.5),
        ("level drain 2; magic", 4),
    ],
)
def test_bonuses_add_up(specials, multiplier):
    assert monster(specials=specials).mark.multiplier == multiplier


def test_a_special_that_only_an_attack_names_counts():
    assert monster(damage="bite 1d6 + poison").mark.multiplier == 2


@pytest.mark.parametrize(("ac", "name", "d"), [(-1, "D", 20), (-2, "D₄", 10), (-4, "D₇", 20 / 3), (-13, "D₁₆", 20)])
def test_the_lowest_fighter_who_can_hit(ac, name, d):
    mark = monster(ac=ac).mark
    assert (mark.d_name, mark.d) == (name, pytest.approx(d))


def test_the_referee_judges_what_deals_no_damage():
    wight = monster(damage="0", specials="level drain")
    assert (wight.mark.a, wight.to_check) == (0, [ASKS_FOR_M])
    judged = wight.edited("own_m", "70")
    assert (judged.mark.m, judged.to_check) == (70, [])
    assert monster(multiplier="2,5").mark.m == pytest.approx(monster().mark.a * 2.5)


def test_every_starter_reads_back():
    for sheet in (*starters.BESTIARY, *starters.PARTY):
        assert StatBlock.from_cells(sheet.cells()) == sheet


@pytest.mark.parametrize("name", ["Orc", "Ogre", "Manticore", "Su Monster"])
def test_the_real_rules_deal_the_formulas_damage(name):
    rounds, beast = 2_500, STARTERS[name]
    dummies = [hero(f"Dummy {number}", hp=9_999, damage="") for number in range(3)]
    opening = playing.lineup(*dummies, beast, sides=[0, 0, 0, 1], rounds=rounds).opening(1)
    fight = msgspec.convert(opening.state, Dungeon.state)
    play_unrecorded(Dungeon(), fight, dice.seeded(1977))
    dealt = sum(me.full - me.hp for me in fight.members(0)) / fight.round
    assert fight.round == rounds
    assert dealt == pytest.approx(beast.mark.chance * beast.mark.damage, rel=0.07)
