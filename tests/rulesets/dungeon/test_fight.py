import pytest

from claysim.engine.battle import Battle
from claysim.errors import Refused
from claysim.library.battles import views
from claysim.rulesets.dungeon import starters, tables
from claysim.rulesets.dungeon.tables import CharacterClass
from tests import playing
from tests.conformance import Conformance
from tests.rulesets.dungeon.kit import MONSTERS_FIRST, PARTY_FIRST, act, fighter, hero, monster, play, sides

STARTERS = {sheet.name: sheet for sheet in starters.BESTIARY}


def bitten(*dice, victim=None, **cells):
    """A monster that has the initiative, and hits."""
    return play(victim or hero(), hero("Bob"), monster("It", **cells), dice=[*MONSTERS_FIRST, 20, *dice])


def test_a_round():
    game = play(hero(hit_bonus=1, damage_bonus=2), monster(), dice=[*PARTY_FIRST, 12, 3, 16])
    assert game.log == [
        "Initiative: Ann [6] Orc [1] · Ann is first",
        "Ann [12] needs 12, hits Orc for [3] + 2 = 5 · Orc: 8 → 3 hit points",
        "Orc [16] needs 17, misses Ann",
    ]
    assert game.then(dice=[3, 3, *PARTY_FIRST, 20, 1]).result == "Ann wins, with 18 experience"


@pytest.mark.parametrize(
    ("kind", "needs"),
    [
        (CharacterClass.FIGHTER, {3: 17, 4: 15, 7: 12, 10: 10, 13: 8, 16: 5, 40: 5}),
        (CharacterClass.CLERIC, {4: 17, 5: 15, 9: 12}),
        (CharacterClass.THIEF, {4: 17, 5: 15}),
        (CharacterClass.MAGIC_USER, {5: 17, 6: 15, 11: 12}),
    ],
)
def test_adventurers_improve_by_bands(kind, needs):
    assert {level: tables.adventurer_needs(kind, level) for level in needs} == needs


def test_monsters_are_numbered_and_roll_their_hit_points():
    game = play(hero(), *[monster(hd="1-1", max_hp="")] * 3, dice=[8, 1, 4])
    assert game.health == {"Ann": 20, "Orc 1": 7, "Orc 2": 1, "Orc 3": 3}


def test_twelve_orcs_are_one_action_and_one_cast():
    sheets = (hero(hp=500, ac=9), *[monster()] * 12)
    lineup = playing.lineup(*sheets, sides=sides(*sheets))
    battle = Battle.begin(lineup.ruleset, lineup.opening(4))
    while getattr(battle.record.asks, "prompt", "") != "The enemy acts":
        battle.advance()
    before = battle.record.position
    battle.advance()
    scene = views.scene(lineup.ruleset, battle.record, battle.record.position, before)
    twenties = [die.face for _, die in scene.cast.dice if die.sides == 20]
    sixes = [die.face for _, die in scene.cast.dice if die.sides == 6]
    assert (len(twenties), len(sixes)) == (12, sum(face >= 10 for face in twenties))
    assert scene.cards[0].health == 500 - sum(sixes) < 500
    battle.record.undo()
    assert battle.record.position == before


def test_mixed_dice_go_to_the_right_blows():
    game = play(hero(), hero("Bob"), *[monster(damage="1d4+1d6+1")] * 2, dice=[*MONSTERS_FIRST, 20, 20, 1, 4, 2, 6])
    assert (game.health["Ann"], game.health["Bob"]) == (20 - 4, 20 - 11)


@pytest.mark.parametrize("initiative", ["sides", "each"])
def test_initiative_is_logged_under_its_round(initiative):
    [told] = views.log(play(hero(), monster(), dice=PARTY_FIRST, initiative=initiative).record)
    assert told.round == 1


def test_initiative_for_each():
    game = play(hero(), hero("Bob"), monster(), dice=[2, 6, 4], initiative="each")
    assert [game.asks.name, game.then("wait").asks.name, game.then("wait").asks.name] == ["Bob", "Orc", "Ann"]


def test_targets_spread_and_can_be_chosen():
    game = play(hero(), hero("Bob"), *[monster()] * 2, dice=PARTY_FIRST)
    assert [me.target for me in game.state.fighters] == [2, 3, 0, 1]
    act(game, "target", "Ann", target="orc 2").then(dice=[20, 20, 1, 2])
    assert (game.health["Orc 1"], game.health["Orc 2"]) == (8, 5)
    assert [me.target for me in act(game, "focus", "Ann").state.members(1)] == [0, 0]
    with pytest.raises(Refused, match="Zed"):
        act(game, "target", "Ann", target="Zed")


def test_a_mode_is_rolled_by_its_share():
    for roll, wanted in ((60, "2d20"), (61, "1d20")):
        game = play(hero(), monster(damage="60% 1d3/1d3; 40% 6d6"), dice=[*MONSTERS_FIRST, roll])
        assert game.asks.dice == wanted


def test_morale_is_checked_at_the_first_loss_and_at_half():
    orcs = [monster(morale=7)] * 4 + [monster("Boss", morale=11)]
    game = play(hero(), *orcs, dice=[*PARTY_FIRST, 20, 8, 3, 4])
    assert game.log[-1].endswith("It holds")
    game.then("wait", dice=[*PARTY_FIRST, 20, 8]).then("wait", dice=[*PARTY_FIRST, 20, 8, 4, 4])
    assert [me.name for me in game.state.members(1) if me.able] == ["Boss"]
    assert play(hero(), *orcs, dice=[*PARTY_FIRST, 20, 8], morale=False).asks.prompt == "The enemy acts"


def test_a_condition_acts_and_runs_out():
    game = act(play(hero(), monster(), dice=PARTY_FIRST), "condition", "Ann", name="blessed", rounds=2, to_hit=2)
    assert [chip.text for chip in game.cards["Ann"].chips] == ["Blessed 2"]
    game.then("attack", "wait", dice=[11, 1]).then("wait", "wait", dice=PARTY_FIRST)
    assert (game.health["Orc"], game.log[-1]) == (7, "Ann is no longer blessed")


def test_the_referee_damages_heals_removes_and_brings_back():
    game = play(hero(), *[monster()] * 2, dice=PARTY_FIRST)
    act(game, "damage", "Ann", points="2d6").then(dice=[6, 5])
    assert act(game, "heal", "Ann", points=4).health["Ann"] == 13
    assert act(game, "heal", "Ann", points=40).health["Ann"] == 20
    assert act(game, "remove", "Orc 1").cards["Orc 1"].out
    assert not act(game, "return", "Orc 1").cards["Orc 1"].out
    assert act(game, "save", "Ann", against="a trap").then(dice=[13]).log[-1].endswith("against a trap, and fails")
    assert act(game, "rally", "Orc 1").then(dice=[4, 4]).winner == "Ann"


def test_paralysis_allows_a_save_and_wears_off():
    assert bitten(1, 14, specials="paralysis").asks.name == "The party"
    game = bitten(1, 13, specials="paralysis 2")
    assert game.asks.name == "Bob"
    assert game.then("wait", "wait", "wait", dice=PARTY_FIRST).log[-1] == "Ann is no longer paralysed"


def test_a_helpless_party_is_lost():
    game = play(hero(), monster(specials="paralysis"), dice=[*MONSTERS_FIRST, 20, 1, 2])
    assert (game.winner, game.cards["Ann"].out) == ("Orc", True)


def test_petrifaction_disease_and_deadly_poison():
    assert bitten(1, 13, specials="petrifaction").cards["Ann"].out
    assert fighter(bitten(1, 13, specials="disease"), "Ann").has("diseased")
    assert bitten(1, 13, specials="poison").health["Ann"] == 0
    assert bitten(1, 12, specials="poison +2").health["Ann"] == 19


def test_poison_goes_with_the_attack_that_names_it():
    game = play(hero(), monster(damage="sting 1d4 + poison / bite 1d4"), dice=[*MONSTERS_FIRST, 1, 20, 2])
    assert game.asks.prompt == "Ann acts"


def test_drains():
    ann = fighter(bitten(2, victim=hero(level=4), specials="level drain"), "Ann")
    assert (ann.level, ann.full, ann.hp, ann.needs, ann.save) == (3, 15, 13, 17, 14)
    assert bitten(2, specials="level drain").health["Ann"] == 0
    ann = fighter(bitten(2, specials="strength drain 2"), "Ann")
    assert (ann.strength, ann.bonus) == (8, -1)


def test_a_hug_needs_two_hits():
    assert bitten(20, 1, 1, 5, 5, damage="1d4/1d4", specials="hug").health["Ann"] == 8
    assert bitten(1, 1, damage="1d4/1d4", specials="hug").asks.prompt == "The party acts"


def test_smothering_and_regeneration_go_on_each_round():
    game = bitten(1, specials="smother; regeneration 2").then("attack", dice=[20, 1, 5, 6])
    assert (game.health["Ann"], game.health["It"]) == (13, 5)


def test_normal_weapons_cannot_wound_the_immune():
    wraith = monster(specials="immune to normal weapons")
    game = play(hero(), hero("Bob", enchantment=1), wraith, dice=[*PARTY_FIRST, 20, 20, 3])
    assert game.health["Orc"] == 4
    assert "cannot wound" in str(game)


def test_spells_and_potions_are_spent():
    ann = hero(hp=5, max_hp=20, spells="Sleep; Fireball", items="Healing Potion x2")
    game = play(ann, *[monster()] * 3, dice=PARTY_FIRST)
    game.then("cast:0:0", dice=[1, 1, 13, 14])
    assert [me.able for me in game.state.members(1)] == [False, True, True]
    game.then("wait", "drink:0:0", dice=[*PARTY_FIRST, 3])
    assert (game.health["Ann"], fighter(game, "Ann").items[0].count) == (9, 1)
    game.then("wait", dice=PARTY_FIRST)
    assert game.moves == ["attack", "cast:0:1", "drink:0:0", "wait", "flee"]
    game.then("cast:0:1", dice=[1, 1, 1, 1, 2, 20, 2])
    assert (game.health["Orc 2"], game.health["Orc 3"]) == (5, 2)


def test_a_caster_struck_down_while_choosing_casts_nothing():
    game = play(hero(spells="Sleep"), hero("Bob"), *[monster()] * 2, dice=PARTY_FIRST)
    game.battle.correct(2, "hp", 0)
    game.battle.correct(0, "hp", 0)
    assert (game.then("cast:0:0").asks.prompt, fighter(game, "Ann").spells[0].left) == ("Bob acts", 1)


def test_a_fight_that_nobody_can_win_is_drawn():
    game = play(hero(), monster(), moves=["wait"] * 4, dice=PARTY_FIRST * 2, rounds=2)
    assert game.result == "Nobody has won in 2 rounds: a draw"


def test_players_never_see_a_monsters_hit_points():
    game = play(hero(), monster(hd=9, max_hp=""), dice=[*[7] * 9, *PARTY_FIRST, 20, 2])
    act(game, "damage", "Orc", points=4)
    game.battle.correct(1, "hp", 55)
    scene = views.scene(game.battle.ruleset, game.record, game.record.position).for_players()
    public = " ".join(str(told.line.for_players()) for told in views.log(game.record))
    assert all(figure in str(game) and figure not in public for figure in ("63", "61", "57", "55"))
    assert (scene.cards[1].health, scene.cards[1].health_text, scene.cards[0].health) == (0, "Wounded", 20)
    assert views.scene(game.battle.ruleset, game.record, 2).for_players().cast.dice == ()


def test_those_who_cannot_fight_are_named():
    with pytest.raises(Refused, match="Ann has no hit points left"):
        play(hero(hp=0, max_hp=5), monster())
    with pytest.raises(Refused, match="Orc has no hit dice"):
        play(hero(), monster(hd=""))


class TestEveryRuleAtOnce(Conformance):
    sheets = (*starters.PARTY, *(STARTERS[name] for name in ("Ghoul", "Giant Spider", "Wight", "Owl Bear")))
    options = {"initiative": "each", "poison": "damage", "recited": True, "helm": True, "sunlight": True}  # noqa: RUF012
    lineup = playing.lineup(*sheets, sides=sides(*sheets), **options)
    # The sample fight covers these, and they are slow.
    test_saving_and_reopening_at_any_step_changes_nothing = test_every_dial_can_be_turned_and_turned_back = None


def test_the_log_keeps_a_penalty_and_names_the_minimum():
    game = play(hero(damage="1d4-3"), monster(), dice=[*PARTY_FIRST, 20, 3])
    assert game.log[1].endswith("hits Orc for [3] − 3 = 0 · at least 1 · Orc: 8 → 7 hit points")
