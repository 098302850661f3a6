import json

import pytest

from claysim.library import Library
from claysim.library.transfer import files
from claysim.rulesets.dungeon import basic
from claysim.rulesets.dungeon.weapons import Weapon
from claysim.sheets import BadFields
from tests.rulesets.dungeon.kit import MONSTERS_FIRST, hero, monster, play, rows_of, shared


def test_every_class_level_has_the_published_figures():
    for row in rows_of("bx-classes.csv"):
        sheet = hero(kind=row["class"], level=row["level"], edition="bx")
        assert sheet.base_thac0 == int(row["thac0"]), row
        assert sheet.five_saves == tuple(int(row[save]) for save in basic.Save), row
        assert (basic.experience_for(sheet.kind, sheet.level) or 0) == int(row["xp"]), row
        assert " ".join(map(str, sheet.spell_slots)) == row["spell_slots"], row
        gains = [basic.level_gain(sheet.kind, level) for level in range(1, sheet.level + 1)]
        assert f"{len(gains[:9])}{gains[0][1:]}+{sum(map(int, gains[9:]))}".removesuffix("+0") == row["hit_dice"]


@pytest.mark.parametrize(
    ("hd", "thac0", "death", "worth"),
    [
        ("1-1", 19, 14, 5),
        ("1+1", 18, 12, 15),
        ("3*", 17, 12, 50),
        ("6+3*", 13, 10, 650),
        ("9", 12, 8, 900),
        ("22", 5, 2, 2500),
    ],
)
def test_a_monsters_figures_follow_its_hit_dice(hd, thac0, death, worth):
    sheet = monster(edition="bx").edited("hd", hd)
    assert (sheet.base_thac0, sheet.five_saves[0], sheet.table_worth) == (thac0, death, worth)


@pytest.mark.parametrize("format", ["csv", "json", "xlsx"])
def test_two_parties_come_in_whole_and_back_from_an_export(format, library, tmp_path):
    roster, imported = files.import_file(library, shared("../cases/party.tsv"))
    sheets = [entry.sheet for entry in imported.entries]
    assert (len(sheets), imported.problems, imported.doubts) == (8, (), ())
    assert {(sheet.edition, sheet.notes, sheet.thac0) for sheet in sheets} == {("bx", "", None)}
    assert (sheets[1].spells[3].effect, sheets[2].gold, sheets[7].parties) == ("blast", 210, ("Friday",))
    thrain = next(
        each for each in json.loads(files.export_roster(roster, "json"))["sheets"] if each["name"] == "Thrain"
    )
    assert (thrain["thac0"], thrain["saves"], thrain["next_level"]) == (19, "D8 W9 P10 B13 S12", 8800)
    (path := tmp_path / f"out.{format}").write_bytes(files.export_roster(roster, format))
    with Library(tmp_path / "other") as other:
        assert [entry.sheet for entry in files.import_file(other, path)[1].entries] == sheets


def test_a_given_figure_wins_over_the_tables():
    sheet = monster(thac0="15 [+4]", saves="D2 W3 P4 B5 S6 (F9)", xp_value="1,200")
    assert (sheet.edition, sheet.base_thac0, sheet.five_saves, sheet.xp_value) == ("bx", 15, (2, 3, 4, 5, 6), 1200)
    with pytest.raises(BadFields, match="is not five saves"):
        sheet.edited("saves", "12 13 14")


def test_more_hit_points_than_the_maximum_raise_it():
    sheet = hero(hp=6).edited("hp", "27")
    assert (sheet.hp, sheet.max_hp) == (27, 27)


def test_weapons_read_back_as_they_were_written():
    sheet = hero(weapons="Sling; Sword +1 (1d8); Rock (1d3, +1 to hit, missile, uses Pebble); Bow (1d6 | melee)")
    assert sheet.weapons[0] == Weapon(name="Sling", damage="1d4", missile=True, ammunition="Stone")
    assert (sheet.weapons[1].enchantment, sheet.weapons[2].shoots("pebbles"), sheet.weapons[3].missile) == (
        1,
        True,
        False,
    )
    assert sheet.from_cells(sheet.cells()) == sheet


def test_turnbulls_melee_notation_is_read():
    manticore = monster(ac=4, hd="6+1").edited("damage", "1: 60% 8½; 40% 21: -")
    snake = monster(ac=4, hd=4, damage="2: 100% 3½: 100% 5: Po")
    assert (manticore.mark.m, snake.mark.m) == pytest.approx((140, 102))
    with pytest.raises(BadFields, match="“Zz” is not one of Turnbull's powers"):
        snake.edited("damage", "1: 100% 5: Zz")


def test_d_is_in_brackets_where_normal_weapons_cannot_hurt():
    mark = monster(ac=5, hd=4, specials="immune to normal weapons").mark
    assert (mark.d_name, mark.d_text) == ("(D)", "(11.4)")


def test_a_drained_level_takes_its_experience_with_it():
    ann = hero(edition="bx", level=4, experience=9_000)
    game = play(ann, monster(specials="level drain"), dice=[*MONSTERS_FIRST, 20, 1])
    after = game.battle.ruleset.sheets_after(game.state, [ann])[0]
    assert (after.level, after.experience, game.state.fighters[0].saves[0]) == (3, 6_000, 12)
