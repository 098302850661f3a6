import pytest
from msgspec.structs import replace

from claysim import dice
from claysim.campaigns.dungeon import awards, bestiary, campaigns, encounters, notebook_file
from claysim.campaigns.dungeon.groups import WhichMonster, read_group
from claysim.campaigns.dungeon.notebook import Encounter, Group, Notebook
from claysim.errors import Refused
from claysim.library import Library
from claysim.library.rosters import sheet_actions
from claysim.rulesets.dungeon import slots, starters
from claysim.rulesets.dungeon.tables import Edition
from tests.rulesets.dungeon.kit import hero, monster

NAMES = [sheet.name for sheet in starters.BESTIARY]
AMBUSH = Encounter("Ambush", ("Ann", "Bob", "Cy"), (Group("Wight"),), gold=251)


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path) as library:
        for sheet in (
            hero(edition="bx", strength=16, parties="Tuesday"),
            hero("Bob", edition="bx", hireling=True, parties="Tuesday"),
            hero("Cy", edition="bx", parties="Tuesday"),
            hero("Dan", parties="Friday"),
            monster("Wight", hd="3*", damage="0", thac0=17),
        ):
            library.roster("dungeon").add(sheet)
        yield library


def named(library, name):
    return next(each for each in campaigns.listed(library) if each.name == name)


def party(library, name):
    return [sheet.name for sheet in campaigns.party(library, named(library, name)).values()]


def purse(library, name):
    sheet = library.roster("dungeon").by_name()[name].sheet
    return sheet.experience, sheet.gold


def give(library, summary, gold):
    shares = summary.shares(summary.experience, gold, summary.portions)
    return awards.award(library, replace(summary.entry, experience=summary.experience, gold=gold, shares=tuple(shares)))


@pytest.mark.parametrize(
    ("text", "group"),
    [
        ("orc", ("Orc", 1)),
        ("6 Orcs", ("Orc", 6)),
        ("ogre x12", ("Ogre", 12)),
        ("2 werewolves", ("Werewolf", 2)),
        ("3 harpies", ("Harpy", 3)),
        ("scorp", ("Giant Scorpion", 1)),
        ("3 orcs hp 5, 4, 3", ("Orc", 3, (5, 4, 3))),
        ("orcs (hp 5,4)", ("Orc", 2, (5, 4))),
        ("ogre, hp 25", ("Ogre", 1, (25,))),
        ("2d4 kobolds", ("Kobold", 7)),
        ("2-8 armed lizard men", ("Lizard Man (armed)", 7)),
    ],
)
def test_typing_a_group(text, group):
    assert read_group(text, NAMES, dice.scripted([3, 4])) == Group(*group)


@pytest.mark.parametrize(
    ("text", "meant"), [("2 wolves", ["Werewolf"]), ("2 beetles", ["Giant Boring Beetle", "Giant Bombardier Beetle"])]
)
def test_a_doubtful_name_asks_which(text, meant):
    with pytest.raises(WhichMonster) as asked:
        read_group(text, NAMES, dice.seeded(1))
    assert asked.value.groups == [Group(name, 2) for name in meant]


def test_each_party_is_a_campaign_and_keeps_its_members_under_a_new_name(library):
    assert [(each.name, each.edition) for each in campaigns.listed(library)] == [("Friday", "1977"), ("Tuesday", "bx")]
    campaigns.change(library, "Rename", replace(named(library, "Friday"), name="Saturday"))
    library.roster("dungeon").add(hero("Eve"))
    assert (party(library, "Saturday"), party(library, "First campaign")) == (["Dan"], ["Eve"])
    library.undo.undo(notebook_file.TOPIC)
    assert party(library, "Friday") == ["Dan"]


def test_old_encounters_move_into_a_first_campaign_when_it_is_first_changed(library, tmp_path):
    notebook_file.save(library, Notebook((AMBUSH, AMBUSH)))
    campaigns.change(library, "Delete", named(library, "First campaign").with_open(None))
    library.roster("dungeon").edit(library.roster("dungeon").by_name()["ann"].id, "name", "Anna")
    with Library(tmp_path, read_only=True) as again:
        assert [each.party for each in named(again, "First campaign").encounters] == [("Anna", "Bob", "Cy")]
        assert notebook_file.read(again).encounters == ()
    library.undo.undo(notebook_file.TOPIC)
    assert len(named(library, "First campaign").encounters) == 2


def test_a_fight_is_awarded_once_and_can_be_corrected_and_undone(library):
    tuesday = named(library, "Tuesday")
    battle = library.battles.open(encounters.start(library, AMBUSH, tuesday))
    with pytest.raises(Refused, match="not over"):
        awards.summary(library, tuesday, battle.id)
    for fighter in (2, 3):
        battle.intervene("damage", fighter, {"points": "99"})
    assert (battle.title, purse(library, "ann")) == ("Ambush", (0, 0))
    summary = awards.summary(library, tuesday, battle.id)
    assert (summary.beaten, summary.experience) == ("Wight × 1", 50)
    give(library, summary, summary.entry.gold)
    assert [purse(library, name) for name in ("ann", "bob", "cy")] == [(166, 168), (75, 83), (0, 0)]
    give(library, awards.summary(library, tuesday, battle.id), 0)
    assert purse(library, "ann") == (28, 0)
    library.undo.undo(notebook_file.TOPIC)
    assert (purse(library, "ann"), [each.gold for each in campaigns.log(library, tuesday)]) == ((166, 168), [251])
    assert campaigns.log(library, named(library, "Friday")) == []


def test_one_award_gives_at_most_one_level(library):
    give(library, awards.summary(library, named(library, "Tuesday")), 90_000)
    roster = library.roster("dungeon")
    cy = sheet_actions.do(roster, roster.by_name()["cy"].id, "level", typed=["5"]).entry.sheet
    assert (cy.experience, cy.level, cy.max_hp, cy.next_level) == (3_999, 2, 25, 4_000)


@pytest.mark.parametrize(
    ("text", "group"),
    [
        ("6 goblins (AC 6, HD 1-1, hp 3 each, #AT 1, D 1-6, ML 7)", ("Goblin", 6, (3,) * 6)),
        ("3 Lizard Men (AC 5, HD 2+1, hp 12, 10, 9, D 2-7)", ("Lizard Man", 3, (12, 10, 9))),
        ("Zombies (4): AC 8, HD 2, D 1-8", ("Zombie", 4)),
        ("2d4 wolves: AC 7, HD 2+2, D 1-6", ("Wolf", 7)),
        ("4 men-at-arms (AC 6, HD 1, D 1-6)", ("Man-at-arms", 4)),
        ("Harpy x2: AC 7, HD 3, D 1-6", ("Harpy", 2)),
        ("Cyclops: AC 5, HD 13, hp 50, D 3-30, NA 1d4", ("Cyclops", 1)),
    ],
)
def test_a_modules_stat_line_gives_the_number_and_the_hit_points(library, text, group):
    for _ in range(2):  # the second time it finds the same sheet
        assert bestiary.add_typed(library, text, Edition.BASIC, dice.scripted([3, 4])) == [Group(*group)]
    assert library.roster("dungeon").by_name()[group[0].casefold()].sheet.notes == ""


def test_listed_hit_points_go_to_the_fight_and_not_to_the_roster(library):
    encounter = Encounter(party=("Ann",)).joined_by(Group("Orc", 2, (5, 3))).joined_by(Group("Orc"))
    battle = library.battles.open(encounters.start(library, encounter.joined_by(Group("Orc", 1, (7,)))))
    orcs = battle.view().scene.state.members(1)
    assert [me.unrolled or me.hp for me in orcs] == [5, 3, "1d8", 7]
    assert library.roster("dungeon").by_name()["orc"].sheet.max_hp == 0
    with pytest.raises(Refused, match="2 figures of hit points for a group of 3"):
        read_group("3 orcs hp 5, 4", NAMES, dice.seeded(1))


@pytest.mark.parametrize(
    ("text", "name"), [("goblins", "Goblin"), ("hob", "Hobgoblin"), ("8 orcs", "Orc"), ("scorp", "Giant Scorpion")]
)
def test_starter_monsters_stand_in_for_those_that_the_roster_lacks(text, name):
    assert read_group(text, ["Hobgoblin", "Orc Chief"], dice.seeded(1), NAMES).name == name


@pytest.mark.parametrize(("text", "gold"), [("1,200", 1200), ("500 gp, 2,000 sp", 700), ("3pp + 5 EP and 250cp", 20)])
def test_mixed_coins(text, gold):
    assert slots.HOARD.read(text) == gold


def test_coins_with_other_words_are_refused():
    with pytest.raises(Refused):
        slots.HOARD.read("2 gems of 50 gp")


def test_the_award_of_a_reopened_fight_is_taken_back_once(library):
    tuesday = named(library, "Tuesday")
    battle = library.battles.open(encounters.start(library, AMBUSH, tuesday))
    battle.intervene("damage", 3, {"points": "99"})
    give(library, awards.summary(library, tuesday, battle.id), 100)
    assert purse(library, "cy") == (50, 40)
    battle.undo()
    assert [awards.withdraw(library, battle.id) for _ in range(2)] == [True, False]
    library.undo.undo(notebook_file.TOPIC)
    assert (purse(library, "cy"), campaigns.log(library, tuesday)[0].shares) == ((0, 0), ())
