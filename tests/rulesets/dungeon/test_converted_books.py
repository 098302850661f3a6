"""Stat blocks as converters and scrapers leave them, and the terse ways in which they give attacks."""

import pytest

from tests.rulesets.dungeon.test_stat_blocks import figures

GRID = """### ![](voles.png){width="3in" height="2in"}[]{#anchor-7}Vole

+--------------+--------------------------+------------+
|              | Reed                     | Salt       |
+--------------+--------------------------+------------+
| Armor Class: | 13                       | 15         |
+--------------+--------------------------+------------+
| Hit Dice:    | 1                        | 3          |
+--------------+--------------------------+------------+
| Attacks:     | -- 1 bite or 1 kick --   |            |
+--------------+--------------------------+------------+
| Damage:      | 1d4 bite                 | 1d6 bite   |
|              |                          |            |
|              | 1d2 kick                 | 1d3 kick   |
+--------------+--------------------------+------------+
| Morale:      | 5                        | 8          |
+--------------+--------------------------+------------+
"""
CAPITALS = """VOLE
{}FREQUENCY Rare
ARMOUR CLASS {}
HIT DICE {}
===== PAGE 12 =====
MELEE ATTACKS {}
SENSES Keen
LAIR CHANCE 5%
MORALE N/A
LOOT Nil
EXPERIENCE 41 +2/hp
"""


def test_pandocs_anchors_and_grid_tables(read):
    assert [(*figures(sheet), sheet.morale, sheet.flags) for sheet in read(GRID)] == [
        ("Vole, Reed", 6, "1", "bite 1d4 or kick 1d2", 5, ""),
        ("Vole, Salt", 4, "3", "bite 1d6 or kick 1d3", 8, ""),
    ]


def test_labels_in_capitals_need_no_colon(read):
    [vole] = read(CAPITALS.format("", "6 [14]", "2", "3 (1d3/1d3/1d8)"))
    assert (*figures(vole), vole.xp_value, vole.flags) == ("VOLE", 6, "2", "1d3/1d3/1d8", 41, "")


def test_columns_of_hit_points_that_have_run_together(read):
    sheets = read(CAPITALS.format("REED SALT\n", "7 [13] 6 [14]", "1d3 hp 1d4 hp", "1 (1d2) 2 (1/1d3)"))
    assert list(map(figures, sheets)) == [("VOLE, REED", 7, "1d3 hp", "1d2"), ("VOLE, SALT", 6, "1d4 hp", "1/1d3")]


def test_a_number_sign_starts_no_heading(read):
    [vole] = read("Vole\n# Appearing: 1d4\nArmor Class: 6\nHit Dice/HD: 2\n# Attacks: 2\nDmg/Attack: 1d4")
    assert (*figures(vole), vole.appearing, vole.flags) == ("Vole", 6, "2", "1d4/1d4", "1d4", "")


@pytest.mark.parametrize("title", ['"V" is for "Vole"', "Voles - New Monster", "Vole {wide}"])
def test_a_headline_is_a_doubtful_name(read, title):
    [vole] = read(f"{title}\n\nArmor Class: 6\nHit Dice: 2\nDamage: 1d4")
    assert (vole.name, vole.flags.startswith("Name:")) == (title, True)


def test_html_in_a_tables_cells(read):
    [vole] = read("Name|AC|HD|Attacks|Damage\nVole<br>(giant)|6|2|3|1d4 (&times;2)/1d8\n")
    assert (*figures(vole), vole.flags) == ("Vole (giant)", 6, "2", "1d4/1d4/1d8", "")


def test_markup_in_a_name_or_a_note_stays_text(read):
    [vole] = read("name,ac,hd,damage,notes\n<b>Vole</b> &amp; co,6,<b>2</b>,1d4,<i>shy</i>\n")
    assert (vole.name, vole.hd, vole.notes) == ("<b>Vole</b> &amp; co", "2", "<i>shy</i>")


@pytest.mark.parametrize("kind", ["monster", ""])
def test_dashes_around_a_tag_stay(read, kind):
    [vole] = read(f"name,kind,ac,hd,damage,tags\nVole,{kind},6,2,1d4,- boss -\n")
    assert vole.tags == ("- boss -",)


def test_attacks_with_no_label_are_no_part_of_the_hit_dice(read):
    [vole] = read("**Vole**: AC6[13],HD3,2×claw(1d3)+bite(1d8),MV90',ML7")
    assert (*figures(vole), "has no label" in vole.flags) == ("Vole", 6, "3", "2 × claw 1d3 / bite 1d8", True)


@pytest.mark.parametrize(
    ("written", "damage"),
    [
        ("#AT 1, D Short sword", "short sword 1d6"),
        ("#AT 2, D longsword/dagger", "longsword 1d8 / dagger 1d4"),
        ("Att 1 spear or 1 sling", "spear 1d6 or sling 1d4"),
        ("Att 1 dagger, D 2d4", "dagger 2d4"),
        ("#AT 3, D 1d3/1d3/1d8 (claw/claw/bite)", "2 × claw 1d3 / bite 1d8"),
    ],
)
def test_damage_by_the_name_of_a_weapon_or_a_limb(read, written, damage):
    [vole] = read(f"Vole (AC 6, HD 2, {written})")
    assert (vole.damage, vole.specials, vole.flags) == (damage, "", "")
