import pytest

from claysim import dice
from claysim.dice import range_dice
from claysim.errors import Refused
from claysim.rulesets import RULESETS
from claysim.rulesets.dungeon.notation import appearing, armour, attacks, hit_dice, routines, specials
from claysim.rulesets.dungeon.notation.numbers import mean, mean_dice
from claysim.rulesets.dungeon.notation.specials import Power

read_stat_lines = RULESETS["dungeon"].read_pasted


@pytest.mark.parametrize(
    ("text", "wanted", "doubted"),
    [
        ("5", 5, False),
        ("5\xa0[14]", 5, False),
        ("−2 [21]", -2, False),
        ("–2 [21]", -2, False),
        ("14 [5]", 5, False),
        ("9 [10]", 9, False),
        ("[14]", 5, False),
        ("5.0", 5, False),
        ("5 (chain mail)", 5, False),
        ("4/2", 4, True),
        ("(2)", -2, True),
        ("2-", -2, True),
        ("as on page 7", 7, True),
        ("15 (11)", 4, True),
        ("2-Apr", 4, True),
        ("No hit roll required", 9, True),
    ],
)
def test_armour_class(text, wanted, doubted):
    doubts = []
    assert (armour.read(text, doubts), bool(doubts)) == (wanted, doubted)


@pytest.mark.parametrize(
    ("text", "wanted", "hit_points", "doubted"),
    [
        ("4+1", "4+1", 19, False),
        ("4 + 1", "4+1", 19, False),
        ("1–1", "1-1", 3.5, False),
        ("1/2", "1/2", 2.25, False),
        ("½* (2hp)", "1/2", 2.25, False),
        ("1½", "1 1/2", 6.75, False),
        ("1,5", "1 1/2", 6.75, False),
        ("6+1** (28hp)", "6+1", 28, False),
        ("1d4 hp", "1d4 hp", 2.5, False),
        ("1-4 hit points", "1d4 hp", 2.5, False),
        ("1hp", "1 hp", 1, False),
        ("4d8+1", "4+1", 19, False),
        ("8 + 1-2", "8+1d2", 37.5, False),
        ("12 + 2-7", "12+1d6+1", 58.5, False),
        ("12 (+10)*", "12", 54, False),
        ("3 to 7*", "3", 13.5, True),
        ("3-7", "3", 13.5, True),
        ("2-Jan", "1/2", 2.25, True),
        ("2024-02-01 00:00:00", "1/2", 2.25, True),
        ("01.01.2025", "1-1", 3.5, True),
    ],
)
def test_hit_dice(text, wanted, hit_points, doubted):
    doubts = []
    found = hit_dice.read(text, doubts)
    assert (found.text, found.hit_points, bool(doubts)) == (wanted, hit_points, doubted)
    assert hit_dice.parse(wanted) == found


@pytest.mark.parametrize(
    ("needs", "dice"),
    [
        (17, ["1/2", "1-1", "1", "3 hp"]),
        (16, ["1+1", "1+4", "1.5"]),
        (15, ["2", "2+2"]),
        (13, ["3", "3+3"]),
        (12, ["4", "5+2", "6"]),
        (11, ["6+1", "8", "8+3"]),
        (9, ["9", "10+2"]),
        (7, ["11", "36"]),
    ],
)
def test_what_a_monster_needs(needs, dice):
    assert {hit_dice.parse(text).needs for text in dice} == {needs}


@pytest.mark.parametrize(
    ("counts", "damage", "wanted"),
    [
        ("3", "1d4/1d4/1d6", "1d4/1d4/1d6"),
        ("3", "1-3/1-3/2-8", "1d3/1d3/2d4"),
        ("3", "1-4 (x2)/1-8", "1d4/1d4/1d8"),
        ("2", "2D6", "2d6/2d6"),
        ("8", "1d3", "8 × 1d3"),
        ("1", "by weapon", "weapon 1d8"),
        ("1", "by weapon +1", "weapon 1d8+1"),
        ("1 weapon", "1d6 or by weapon", "weapon 1d6"),
        ("", "60% 1d3/1d3/1d8; 40% 6d6", "60% 1d3/1d3/1d8; 40% 6d6"),
        ("2 claws, 1 bite + hug", "1d4/1d4/1d6", "2 × claws 1d4 / bite 1d6 + hug"),
        ("2 claws, 1 bite + hug", "1d4/1d4/1d6 + 2d8", "2 × claws 1d4 / bite 1d6 + hug"),
        ("2 claws, 1 bite + hug", "1d6 bite, 1d4 claw, 2d8 hug", "2 × claws 1d4 / bite 1d6 + hug"),
        ("2 hooves, 1 bite", "1d6, 1d4", "2 × hooves 1d6 / bite 1d4"),
        ("3 (2 claws, bite)", "1d4, 1d4, 1d6", "2 × claws 1d4 / bite 1d6"),
        ("2 claws/1 bite/6 spikes", "1d4/1d4/2d4/1d6", "2 × claws 1d4 / bite 2d4 / 6 × spikes 1d6"),
        ("1 butt or 1 weapon", "1d6/by weapon +2", "butt 1d6 or weapon 1d8+2"),
        ("8 tentacles", "paralysis", "8 × tentacles 0 + paralysis"),
        ("1 touch", "Energy drain (1 level)", "touch 0 + energy drain"),
        ("1 bite", "1 point + poison", "bite 1 + poison"),
        ("[2 × claw (1d4 + 1), 1 × bite (2d4)] or 6 × spike (1d6)", "", "2 × claw 1d4+1 / bite 2d4 or 6 × spike 1d6"),
        ("1 × talons or beak (1d6)", "", "talons-beak 1d6"),
        ("Bite (2-8), 2 claws (1)", "", "bite 2d4 / 2 × claws 1"),
        ("1 × bite (1d6 × 10)", "", "bite 1d6*10"),
        ("1", "1-10 & poison", "1d10 + poison"),
        ("Nil", "Nil", ""),
        ("2", "2d4 (bite)/1d12 (tail)", "bite 2d4 / tail 1d12"),
        ("1", "1d4 (poison)", "1d4 + poison"),
        ("1", "2-8 (2d4) (weapon)", "weapon 2d4"),
        ("1 or 3", "1-2/1-2/1-4 or by weapon", "1d2/1d2/1d4"),
        ("1 (bite)", "1d4, poison", "bite 1d4 + poison"),
        ("1", "1d10, drain life energy", "1d10 + drain life energy"),
        ("1 bite/1 gaze", "1d10, petrification", "bite 1d10 / gaze 0 + petrification"),
        ("2 claws/1 bite", "1d4/1d4/1d4, all plus paralysis", "2 × claws 1d4 + paralysis / bite 1d4 + paralysis"),
        ("3 (2 claws, bite) or 6 (spikes)", "1d4/1d4/2d4 or 1d6", "2 × claws 1d4 / bite 2d4 or 6 × spikes 1d6"),
        ("2 claws or 1 weapon", "1-3/1-3 or weapon", "2 × claws 1d3 or weapon 1d8"),
        ("weapon or strike (1d6)", "", "weapon-strike 1d6"),
        ("7 bites", "1d10 per bite", "7 × bites 1d10"),
        ("2 claws, 1 bite + 1 hug", "1d8 claw, 1d8 bite, 2d8 hug", "2 × claws 1d8 / bite 1d8 + hug"),
    ],
)
def test_attacks_that_are_understood_whole(counts, damage, wanted):
    doubts = []
    assert attacks.written(routines.read(counts, damage, doubts).modes) == wanted
    assert doubts == []
    assert attacks.written(attacks.parse(wanted)) == wanted


@pytest.mark.parametrize(
    ("counts", "damage", "a_round", "named"),
    [
        ("[2 × claw (2d4), 1 × bite (6d6)] or breath", "", 31, "breath"),
        ("2 claws/1 bite or breath", "1d4/1d4/2d10 or breath", 16, "breath"),
        ("2 claws/1 bite or breath/1 tail", "1d8/1d8/4d8 or breath/1d8", 31.5, "breath"),
        ("3 or 1 (2 claws, 1 bite, or breath)", "1d8/1d8/4d8", 27, "breath"),
        ("3 (2 claws, bite) or 1 (spikes)", "1d4/1d4/2d4 or see below", 10, "spikes"),
        ("1 (or 2)", "1d8", 4.5, "counted as 1"),
        ("5 to 12 × bite (1d10)", "", 27.5, "5 to 12"),
        ("3", "1d4/1d8", 7, "1d4/1d8"),
        ("1", "Special", 0, "Special"),
        ("0", "2d6", 0, "2d6"),
        ("+3", "1d6", 3.5, "+3"),
        ("+3, 2 × claw (1d3), bite +4 (1d6)", "", 7.5, "bonus"),
        *(("1", date, 4.5, date) for date in ("8-Jan", "Jan-08", "1/8/2024", "08/01/2024", "2024-01-08", "45299")),
        ("1", "Mar-36", 19.5, "Mar-36"),
        ("1", "1936-03-01", 19.5, "3-36"),
    ],
)
def test_what_is_assumed_is_said(counts, damage, a_round, named):
    doubts = []
    assert attacks.damage_a_round(routines.read(counts, damage, doubts).modes) == a_round
    assert named in " ".join(doubts)


def test_a_hug_keeps_its_own_dice():
    assert specials.joined("", routines.read("2 claws + hug", "1d4/1d4 + 2d6 hug", []).specials) == "hug 2d6"


def test_a_range_keeps_its_ends_and_its_average():
    for low in range(31):
        for high in range(low + 1, 61):
            thrown = dice.parse(range_dice(low, high))
            assert (thrown.low, thrown.high, mean(thrown.text)) == (low, high, (low + high) / 2)
    assert [range_dice(2, 8), range_dice(3, 18), range_dice(2, 7), range_dice(10, 20)] == [
        "2d4",
        "3d6",
        "1d6+1",
        "2d6+8",
    ]
    assert all(mean(mean_dice(halves / 2)) == halves / 2 for halves in range(80))


@pytest.mark.parametrize(
    ("text", "wanted"), [("1d8 (1d20)", "1d8"), ("0 (2d10)", "2d10"), ("10 – 20", "2d6+8"), ("1d6+1 × 10", "1d6*10+10")]
)
def test_number_appearing(text, wanted):
    assert appearing.read(text, [])[0] == wanted


@pytest.mark.parametrize(
    ("words", "power", "figure"),
    [
        ("EnergyDrain (2)", Power.LEVEL_DRAIN, "2"),
        ("level drain; level drain", Power.LEVEL_DRAIN, "2"),
        ("Petrification", Power.PETRIFACTION, "0"),
        ("Poison (save vs. poison at -2)", Power.POISON, "-2"),
        ("SilverToHit", Power.IMMUNITY, "1"),
        ("+2 or better weapon to hit", Power.IMMUNITY, "2"),
        ("Spells (3)", Power.MAGIC, "1.5"),
        ("magic 2.5", Power.MAGIC, "2.5"),
        ("hug 2-12", Power.HUG, "2d6"),
        ("immune to poison", None, ""),
        ("Flight (18, at night)", None, ""),
    ],
)
def test_specials(words, power, figure):
    [special] = specials.parse(words)
    assert (special.power, special.figure) == (power, figure)


@pytest.mark.parametrize(
    "text",
    [
        "Ogre: AC 5, HD 4+1, #AT 1, D 1-10",
        "Ogre (AC 5; HD 4+1; #AT 1; D 1-10)",
        "Ogre AC5 HD4+1 #AT1 D 1-10",
        "**Ogre:** HD 4+1; ac 5; Atk 1; Dmg 1-10.",
        "## Ogre\nArmor Class: 5\nHit Dice: 4+1\nNo. of Attacks: 1\nDamage: 1-10",
        "Name: Ogre\r\nAC: 5\r\nHD: 4+1\r\nAttacks: 1\r\nDamage/Attack: 1-10",
    ],
)
def test_stat_lines(text):
    ogre = {"name": "Ogre", "ac": "5", "hd": "4+1", "attacks": "1", "damage": "1-10"}
    assert read_stat_lines(text) == [ogre]
    assert read_stat_lines(f"{text}\n\n{text}") == [ogre, ogre]


@pytest.mark.parametrize("text", ["#DIV/0!", "lots", "1d6", "4.5"])
def test_what_is_no_armour_class(text):
    with pytest.raises(Refused, match="is not an armour class"):
        armour.read(text, [])


def test_a_line_that_lacks_a_figure_is_not_lost_among_good_ones():
    assert [cells["name"] for cells in read_stat_lines("Ogre: AC 5, HD 4\nOrc: HD 1, D 1-6")] == ["Ogre", "Orc"]


def test_prose_round_a_stat_block_is_kept():
    [ogre] = read_stat_lines("Ogre\nIt attacks at night.\nAC 5 [14], HD 4+1 (19hp), SV D10 W11, ML 10\nIt is vain.")
    assert (ogre["name"], ogre["hd"], ogre["morale"]) == ("Ogre", "4+1 (19hp)", "10")
    assert ogre["notes"] == "It attacks at night.\nIt is vain."
    assert read_stat_lines("Me first!\nName: Bob\nAbility: rage") == []
