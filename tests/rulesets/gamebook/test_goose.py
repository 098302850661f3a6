import pytest

from claysim.errors import Refused
from tests.fighters import LOSE, LUCKY, TIE, UNLUCKY, WIN, foe, hero
from tests.playing import play

FLORENCE = hero(spells="Honk Blast", items="Goose Juice")
DONKEY_MAN = foe("Donkey Man", 9, 12)


def test_the_worked_example():
    fight = play(FLORENCE, DONKEY_MAN, moves=["cast:Honk Blast"], dice=[5, 3])
    assert fight.health == {"Florence": 12, "Donkey Man": 12}
    assert fight.then("cast:Honk Blast", dice=[6, 6]).health == {"Florence": 12, "Donkey Man": 4}


def test_one_six_casts_a_spell_once():
    assert play(FLORENCE, foe(), moves=["cast:Honk Blast"], dice=[2, 6]).health == {"Florence": 14, "Orc": 6}


def test_a_spell_needs_each_face():
    assert play(FLORENCE, foe(), moves=["cast:Honk Blast"]).asks.faces_matter


def test_a_healing_spell_stops_at_the_initial_score():
    fight = play(hero(health=7, initial_health=14, spells="Mend (heals 3)"), foe())
    assert fight.then("cast:Mend", dice=[6, 6]).health["Florence"] == 13
    assert fight.then("cast:Mend", dice=[6, 1]).health["Florence"] == 14


@pytest.mark.parametrize(("dice", "health"), [(WIN, [14, 8]), (LOSE, [12, 10]), (TIE, [14, 10])])
def test_the_lower_total_loses_two(dice, health):
    assert list(play(FLORENCE, foe(), dice=dice).health.values()) == health


def test_the_foe_rolls_first_and_each_adds_skill():
    assert play(FLORENCE, DONKEY_MAN, dice=[3, 3, 4, 4]).log == [
        "Donkey Man [3][3] + 9 = 15",
        "Florence [4][4] + 7 = 15 ties with 15",
        "Both miss",
    ]


def test_no_health_is_death():
    assert play(hero(health=1), foe(), dice=LOSE).result == "Florence is dead"
    assert play(hero(), foe(health=3), dice=WIN * 2).winner == "Florence"
    assert play(hero(health=2, spells="Honk Blast"), foe(), moves=["cast:Honk Blast"], dice=[1, 1]).winner == "Orc"


@pytest.mark.parametrize(
    ("move", "dice", "verdict"),
    [
        ("luck", [4, 5], "Lucky"),
        ("luck", [5, 5], "Unlucky"),
        ("skill", [3, 4], "Success"),
        ("skill", [4, 4], "Failure"),
    ],
)
def test_a_test_succeeds_at_or_under_the_score_and_costs_nothing(move, dice, verdict):
    fight = play(FLORENCE, foe(), moves=[move], dice=dice)
    assert fight.log[-1].endswith(f": {verdict}")
    assert (fight.state.hero.luck, fight.state.hero.skill, fight.state.round) == (9, 7, 1)


def test_goose_juice_heals_fully_costs_no_round_and_is_gone():
    fight = play(FLORENCE, foe(), dice=LOSE * 3).then("use:Goose Juice")
    assert (fight.health["Florence"], fight.state.round) == (14, 4)
    assert fight.state.hero.items == ()


def test_an_item_is_not_wasted():
    with pytest.raises(Refused, match="Goose Juice: Not wounded"):
        play(FLORENCE, foe(), moves=["use:Goose Juice"])


@pytest.mark.parametrize(
    ("item", "dice", "health"),
    [
        ("heals 3", [], [8, 10]),
        ("heals 30", [], [14, 10]),
        ("deals 4", [], [5, 6]),
        ("damage +3", WIN * 2, [5, 0]),
        ("damage -5", WIN, [5, 10]),
        ("attack +1", TIE, [5, 8]),
        ("attack -1", TIE, [3, 10]),
    ],
)
def test_items_of_ones_own(item, dice, health):
    fight = play(hero(health=5, initial_health=14, items=f"Gift x1 ({item})"), foe(), moves=["use:Gift"], dice=dice)
    assert list(fight.health.values()) == health


def test_what_has_no_effect_is_not_a_move():
    assert play(hero(spells="Light", items="Rope"), foe()).moves == ["attack", "luck", "skill"]


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ([hero()], "against one or more foes"),
        ([hero(health=0, initial_health=9), foe()], "Florence has no health left"),
        ([hero(), *[foe()] * 21], "at most 20 foes"),
    ],
)
def test_a_wrong_lineup_is_refused(sheets, message):
    with pytest.raises(Refused, match=message):
        play(*sheets)


def test_poison_costs_no_luck_here():
    fight = play(FLORENCE, foe(), poison=3, dice=LOSE + LUCKY + LOSE + UNLUCKY)
    assert (fight.health["Florence"], fight.state.hero.luck) == (7, 9)
