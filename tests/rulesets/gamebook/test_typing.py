"""Foes, spells and items as people type them."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from claysim.errors import Refused
from claysim.exchange import delimited
from claysim.exchange.columns import guess, is_heading
from claysim.exchange.drafts import raw_drafts
from claysim.rulesets.gamebook.counters import Counter
from claysim.rulesets.gamebook.foes import attacks_of, read_foes, write_foes
from claysim.rulesets.gamebook.gear import Effect, Item
from tests.fighters import hero


@pytest.mark.parametrize(
    ("text", "foes"),
    [
        ("Donkey Man 9 12", [("Donkey Man", 9, 12)]),
        ("GOBLIN SKILL 5 STAMINA 6", [("GOBLIN", 5, 6)]),
        ("GOBLIN\tSKILL\u00a05\tSTAMINA\u00a06\r\n", [("GOBLIN", 5, 6)]),
        ("Goose (skillz: 5, health: 6)", [("Goose", 5, 6)]),
        ("Orc 2 6 5", [("Orc 2", 6, 5)]),
        ("Rat 3/2 x2", [("Rat", 3, 2)] * 2),
        ("SKILL STAMINA\nFirst ORC 6 5\nSecond ORC 5 4", [("First ORC", 6, 5), ("Second ORC", 5, 4)]),
        ("鹅 & Zoë 5 6 and <b>Bob</b> 1 2", [("鹅 & Zoë", 5, 6), ("<b>Bob</b>", 1, 2)]),
        ("Goblin", []),
    ],
)
def test_a_foe_is_typed_or_pasted(text, foes):
    assert [(foe.name, foe.skill, foe.health) for foe in read_foes(text)] == foes


@pytest.mark.parametrize(
    ("text", "message"),
    [("Orc 500 5", "Orc, skill: “500”"), ("Orc 5 5, Rat 3", "“Rat 3” needs"), ("Rat 1 1 x21", "at most 20")],
)
def test_a_bad_foe_is_named(text, message):
    with pytest.raises(Refused, match=message):
        read_foes(text)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("goose juice ×2;rope", "goose juice x2; rope"),
        ("2x Goose Juice, Rope", "Goose Juice x2; Rope"),
        ("Rope, frayed", "Rope, frayed"),
        ("Rope; rope x2", "Rope x3"),
        ("Potion of Luck (2 doses)", "Potion of Luck x2"),
        ("Salve (Heal 4) x2", "Salve x2 (heals 4)"),
        ("Key (brass)", "Key (brass)"),
    ],
)
def test_items_are_read_as_people_list_them(typed, written):
    assert hero(items=typed).cell("items") == written


def test_a_known_name_brings_its_effect_unless_told_otherwise():
    assert hero(items="goose juice").items[0].effect == Effect.HEALS_FULLY
    assert hero(items="Goose Juice (no effect)").items[0].effect == Effect.NONE


awkward = st.lists(st.sampled_from([*'a;,"()×*2 :=-', " x2", " (heals 4)", "Goose Juice", "鹅"]), max_size=8)
names = awkward.map(lambda parts: " ".join("".join(parts).split())).filter(bool)


@given(st.lists(names, max_size=3, unique_by=str.casefold), st.integers(1, 3), st.sampled_from([0, 5]))
def test_any_list_reads_back_as_it_was_written(names, count, amount):
    effect = Effect.DEALS if amount else Effect.NONE
    sheet = hero().but(
        items=tuple(Item(name=name, count=count, effect=effect, amount=amount) for name in names),
        counters=tuple(Counter(name=name, value=-amount) for name in names),
    )
    assert sheet.from_cells(sheet.cells()) == sheet


@pytest.mark.parametrize(
    ("text", "foes"),
    [
        ("GOBLIN SKILL 5 STAMINA 6 If you win, turn to 371", [("GOBLIN", 5, 6)]),
        ("Orc 6 5. If you win, turn to 371.", [("Orc", 6, 5)]),
        ("The door opens. You must fight it. CAVE TROLL SKILL 9 STAMINA 9", [("CAVE TROLL", 9, 9)]),
        ("You draw your sword and face the GIANT RAT SKILL 4 STAMINA 5", [("GIANT RAT", 4, 5)]),
        ("It leaps!\n\nWOLF\nSKILL 7\nSTAMINA 6\n\nIf you escape, turn to 12, 13 or 14.", [("WOLF", 7, 6)]),
        (
            "Fight them both.\nSKILL STAMINA\nFirst ORC 6 5\nSecond ORC 5 4\nIf you win, turn to 2.",
            [("First ORC", 6, 5), ("Second ORC", 5, 4)],
        ),
        ("2 Orcs 6 5", [("Orc", 6, 5)] * 2),
        ("3 WOLVES SKILL 7 STAMINA 6", [("WOLF", 7, 6)] * 3),
        ("Mr. Hyde 8 9", [("Mr. Hyde", 8, 9)]),
        ("Giak: COMBAT SKILL 14 ENDURANCE 12", [("Giak", 14, 12)]),
        ("Goblin, COMBAT 5, DEFENCE 7, STAMINA 6", [("Goblin", 5, 6)]),
        ("If you roll 1, 2 or 3, turn to 40.", []),
        ("Lose 2 SKILL points and 4 STAMINA points, and turn to 12.", []),
    ],
)
def test_foes_are_found_among_prose_and_written_back(text, foes):
    read = read_foes(text)
    assert [(foe.name, foe.skill, foe.health) for foe in read] == foes
    assert read_foes(write_foes(read)) == read


@pytest.mark.parametrize(
    "text", ["Hydra SKILL 9 STAMINA 12 ATTACKS 3", "Hydra 9 12 (3 attacks)", "SKILL STAMINA ATTACKS\nHydra 9 12 3"]
)
def test_a_foe_may_strike_several_times(text):
    assert [(foe.name, foe.skill, foe.health, attacks_of(foe)) for foe in read_foes(text)] == [("Hydra", 9, 12, 3)]


@pytest.mark.parametrize(
    ("typed", "name", "count", "lasts"),
    [
        ("Rune sword (attack +2)", "Rune sword", 1, True),
        ("Shield (armour 1, put away)", "Shield", 1, True),
        ("Fury potion (attack +2, once)", "Fury potion", 1, False),
        ("Fury potion x2 (attack +2)", "Fury potion", 2, False),
        ("Axe (damage +1); Axe (damage +1)", "Axe", 2, True),
        ("Key (111)", "Key (111)", 1, False),
        ("3 Torches", "Torches", 3, False),
    ],
)
def test_equipment_lasts_unless_it_is_counted(typed, name, count, lasts):
    sheet = hero(items=typed)
    assert [(item.name, item.count, item.lasts) for item in sheet.items] == [(name, count, lasts)]
    assert sheet.from_cells(sheet.cells()) == sheet


def test_scores_spells_and_companions_read_back():
    cells = {
        "counters": "Fear 0/9 (death at its limit); Magic 2d6+6; Time 3",
        "spells": "Levitation x2; ZAP (costs 4); Bolt x1 (deals 3, costs 1)",
        "companions": "Ferryman 7 5/8; Car: firepower 9 armour 30 (instead, damage 1d6)",
    }
    sheet = hero(**cells)
    assert {key: sheet.cell(key) for key in cells} == cells
    assert (sheet.counters[0].name, sheet.counters[0].limit, sheet.counters[1].roll) == ("Fear", 9, "2d6+6")


def imported(text):
    table = delimited.read(text, is_heading)
    return [hero().from_cells(row.cells) for row in hero().tidied(list(raw_drafts(table, guess(table))))]


def test_a_roster_files_headings_tell_its_book():
    [wolf] = imported("name,combat skill,endurance\nWolf,15,25")
    [liana] = imported("name,combat,defence,stamina,magic\nLiana,6,8,9,2")
    assert (wolf.preset, wolf.skill, wolf.health) == ("lone-wolf", 15, 25)
    assert (liana.preset, liana.defence, liana.magic_ability, liana.spells) == ("fabled-lands", 8, 2, ())


def test_what_release_1_exported_keeps_its_meaning():
    items = "Sword (attack +2); Shield (armour 1); 10 foot pole; Salve x2 (heals 4)"
    [old] = imported(f"name,skill,health,initial_skill,items,trail,bookmarks\nAda,7,14,7,{items},,")
    assert [(item.name, item.count, item.usable) for item in old.items] == [
        ("Sword", 1, True),
        ("Shield (armour 1)", 1, False),
        ("10 foot pole", 1, False),
        ("Salve", 2, True),
    ]
    assert not msgspec.convert({"name": "Sword", "count": 1, "effect": "attack", "amount": 2}, Item).lasts
