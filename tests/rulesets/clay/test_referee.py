import random

import pytest

from claysim.engine import bots
from claysim.engine.battle import Battle
from claysim.errors import Refused
from claysim.rulesets.clay.power_names import D26, PowerName
from claysim.rulesets.clay.samples import random_creature
from tests.conformance import act_at_random, begun
from tests.playing import lineup
from tests.rulesets.clay.kit import FAILS, HIT, MISS, WORKS, check_sound, lump, melee, who

B, C = lump("B"), lump("C")


def test_a_new_shape_counts_at_once():
    game = melee(lump("A"), B)
    game.battle.intervene("shape", 0, {"legs": "5", "limbs": "killer x3", "missiles": "giant"})
    assert game.asks.prompt == "A: move up to 4 spans, then throw or attack"
    assert game.asks.note == "3 attacks · 1 throw left"


def test_a_power_can_be_changed_and_made_ready():
    game = melee(lump("A"), B)
    game.battle.intervene("power", 0, {"power": "trade"})
    game.then("power:trade", dice=FAILS).then("end", "end")
    assert "power:trade" not in game.moves
    game.battle.intervene("ready", 0)
    assert "power:trade" in game.moves


def test_the_move_and_the_order_can_be_given_to_anybody():
    game = melee(lump("A"), B, C)
    game.battle.intervene("standing", 1, {"position": "1", "kills": "2"})
    game.battle.intervene("go", 2)
    assert [game.asks.name, game.then("end").asks.name, game.then("end").asks.name] == ["C", "B", "B"]
    assert game.state.players[1].kills == 2


def test_a_creature_can_be_brought_down_from_the_ceiling():
    game = melee(lump("A", PowerName.TOSS), B).then("power:toss", dice=[*WORKS, 6, 1])
    game.battle.intervene("down", 1)
    assert "attack" in game.moves


def test_a_target_removed_while_the_damage_is_rolled_dies_once():
    game = melee(lump("A"), B, C).then("attack", "at:1", dice=HIT + MISS)
    game.battle.intervene("damage", 1, {"damage": "99"})
    assert game.then(dice=[6]).log.count("The Great Hand takes B") == 1


def test_the_dead_can_be_brought_back_but_not_on_top_of_anybody():
    game = melee(lump("A"), B, C)
    game.battle.correct(1, "hit_points", 0)
    game.then(("move", "0, 1.5"))
    game.battle.correct(1, "hit_points", 5)
    assert game.log[-1] == "B is back in the game"
    assert who(game, "B").body.spot != (0, 1.5)


def test_nobody_is_put_on_top_of_anybody():
    with pytest.raises(Refused, match="standing there"):
        melee(lump("A"), B).battle.intervene("place", 0, {"spot": "0, 1"})


@pytest.mark.parametrize("seed", range(13))
def test_a_meddling_referee_never_breaks_a_game(seed):
    chance = random.Random(seed)
    powers = [
        D26[2 * seed],
        D26[2 * seed + 1],
        chance.choice([PowerName.BORROW_POWER, PowerName.DRAIN_POWER, PowerName.MADE_UP]),
    ]
    sheets = [random_creature(lambda sides: chance.randint(1, sides)).but(power=power, own_hp=90) for power in powers]
    battle = begun(lineup(*sheets, mode=("arena", "table")[seed % 3 == 0], secret=seed % 2), seed)
    ruleset = battle.ruleset
    for _ in range(120):
        if battle.record.outcome is not None:
            break
        battle, state, luck = Battle(ruleset, battle.record), battle.state(), chance.random()
        if luck < 0.08:
            dial = chance.choice(ruleset.dials(state))
            battle.correct(dial.fighter, dial.key, chance.choice([dial.low, min(dial.high, 60)]))
        elif luck < 0.2 and (acts := [act for act in ruleset.acts(state) if act.id != "hand" or luck < 0.09]):
            act = chance.choice(acts)
            cells = {"shape": {"limbs": chance.choice(["", "large x4"]), "missiles": ""}, "power": {"power": "rolled"}}
            battle.intervene(act.id, chance.choice(act.fighters), cells.get(act.id))
        elif luck < 0.4:
            act_at_random(battle, chance)
        else:
            bots.play_out(battle, actions=1)
        check_sound(battle.state())
    bots.play_out(battle)
    assert bots.STALEMATE not in battle.record.outcome.text
