"""Invented monsters in the shapes that data packages, web pages and adventures give to published ones."""

import json

import pytest

from claysim.rulesets.dungeon.notation import specials
from tests.rulesets.dungeon.test_stat_blocks import figures

OX = {"name": "Fen Ox", "ac": 5, "hd": 2, "attacks": "1", "damage": "1d6"}


def powers(sheet):
    return {str(power): special.figure for power, special in specials.powers(sheet.specials).items()}


def test_json_with_each_figure_both_printed_and_parsed(read):
    stats = {
        "armor_class": {"raw": "14 (s)", "value": 14},
        "hit_dice": {"raw": "3+1", "value": 3, "modifier": 1},
        "attacks": {"raw": "2 hooves", "parsed": [{"count": 2, "label": "hooves"}]},
        "damage": {"raw": "1d4 hoof", "parsed": [{"dice": {"n": 1, "sides": 4}, "label": "hoof"}]},
    }
    [ox] = read(json.dumps([{"name": "Fen Ox", "flags": {"special_weapon_required": True}, "stats": stats}]))
    assert (*figures(ox), ox.flags) == ("Fen Ox", 5, "3+1", "2 × hooves 1d4", "")
    assert ox.specials == "immune to normal weapons"


def test_json_with_dice_attacks_and_abilities_as_objects(read):
    def attack(name, count, damage, **more):
        blank = {"by_weapon": False, "by_weapon_modifier": 0, "effects": [], "fixed_damage": None}
        return blank | {"name": name, "count": count, "damage": damage} | more

    ways = [
        {"attacks": [attack("hoof", 2, {"n": 1, "sides": 4}), attack("horn", 1, "1d6", effects=["poison"])]},
        {"attacks": [attack("weapon", 1, "2d4", by_weapon=True, by_weapon_modifier=1)]},
    ]
    hates = {"name": "Hates [voles](/Vole)", "prose": "On sight.", "tag": "hates"}
    hit_dice = {"count": 3, "die": 8, "modifier": -1, "average_hp": 12}
    [ox] = read(json.dumps([{"name": "Fen Ox", "ac": 5, "hit_dice": hit_dice, "attacks": ways, "abilities": [hates]}]))
    assert figures(ox) == ("Fen Ox", 5, "3-1", "2 × hoof 1d4 / horn 1d6 + poison or weapon 2d4")
    assert (ox.specials, ox.flags, "Hates voles" in ox.notes) == ("poison", "", True)


def test_a_script_whose_keys_have_no_quotation_marks(read):
    [ox] = read('export const FEN = {\n  monsters: [{name: "Ox, b: c", ac: 5, "hd": 2, damage: "1d6"},]\n};')
    assert figures(ox) == ("Ox, b: c", 5, "2", "1d6")


def test_a_description_too_long_for_the_notes_is_cut_and_the_monster_comes_in(read):
    [ox] = read(json.dumps([OX | {"description": "It chews. " * 3_000, "habitat": "Fens"}]))
    assert ("“description” is too long" in ox.flags, "habitat: Fens" in ox.notes) == (True, True)


@pytest.mark.parametrize(
    ("special", "wanted"),
    [
        ("keen nose, paralysis. (Fen Folio 191)", {"paralysis": "10"}),
        ("paralysis (see p. 34)", {"paralysis": "10"}),
        ("paralysis (30' radius)", {"paralysis": "10"}),
        ("poison spit (10 ft range)", {"poison": "0"}),
        ("poison (3/day)", {"poison": "0"}),
        ("poison (save at –2)", {"poison": "-2"}),
        ("drain 2 points of str with hit", {"strength drain": "2"}),
        ("immune to non-magic weapons", {"immune to normal weapons": "1"}),
    ],
)
def test_a_power_takes_only_its_own_figure(read, special, wanted):
    [ox] = read(f"Fen Ox: HD 2; AC 5[14]; Atk horn (1d6); Move 9;<br>Special: {special}")
    assert (powers(ox), ox.flags) == (wanted, "")


@pytest.mark.parametrize(
    ("cells", "flagged", "counted"),
    [
        ({"attacks": "3 + special", "damage": "1-6/1-6/3-18"}, "“special”", []),
        ({"damage": "1d8 + special"}, "“special”", []),
        ({"damage": "2d6 + poison gas breath"}, "“poison gas breath”", []),
        ({"damage": "2d6 (against large only)"}, "against large only", []),
        ({"damage": "1d3 + poison (sleep)"}, "“poison (sleep)”", ["poison"]),
        ({"damage": "1d3 + poison", "specials": "Non-lethal poison"}, "“Non-lethal poison”", ["poison"]),
        ({"specials": "immune to fire and cold, paralysis"}, "“paralysis”", []),
        ({"special attacks": "TRUE"}, "“TRUE”", []),
        ({"flags": {"special_weapon_required": True}}, "special weapons", []),
        ({"attacks": "2 fists or 1 hug", "damage": "1d4 fist"}, "“hug”", []),
        ({"attacks": "1d4 eye ray", "damage": "", "move": "near"}, "1d4 attacks", []),
    ],
)
def test_what_the_sheet_cannot_play_is_flagged(read, cells, flagged, counted):
    [ox] = read(json.dumps([OX | cells]))
    assert (flagged in ox.flags, list(powers(ox))) == (True, counted)


@pytest.mark.parametrize(
    ("title", "ac", "flagged"), [("Fen Wisp*", "15", True), ("Fen Wisp*", "15 (m)", False), ("Fen Wisp", "15", False)]
)
def test_a_starred_name_needs_special_weapons(read, title, ac, flagged):
    [wisp, _] = read(f"{title}\nArmor Class: {ac}\nHit Dice: 2\nDamage: 1d6\n\nVole\nAC: 12\nHD: 1\nDamage: 1d2")
    assert (wisp.name, bool(wisp.flags)) == ("Fen Wisp", flagged)


def test_figures_in_an_ability_are_no_second_monster(read):
    [briar] = read(
        "## Briar\n\n**AC** 13, **HP** 20, **ATK** 1 lash +3 (1d6), **MV** near, **LV** 4\n\n"
        "**Shoots:** It has three. Each is LV 1, AC 13, HP 4, and can lash once."
    )
    assert (briar.name, "Each is LV 1" in briar.notes) == ("Briar", True)


@pytest.mark.parametrize("pair", ["{}:\n| {}\n|\n", "{} {}\n"])
def test_second_edition_pages_copied_from_the_web(read, pair):
    pairs = {"Climate/Terrain": "Any fen", "Frequency": "Rare", "Diet": "Reeds", "Treasure": "Q (D)", "Armor Class": 5}
    pairs |= {"Hit Dice": 2, "Damage": "1-6", "Special Attacks": "Poison", "Size": "L", "XP Value": 35}
    page = "".join(pair.format(*each) for each in pairs.items())
    sheets = read(f"Fen Ox\n\n{page}\nTreasure Mole\n\n{page}")
    assert [(*figures(each), each.specials, each.flags) for each in sheets] == [
        (name, 5, "2", "1d6", "Poison", "") for name in ("Fen Ox", "Treasure Mole")
    ]


def test_abilities_with_no_label_after_the_damage(read):
    [wights] = read('Reed Wights: AC 6; MV 9"; HD 2; #AT 2;\nD 1-3/1-6; grip causes paralysis;\nimmune to charm spells')
    assert (wights.damage, list(powers(wights)), wights.flags) == ("1d3/1d6", ["paralysis"], "")


def test_a_weapon_in_the_place_of_damage_is_named_in_the_flag(read):
    [guards] = read("4 Reed Guards (AC 7; HD 1; #AT 1; D Eel spear; XP 15)")
    assert "“eel spear”" in guards.flags


def test_experience_for_each_size_is_not_taken_for_one(read):
    [eel] = read("Fen Eel\nArmor Class: 6\nHit Dice: 3 to 4\nDamage: 1d6\nXP: 3 HD: 145, 4 HD: 240")
    assert (eel.xp_value, "145" in eel.notes, "twice" in eel.flags) == (None, True, False)


@pytest.mark.parametrize(
    ("listed", "flagged"),
    [("Breath weapon", True), ("poison, swallow whole", True), ("Infravision", False), ("Immune to acid, fear", False)],
)
def test_a_listed_special_that_the_rules_do_not_play_is_flagged(read, listed, flagged):
    [drake] = read(f"Salt Drake\nArmor Class: 3\nHit Dice: 6\nDamage: 2d6\nSpecial Attacks: {listed}")
    assert (drake.specials.replace(";", ","), "yours to play" in drake.flags) == (listed, flagged)


def test_a_number_of_attacks_with_each_amount_and_its_name(read):
    [drake] = read("Ash Drake\nArmor Class: 3\nHit Dice: 6\nAttacks: 2 (1d4 claw, 1d6 bite)")
    assert (drake.damage, drake.flags) == ("claw 1d4 / bite 1d6", "")
