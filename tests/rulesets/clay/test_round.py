"""A round with no powers in it."""

import msgspec
import pytest

from claysim.errors import Refused
from claysim.library.battles import views
from claysim.rulesets.clay.colours import CANS
from claysim.rulesets.clay.melee import Melee
from claysim.rulesets.clay.power_names import PowerName
from tests.playing import lineup, play
from tests.rulesets.clay.kit import HIT, MISS, lump, melee, move, wait_for, who

A, B, C = lump("A"), lump("B"), lump("C")


def test_initiative_is_rolled_once_and_ties_are_rolled_off():
    game = play(A, B, C, dice=[2, 2, 2, 6, 6, 6, 1, 2, 3, *[1, 1, 1, 1, 1, 1], *[1, 1, 1, 6, 6, 6]])
    assert game.log[-1] == "Order of play: B › C › A"
    assert [game.then("end").asks.name for _ in range(4)] == ["C", "A", "B", "C"]


@pytest.mark.parametrize(
    ("sheets", "sides", "why"), [([A], None, "2 to 12"), ([A] * 13, None, "not 13"), ([A, B], [0, 0], "same team")]
)
def test_a_wrong_line_up(sheets, sides, why):
    with pytest.raises(Refused, match=why):
        play(*sheets, sides=sides)


def test_an_unusable_power_is_rolled_again():
    game = play(lump("A", PowerName.ROLLED), B, dice=[5, 18, 9, 12])
    assert game.log[0] == "A rolls for a power [5] Blob of Death: of no use to it"
    assert dict(game.cards["A"].stats)["Power"] == "Regenerate"


@pytest.mark.parametrize(
    ("spot", "why"),
    [("0, -2.1", "2.10 spans away, and it can go 2"), ("0, 0.6", "standing there"), ("9, 0", "off the table")],
)
def test_a_move_must_be_in_range_on_the_table_and_free(spot, why):
    with pytest.raises(Refused, match=why):
        melee(A, B).then(("move", spot))


def test_reach_is_one_span_between_bodies():
    thrower = lump("A", missiles="pea")
    assert "attack" in melee(thrower, B).then(("move", "0, -0.5")).moves
    assert move(melee(thrower, B).then(("move", "0, -0.6")), "attack").blocked == "Nobody near"


def test_the_suggested_move_closes_in():
    game = melee(A, B, spots=("0, 0", "0, 3.9"))
    assert (game.asks.default, move(game, "move").detail) == ("move", "Reaches B")
    assert game.then("move").asks.default == "attack"


@pytest.mark.parametrize(("spot", "needs"), [("0, -2.1", 5), ("0, -2", 6), ("0, 0.9", 6), ("0, 1", 7), ("0, 5", 8)])
def test_a_throw_is_measured_from_the_seat(spot, needs):
    def thrown(total):
        game = melee(lump("A", missiles="golf ball"), B, spots=("4, 0", spot))
        return game.then("throw", dice=[total // 2, total - total // 2])

    assert thrown(needs).then(dice=[6, 5]).health["B"] == 39
    assert thrown(needs - 1).log[-1].endswith(f"on {needs}+: misses")


def test_three_throws_a_move_and_a_thrown_missile_is_gone():
    game = melee(lump("A", missiles="pea x4; giant"), B)
    game.then("throw", "hold:pea", "at:1", dice=[6, 6, 3]).then("again", dice=[6, 6, 1, 1, 1, 1, 1]).then(
        "again", dice=MISS
    )
    assert game.health["B"] == 42
    assert move(game, "throw").blocked == "No throws left"
    assert dict(game.cards["A"].stats)["Missiles"] == "2 peas"
    assert "move" not in game.moves


def test_hits_are_counted_and_their_damage_rolled_together():
    game = melee(lump("A", limbs="normal; large; very large"), B).then("attack", dice=[3, 3, 3, 3, 4, 4])
    assert game.log[-1] == "A attacks B [3][3] on 6+, [3][3] on 7+, [4][4] on 8+: 2 hits"
    assert game.asks.dice == "5d6"
    assert game.then(dice=[1, 2, 3, 4, 5]).log[-1] == "B takes [1][2][3][4][5] = 15 damage: 50 → 35"


def test_attacks_and_counterattacks_share_a_pool_that_is_refilled_each_round():
    game = melee(A, B).then(("some", "1"), dice=MISS)
    assert game.asks.prompt == "B may counterattack A"
    game.then(("some", "1"), dice=MISS).then("attack", dice=MISS)
    assert game.asks.prompt == "A may counterattack B"
    game.then("attack", dice=MISS)
    assert (game.state.round, who(game, "A").attacks_left, who(game, "B").attacks_left) == (2, 2, 2)


def test_each_survivor_counterattacks_after_all_the_attacks_and_only_its_attacker():
    game = melee(A, B, C, spots=("0, 0", "0, 1.5", "1.2, 0.7")).then(("some", "1"), "at:2", dice=MISS)
    game.then("attack", dice=MISS).then("attack", dice=MISS * 2).then("attack", dice=MISS * 2)
    assert [line.split(" [")[0] for line in game.log[-4:]] == [
        *("A attacks C", "A attacks B", "C counterattacks A", "B counterattacks A")
    ]


def test_a_missile_draws_no_counterattack():
    game = melee(lump("A", missiles="pea"), B).then("throw", dice=[6, 6, 1]).then("end")
    assert game.asks.prompt.startswith("B: move")


def test_the_great_hand_takes_the_dead_and_the_last_one_wins():
    game = melee(A, lump("B", own_hp=3)).then("attack", dice=[*HIT, *MISS, 6])
    assert game.log[-3:] == ["B takes [6] damage: 3 → 0", "The Great Hand takes B", "A wins"]
    assert views.log(game.record)[-2].line.cues[0].kind == "hand"


def test_team_mates_are_not_targets_and_win_together():
    game = melee(A, B, lump("C", own_hp=1), sides=[0, 0, 1]).then("attack", dice=[*HIT, *MISS, 1])
    assert (game.result, game.health["B"]) == ("A's team wins", 50)


def test_at_the_table_the_referee_says_what_hit_and_nobody_asks_where():
    game = melee(lump("A", PowerName.DROP, missiles="marble x2"), B, mode="table")
    assert game.moves == ["throw", "attack", "some", "power:drop", "end"]
    game.then("throw", "miss", "again", "hit", dice=[4]).then("power:drop", dice=HIT)
    assert (game.asks.prompt, game.asks.default) == ("What happened to B?", "house")
    assert [offered.detail for offered in game.asks.moves[:4]] == ["3 damage", "10 damage", "16 damage", "Roll 3d6"]
    assert game.then("house", dice=[1, 2, 3]).health["B"] == 40


def test_secret_powers_show_once_used():
    game = melee(lump("A", PowerName.POKE), lump("B", PowerName.ENDURANCE), secret=True)

    def public():
        return views.scene(game.battle.ruleset, game.record, game.record.position).for_players()

    assert [dict(card.stats)["Power"] for card in public().cards] == ["Secret power"] * 2
    assert public().asks is None
    game.then("power:poke", dice=MISS)
    assert [dict(card.stats)["Power"] for card in public().cards] == ["Poke", "Secret power"]
    game.then("attack", dice=[*HIT, 5])
    assert dict(public().cards[1].stats)["Power"] == "Endurance"


def test_a_power_rolled_in_secret_stays_out_of_the_players_log():
    game = play(lump("A", PowerName.ROLLED), B, dice=[13], secret=True)
    assert [str(entry.line.for_players()) for entry in views.log(game.record)] == ["A rolls for a power, in secret"]
    assert views.scene(game.battle.ruleset, game.record, game.record.position).for_players().cast.dice == ()


def test_a_wound_puts_off_the_draw():
    game = wait_for(melee(A, B, patience=3), "A", 3).then("attack", dice=[*HIT, *MISS, 1])
    wait_for(game, "B", 6).then("end")
    assert game.result == "Nobody is any nearer the Great Hand after 3 rounds: a draw"


def test_at_the_table_a_creature_with_nothing_to_throw_or_strike_with_still_has_its_move():
    game = melee(lump("A"), lump("B"), mode="table").then("attack", "attack", dice=MISS * 4)
    assert (game.asks.prompt, game.moves) == ("B: move up to 2 spans", ["end"])


def test_each_attack_says_which_it_is():
    game = melee(lump("A", limbs="large; normal x3"), lump("B"), mode="table").then("attack", dice=MISS)
    assert (game.asks.purpose, game.asks.following) == ("attack 2 of 4 on B: 8+ hits for 1d6", 2)


def test_a_walk_of_no_length_is_not_logged_as_one():
    assert melee(lump("A"), lump("B")).then(("move", "0, 0")).log[-1] == "A stays where it is"


def test_creatures_of_one_colour_get_colours_of_their_own():
    state = msgspec.convert(lineup(*[lump("A").but(colour="green")] * 12).opening(0).state, Melee)
    assert state.players[0].colour == CANS["green"]
    assert len({player.colour for player in state.players}) == 12
