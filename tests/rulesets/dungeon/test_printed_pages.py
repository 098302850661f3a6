"""Stat blocks as they come out of a printed book: with page numbers, in columns, and wrapped."""

import random
from itertools import zip_longest

import pytest

from tests.rulesets.dungeon import bestiaries
from tests.rulesets.dungeon.test_stat_blocks import figures

MONSTERS = bestiaries.monsters(random.Random(4), 30)
VOLE = ["Vole", "No. Enc.: 1d4", "Movement: 90'", "Armor Class: 6", "Hit Dice: 2", "Damage: 1d6", "Morale: 8", "XP: 20"]


def entry(monster):
    pairs = [*bestiaries.labyrinth_lord(monster), ("Movement", "90'"), ("Morale", 8), ("XP", 20)]
    return [monster.name, *(f"{label}: {value}" for label, value in pairs), "It hunts at dusk."]


def fields(sheets):
    return [(*figures(sheet), sheet.appearing, sheet.move, sheet.morale, sheet.xp_value) for sheet in sheets]


@pytest.mark.parametrize(
    "turn", ["{}", "\n{}\n\fFELL FOLIO\n", "\fFell Folio", "- {} -\nFell Folio", "{} Fell Folio", "Fell Folio | {}"]
)
def test_page_numbers_and_running_heads_are_left_out_wherever_they_fall(read, turn):
    lines = [line for monster in MONSTERS for line in entry(monster)]
    pages = ("\n".join([*lines[at : at + 23], turn.format(at // 23 + 7)]) for at in range(0, len(lines), 23))
    sheets = read("\n".join(pages))
    assert fields(sheets) == fields(read("\n".join(lines)))
    assert {(sheet.flags, "folio" in sheet.notes.casefold()) for sheet in sheets} == {("", False)}


@pytest.mark.parametrize("at", range(1, len(VOLE)))
@pytest.mark.parametrize("turn", [["62"], ["62", "Fell Almanac"]])
def test_one_turn_of_the_page_loses_no_figure_and_changes_no_name_in_silence(read, turn, at):
    [vole] = read("\n".join([*VOLE[:at], *turn, *VOLE[at:]]))
    assert fields([vole])[0][1:] == (6, "2", "1d6", "1d4", "90'", 8, 20)
    assert (vole.name == "Vole" or "“Vole”" in vole.flags, bool(vole.flags)) == (True, len(turn) > 1)


def test_numbered_monsters_are_not_pages(read):
    text = "".join(f"Guard {n}\nAC: 6\nHD: {n}\nDamage: 1d6\n" + "It stands.\n" * 20 for n in range(1, 5))
    assert [sheet.name for sheet in read(text)] == [f"Guard {n}" for n in range(1, 5)]


def test_a_page_in_two_columns_is_read_down_each(read):
    lines = [line for monster in MONSTERS[:5] for line in entry(monster)]
    page = "\n".join(f"{left:40}{right}".rstrip() for left, right in zip_longest(lines[:27], lines[27:], fillvalue=""))
    assert fields(read(page)) == fields(read("\n".join(lines)))


@pytest.mark.parametrize("row", ["{:14}{:13}{}", "|{}|{}|{}|", "{}\t{}\t{}"])
def test_a_table_whose_cells_are_wrapped(read, row):
    rows = [
        ("", "Giant", "Great"),
        ("", "", "Horned"),
        ("Armor Class:", "7", "5"),
        ("Hit Dice:", "4", "2"),
        ("Attacks:", "3 (2 claws,", "1 (bite)"),
        ("", "1 bite)", ""),
        ("Damage:", "1d4/1d4/", "1d10"),
        ("", "2d6", "+ 2"),
    ]
    giant, horned = read("Mite\n" + "\n".join(row.format(*cells) for cells in rows))
    assert figures(giant) == ("Mite, Giant", 7, "4", "2 × claws 1d4 / bite 2d6")
    assert (figures(horned), horned.flags) == (("Mite, Great Horned", 5, "2", "bite 1d10+2"), "")


@pytest.mark.parametrize(
    ("wrapped", "damage"),
    [
        ("Attacks: 1 × horn (1d4),\nsnake: 1 × bite (1d6)", "horn 1d4 / bite 1d6"),
        ("Damage: 1d4\n+ 2/1d6", "1d4+2/1d6"),
        ("Damage: 1d4 + par-\nalysis", "1d4 + paralysis"),
        ("Damage: 1d4/\n\n1d6", "1d4/1d6"),
    ],
)
def test_a_value_that_is_wrapped_in_an_awkward_place(read, wrapped, damage):
    [vole] = read(f"Vole\nAC: 6\nHD: 2\n{wrapped}\nMorale: 8")
    assert (vole.damage, vole.morale) == (damage, 8)


def test_values_on_lines_of_their_own_are_not_pages(read):
    table = "Mite {}\nSmall\nBig\nArmor Class:\n7\n5\nHit Dice:\n1\n{}\nDamage:\n1d4\n1d6\n" + "It digs.\n" * 20
    sheets = read("".join(table.format(name, hd) for hd, name in enumerate(["Red", "Grey", "Blue"], 2)))
    assert [sheet.hd for sheet in sheets] == ["1", "2", "1", "3", "1", "4"]


def test_figures_that_are_cut_off_from_their_block_are_flagged(read):
    [vole] = read("\n".join([*VOLE[:-2], "Fell Almanac", "Drawn by Ann.", *VOLE[-2:]]))
    assert (vole.morale, "“8” is apart from its figures" in vole.flags) == (None, True)
