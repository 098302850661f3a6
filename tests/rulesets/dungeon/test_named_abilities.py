"""Abilities that the rules do not play are flagged, however a stat block names them."""

import pytest

VOLE = "## Vole\nArmor Class: 6\nHit Dice: 2\nDamage: 1d6\n"


@pytest.mark.parametrize(
    "ability",
    [
        "Stench: 10' radius",
        "Stench: It reeks of the fen and of far worse.",
        "\n**Stench.** Foul.",
        "\n- Stench - foul beyond words",
        "\n### Stench\nAnybody near it retches.",
    ],
)
def test_a_named_ability_goes_to_the_notes_with_a_flag(read, ability):
    [vole] = read(VOLE + ability)
    assert (vole.specials, "Stench: " in vole.notes, "“Stench”" in vole.flags) == ("", True, True)


@pytest.mark.parametrize("about", ["Pulls a victim to its mouth.", "+1 attacks beside a friend.", "Sticks on a hit."])
def test_an_ability_with_any_title_is_flagged_by_what_it_does(read, about):
    assert "“Knack”" in read(f"{VOLE}\n**Knack.** {about}")[0].flags


@pytest.mark.parametrize(
    "line",
    ["Gaze: None", "Breath: 15", "Paralysis: Immune", "\n**Shy.** Keeps to the reeds.", "\n## Rust Moth\nSee Moth."],
)
def test_what_is_no_ability_is_not_flagged(read, line):
    [vole] = read(VOLE + line)
    assert (vole.specials, vole.flags) == ("", "")


def test_a_column_for_one_ability_flags_the_rows_that_have_it(read):
    sheets = read("Name,AC,HD,Damage,Grapple\nVole,6,2,1d6,holds fast\nMole,6,2,1d6,no\nShrew,6,2,1d6,\n")
    assert ["“Grapple”" in sheet.flags for sheet in sheets] == [True, False, False]


def test_a_poison_that_paralyses_does_not_also_kill(read):
    [vole] = read(VOLE.replace("1d6", "1d6 + poison") + "\n**Poison.** DC 9 CON or paralyzed for an hour.")
    assert (vole.damage, vole.specials) == ("1d6 + paralysis", "paralysis")
