import json
import random

import pytest

from claysim.library.transfer import files
from claysim.rulesets.dungeon.notation import attacks, specials
from tests.rulesets.dungeon import bestiaries
from tests.rulesets.dungeon.kit import shared


def figures(sheet):
    return sheet.name, sheet.ac, sheet.hd, sheet.damage


@pytest.mark.parametrize("style", bestiaries.STYLES)
def test_random_monsters_read_back_right_or_flagged(read, style):
    chance, flagged = random.Random(style), 0
    for _ in range(6):
        wanted = bestiaries.monsters(chance, 5)
        sheets = read(text := bestiaries.written(style, wanted, chance))
        assert len(sheets) == len(wanted), text
        for sheet, monster in zip(sheets, wanted, strict=True):
            got = (
                sheet.name,
                sheet.ac,
                sheet.hd,
                attacks.damage_a_round(attacks.parse(sheet.damage)),
                sheet.mark.multiplier,
            )
            assert sheet.flags or got == (monster.name, monster.ac, str(monster.hd), monster.a_round, 1), text
            flagged += bool(sheet.flags)
    assert flagged <= 1  # flagging everything would be no reading


def test_a_published_chapter_agrees_with_its_table(read):
    sheets = read(shared("bestiaries/ose.md").read_text(encoding="utf-8"))
    table = {sheet.name: sheet for sheet in read(shared("bestiaries/ose.csv").read_text(encoding="utf-8"))}
    titles, title = [], ""
    for line in shared("bestiaries/ose.md").read_text(encoding="utf-8").splitlines():
        title = line.lstrip("# ") if line.startswith("#") else title
        titles += [title] if line.startswith("| Armour Class") else []
    assert ([sheet.name for sheet in sheets], len(titles)) == (titles, 206)
    both = [sheet for sheet in sheets if sheet.name in table]
    assert len(both) > 100
    assert list(map(figures, both)) == [figures(table[sheet.name]) for sheet in both]


def test_a_column_for_each_kind(read):
    rows = "|| Giant | Huge |\n|-|-|-|\n|Armor Class:|17|15|\n|Hit Dice:|4|2|\n|Attacks:|1 bite||\n|Damage:|2d6|1d10|"
    giant, huge = read(f"## Mite, Giant (and Huge)\n\n{rows}\n\nThey dig.")
    assert (figures(giant), figures(huge)) == (("Mite, Giant", 2, "4", "bite 2d6"), ("Mite, Huge", 4, "2", "bite 1d10"))
    assert (giant.flags, "column is empty" in huge.flags, giant.notes, huge.notes) == ("", True, *["They dig."] * 2)


def test_blocks_and_a_table_in_one_page(read):
    page = "# Orc\nAC 6, HD 1, D 1d8\n\nIt is rude.\n\n# More\n\n|Name|AC|HD|Dmg|\n|-|-|-|-|\n|[Rat](r.md)|7|1|1d3|"
    assert list(map(figures, read(page))) == [("Orc", 6, "1", "1d8"), ("Rat", 7, "1", "1d3")]


def test_lines_wrapped_by_a_page(read):
    [eel] = read(
        "DEEP EEL\nVast eels covered in\nslime. They hate us\nAC 9, HP 39, ATK 2 tentacle (near)\n+5 (1d8 + curse),\n"
        "MV near, S +4, D -1, C\n+3, LV 8\nImpervious. Only damaged by\nsilver or magic.\n"
        "Engulf. DC 12 STR. Fail if paralyzed."
    )
    assert (figures(eel), eel.base_thac0) == (("DEEP EEL", 10, "8", "2 × tentacle 1d8 + curse"), 14)
    assert (eel.specials, "“Engulf”" in eel.flags) == ("immune to normal weapons; curse", True)


def test_stat_lines_in_a_sentence(read):
    orcs, ogre = read("The room is dark and holds 3 orcs (AC 6; HD 1; D 1-8) and an ogre (AC 5, HD 4+1,\nD 1-10). Run.")
    assert (figures(orcs), figures(ogre), orcs.appearing) == (("orcs", 6, "1", "1d8"), ("ogre", 5, "4+1", "1d10"), "3")
    assert "from the sentence" in orcs.flags


def test_a_block_without_a_name_is_flagged(read):
    [sheet] = read("Hoard Class: None\nArmor Class: 5\nHit Dice: 2")
    assert (sheet.name, "no name" in sheet.flags) == ("Unnamed monster", True)


def test_a_family_shares_its_traits_and_a_description_is_heeded(read):
    bear, troll = read(
        "## Bear\n* **Bear hug:** An extra 2d6 damage.\n### Cave Bear\nAC 5, HD 7, D 1d8\n"
        "* **Bear hug:** See main entry.\n"
        "## Troll\nAC 4, HD 6, D 1d8\n\nIt regenerates its wounds."
    )
    assert (bear.specials, troll.specials, "regeneration" in troll.flags) == ("Bear hug 2d6", "", True)


@pytest.mark.parametrize(
    ("words", "powers"),
    [
        ("Immune to sleep, paralysis, poison", []),
        ("Poison bite, immune to paralysis, charm", ["poison"]),
        ("immune to cold, regenerates", ["regeneration"]),
        ("Resistant to cold, normal weapons; magic resistance 25%", []),
        ("Immune to cold, normal weapons, poison", ["immune to normal weapons"]),
        ("Only harmed by silver or magic", ["immune to normal weapons"]),
        ("poison and disease immunity, paralysis (no save)", ["paralysis"]),
        ("Saves vs poison at +2; cannot be charmed, paralysed or poisoned", []),
        ("stench (save vs poison or retch)", []),
        ("save vs. poison or die", ["poison"]),
        ("non-poisonous; carries a magic sword; vulnerable to silver weapons", []),
    ],
)
def test_abilities_by_their_sense(words, powers):
    assert list(specials.powers(words)) == powers
    assert specials.parse(specials.written(specials.parse(words))) == specials.parse(words)


def test_nested_json(read):
    claws = [{"name": "claw", "count": 2, "damage": "1d4"}, {"name": "bite", "damage": "1d6"}]
    traits = [{"name": "Poison", "text": "Save at once; or die."}, {"name": "Engulf", "text": "Fail if paralyzed."}]
    stats = {"armor_class": {"ascending": 12, "descending": 7}, "hit_dice": 2}
    [dog] = read(json.dumps([{"name": "Dog", "stats": stats, "attacks": claws, "traits": traits, "mount": {"ac": 1}}]))
    assert (figures(dog), dog.specials) == (("Dog", 7, "2", "2 × claw 1d4 / bite 1d6"), "Poison")


def test_namesakes_that_differ_all_come_in_and_only_once(library):
    text = "name,ac,hd,damage\n" + "".join(f"Worm,6,{hd},1d8\n" for hd in (*range(11, 21), 11))
    _, imported = files.import_text(library, text)
    assert [entry.sheet.name for entry in imported.entries] == [f"Worm (HD {hd})" for hd in range(11, 21)]
    assert (imported.problems, files.import_text(library, text)[1].entries) == ((), ())


def test_dashes_after_labels_and_hit_points_with_their_dice(read):
    [rat] = read("## Rat\nAC - 7\nHit Points - 22 (4d8 + 4)\nDamage - 1d3")
    assert figures(rat) == ("Rat", 7, "22 hp", "1d3")


def test_a_heading_over_several_monsters_names_none_of_them(read):
    page = "## In the swamp\n\n**Bog Hag**\n*An old thing.*\nAC 3, HD 5\n\n**Wisp** — AC 0, HD 9"
    assert [sheet.name for sheet in read(page)] == ["Bog Hag", "Wisp"]


@pytest.mark.parametrize(
    ("made", "damage", "wanted"),
    [
        ("2 claws/1 bite", "1-8 each", "2 × claws 1d8 / bite 1d8"),
        ("1 bite or 1 weapon", "1d6 bite, 1d4 or by weapon", "bite 1d6 or weapon 1d4"),
        ("1 horn/head butt or 1 trample", "1d4 or 2d4", "horn-head butt 1d4 or trample 2d4"),
        ("3 (2 claws, 1 tail) see below", "1d3/1d3/2d4", "2 × claws 1d3 / tail 2d4"),
        ("2 claws or by weapon", "1d4 claw, by weapon", "2 × claws 1d4 or weapon 1d8"),
        ("1 fist or weapon", "1d3 fist, by weapon", "fist 1d3 or weapon 1d8"),
        ("1 horn or by weapon", "2d4 horn or by weapon + 2", "horn 2d4 or weapon 1d8+2"),
        ("– 2 hooves, 1 horn –", "1d4 hoof, 1d8 horn", "2 × hooves 1d4 / horn 1d8"),
        ("2 hooves, 1 horn", "1d4 hoof 1d8 horn", "2 × hooves 1d4 / horn 1d8"),
        ("2 hooves, 1 horn", "1d4 hoof, 1d8 horn, all plus rot", "2 × hooves 1d4 + rot / horn 1d8 + rot"),
        ("2 hooves, 1 horn", "1d4 hoof, 1d8 horn, + rot", "2 × hooves 1d4 / horn 1d8 + rot"),
        ("3 horns", "1d6 (all + poison)", "3 × horns 1d6 + poison"),
        ("2 paws, 1 bite or hug", "1d4 paw, 1d6 bite, 2d6 hug", "2 × paws 1d4 / bite 1d6 + hug"),
        ("1 sting", "1d4 + poison (paralysis)", "sting 1d4 + paralysis"),
        ("slap (1d4 plus 1d6 acid)", "", "slap 1d4+1d6 + acid"),
        ("5", "1d4 (5x)", "5 × 1d4"),
        ("1 mace +2 (1d6) or 1 spell +5", "", "100% mace 1d6; 0% spell 0"),
        ("1", "1-10 (or by weapon +6)", "1d10"),
        ("1 +3 flail +6 (1d8 + 3)", "", "flail 1d8+3"),
        ("1 mace +2 (1d6) or 1 spell +2", "", "100% mace 1d6; 0% spell 0"),
    ],
)
def test_attacks_as_bestiaries_word_them(read, made, damage, wanted):
    [sheet] = read(json.dumps([{"name": "Fen Ox", "ac": 5, "hd": 2, "attacks": made, "damage": damage}]))
    assert (sheet.damage, sheet.flags) == (wanted, "")


def test_a_poison_breath_does_not_poison_the_claws_and_an_open_bracket_hides_no_label(read):
    [drake] = read(
        "## Drake\n**AC** 16, **HP** 58, **ATK** 3 claw +8 (2d8) or 1 poison breath, **MV** near (fly, **LV** 12"
    )
    assert (drake.hd, drake.specials, "“poison breath”" in drake.flags) == ("12", "", True)


def test_a_line_of_swords_and_wizardry(read):
    [imps] = read(
        "Fen Imps (3): HD 1, hp 3 each, AC 7 [12], Atk spear (1d6+1) or shortbow x2 (1d6), Save 18, AL L, CL/XP B/10.\n"
        "Special: +1 to AC in reeds, din (makes most spells fail)."
    )
    assert (imps.max_hp, imps.save, imps.alignment, imps.xp_value) == (3, 18, "lawful", 10)
    assert (imps.damage, imps.mark.multiplier, imps.flags) == ("spear 1d6+1 or 2 × shortbow 1d6", 1, "")
    assert imps.specials.startswith("+1 to AC in reeds")


def test_nine_alignments_and_morale_out_of_twenty(library):
    rows = "A,5,1,Chaotic evil,Elite (13-14)\nB,5,1,NE,10\nC,5,1,LG,20\nD,5,1,Any,Unsteady (5-7)"
    _, imported = files.import_text(library, f"name,ac,hd,alignment,morale\n{rows}")
    sheets = [entry.sheet for entry in imported.entries]
    assert [sheet.alignment for sheet in sheets] == ["chaotic", "chaotic", "lawful", "neutral"]
    assert [sheet.morale for sheet in sheets] == [8, 6, 12, 3]
    assert ("Chaotic evil" in sheets[0].notes, len(imported.remarks)) == (True, 2)


@pytest.mark.parametrize(
    ("above", "name", "flagged"),
    [
        ("# The Sunken Crypt\n\nMud Imp", "Mud Imp", True),
        ("## Mud Imp\n\nLesser Fiend", "Mud Imp", True),
        ("MY HOUSE RULES\nMud Imp", "Mud Imp", False),
        ("THE CAVES OF WOE\nWandering Monsters\n", "THE CAVES OF WOE", True),
        ("Random Encounters\n", "Unnamed monster", True),
    ],
)
def test_a_stray_title_is_never_a_name_in_silence(read, above, name, flagged):
    [sheet] = read(f"{above}\nAC: 6\nHD: 1\nDamage: 1-6")
    assert (sheet.name, bool(sheet.flags)) == (name, flagged)


@pytest.mark.parametrize(
    "block",
    [
        "Armor Class\n: 6\n\nHit Dice\n: 2\n\nDamage\n: 1d6",
        ":Armor Class: 6\n:Hit Dice: 2\n:Damage: 1d6",
        "|Armor Class:|6|||\n|-|-|-|-|\n|Hit Dice:|2|||\n|Damage:|1d6|||",
        "<table><tr><td>AC</td><td>6</td></tr>\n<tr><td>HD</td><td>2</td></tr><tr><td>Dmg</td><td>1d6</td></tr></table>",
    ],
)
def test_other_ways_of_marking_up_a_block(read, block):
    assert list(map(figures, read(f"## Vole\n\n{block}"))) == [("Vole", 6, "2", "1d6")]


def test_a_kind_is_not_taken_for_its_family_by_its_last_letters(read):
    rows = "||Giant|Huge|\n|-|-|-|\n|AC|7|5|\n|HD|4|2|"
    assert [sheet.name for sheet in read(f"## Ant, Giant (and Huge)\n\n{rows}")] == ["Ant, Giant", "Ant, Huge"]


def test_json_of_a_script_with_variants_ranges_and_described_powers(read):
    worker = {"name": "Worker", "ac": 3, "hd": 2, "damage": {"min": 2, "max": 8}, "description": "It regenerates."}
    sting = [{"name": "sting", "bonus": "+3", "damage": "1d6", "range": "close"}]
    guard = {"name": "Guard", "ac": 3, "hd": 3, "attacks": sting, "specialAttacks": {"poison": "save or die"}}
    family = {"name": "Fen Mite", "levelXP": "3/60+3/hp", "variants": [worker, guard]}
    first, second = read(f"var monsters = {json.dumps([family])};\n")
    assert (figures(first), first.xp_value, "regeneration" in first.flags) == (
        ("Fen Mite, Worker", 3, "2", "2d4"),
        60,
        True,
    )
    assert (second.damage, second.base_thac0, second.mark.multiplier) == ("sting 1d6", 16, 2)


def test_a_monster_that_deals_no_damage_is_shown_without_an_m(read):
    [mite] = read("Mite: AC 9, HD 1/2, D poison")
    assert (mite.mark.m_text, mite.derived_as_shown()["monstermark"]) == ("?", "?")
    assert mite.derived()["monstermark"] == "0.0"  # for the programs that read an export


@pytest.mark.parametrize("worth", ["1.250", "1 250", '"1,250"'])
def test_experience_with_its_thousands_marked(read, worth):
    assert read(f"name;ac;hd;xp\nFen Ox;7;3;{worth}")[0].xp_value == 1250


def test_attacks_that_number_none_are_no_crash(read):
    assert read("name,ac,hd,attacks,damage\nFen Ox,7,3,1 horn or 0 claws,1d6/1d4")[0].name == "Fen Ox"


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_columns_that_have_run_together_are_parted_and_flagged(read, gap):
    rows = [("Armor Class:", "17", "15 (s)"), ("Hit Dice:", "4 + 1", "2"), ("Attacks:", "2 claws, 1 bite", "1 bite")]
    lines = [("Giant", "Huge"), *rows, ("Damage:", "1d4/1d4/2d6", "1d10 + poison")]
    giant, huge = read("Mite (and kin)\n" + "\n".join(map(gap.join, lines)) + "\nThey dig.")
    assert figures(giant) == ("Mite, Giant", 2, "4+1", "2 × claws 1d4 / bite 2d6")
    assert figures(huge) == ("Mite, Huge", 4, "2", "bite 1d10 + poison")
    assert all("lost its columns" in sheet.flags for sheet in (giant, huge))


@pytest.mark.parametrize(
    ("made", "damage", "wanted", "flags"),
    [
        ("1 bite or 1d8 quills", "2d4 bite, 1d6 quill", "bite 2d4 or 4 × quills 1d6", 1),
        ("1d4 arms (1d6)", "", "2 × arms 1d6", 1),
        ("1d8 bite", "", "bite 1d8", 0),
        ("1 bite or 1 spit", "3d6 + 1d4/round or 4d8", "bite 3d6 or spit 4d8", 1),
        ("1 bite or 1 weapon", "1d4 bite or 1d6 or by weapon", "bite 1d4 or weapon 1d6", 0),
        (
            "1 tail, 1 bite or 1 tail",
            "2d8 bite, 1d6 + acid tail",
            "tail 1d6 + acid tail / bite 2d8 or tail 1d6 + acid tail",
            0,
        ),
    ],
)
def test_counts_that_are_rolled_and_attacks_in_several_modes(read, made, damage, wanted, flags):
    [sheet] = read(json.dumps([{"name": "Fen Ox", "ac": 5, "hd": 2, "attacks": made, "damage": damage}]))
    assert (sheet.damage, len(sheet.to_check)) == (wanted, flags)


def test_a_note_from_obsidian(read):
    block = 'name: Moss Ox\nac: "6 [13]"\nhit_dice: "4"\nattack: "2 horns"\ndamage: "1d6 (`dice:1d6`)/`dice: 1d4`"'
    [ox] = read(
        f"---\nstatblock: inline\nname: Moss Ox\ntags:\n  - monster\n---\n\n```statblock\n{block}\n```\n\nIt lows."
    )
    assert (figures(ox), ox.flags) == (("Moss Ox", 6, "4", "horns 1d6 / horns 1d4"), "")


@pytest.mark.parametrize("title", ["THE CAVES OF WOE", "## The Sunken Crypt", "Session 4", "Fen Creatures"])
def test_a_lone_title_of_a_place_or_a_book_is_flagged(read, title):
    assert "may be the title of the page" in read(f"{title}\nAC: 6\nHD: 1\nDamage: 1-6")[0].flags


@pytest.mark.parametrize("name", ["Crypt Lurker", "Beast of the Caves", "Vole, Cave", "Fen Creature"])
def test_a_name_that_only_mentions_a_place_is_not_flagged(read, name):
    assert [(sheet.name, sheet.flags) for sheet in read(f"{name}\nAC: 6\nHD: 1\nDamage: 1-6")] == [(name, "")]


@pytest.mark.parametrize(("typed", "ac"), [("(1)", -1), ("1-", -1), ("3−", -3), ("(2) [21]", -2), ("5 (2)", 5)])
@pytest.mark.parametrize("text", ["name,ac,hd,damage\nVole,{},2,1d6", "Vole\nAC: {}\nHD: 2\nDamage: 1d6"])
def test_a_negative_armour_class_as_accountants_write_it(read, text, typed, ac):
    [vole] = read(text.format(typed))
    assert (vole.ac, "negative number" in vole.flags) == (ac, ac < 0)
