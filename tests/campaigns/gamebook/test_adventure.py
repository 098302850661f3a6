import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from claysim.campaigns.gamebook.adventure import Adventure
from claysim.campaigns.gamebook.book import KnownFight
from claysim.campaigns.gamebook.chances import for_fighting
from claysim.campaigns.gamebook.line import read_line
from claysim.campaigns.gamebook.rules_files import built_in
from claysim.campaigns.gamebook.shelf import Shelf
from claysim.errors import Refused
from claysim.library import Library
from claysim.rulesets.gamebook import new_hero
from claysim.rulesets.gamebook.gear import Effect
from tests.promises.commands import report


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path) as library:
        yield library


def begun(library, id="house-of-hell"):
    shelf = Shelf(library)
    book = shelf.add(built_in()[id])
    adventure = Adventure(library, book, shelf.begin(book, "Ines"))
    adventure.roll_hero(["4", "3 3", "3", "3"] if id == "house-of-hell" else None)
    return adventure


def says(adventure, *lines):
    for line in lines:
        view = adventure.view()
        adventure.perform(read_line(line, view.book, view.hero))
    return adventure.view()


@pytest.mark.parametrize("id", built_in())
def test_a_hero_of_every_built_in_book_can_be_made_and_fight(library, id):
    adventure, rules = begun(library, id), built_in()[id]
    if rules.choices:
        hero = adventure.view().hero
        adventure.choose(
            {each.name: list(each.alternatives)[-1:] * min(new_hero.allowance(each, hero), 1) for each in rules.choices}
        )
    hero = adventure.view().hero
    assert (hero.skill > 0, hero.health > 1, hero.killed_by) == (True, True, "")
    foe = "Rat COMBAT 1 DEFENCE 2 STAMINA 2" if id == "fabled-lands" else "Rat 1 2"
    assert library.battles.open(adventure.fight(KnownFight(foe))).record.asks.name == "Ines"


@pytest.mark.parametrize(
    ("line", "preview"),
    [
        ("101a", "turn to 101a"),
        ("turn to 12", "turn to 12"),
        ("112 cellar door > 47, N 203", "turn to 112; note “cellar door”; note the ways to 47, 203"),
        ("> south 5 6", "note the ways to 5, 6"),
        ("-4 stamina", "stamina 18 → 14"),
        ("Lose 2 SKILL points", "skill 10 → 8"),
        ("-1d6 stamina", "roll 1d6 and lose that much stamina"),
        ("+2 fear", "fear 0 → 2"),
        ("+15 gold pieces", "gold 0 → 15"),
        ("stamina 25", "stamina 18 → 25, which raises its maximum too"),
        ("+1 max luck", "initial luck 9 → 10"),
        ("1d6", "roll 1d6"),
        ("test fear", "test fear: 2d6 must be 0 or less"),
        ("+Rune sword (attack +2)", "gain Rune sword: attack +2 in every fight"),
        ("+Key (111)", "gain Key (111)"),
        ("+3 Torches", "gain Torches × 3"),
        ("+ZAP (costs 4)", "learn the spell ZAP (costs 4)"),
        ("Magic 2d6+6", "add a score, Magic 2d6+6"),
        ("-rope", "lose Rope"),
        ("#Anchor", "gain the codeword Anchor"),
        ("Deduct 1 point from your SKILL score.", "skill 10 → 9"),
        ("add 2 fear", "fear 0 → 2"),
        ("+8 gold, +2 fear", "gold 0 → 8; fear 0 → 2"),
        ("+8 gold -1 luck", "gold 0 → 8; luck 9 → 8"),
        ("lose 1 skill and 2 stamina", "skill 10 → 9; stamina 18 → 16"),
        ("+2 gold and a lamp", "gold 0 → 2; gain a lamp"),
        ("+Lamp, 3 Torches; drop rope", "gain Lamp; gain Torches × 3; lose Rope"),
        ("+Mungo SKILL 7, STAMINA 9", "be joined by Mungo 7 9"),
        ("+Bow and arrow", "gain Bow and arrow"),
        ("+Fury (attack +2, once)", "gain Fury: attack +2, used up when it is used"),
        ("+Magic sword +2 skill", "gain Magic sword: attack +2 in every fight"),
        ("+Shield (+2 CS)", "gain Shield: attack +2 in every fight"),
        ("+Helm, +1 attack", "gain Helm: attack +1 in every fight"),
        ("+Laumspur (restores 4 endurance)", "gain Laumspur: heals 4, used up when it is used"),
        ("+Ring +1", "gain Ring +1, only as a name. Effects are written (attack +2), (armour 1) or (heals 4)"),
        ("+12 Gold Crowns", "gold 0 → 12"),
        ("+1,000 gold", "gold 0 → 1000"),
        ("-4 EP", "stamina 18 → 14"),
        ("-all luck", "luck 9 → 0"),
        ("get the codeword Anchor", "gain the codeword Anchor"),
        ("99+111 + 111", "turn to 321"),
        ("312 - 20", "turn to 292"),
        ("Orc 5 4, Orc 5 5", "fight Orc (5, 4) and Orc (5, 5)"),
        ("2 Orcs 6 5", "fight Orc × 2 (6, 5)"),
        ("ORC SKILL 6 STAMINA 5 If you win, turn to 371", "note the fight with ORC and the way to 371"),
        ("Test your Luck. If you are Lucky, turn to 5. If not, turn to 13.", "note the ways to 5, 13"),
        ("112 Lose 2 STAMINA points and turn to 40", "turn to 112; note the way to 40"),
        ("2 Orcs 6 5 If you win, turn to 3", "note the fight with Orc × 2 and the way to 3"),
        ("Take the left door (turn to 4) or go to 9.", "note the ways to 4, 9"),
    ],
)
def test_a_line_says_what_enter_will_do(library, line, preview):
    view = says(begun(library), "1", "+Rope")
    assert read_line(line, view.book, view.hero).preview == preview


@pytest.mark.parametrize(
    "line",
    [
        "Orc 6",
        "-Lamp",
        "test charm",
        "12 > up",
        "+4 stamina",
        "#",
        "cast Zap",
        "Orc 500 5",
        "5-9",
        "-1 luck, -1 luck",
        "+1 gold, -Lamp",
    ],
)
def test_a_line_that_cannot_be_read_is_refused(library, line):
    view = says(begun(library), "1")
    with pytest.raises(Refused):
        read_line(line, view.book, view.hero)


def test_any_line_is_refused_or_can_be_undone(library):
    adventure = begun(library)
    before = says(adventure, "1", "+Rope x2", "+Hound 5 5")
    words = [
        "+",
        "-",
        "#",
        " ",
        " ",
        "2",
        "1d6",
        "/",
        ">",
        "N",
        "fear",
        "Rope",
        "Hound",
        "test ",
        "(costs 1)",
        "=",
        "skill",
        ",",
        " and ",
        "lose ",
        ":",
    ]

    @settings(max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))
    @given(st.lists(st.sampled_from(words), min_size=1, max_size=6).map("".join).filter(str.strip))
    def check(line):
        now = Adventure(library, adventure.id)
        try:
            played = says(now, line)
            if (played.entry, played.book) != (before.entry, before.book):
                now.undo()
        except Refused:
            pass
        after = Adventure(library, adventure.id).view()
        assert (after.hero, after.book) == (before.hero, before.book)

    check()


def test_the_map_keeps_its_places_and_draws_no_way_back_to_a_bookmark(library):
    adventure = begun(library)
    first = says(adventure, "1 > N 2, 3, E 4", "b", "3").book.paragraphs
    assert [(each.id, each.x, each.y) for each in first] == [("1", 0, 0), ("2", 0, -1), ("3", 0, 1), ("4", 1.5, 0)]
    later = says(adventure, "5 > 6, 7, 8, 9", "dead", "r").book.paragraphs
    assert [(each.x, each.y) for each in later[:4]] == [(each.x, each.y) for each in first]
    assert len({(each.x, each.y) for each in later}) == len(later)
    assert (later[4].exits, later[4].deaths) == (("6", "7", "8", "9"), (1,))


def test_undo_takes_a_paragraph_off_the_map_and_goes_back_through_a_new_attempt(library):
    first = begun(library)
    says(first, "1", "2")
    adventure = Adventure(library, first.id, Shelf(library).begin(first.id, "Orla"))
    assert (adventure.undo(), adventure.undo()) == ("Begin a new attempt", "Turns to 2")
    assert (adventure.view().hero.name, [each.id for each in adventure.view().book.paragraphs]) == ("Ines", ["1"])
    assert (adventure.redo(), adventure.redo(), adventure.view().hero.name) == (
        "Turns to 2",
        "Begin a new attempt",
        "Orla",
    )


def test_undoing_a_turn_from_the_roster_keeps_later_notes(library):
    adventure = begun(library)
    says(adventure, "1", "2")
    adventure.write_notes("Left is death")
    library.roster("gamebook").undo()
    book = Adventure(library, adventure.id).view().book
    assert (book.notes, [each.id for each in book.paragraphs]) == ("Left is death", ["1"])


def test_changing_the_rules_never_changes_a_finished_fight(library):
    adventure = begun(library)
    battle = library.battles.open(adventure.fight(KnownFight("Rat 1 2")))
    before = battle.play_out()
    adventure.change_rules(built_in()["creature-of-havoc"].edited("scores", "Rage 1d6"))
    assert (battle.view().scene.cards, adventure.view().hero.counters[-1].roll) == (before.scene.cards, "1d6")


def test_several_changes_in_a_line_are_one_undo(library):
    adventure = begun(library)
    hero = says(adventure, "1", "+8 gold, -2 luck and 3 stamina").hero
    assert (hero.gold, hero.luck, hero.health) == (8, 7, 15)
    assert says(adventure, "restore luck").hero.luck == 9
    adventure.undo()
    adventure.undo()
    assert (adventure.view().hero.gold, adventure.view().hero.health) == (0, 18)


def test_part_of_a_name_finds_an_item_if_no_other_has_it(library):
    adventure = begun(library)
    view = says(adventure, "+Potion of Skill x2", "+Iron key", "+Gold key", "-2 skill", "drink potion", "-iron")
    assert (view.hero.skill, view.hero.cell("items")) == (10, "Potion of Skill; Gold key")
    with pytest.raises(Refused, match="Which one: Gold key or Tin key"):
        says(adventure, "+Tin key", "-key")


def test_healing_gives_a_point_for_each_paragraph_passed_without_a_fight(library):
    adventure = begun(library, "lone-wolf")
    adventure.choose({"Kai Disciplines": ["Healing (heals 1 a paragraph)"]})
    full = says(adventure, "1", "2").hero.health
    assert says(adventure, "-9 endurance", "3", "4").hero.health == full - 7
    library.battles.open(adventure.fight(KnownFight("Rat 1 1"))).play_out()
    after = adventure.view().hero.health
    assert [says(adventure, line).hero.health for line in ("5", "6")] == [after, after + 1]
    assert says(adventure, "dead", "7").hero.health == 0


def warrior(library):
    adventure = begun(library, "fabled-lands")
    adventure.choose({"Profession": ["Warrior"]})
    return adventure


@pytest.mark.parametrize(
    ("book", "picks", "kept"),
    [
        ("fabled-lands", {"Profession": ["Rogue"]}, ["Profession: Rogue"]),
        ("sorcery", {"Calling": ["Wizard"]}, ["Calling: Wizard"]),
        ("classic", {"Potion": ["Potion of Skill x2"]}, []),
    ],
)
def test_the_hero_keeps_the_label_of_what_was_chosen(library, book, picks, kept):
    adventure = begun(library, book)
    adventure.choose(picks)
    assert [word.name for word in adventure.view().hero.codewords] == kept


@pytest.mark.parametrize(
    "word", ["God: Alvir and Valmir", "Title: Protector of the Ford", "Ship: Gull (barque, good crew, 1 timber)"]
)
def test_a_codeword_may_say_what_kind_it_is(library, word):
    adventure = warrior(library)
    assert [each.name for each in says(adventure, "1", f"#{word}").hero.codewords] == ["Profession: Warrior", word]
    assert [each.name for each in says(adventure, f"-{word}").hero.codewords] == ["Profession: Warrior"]


def test_in_fabled_lands_only_the_best_armour_weapon_and_tool_count(library):
    adventure = warrior(library)
    gear = "+Mail (Defence +2), Axe (COMBAT +1), Mace (COMBAT +2), Compass (scouting +1), Sextant (SCOUTING +3)"
    view = says(adventure, "1", gear)
    fighter = (
        library.battles.open(adventure.fight(KnownFight("Rat COMBAT 1 DEFENCE 2 STAMINA 2"))).view().scene.state.hero
    )
    assert (fighter.armour, fighter.attack_bonus) == (2, 2)
    tested = adventure.perform(read_line("SCOUTING roll at Difficulty 9", view.book, view.hero), ["4"])
    assert str(tested.entry.journal[-1].lines[0]).endswith("+ 6 = 10 against 9: Success")
    assert read_line("pay 50 shards", view.book, view.hero).preview == "shards 16 → 0, which is 34 short"


def test_a_hero_travels_between_the_books_of_a_series_and_ticks_boxes_in_each(library):
    view = says(warrior(library), "20", "tick", "2:217 > 20, :45", "20", ":45")
    assert (view.hero.trail, view.book.paragraphs[1].exits) == (("20", "2:217", "2:20", "45"), ("2:20", "45"))
    previews = [read_line(line, view.book, view.hero).preview for line in ("20", "2:20")]
    assert previews == ["turn to 20, where you ticked the box", "turn to 2:20"]


def test_a_hero_who_was_never_rolled_does_not_keep_a_book_on_top(library):
    shelf = Shelf(library)
    shelf.begin(shelf.add(built_in()["goose"]), "Ada")
    assert begun(library).id == shelf.listed()[0].id


def test_the_command_line_lists_the_books(tmp_path):
    assert {"id": "house-of-hell", "title": "House of Hell"} in report(tmp_path, "books --json")


def test_weaponskill_counts_only_with_the_weapon_that_its_number_picks(library):
    adventure = begun(library, "lone-wolf")
    adventure.choose({"Kai Disciplines": ["Weaponskill (attack +2)"]}, ["5"])
    assert "Weaponskill in Sword" in [item.name for item in adventure.view().hero.items]
    lines = ("1", "+Short Sword", "+Rusty sword", "-Rusty sword", "+Sommerswerd (attack +8)")
    heroes = [says(adventure, line).hero for line in lines]
    assert [hero.bonus(Effect.ATTACK) for hero in heroes] == [0, 0, 2, 0, 10]
    assert [for_fighting(hero).bonus(Effect.ATTACK) for hero in heroes] == [0, 0, 2, 0, 10]


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("+2 gold", ""),
        ("+3 gold", "makes 51 gold crowns, and the book allows 50."),
        ("gold 60", "makes 60 gold crowns, and the book allows 50."),
        ("+1d6 gold", "may make 54 gold crowns, and the book allows 50."),
        ("+Rope", "makes 9 backpack items and meals, and the book allows 8."),
        ("+1 meal", "makes 9 backpack items and meals, and the book allows 8."),
        ("+Rope, -Torch", ""),
        ("+Ruby (special)", ""),
        ("+Tracking", ""),
        ("+Dagger", ""),
        ("+Dagger, +Mace", "makes 3 weapons, and the book allows 2."),
    ],
)
def test_the_preview_warns_of_lone_wolfs_limits(library, line, warning):
    view = says(begun(library, "lone-wolf"), "gold 48", "+7 Torches")
    assert read_line(line, view.book, view.hero).preview.partition(". That ")[2] == warning
