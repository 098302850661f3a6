"""Inputs that the first release misread, each with its right result. They are skipped without the shared files."""

import pytest

from claysim.errors import Refused
from claysim.library.transfer import files
from claysim.rulesets.dungeon.notation import attacks, specials
from tests.rulesets.dungeon.kit import shared


@pytest.fixture
def case(library):
    def case(name):
        _, imported = files.import_file(library, shared(f"../cases/{name}"))
        return {entry.sheet.name: entry.sheet for entry in imported.entries}, imported

    return case


CRAB, WOLF, OX = "Mud Crab", "Reed Wolf", "Bog Ox"


@pytest.mark.parametrize(
    ("file", "monsters"),
    [
        ("unknown-labels.txt", {WOLF: (7, "2+2", "2 × claws 1d3 / bite 1d6"), OX: (5, "5", "butt 2d6")}),
        ("bold-labels.md", {CRAB: (6, "2", "2 × claws 1d4"), WOLF: (7, "3", "bite 1d6"), OX: (5, "5", "butt 2d6")}),
        ("table-blocks.md", {CRAB: (6, "2", "2 × claw 1d4"), WOLF: (7, "3", "bite 1d6")}),
        (
            "table-after-block.txt",
            {"Ash Drake": (1, "7", "2 × claws 1d4 / bite 2d8"), "Salt Drake": (2, "6", "2 × claws 1d4 / bite 2d6")},
        ),
        ("front-matter.md", {WOLF: (6, "14 hp", "2 × claw 1d6")}),
        ("hit-points-only.md", {CRAB: (6, "9 hp", "2 × claw 1d4"), WOLF: (7, "14 hp", "bite 1d6")}),
        ("trailing-comma.json", {CRAB: (6, "2", "1d4"), WOLF: (7, "3", "1d6")}),
    ],
)
def test_monsters(case, file, monsters):
    sheets, imported = case(file)
    assert {name: (sheet.ac, sheet.hd, sheet.damage) for name, sheet in sheets.items()} == monsters
    assert (imported.problems, [sheet.flags for sheet in sheets.values() if sheet.flags]) == ((), [])
    assert any("trailing commas" in remark for remark in imported.remarks) == file.endswith(".json")


def test_immunities(case):
    assert [round(sheet.mark.m, 1) for sheet in case("immunities.csv")[0].values()] == [23.1] * 9


def test_damage_extras(case):
    gloom, clinger, gust, zealot, haunt = case("damage-extras.csv")[0].values()
    assert [attacks.damage_a_round(attacks.parse(each.damage)) for each in (gloom, clinger, gust)] == [2.5, 5, 6.5]
    assert list(specials.powers(gloom.specials)) == ["strength drain"]
    assert "2d4/round" in clinger.flags
    assert (gust.attacks, len(attacks.parse(gust.damage)), zealot.damage, zealot.specials) == ("1", 1, "1d6", "")
    assert (haunt.attacks, specials.powers(haunt.specials)["level drain"].number) == ("1", 2)


def test_minimum_damage(case):
    assert case("minimum-damage.csv")[0]["Feeble"].mark.damage == 1


def test_not_a_roster(case):
    with pytest.raises(Refused, match=r"^[^\n]*This kind of file is not read. Claysim reads tables[^\n]*$"):
        case("not-a-roster.txt")


def test_party(case):
    sheets, imported = case("party.tsv")
    assert ([sheet.parties for sheet in sheets.values()], imported.problems) == (
        [("Tuesday",)] * 6 + [("Friday",)] * 2,
        (),
    )


def test_thread(case):
    sheets, imported = case("thread.txt")
    assert list(sheets) == ["Silt", "Loam", "Big Clod", "Grit", "Peat", "Marl", "Zoë [the Damp]"]
    assert (sheets["Loam"].ability, sheets["Loam"].age, sheets["Peat"].birthplace) == ("defend", "22", "The Bog")
    [problem] = map(str, imported.problems)
    assert "Slurry" in problem
    assert problem.endswith("heal, rage, mega punch, defend")


def test_windows_1250(case):
    assert list(case("windows-1250.csv")[0]) == ["Łukasz", "Žofie", "Bożena"]
