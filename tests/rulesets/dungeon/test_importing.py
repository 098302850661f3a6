import json
import random
import subprocess
import sys

import pytest

from claysim.campaigns.dungeon import bestiary
from claysim.library import Library
from claysim.library.transfer import files
from claysim.library.transfer.importing import Existing
from claysim.rulesets.dungeon import importing, starters
from claysim.rulesets.dungeon.sheet import StatBlock
from claysim.sheets import BadFields, Draft
from tests.rulesets.dungeon.kit import hero, monster, rows_of, shared


def take(library, text, **more):
    roster, imported = files.import_text(library, text, **more)
    assert roster.ruleset.id == "dungeon"
    return {entry.sheet.name: entry.sheet for entry in imported.entries}, imported


@pytest.mark.parametrize(
    ("file", "name", "m"),
    [("arena.csv", "Troll", 30 * 40 / 54 * 0.5 * 7 * 1.5), ("ose.csv", "Ghoul", 5 * 0.3 * 6 * 2)],
)
def test_a_published_bestiary_is_rated_as_it_is_and_comes_back_from_an_export(file, name, m, library, tmp_path):
    roster, imported = files.import_file(library, shared(f"bestiaries/{file}"))
    sheets = [entry.sheet for entry in imported.entries]
    assert (len(sheets), imported.problems, imported.doubts) == (len(rows_of(f"bestiaries/{file}")), (), ())
    assert all(sheet.mark is not None for sheet in sheets)
    assert next(sheet for sheet in sheets if sheet.name == name).mark.m == pytest.approx(m)
    with Library(tmp_path / "other") as other:
        assert list(take(other, files.export_roster(roster, "csv").decode())[0].values()) == sheets


@pytest.mark.parametrize("format", ["csv", "json", "xlsx"])
def test_adventurers_and_monsters_come_back_without_loss(format, library, tmp_path):
    odd = [monster("鹅 & Zoë", ac=10, hd="1-1", damage="1d8", flags="Mine."), hero(hp=0, max_hp=9, damage="", deck=4)]
    roster = library.roster("dungeon")
    sheets = [roster.add(sheet).sheet for sheet in (*starters.PARTY, *starters.BESTIARY[10:16], *odd)]
    (path := tmp_path / f"out.{format}").write_bytes(files.export_roster(roster, format))
    with Library(tmp_path / "other") as other:
        assert [entry.sheet for entry in files.import_file(other, path)[1].entries] == sheets


def test_lots_of_hit_dice_is_named_and_kept_and_the_rest_come_in(library):
    rows = [f"Orc {row},6,{'lots' if row == 212 else 1},1,1d6" for row in range(2, 301)]
    sheets, imported = take(library, "\n".join(["name,ac,hd,attacks,damage", *rows]))
    [doubt] = imported.doubts
    assert str(doubt).startswith("Row 212, hd: “lots”")
    assert sum(sheet.mark is not None for sheet in sheets.values()) == 298
    odd = sheets["Orc 212"]
    assert (odd.notes, "“lots”" in odd.flags) == ("Hit dice: lots", True)
    assert odd.edited("hd", "2").to_check == []


def test_an_ascending_file_is_noticed(library):
    header = "Monster;Armor Class;Hit Dice;No. of Attacks;Damage;No. Appearing;Save As;XP"
    text = (
        f"{header}\nOrc;14 (11);1;1 weapon;1d8;2d4, Wild 3d6;Fighter: 1;25\nSlime;10;2;1;1d6;1;;\nOgre;15;4+1;1;2d6;;;"
    )
    sheets, imported = take(library, text)
    assert [sheet.ac for sheet in sheets.values()] == [5, 9, 4]
    assert importing.ASCENDING in imported.remarks
    assert sheets["Orc"].notes == "Appearing: 2d4, Wild 3d6"
    assert (sheets["Orc"].xp_value, sheets["Orc"].five_saves) == (25, (12, 13, 14, 15, 16))


def test_odd_headers(library):
    text = "CREATURE\tA.C.\tH.D.\t#AT\tD\tSpecial Attacks\tSpecial Defenses\tClass\tLevel\tMorale\n"
    sheets, _ = take(library, text + "Wight\t5\t4+3\t1\t1-4\tEnergy drain\tSilver weapons to hit\tUndead\tVI\t14")
    wight = sheets["Wight"]
    assert (wight.is_monster, wight.damage, wight.mark.multiplier, wight.morale) == (True, "1d4", 3, 9)
    assert sorted(wight.notes.splitlines()) == ["Class: Undead", "Level: VI", "Morale: 14"]


def test_a_column_of_ascending_armour_and_one_of_hit_points(library):
    sheets, _ = take(library, "name,AAC,hp,damage\nRat,9,2,1")
    assert (sheets["Rat"].ac, sheets["Rat"].hd) == (10, "2 hp")


def test_a_pasted_stat_line(library):
    sheets, _ = take(library, "Ogre: AC 5, HD 4+1, #AT 1, D 1-10")
    assert sheets["Ogre"].derived() == {"d_factor": "12.1", "a_factor": "29.9", "monstermark": "29.9", "next_level": ""}


def test_an_update_changes_only_its_columns(library):
    take(library, "name,ac,hd,attacks,damage,specials\nTroll,4,6+3,3,1d4/1d4/1d8,regeneration")
    sheets, _ = take(library, "name,ac\nTroll,3", ruleset="dungeon", existing=Existing.UPDATE)
    assert (sheets["Troll"].ac, sheets["Troll"].damage, sheets["Troll"].specials) == (3, "1d4/1d4/1d8", "regeneration")


@pytest.mark.parametrize(
    ("key", "text", "why"),
    [
        ("appearing", "2d", "dice need sides"),
        ("damage", "2d", "dice need sides"),
        ("damage", "lots", "is not damage"),
        ("damage", "60% 1d6; 30% 1d8", "90%"),
        ("damage", "99 × 1d6", "more than 50"),
        ("hd", "3 to 7", "is not hit dice"),
        ("ac", "-40", "nobody could hit"),
        ("own_m", "nan", "is not a number"),
    ],
)
def test_what_is_typed_must_be_understood(key, text, why):
    with pytest.raises(BadFields, match=why):
        monster().edited(key, text)


def test_any_jumble_comes_in_and_reads_back():
    chance = random.Random(5)
    bits = [
        *"0123 ,/()[]+-×*½%;.",
        "d",
        "1d6",
        "2-8",
        " or ",
        "hp",
        "claw",
        "by weapon",
        "poison",
        "Jan",
        " to ",
        "hug",
    ]
    for _ in range(1_500):
        keys = ("ac", "hd", "attacks", "damage", "specials", "appearing", "morale")
        cells = {key: "".join(chance.choices(bits, k=chance.randrange(7))) for key in keys}
        [draft] = StatBlock.tidied([Draft(2, cells | {"name": "It"})])
        sheet = StatBlock.from_cells(draft.cells)
        assert StatBlock.from_cells(sheet.cells()) == sheet, cells
        assert sheet.hd or "hd" in draft.doubts or not cells["hd"].strip(), cells


def test_rate_saves_nothing_and_gives_unrounded_figures(tmp_path):
    (file := tmp_path / "few.csv").write_text("name,ac,hd,attacks,damage\nBugbear,5,3+1,1,2-8\nBlob,8,lots,1,1d6\n")
    command = [sys.executable, "-m", "claysim", "--data", tmp_path / "data", "rate", file, "--json"]
    done = subprocess.run(command, capture_output=True, check=True)
    bugbear, blob = json.loads(done.stdout)
    assert (bugbear["d"], bugbear["m"]) == pytest.approx((14.5 * 40 / 63, 14.5 * 40 / 63 * 2))
    assert (blob["m"], b"Row 3, hd" in done.stderr) == (None, True)
    assert not (tmp_path / "data").exists()


def test_the_starters_stand_in_until_there_are_others(library):
    assert len(bestiary.sheets(library)) == len(starters.BESTIARY) + 4
    library.roster("dungeon").add(monster("Mine"))
    assert [sheet.name for sheet in bestiary.sheets(library) if sheet.is_monster] == ["Mine"]
    assert (bestiary.add_starters(library), bestiary.add_starters(library)) == (len(starters.BESTIARY), 0)


@pytest.mark.parametrize(
    ("table", "multiplier"),
    [
        ("Name,AC,HD,Dmg,Sp. Att.\nBee,7,1,1-3,poison", 2),
        ("Name,AC,HD,Dmg,Spec. Def.\nTroll,4,6,1-8,regenerates", 1.5),
        ("Name,AC,HD,Dmg\nGargoyle,15 ‡,4,1d6", 1.5),
        ("Name,AC,HD,Dmg\nWerewolf,15 (s),4,2d4", 1.5),
        ("Name,AC,HD,Dmg,SA\nBerserker,7,1,1d8,+2 to hit", 1),
        ("Name,AC,HD,Dmg,SD\nGolem,7,9,1d8,+2 or better to hit", 1.5),
    ],
)
def test_specials_are_found_where_other_games_put_them(table, multiplier, library):
    [sheet] = take(library, table)[0].values()
    assert sheet.mark.multiplier == multiplier


def test_a_breath_without_dice_is_flagged_and_does_not_halve_the_dragon(library):
    rows = "name,ac,hd,attacks,damage\nPlain,2,9,1 bite,3d8\nDragon,2,9,1 bite or breath,3d8 or breath"
    sheets, _ = take(library, rows)
    assert sheets["Dragon"].damage == "100% bite 3d8; 0% breath 0"
    assert sheets["Dragon"].mark.m == sheets["Plain"].mark.m
    assert "“breath”" in sheets["Dragon"].flags


def test_a_stat_line_may_be_in_square_brackets_and_count_its_monsters(library):
    lines = "Troll [AL C, AC 4 [15], HD 6+3, ML 10]\nOrcs (6): AC 6; HD 1; D 1-8\n2 Wights: AC 5; HD 4+3; D 1-4"
    sheets, _ = take(library, lines)
    assert {name: sheet.appearing for name, sheet in sheets.items()} == {"Troll": "", "Orcs": "6", "Wights": "2"}
    assert (sheets["Troll"].ac, sheets["Troll"].morale) == (4, 10)
