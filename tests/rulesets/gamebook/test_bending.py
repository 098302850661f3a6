"""Equipment, several attacks, companions, and options that change in mid-fight."""

import pytest

from claysim.engine import solver
from claysim.errors import Refused
from claysim.rulesets.gamebook import odds
from claysim.rulesets.gamebook.foes import read_foes
from tests.fighters import LOSE, TIE, WIN, foe, hero
from tests.fights import start_of
from tests.playing import lineup, play

CAR = "Car: firepower 7 armour 6 (instead, damage 1d6)"


def after(game, *sheets):
    return game.battle.ruleset.sheets_after(game.state, sheets)


@pytest.mark.parametrize(
    ("items", "wins"),
    [("Rune sword (attack +2)", 0.612793), ("Shield (armour 1)", 0.388780), ("Rune sword (attack +2, put away)", None)],
)
def test_the_coach_counts_equipment(items, wins):
    def chance(sheet):
        state = start_of(lineup(sheet, foe(skill=9, health=12)))
        return odds.solve(state).chance(state)

    assert chance(hero(items=items)) == pytest.approx(wins or chance(hero()), abs=1e-6)


def test_equipment_counts_at_once_and_is_never_spent():
    sheet = hero(items="Axe (damage +1); Shield (armour 1); Rune sword (attack +2)")
    game = play(sheet, foe(), dice=[*TIE, *LOSE])
    assert game.health == {"Florence": 13, "Orc": 7}
    assert game.moves == ["attack", "luck", "skill"]
    assert after(game, sheet, foe())[0].items == sheet.items


def test_a_spell_is_used_up_or_costs_health_and_is_never_the_default():
    sheet = hero(spells="Levitation x1; Bolt (deals 3, costs 4)")
    game = play(sheet, foe(), moves=["cast:Levitation", "cast:Bolt"], dice=[6, 1])
    assert (game.health, game.asks.default) == ({"Florence": 10, "Orc": 7}, "attack")
    assert after(game, sheet, foe())[0].cell("spells") == "Bolt (deals 3, costs 4)"
    assert "cast:Bolt" not in play(sheet.but(health=4), foe()).moves


def test_only_the_first_of_two_attacks_can_be_beaten_to_wound():
    [hydra] = read_foes("Hydra SKILL 7 STAMINA 10 ATTACKS 2")
    assert play(hero(), hydra, dice=[1, 1, 1, 1, 3, 3]).health == {"Florence": 14, "Hydra": 8}
    assert play(hero(), hydra, dice=[6, 6, 1, 1, 3, 3]).health == {"Florence": 12, "Hydra": 10}
    assert play(hero(), hydra, dice=[6, 6, 6, 6, 3, 3]).health == {"Florence": 10, "Hydra": 10}


def test_the_tray_sums_every_pair_of_rolls():
    game = play(hero(), foe("Orc"), foe("Rat"), foes="together", dice=[*WIN, *LOSE])
    captions = [caption.text for step in game.record.steps for line in step.lines for caption in line.captions]
    assert captions == ["Orc: 10", "18 beats 10", "Rat: 18", "10 loses to 18"]
    crowd = play(hero(), foe("Orc"), foe("Rat"), foe("Bat"), foes="together", dice=[*WIN, *LOSE, *WIN])
    assert next(line for step in crowd.record.steps for line in step.lines if line.captions).captions[0].text == "10"


@pytest.mark.parametrize("typed", ["after 2", "After 2 rounds", "2"])
def test_escape_may_be_worded(typed):
    assert play(hero(), foe(), escape=typed).state.terms.escape == 2


def test_an_ally_beside_the_hero_has_an_exchange_and_keeps_its_wounds():
    sheets = hero(), hero("Ferryman", health=8), foe()
    game = play(*sheets, sides=[0, 0, 1], dice=[*WIN, *LOSE, *WIN, *WIN])
    assert game.health == {"Florence": 14, "Ferryman": 6, "Orc": 4}
    assert after(game, *sheets)[1].health == 6


def test_a_companion_who_fights_first_falls_before_the_hero_steps_in():
    sheet = hero(companions="Hound 7 2 (first)")
    game = play(sheet, foe(), companion="hound", dice=[*LOSE, *LOSE])
    assert (game.result, game.health) == (None, {"Florence": 12, "Orc": 10, "Hound": 0})
    assert after(game, sheet, foe())[0].cell("companions") == "Hound 7 0/2 (first)"


def test_a_car_fights_in_the_heros_place_with_its_own_damage_and_names():
    game = play(hero(companions=CAR), foe(), companion="Car", dice=[*WIN, 5, *LOSE, 6])
    assert (game.result, game.health) == ("Car is beaten", {"Florence": 14, "Orc": 5, "Car": 0})
    assert game.cards["Orc"].health_label == "Armour"
    with pytest.raises(Refused, match="no companion called “bike”"):
        play(hero(companions=CAR), foe(), companion="Bike")


def test_an_option_changes_in_mid_fight_as_one_step():
    game = play(hero(companions="Hound 7 4"), foe(), dice=LOSE)
    before = game.record.position
    game.battle.intervene("options", None, {"foe_damage": "5", "companion": "Hound"})
    assert game.then(dice=[*LOSE, *WIN]).health == {"Florence": 7, "Orc": 8, "Hound": 4}
    game.record.seek(before)
    assert game.then(dice=LOSE).health == {"Florence": 10, "Orc": 10}


def test_one_foes_option_can_change_while_luck_is_being_offered():
    game = play(hero(preset="classic"), foe(), dice=LOSE)
    game.battle.intervene("options", 1, {"foe_bonus": "3"})
    assert (game.moves, game.state.fighters[1].terms.foe_bonus) == (["stand", "test"], 3)
    with pytest.raises(Refused, match="whole fight"):
        game.battle.intervene("options", 1, {"rounds": "3"})


def test_the_reader_can_always_leave():
    game = play(hero(), foe())
    game.battle.intervene("leave", None, {"cost": "1d6"})
    assert (game.then(dice=[3]).result, game.health["Florence"]) == ("Florence escapes", 11)


@pytest.mark.parametrize(("dice", "health"), [([1, 1], 13), ([6, 6], 11)])
def test_a_classic_hero_may_test_luck_on_the_cost_of_leaving(dice, health):
    game = play(hero(preset="classic"), foe())
    game.battle.intervene("leave", None, {"cost": "2", "luck": "yes"})
    assert game.then(dice=dice).health["Florence"] == health


@pytest.mark.parametrize("items", ["Shield (armour 1); Axe (damage +1)", "Mail (armour 3); Sword (attack +1)"])
def test_the_tuned_solver_counts_equipment_as_the_rules_do(items):
    fight = lineup(hero(health=6, luck=3, items=items, preset="classic"), foe(skill=9, health=5), foe_damage=3)
    state = start_of(fight)
    assert odds.solve(state).chance(state) == pytest.approx(solver.solve(fight.ruleset, state).chance(state), abs=1e-9)


def test_the_log_words_changed_options_as_the_dialog_does():
    game = play(hero(), foe())
    game.battle.intervene("options", None, {"foes": "one-roll", "escape": "2"})
    said = [str(line) for step in game.record.steps for line in step.lines][-2:]
    assert said == ["Several foes is now together, one roll", "Escape is now after round 2"]
