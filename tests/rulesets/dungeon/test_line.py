import random

import pytest

from claysim.campaigns.dungeon import table
from claysim.errors import Refused
from claysim.library.battles import views
from claysim.rulesets.dungeon import basic, options
from claysim.rulesets.dungeon.line import vocabulary
from claysim.rulesets.dungeon.line.entry import Selection
from tests.rulesets.dungeon.kit import MONSTERS_FIRST, PARTY_FIRST, act, fighter, hero, monster, play

PIP = hero(
    "Pip",
    kind="thief",
    edition="bx",
    hp=5,
    max_hp=11,
    dexterity=17,
    weapon="Short bow",
    damage="1d6",
    items="Arrows x2",
)
YSOLDE = hero(
    "Sister Ysolde",
    kind="cleric",
    level=4,
    edition="bx",
    strength=13,
    wisdom=16,
    weapon="Mace",
    enchantment=1,
    weapons="Sling",
    spells="Cure Light Wounds; Sleep; Fire Ball; Magic Missile",
)
GOBLIN, SKELETON = monster("Goblin", hd="1-1", thac0=19), monster("Skeleton", thac0=19)


def planned(game, text):
    battle, record = game.battle, game.record
    scene = views.scene(battle.ruleset, record, record.position)
    return table.plan(
        views.View("", battle.ruleset, "", (), battle.seats, scene, 0, (), True, True, None), Selection(), text
    )


def typed(game, *lines):
    for text in lines:
        planned(game, text).action(game.battle)
    return game


@pytest.fixture
def game():
    return play(YSOLDE, PIP, *[GOBLIN] * 3, SKELETON, dice=PARTY_FIRST, morale=False)


@pytest.mark.parametrize(
    ("text", "changed"),
    [
        ("17 6", {"Goblin 1": 2}),
        ("17, 6 damage", {"Goblin 1": 2}),
        ("11 6", {"Goblin 1": 2}),
        ("10 6", {}),
        ("9+2 6", {"Goblin 1": 2}),
        ("hit 6", {"Goblin 1": 2}),
        ("miss", {}),
        ("17 6e", {"Goblin 3": 2}),
        ("17 6 g2", {"Goblin 2": 2}),
        ("17 6 to goblin 3", {"Goblin 3": 2}),
        ("Goblin 2 17 6", {"Goblin 2": 2}),
        ("sling 12 3", {}),
        ("sling 12 3 short", {"Goblin 1": 5}),
        ("bow 11 3", {"Goblin 2": 5}),
        ("pip 11 3", {"Goblin 2": 5}),
        ("pip: bow 11 3 skel", {"Skeleton": 5}),
        ("6 to goblin 3", {"Goblin 3": 2}),
        ("goblin 3 takes 6", {"Goblin 3": 2}),
        ("2 to goblin 1-2 and f", {"Goblin 1": 6, "Goblin 2": 6, "Skeleton": 6}),
        ("goblins -1", {"Goblin 1": 7, "Goblin 2": 7, "Goblin 3": 7}),
        ("pip +4", {"Pip": 9}),
        ("heal pip 40", {"Pip": 11}),
        ("ysolde −2", {"Sister Ysolde": 18}),
        ("cure pip 3", {"Pip": 8}),
        ("magic missile skeleton 5", {"Skeleton": 3}),
        ("mm f 5", {"Skeleton": 3}),
        ("skeleton hp 12", {"Skeleton": 12}),
        ("goblins hp 5 4 3", {"Goblin 1": 5, "Goblin 2": 4, "Goblin 3": 3}),
        ("goblin 2 hp 3", {"Goblin 2": 3}),
        ("pip hp 2", {"Pip": 2}),
        ("pip hp -2", {"Pip": 3}),
        ("3 hp to pip", {"Pip": 2}),
        ("d is dead", {"Goblin 2": 0}),
    ],
)
def test_a_line_does_what_its_preview_says(game, text, changed):
    before, lines, preview = game.health, len(game.log), planned(game, text).words
    assert typed(game, text).health == before | changed
    assert preview == "; ".join(game.log[lines:])


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("23 6", "A d20 cannot show 23"),
        ("17 6 5", "An attack is a d20 and its damage"),
        ("17 6 goblin", "could be Goblin 1, Goblin 2, Goblin 3"),
        ("6 to goblin 9", "There is no Goblin 9"),
        ("17 6 dragon", "“dragon” is no combatant"),
        ("fireball", "Who is in the Fire Ball"),
        ("cure", "Who is healed"),
        ("cure pip ysolde", "has one target"),
        ("turn pip", "Pip is not undead"),
        ("surprise", "before the first round"),
        ("kill c", "Goblin 1 is not helpless"),
        ("goblins hp 5 4", "one for each"),
        ("c ac", "one figure"),
        ("pip +4 +5", "one number with a sign"),
        ("1.5 to pip", "not a whole number"),
        ("x" * 600, "at most 500"),
    ],
)
def test_a_line_that_cannot_be_read_says_why(game, text, why):
    with pytest.raises(Refused, match=why):
        planned(game, text)


def test_any_jumble_is_refused_or_played(game):
    chance, start = random.Random(3), game.record.position
    words = [
        *sorted(vocabulary.KEYWORDS),
        *["pip", "goblin", "1", "17", "+2", "-3", "2d6", "1-3", "c", "f", ":", "#2"] * 9,
    ]
    words += ["sleep", "cure", "turn", "sling", "as", "is", "not", "says", '"', "é", "²", "#0", "0", "٣", "0d0"] * 4
    played = 0
    for _ in range(900):
        text = " ".join(chance.choices(words, k=chance.randint(1, 4)))
        try:
            plan = planned(game, text)
        except Refused:
            continue
        if plan.action is not None:
            plan.action(game.battle)
            played += 1
        game.record.seek(start)
    assert played > 50


def test_each_weapon_has_its_own_bonuses_and_keeps_its_key(game):
    def listed():
        fight = game.state
        return [(each.name, each.detail) for each in options.options(fight, fight.fighters[0], fight.fighters[2])]

    before = listed()
    assert before[:2] == [("Mace", "11 hits · 1d8+2"), ("Sling", "13 hits · 1d4")]
    typed(game, "cure pip 1")
    assert [name for name, _ in listed()] == [name for name, _ in before]


def test_a_swords_plus_is_not_the_bows_and_no_die_picks_between_them():
    game = play(hero(weapon="Sword", damage="bow 1d6 or sword 1d8", enchantment=1), monster(), dice=PARTY_FIRST)
    assert [planned(game, f"{name} 12 1").words.split(",")[0][-2:] for name in ("bow", "sword")] == ["13", "12"]
    assert game.then("attack").asks.dice == "1d20"


def test_arrows_run_out(game):
    typed(game, "pip miss", "pip: miss")
    assert fighter(game, "Pip").items[0].count == 0
    with pytest.raises(Refused, match="Pip has no arrows left"):
        planned(game, "pip: bow 17 6")


def test_sleep_allows_no_save_and_spares_the_undead(game):
    typed(game, "sleep goblin 1 3 f 9")
    assert [me.able for me in game.state.members(1)] == [False, True, False, True]
    assert "Sleep does not affect Skeleton" in game.log


def test_sleep_takes_one_creature_of_four_dice_and_one():
    game = play(YSOLDE, *[monster("Ogre", hd="4+1")] * 2, dice=PARTY_FIRST, morale=False)
    assert [me.able for me in typed(game, "sleep ogres 2").state.members(1)] == [False, True]


def test_only_those_in_the_fireball_save(game):
    typed(game, "fireball c d 6").then(dice=[17, 18])
    assert list(game.health.values())[2:] == [2, 5, 8, 8]


@pytest.mark.parametrize(("level", "row"), [(1, "7 9 11 - - - - -"), (4, "D T T 7 9 11 - -"), (11, "D D D D D D D D")])
def test_the_table_for_turning_undead(level, row):
    signs = {basic.TURNED: "T", basic.DESTROYED: "D", basic.UNTURNABLE: "-"}
    columns = [(1, False), (2, False), (2, True), (3, True), (4, True), (5, True), (6, True), (9, True)]
    needs = (basic.to_turn(level, *column) for column in columns)
    assert " ".join(signs.get(each, str(each)) for each in needs) == row


def test_turning_takes_the_weakest_first():
    wight = monster("Wight", hd="3*", thac0=17)
    game = typed(play(YSOLDE, wight, wight, SKELETON, dice=PARTY_FIRST, morale=False), "turn 7 6")
    assert [(me.hp, me.gone) for me in game.state.members(1)] == [(8, "turned"), (8, None), (0, None)]


def test_a_20_always_hits_a_1_always_misses_and_a_given_thac0_counts():
    fight = play(hero(ac=-5), hero("Bob", ac=9), monster(thac0=19), monster("It", thac0=5)).state
    ann, bob, orc, it = fight.fighters
    assert (fight.needs(orc, ann), fight.needs(it, bob), fight.needs(it, ann)) == (20, 2, 10)


def test_a_monsters_attacks_are_entered_one_by_one_and_wisdom_counts_only_against_magic():
    ghoul = monster("Ghoul", damage="2 × claw 1d3", specials="paralysis")
    game = typed(play(YSOLDE, PIP, ghoul, dice=MONSTERS_FIRST), "20 2").then(dice=[14])
    assert (game.log[-1], game.asks.name) == ("Sister Ysolde [14] needs 14 against paralysis, and saves", "Ghoul")
    assert typed(game, "miss pip").asks.name == "The party"
    assert typed(game, "save spells ysolde 13").log[-1].endswith("needs 13 against spells, and saves")


def test_monsters_of_one_kind_attack_as_one_action(game):
    typed(game, "next all")
    before = game.record.position
    assert typed(game, "all").asks.name == "Skeleton"
    game.record.undo()
    assert game.record.position == before


def test_who_holds_back_is_neither_asked_nor_attacked_and_who_plays_itself_is_not_asked(game):
    typed(game, "pip holds back", "enemy auto", "miss")
    assert {me.target for me in game.state.members(1)} == {0}
    assert (game.asks.dice, game.asks.routine) == ("3d20", True)


def test_conditions_reaction_and_notes(game):
    typed(game, "c d asleep", "pip is On fire for 2 rounds", "c wakes", "reaction 8 +1", "note The door <b>opens")
    assert [[chip.text for chip in game.cards[name].chips] for name in ("Pip", "Goblin 1", "Goblin 2")] == [
        ["On fire 2"],
        [],
        ["Asleep"],
    ]
    assert game.log[-2:] == ["Reaction: 8 + 1 · they are indifferent", "Referee: The door <b>opens"]


def test_a_wight_that_deals_no_damage_is_worth_its_hit_dice():
    game = act(play(hero(), monster("Wight", hd=3, damage="0", specials="level drain")), "damage", "Wight", points=8)
    assert game.result == "Ann wins, with 50 experience"


@pytest.mark.parametrize("text", ["magic missile orc 5", "orc magic missile 5", "missile c 5", "mm c 5"])
@pytest.mark.parametrize("before", [(), ("ysolde holds back",)])
def test_a_spell_finds_its_caster(before, text):
    game = typed(play(PIP, YSOLDE, monster(), dice=PARTY_FIRST), *before, text)
    assert (game.health["Orc"], fighter(game, "Sister Ysolde").spells[-1].left) == (3, 0)


def test_a_spell_out_of_turn_says_how_to_cast_it(game):
    with pytest.raises(Refused, match=r"not Sister Ysolde's turn.*“sister ysolde:”"):
        planned(typed(game, "next"), "magic missile c")
    assert typed(game, "sister ysolde: magic missile c 5").health["Goblin 1"] == 3


def test_nobody_goes_on_facing_a_sleeper_who_can_be_killed_or_hit_on_any_roll(game):
    typed(game, "sleep c d 9")
    assert {me.target for me in game.state.members(0)} == {4, 5}
    assert [chip.text for chip in game.cards["Goblin 1"].chips] == ["Asleep"]
    typed(game, "pip: 1 3 c", "ysolde: kill d")
    assert (game.health["Goblin 1"], game.health["Goblin 2"]) == (5, 0)


def test_armour_is_corrected_and_monsters_surrender(game):
    typed(game, "c ac -1", "pip ac 15", "d e surrender")
    assert [(me.ac, me.gone) for me in game.state.fighters[1:4]] == [(4, None), (-1, None), (6, "surrendered")]


def test_oil_and_holy_water_are_thrown_and_spent():
    thrower = hero(edition="bx", weapon="Mace", items="Flask of oil x3; Holy water x2; Oilskin")
    wight = monster("Wight", specials="immune to normal weapons")
    game = play(thrower, monster(), wight, dice=PARTY_FIRST, morale=False)
    typed(game, "ann: throws oil 17 2 orc", "ann: holy 17 3 orc", "ann: holy water 17 4 wight", "ann: 17 1 orc")
    assert (game.health["Orc"], game.health["Wight"]) == (5, 4)
    assert [item.count for item in fighter(game, "Ann").items] == [2, 0, 1]


def test_a_tie_with_real_dice_waits_for_new_ones():
    plan = planned(play(hero(), monster()), "3 3")
    assert (plan.words, plan.action) == ("A tie, so both sides roll again", None)
