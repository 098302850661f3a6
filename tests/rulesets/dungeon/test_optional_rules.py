from datetime import UTC, datetime, timedelta

import pytest

from claysim.campaigns.dungeon.notebook import Expedition, ScoreSheet, Weights
from claysim.rulesets.dungeon import tables
from claysim.rulesets.dungeon.tables import DEATH
from tests.rulesets.dungeon.kit import MONSTERS_FIRST, PARTY_FIRST, act, fighter, hero, monster, play


@pytest.mark.parametrize(
    ("constitution", "row"),
    [
        (18, "...........h123D"),
        (12, ".....h123DDDDDDD"),
        (8, ".h123DDDDDDDDDDD"),
        (4, "3DDDDDDDDDDDDDDD"),
        (3, "D" * 16),
    ],
)
def test_the_poison_table(constitution, row):
    signs = {0: ".", 0.5: "h", 1: "1", 2: "2", 3: "3", DEATH: "D"}
    assert "".join(signs[tables.poison_dice(level, constitution)] for level in (0.5, *range(1, 15), 30)) == row


def stung(victim, hd, *dice, rule="constitution"):
    spider = monster(hd=hd, damage="1d4", specials="poison")
    return play(victim, spider, dice=[*MONSTERS_FIRST, 20, 1, 2, *dice], poison=rule)


@pytest.mark.parametrize(("kind", "die"), [("fighter", 8), ("cleric", 6), ("thief", 4), ("magic-user", 4)])
def test_poison_uses_the_victims_hit_die(kind, die):
    assert stung(hero(kind=kind), 5).asks.dice == f"2d{die}"


def test_poison_by_constitution_works_on_until_a_save_is_made():
    assert stung(hero(), 2).health["Ann"] == 19
    assert stung(hero(), 7).health["Ann"] == 0
    game = stung(hero(), 3, 5).then("wait")
    assert game.health["Ann"] == 16
    assert game.then("wait", "wait", dice=[*PARTY_FIRST, 13, 8]).health["Ann"] == 12
    assert fighter(game.then("wait", "wait", dice=[*PARTY_FIRST, 14]), "Ann").venom is None


def test_the_fight_is_not_over_while_poison_works():
    game = stung(hero(), 1, 4, rule="damage").then("attack", dice=[20, 8])
    assert (game.result, game.asks.purpose) == (None, "a save against poison")
    game.then(dice=[1, 3, 20])
    assert (game.winner, game.health["Ann"]) == ("Ann", 12)


def needs(*sheets, **options):
    fight = play(*sheets, **options).state
    one, other = fight.fighters
    return fight.needs(one, other), fight.needs(other, one)


def test_deck_14_against_deck_4_on_deck_11():
    sheets = hero(deck=14), monster(deck=4, ac=2)
    assert needs(*sheets, gravity=True, deck=11) == (17, 19)
    assert needs(*sheets, deck=11) == (17, 17)


def test_the_helm_guards_fighters_and_clerics():
    assert needs(hero(helm=True), monster())[1] == 17
    assert needs(hero(helm=True), monster(), helm=True)[1] == 19
    assert needs(hero(helm=True), monster(), helm=True, sunlight=True)[1] == 22
    assert needs(hero(helm=True, kind="thief"), monster(), helm=True, sunlight=True)[1] == 17


def test_in_sunlight_the_helm_confuses_and_dismays():
    foes = (*[monster(morale=7)] * 3, monster("Ogre", hd=5))
    game = play(hero(helm=True), *foes, dice=[*MONSTERS_FIRST, 1, 4, 3, 3, 6, 3, 1, 20, 1, 5], helm=True, sunlight=True)
    assert (game.health["Orc 2"], "Orc 2 is confused by the Helm, [3][3] = 6 and stands still" in game.log) == (3, True)
    assert act(game, "morale", "Orc 1").then(dice=[3, 4]).cards["Orc 1"].out


@pytest.mark.parametrize(
    ("alignment", "sight", "dice", "sees"),
    [
        ("lawful", "illusion", [], True),
        ("lawful", "disguise", [90], True),
        ("lawful", "disguise", [91], False),
        ("neutral", "illusion", [50], True),
        ("neutral", "disguise", [51], False),
        ("neutral", "shape", [], False),
        ("neutral", "intent", [], True),
        ("chaotic", "illusion", [], False),
        ("chaotic", "strength", [51], False),
    ],
)
def test_the_helms_sight(alignment, sight, dice, sees):
    game = play(hero(helm=True, alignment=alignment), monster(), helm=True)
    assert act(game, "sight", "Ann", at=sight).then(dice=dice).log[-1].endswith("sees truly" if sees else "is deceived")


@pytest.fixture
def duel():
    mage = hero(spells="Zap (harm 1d6, says Sun in Gemini, Darb)")
    return play(mage, monster(), dice=PARTY_FIRST, recited=True)


def test_the_right_words_work_with_no_save(duel):
    assert duel.then(("cast:0:0", "sun in GEMINI - darb!"), dice=[6]).health["Orc"] == 2


def test_the_wrong_words_fail_or_backfire(duel):
    duel.then(("cast:0:0", "Sun in Leo"), "backfires", dice=[6])
    assert duel.health == {"Ann": 14, "Orc": 8}
    duel.record.undo()
    duel.record.undo()
    assert (duel.then("fails").health, fighter(duel, "Ann").spells[0].left) == ({"Ann": 20, "Orc": 8}, 0)


def test_looking_them_up_costs_the_round(duel):
    assert duel.then("look:0:0").log[-1] == "Ann looks up Zap: Sun in Gemini, Darb"
    assert (duel.asks.name, fighter(duel, "Ann").spells[0].left) == ("Orc", 1)


def test_a_party_scores_only_if_it_is_out_in_time():
    noon = datetime(2025, 1, 1, 12, tzinfo=UTC)
    hour, late = noon + timedelta(hours=1), noon + timedelta(hours=1, seconds=1)
    tally = ScoreSheet(name="Reds", depth=3, survivors=2, treasure=750, kills=1, found=2, identified=1, prize=True)
    assert Expedition(tally, noon, hour).score(Weights(), late, 4) == 60 + 7 + 10 + 2 + 3 + 100
    assert Expedition(tally, noon, late).score(Weights(), late) == Expedition(tally, noon).score(Weights(), late) == 0
    assert Expedition(tally, noon, late).score(Weights(minutes=90, prize=0), late) == 74
