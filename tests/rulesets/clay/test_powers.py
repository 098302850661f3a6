"""The cost, effect and limits of each power, in the order of the d26."""

import pytest

from claysim.errors import Refused
from claysim.rulesets.clay.power_names import PowerName
from tests.playing import play
from tests.rulesets.clay.kit import FAILS, HIT, MISS, WORKS, chips, lump, melee, move, wait_for, who

B, C = lump("B"), lump("C")
APART = ("0, 0", "0, 4", "4, 0")
THROWN = [6, 6]


def using(power, *others, spots=None, options=None, **body):
    """A has the power, and the move."""
    setup = (options or {}) | ({} if spots is None else {"spots": spots})
    return melee(lump("A", power, **body), *(others or [B]), **setup)


def spot(game, name):
    return who(game, name).body.spot


def stat(game, name, label):
    return dict(game.cards[name].stats)[label]


@pytest.mark.parametrize(
    ("power", "faces"),
    [(PowerName.DROP, [1, 2, 3]), (PowerName.BOWL, [2, 4, 1]), (PowerName.POKE, [2, 4]), (PowerName.RESHAPE_LIMB, [6])],
)
class TestInPlaceOfOneAttack:
    def test_a_hit_deals_the_house_figure_and_costs_the_weakest_attack(self, power, faces):
        game = using(power, limbs="normal; large").then(f"power:{power.lower()}", dice=WORKS + faces)
        assert game.health["B"] == 44
        assert [limb.size for limb in who(game, "A").body.pool] == ["large"]

    def test_seven_misses_and_draws_a_counterattack(self, power, faces):
        game = using(power, limbs="normal").then(f"power:{power.lower()}", dice=FAILS)
        assert (game.health["B"], game.asks.prompt) == (50, "B may counterattack A")

    def test_it_needs_reach(self, power, faces):
        assert move(using(power, spots=APART), f"power:{power.lower()}").blocked == "Nobody near"

    def test_it_can_be_a_counterattack(self, power, faces):
        game = (
            melee(B, lump("A", power)).then("attack", dice=MISS * 2).then(f"power:{power.lower()}", dice=WORKS + faces)
        )
        assert game.health["B"] == 44


def test_bowl_rolls_the_target_away_but_not_off_the_table():
    assert spot(using(PowerName.BOWL).then("power:bowl", dice=[*WORKS, 1, 1, 2]), "B") == (0, 3.5)
    assert spot(using(PowerName.BOWL).then("power:bowl", dice=[*WORKS, 1, 1, 6]), "B") == (0, 5.5)


@pytest.mark.parametrize("defence", [PowerName.CATCH, PowerName.MISSILE_ABSORPTION])
def test_a_poke_is_neither_caught_nor_absorbed(defence):
    assert using(PowerName.POKE, lump("B", defence)).then("power:poke", dice=[*WORKS, 6, 6]).health["B"] == 38


def test_reshape_drops_the_chosen_limb_one_size():
    game = using(PowerName.RESHAPE_LIMB, lump("B", limbs="killer; large")).then(
        "power:reshape limb", "limb:1", dice=[*WORKS, 1]
    )
    assert list(map(str, who(game, "B").body.pool)) == ["6d6 on 6+", "1d6 on 8+"]


class TestBlobOfDeath:
    def test_it_spends_one_missile_once_a_game(self):
        game = using(PowerName.BLOB_OF_DEATH, missiles="pea; marble").then("power:blob of death", dice=THROWN + [5] * 6)
        assert (game.health["B"], stat(game, "A", "Missiles"), game.state.move.throws) == (20, "1 marble", 2)
        assert move(wait_for(game, "A", 9), "power:blob of death").blocked == "Used, once a game"

    def test_it_needs_a_missile(self):
        assert move(using(PowerName.BLOB_OF_DEATH), "power:blob of death").blocked == "Needs a missile"

    def test_it_can_be_caught_but_not_absorbed(self):
        def thrown_at(power, dice):
            return using(PowerName.BLOB_OF_DEATH, lump("B", power), missiles="pea").then(
                "power:blob of death", dice=dice
            )

        assert thrown_at(PowerName.CATCH, THROWN + WORKS).log[-1] == "B keeps the pea"
        assert thrown_at(PowerName.MISSILE_ABSORPTION, THROWN + [6] * 6).health["B"] == 14


class TestRipLimbsOff:
    def test_eleven_tears_off_a_limb_in_place_of_that_attacks_damage(self):
        game = using(PowerName.RIP_LIMBS_OFF, lump("B", limbs="large; normal")).then(
            "attack", "limb:0", dice=[5, 6, 5, 5, 3]
        )
        assert (game.health["B"], stat(game, "B", "Attacks")) == (47, "1 of 1")

    def test_a_lost_leg_slows(self):
        game = using(PowerName.RIP_LIMBS_OFF, lump("B", legs=3)).then("attack", "leg", dice=[6, 6, *MISS])
        assert (game.health["B"], stat(game, "B", "Move")) == (50, "2 spans")

    def test_it_may_deal_the_damage_instead(self):
        assert using(PowerName.RIP_LIMBS_OFF).then("attack", "damage", dice=[6, 6, *MISS, 4]).health["B"] == 46

    def test_losing_the_last_limb_makes_nobody_stronger(self):
        game = using(PowerName.RIP_LIMBS_OFF, lump("B", limbs="large")).then("attack", "limb:0", dice=[6, 6, *MISS])
        assert who(game, "B").body.pool == []
        assert list(map(str, who(wait_for(game, "A", 2), "B").body.pool)) == ["1d6 on 8+"]


class TestChangePlaces:
    def test_it_swaps_with_an_opponent_in_place_of_moving(self):
        game = using(PowerName.CHANGE_PLACES, spots=APART, missiles="pea").then("power:change places", dice=WORKS)
        assert (spot(game, "A"), spot(game, "B"), game.moves) == ((0, 4), (0, 0), ["throw", "end"])

    def test_or_swaps_two_others(self):
        game = using(PowerName.CHANGE_PLACES, B, C, spots=APART).then("power:change places", "at:1", dice=WORKS)
        assert [spot(game, name) for name in "ABC"] == [(0, 0), (4, 0), (0, 4)]

    def test_it_can_fail_and_cannot_follow_a_move(self):
        assert spot(using(PowerName.CHANGE_PLACES).then("power:change places", dice=FAILS), "A") == (0, 0)
        game = using(PowerName.CHANGE_PLACES).then(("move", "0.5, 0"))
        assert move(game, "power:change places").blocked == "Takes the place of moving"


class TestMoveOutOfTurn:
    def movers(self, *answers):
        game = play(B, C, lump("A", PowerName.MOVE_OUT_OF_TURN), dice=[6, 6, 6, 5, 5, 5, 4, 4, 4])
        answers, moved = list(answers), ""
        while game.state.round == 1:
            moved += "" if "now" in game.moves else game.asks.name
            game.then(answers.pop(0) if "now" in game.moves else "end")
        assert not answers
        return moved

    def test_it_moves_once_a_round_before_or_after_anybody(self):
        assert self.movers("now") == "ABC"
        assert self.movers("wait", "now") == "BAC"
        assert self.movers("wait", "wait") == self.movers("keep") == "BCA"

    def test_the_first_in_order_can_hang_back(self):
        game = play(lump("A", PowerName.MOVE_OUT_OF_TURN), B, C, dice=[6, 6, 6, 5, 5, 5, 4, 4, 4]).then("last")
        assert [game.asks.name, game.then("end").asks.name, game.then("end").asks.name] == ["B", "C", "A"]


class TestOpponentAsMissile:
    def lifted(self, third=C):
        return using(PowerName.OPPONENT_AS_MISSILE, B, third, spots=("0, 0", "0, 1.5", "4, 0")).then(
            "attack", dice=[*HIT, *HIT, 1, 1]
        )

    def test_a_hit_hurts_both_and_it_lands_by_the_third(self):
        game = self.lifted().then("at:2", dice=[*THROWN, 1, 1, 1, 2, 2, 2])
        assert (game.health["B"], game.health["C"]) == (42, 47)
        assert 2 < spot(game, "B")[0] < 3

    def test_a_miss_hurts_only_the_thrown(self):
        assert self.lifted().then("at:2", dice=[*MISS, 3, 3]).health == {"A": 50, "B": 42, "C": 50}

    def test_it_can_be_caught(self):
        assert self.lifted(lump("C", PowerName.CATCH)).then("at:2", dice=[*THROWN, *WORKS, 1, 1]).health["C"] == 50

    @pytest.mark.parametrize(("attack", "dice"), [("attack", [*HIT, *MISS, 1]), (("some", "1"), [*HIT, 1])])
    def test_every_limb_must_hit(self, attack, dice):
        game = using(PowerName.OPPONENT_AS_MISSILE, B, C, spots=("0, 0", "0, 1.5", "4, 0")).then(attack, dice=dice)
        assert game.asks.prompt == "B may counterattack A"


class TestDivideSelf:
    def divided(self, **body):
        return using(PowerName.DIVIDE_SELF, limbs="large; normal x2", missiles="pea x3", legs=5, **body).then(
            "power:divide self"
        )

    def test_each_half_has_half(self):
        game = self.divided(own_hp=45)
        assert game.health == {"A": 23, "B": 50, "A 2": 22}
        assert [stat(game, name, label) for label in ("Move", "Attacks", "Missiles") for name in ("A", "A 2")] == [
            *("3 spans", "2 spans", "2 of 2", "1 of 1", "2 peas", "1 pea")
        ]

    def test_one_player_moves_both_and_neither_divides_again(self):
        game = self.divided().then("end")
        assert (game.asks.name, game.asks.seat) == ("A 2", 0)
        assert move(game, "power:divide self").blocked == "Used, once a game"

    def test_the_player_is_out_when_both_are_dead(self):
        game = self.divided()
        game.battle.intervene("hand", 0)
        assert game.result is None
        game.battle.intervene("hand", 2)
        assert game.result == "B wins"

    def test_spent_attacks_stay_spent(self):
        game = using(PowerName.DIVIDE_SELF).then("attack", dice=MISS * 2).then("power:divide self")
        assert who(game, "A").attacks_left == who(game, "A 2").attacks_left == 0

    def test_one_hit_point_cannot_be_halved(self):
        assert move(using(PowerName.DIVIDE_SELF, own_hp=1), "power:divide self").blocked == "Too little clay left"


class TestBorrowPower:
    def hit(self, power, **body):
        return using(PowerName.BORROW_POWER, lump("B", power), **body).then("attack", dice=[*HIT, *MISS, 2])

    def test_it_uses_the_power_at_once_for_free(self):
        assert chips(self.hit(PowerName.PARALYZE).then("borrow", dice=WORKS), "B") == ["Paralysed · 1 move"]

    def test_or_loses_the_chance(self):
        assert self.hit(PowerName.DROP).then("no").asks.prompt == "B may counterattack A"

    def test_a_miss_borrows_nothing(self):
        assert using(PowerName.BORROW_POWER, lump("B", PowerName.DROP)).then("attack", dice=MISS * 2).asks.name == "B"

    def test_a_passive_power_lasts_until_its_next_move(self):
        game = self.hit(PowerName.ENDURANCE).then("borrow").then("attack", dice=[*HIT, *HIT, 6, 3])
        assert (game.health["A"], chips(game, "A")) == (46, ["Borrowed Endurance"])
        assert chips(wait_for(game, "A", 2), "A") == []

    def test_a_once_a_game_power_is_borrowed_once(self):
        game = wait_for(self.hit(PowerName.DIVIDE_SELF).then("borrow"), "A", 2).then("attack", dice=[*HIT, 1])
        assert (len(game.state.fighters), game.asks.name) == (3, "B")


def test_regenerate_heals_as_its_move_begins_never_above_its_total():
    game = melee(B, lump("A", PowerName.REGENERATE)).then("attack", dice=[*HIT, *HIT, 4, 3]).then("end", dice=[5])
    assert game.health["A"] == 48
    assert game.then("end", "end", dice=[6]).health["A"] == 50
    assert game.then("end", "end").asks.prompt.startswith("A: move"), "unhurt, it does not roll"


def test_endurance_halves_all_damage_rounded_down():
    game = melee(lump("B", missiles="pea"), lump("A", PowerName.ENDURANCE)).then("throw", dice=[*THROWN, 1])
    assert game.health["A"] == 50
    assert game.then("attack", dice=[*HIT, *HIT, 4, 3]).health["A"] == 47


class TestSpeed:
    def test_it_doubles_the_move_for_one_attack_once_a_round(self):
        game = using(PowerName.SPEED, spots=("0, -2", "0, 4")).then("power:speed", ("spot", "0, 2"))
        assert (spot(game, "A"), who(game, "A").attacks_left) == ((0, 2), 1)
        assert game.moves == ["attack", "end"]
        assert "power:speed" in wait_for(game, "A", 2).moves

    def test_after_a_move_only_the_second_half_is_left(self):
        game = using(PowerName.SPEED, spots=("0, -2", "0, 4")).then(("move", "0, 0"), "power:speed")
        with pytest.raises(Refused, match="it can go 2"):
            game.then(("spot", "0, 2.5"))


class TestStomp:
    @pytest.mark.parametrize(("before", "sixths", "after"), [(50, 3, 25), (50, 6, 1), (2, 6, 1), (1, 6, 0), (1, 5, 1)])
    def test_it_flattens_a_share_of_what_is_left(self, before, sixths, after):
        game = using(PowerName.STOMP, lump("B", own_hp=before), C, spots=("0, 0", "0, 1.5", "4, 0"))
        assert game.then("power:stomp", dice=[*WORKS, sixths]).health["B"] == after

    def test_even_a_miss_costs_two_rounds_and_the_only_use(self):
        game = wait_for(using(PowerName.STOMP).then("power:stomp", dice=FAILS), "A", 4)
        assert game.log.count("A is exhausted and misses its move") == 2
        assert move(game, "power:stomp").blocked == "Used, once a game"

    def test_the_referee_may_add_bystanders_and_the_stomper(self):
        game = using(PowerName.STOMP, B, C, options={"mode": "table"}).then("power:stomp", "at:1", dice=WORKS)
        assert game.then("ruled:3", "at:0", ("ruled", "1"), "nobody").health == {"A": 42, "B": 25, "C": 50}


class TestMissileAbsorption:
    def pelted(self, shot, *dice):
        game = melee(lump("B", missiles=shot), lump("A", PowerName.MISSILE_ABSORPTION))
        game.battle.correct(1, "hit_points", 35)
        absorber = who(game.then("throw", dice=[*THROWN, *dice]), "A")
        return absorber.hit_points, absorber.total

    @pytest.mark.parametrize(("shot", "bulk"), [("pea", 1), ("marble", 2), ("golf ball", 3), ("large", 4), ("huge", 4)])
    def test_over_eight_it_grows(self, shot, bulk):
        assert self.pelted(shot, 4, 5) == (35 + bulk, 50 + bulk)

    def test_otherwise_it_takes_half(self):
        assert self.pelted("marble", 4, 4, 5) == (33, 50)

    def test_a_giant_missile_does_full_damage(self):
        assert self.pelted("giant", 6, 6, 1, 1, 1) == (20, 50)

    def test_so_does_its_own_thrown_back(self):
        game = using(PowerName.MISSILE_ABSORPTION, lump("B", PowerName.CATCH), missiles="marble").then(
            "throw", dice=THROWN + WORKS
        )
        assert game.then("end", "throw", dice=[*THROWN, 5]).health["A"] == 45


class TestAbsorbOpponent:
    def killer(self, **setup):
        game = using(PowerName.ABSORB_OPPONENT, lump("B", own_hp=45), C, missiles="pea", **setup)
        game.battle.correct(0, "hit_points", 30)
        game.battle.correct(1, "hit_points", 1)
        return game

    def test_the_victims_total_joins_its_total_only(self):
        game = self.killer().then("attack", "at:1", dice=[*HIT, *MISS, 1, *WORKS])
        assert (who(game, "A").hit_points, who(game, "A").total) == (30, 95)
        assert "The Great Hand takes B" not in game.log

    def test_on_a_failure_the_great_hand_comes(self):
        assert "The Great Hand takes B" in self.killer().then("attack", "at:1", dice=[*HIT, *MISS, 1, *FAILS]).log

    def test_a_missile_kill_must_be_in_reach(self):
        assert self.killer(spots=APART).then("throw", "at:1", dice=[*THROWN, 1]).log[-1] == "The Great Hand takes B"
        game = self.killer(options={"mode": "table"}).then("throw", "at:1", "hit", dice=[1])
        assert who(game.then("yes", dice=WORKS), "A").total == 95


class TestDrainPower:
    def draining(self, dice, power=PowerName.DROP):
        return using(PowerName.DRAIN_POWER, lump("B", power), C, limbs="normal x4").then("power:drain power", dice=dice)

    def test_the_power_changes_hands_for_six_rounds(self):
        game = self.draining(WORKS)
        assert (who(game, "A").attacks_left, "power:drop" in game.moves) == (1, True)
        assert "power:drop" not in wait_for(game, "B", 6).moves
        assert "power:drop" not in wait_for(game, "A", 7).moves
        assert "power:drop" in wait_for(game, "B", 7).moves

    def test_a_miss_wastes_it_for_five_rounds(self):
        game = wait_for(self.draining(FAILS), "A", 4)
        assert move(game, "power:drain power").blocked == "Ready in 2 rounds"
        assert "power:drain power" in wait_for(game, "A", 6).moves

    def test_it_takes_three_attacks_and_a_target_with_a_power(self):
        assert (
            move(using(PowerName.DRAIN_POWER, lump("B", PowerName.DROP)), "power:drain power").blocked
            == "Takes 3 attacks"
        )
        assert (
            move(using(PowerName.DRAIN_POWER, limbs="normal x3"), "power:drain power").blocked
            == "B: has no power to drain"
        )

    def test_a_passive_power_is_drained_too(self):
        game = (
            self.draining(WORKS, PowerName.ENDURANCE)
            .then("attack", "at:1", dice=[*HIT, 6])
            .then("attack", dice=[*HIT, *MISS, 6])
        )
        assert game.health == {"A": 47, "B": 44, "C": 50}

    def test_the_power_goes_home_when_the_drainer_dies(self):
        game = self.draining(WORKS)
        game.battle.intervene("hand", 0)
        assert "B has its power back" in game.log


class TestCreateLimb:
    @pytest.mark.parametrize(("size", "left"), [("normal", 4), ("large", 3), ("very large", 2)])
    def test_a_bigger_limb_costs_more_and_can_attack_at_once(self, size, left):
        game = using(PowerName.CREATE_LIMB, limbs="normal x4").then("power:create limb", size)
        assert (who(game, "A").attacks_left, who(game, "A").body.pool[0].size) == (left, size)

    def test_it_gives_a_fifth_attack_for_three_more_rounds(self):
        game = wait_for(using(PowerName.CREATE_LIMB, limbs="normal x4").then("power:create limb", "normal"), "A", 4)
        assert (stat(game, "A", "Attacks"), move(game, "power:create limb").blocked) == ("5 of 5", "Ready in 1 round")
        assert stat(wait_for(game, "A", 5), "A", "Attacks") == "4 of 4"

    def test_it_cannot_spend_attacks_that_it_lacks(self):
        assert move(using(PowerName.CREATE_LIMB).then("power:create limb"), "very large").blocked == "Takes 3 attacks"


class TestRepel:
    def test_opponents_go_their_full_allowance_away_and_team_mates_stay(self):
        game = using(PowerName.REPEL, lump("B", legs=3), C, options={"sides": [0, 1, 0]}).then("power:repel")
        assert (spot(game, "B"), spot(game, "C"), who(game, "A").attacks_left) == ((0, 4.5), (1.5, 0), 0)

    def test_missiles_cannot_hit_it_for_a_round_and_it_is_ready_every_third(self):
        game = using(PowerName.REPEL, lump("B", missiles="pea")).then("power:repel")
        assert move(game, "throw").blocked == "Nobody can be hit"
        assert move(wait_for(game, "A", 2), "power:repel").blocked == "Ready in 2 rounds"
        assert "throw" in wait_for(game, "B", 2).moves
        assert "power:repel" in wait_for(game, "A", 4).moves

    @pytest.mark.parametrize("power", [PowerName.TELEPORT, PowerName.CHANGE_PLACES])
    def test_opponents_cannot_jump(self, power):
        game = using(PowerName.REPEL, lump("B", power)).then("power:repel")
        assert move(game, f"power:{power.lower()}").blocked == "Not while an opponent repels"

    def test_nor_move_out_of_turn(self):
        game = using(PowerName.REPEL, C, lump("B", PowerName.MOVE_OUT_OF_TURN)).then("wait", "power:repel")
        assert game.asks.prompt.startswith("C: move")


class TestToss:
    @pytest.mark.parametrize(("dice", "left"), [([1, 1, 1], 40), ([3, 6, 6], 30), ([4, 1, 1], 30), ([4, 6, 6], 20)])
    def test_it_lands_or_comes_off_the_ceiling(self, dice, left):
        game = using(PowerName.TOSS).then("power:toss", dice=WORKS + dice)
        assert (game.health, who(game, "A").attacks_left) == ({"A": 50, "B": left}, 0)
        assert f"+ {50 - left - sum(dice[1:])} = {50 - left} damage" in game.log[-1]

    def test_off_the_table_it_comes_back_unhurt_anywhere_free(self):
        game = using(PowerName.TOSS).then("power:toss", dice=[*WORKS, 5]).then("keep")
        with pytest.raises(Refused, match="standing there"):
            game.then(("spot", "0, 0"))
        assert (game.asks.seat, spot(game.then(("spot", "-3, -3")), "B"), game.health["B"]) == (1, (-3, -3), 50)

    def test_on_the_ceiling_it_is_out_until_it_falls(self):
        game = using(PowerName.TOSS).then("power:toss", dice=[*WORKS, 6, 3])
        assert (chips(game, "B"), move(game, "attack").blocked) == (["On the ceiling"], "Nobody near")
        assert game.then("end", dice=[4]).asks.prompt.startswith("B: move")

    def test_or_dries(self):
        game = using(PowerName.TOSS).then("power:toss", dice=[*WORKS, 6, 3]).then("end", dice=[3]).then("end", dice=[3])
        assert (game.result, game.state.players[0].kills) == ("A wins", 1)

    def test_it_takes_all_the_attacks(self):
        game = using(PowerName.TOSS, B, C).then(("some", "1"), "at:1", dice=MISS)
        assert move(game, "power:toss").blocked == "Needs every attack"

    def test_off_the_table_it_may_reshape_itself_from_the_same_clay(self):
        game = using(PowerName.TOSS, lump("B", limbs="large")).then("power:toss", dice=[*WORKS, 5])
        with pytest.raises(Refused, match="takes 52% of a can, and B's legs and limbs have 16%"):
            game.then(("limbs", "killer"))
        with pytest.raises(Refused, match=r"Limbs: .*tentacle"):
            game.then(("limbs", "tentacle"))
        body = who(game.then(("limbs", "normal x2"), ("legs", "6"), "keep", "spot"), "B").body
        assert (body.spans, list(map(str, body.strikes())), body.hit_points) == (4, ["1d6 on 8+"] * 2, 50)

    def test_the_referee_is_asked_what_happened_before_any_house_die(self):
        game = using(PowerName.TOSS, options={"mode": "table"}).then("power:toss", dice=WORKS)
        assert game.moves == ["lands", "ceiling", "off", "stuck", "house"]
        assert game.then("lands").asks.prompt == "What happened to B?"
        assert game.then(("ruled", "12")).health["B"] == 38


class TestCatch:
    def pelted(self, *dice):
        return melee(lump("B", missiles="golf ball"), lump("A", PowerName.CATCH)).then("throw", dice=[*THROWN, *dice])

    def test_a_caught_missile_is_its_own(self):
        game = self.pelted(*WORKS)
        assert (game.health["A"], stat(game, "A", "Missiles")) == (50, "1 golf ball")

    def test_a_fumble_takes_full_damage(self):
        assert self.pelted(*FAILS, 5, 4).health["A"] == 41

    def test_it_cannot_catch_while_paralysed(self):
        game = melee(lump("B", missiles="marble"), lump("A", PowerName.CATCH))
        game.battle.correct(1, "idle", 1)
        assert game.then("throw", dice=[*THROWN, 6]).health["A"] == 44


class TestSelfAsMissile:
    def test_a_hit_hurts_both_and_it_lands_in_reach(self):
        game = using(PowerName.SELF_AS_MISSILE, spots=APART).then(
            "power:self as missile", dice=[*THROWN, 2, 2, 2, 2, 1, 2]
        )
        assert (game.health, game.state.move.throws, game.moves) == ({"A": 47, "B": 42}, 2, ["attack", "some", "end"])

    def test_a_miss_hurts_itself(self):
        assert using(PowerName.SELF_AS_MISSILE).then("power:self as missile", dice=[*MISS, 3, 3]).health == {
            "A": 44,
            "B": 50,
        }

    def test_both_can_die(self):
        game = using(PowerName.SELF_AS_MISSILE, lump("B", own_hp=4), own_hp=2).then(
            "power:self as missile", dice=THROWN + [1] * 6
        )
        assert game.result == "Nobody is left standing: a draw"


class TestTrade:
    def trading(self, dice):
        brute = lump("B", PowerName.DROP, limbs="killer", legs=5)
        return using(PowerName.TRADE, brute, own_hp=9, missiles="pea").then("power:trade", dice=dice)

    def test_bodies_change_hands_and_powers_and_missiles_stay(self):
        game = self.trading(WORKS)
        assert (game.health, spot(game, "A")) == ({"A": 50, "B": 9}, (0, 1.5))
        assert [value for _, value in game.cards["A"].stats] == ["Trade", "4 spans", "0 of 1", "6d6 on 6+", "1 pea"]
        assert [value for _, value in game.cards["B"].stats] == ["Drop", "2 spans", "0 of 2", "2 × 1d6 on 8+", "None"]

    def test_there_is_one_try(self):
        game = wait_for(self.trading(FAILS), "A", 2)
        assert (game.health["A"], move(game, "power:trade").blocked) == (9, "Used, once a game")


class TestParalyze:
    def test_the_target_misses_two_moves_and_its_counterattacks(self):
        game = using(PowerName.PARALYZE).then("power:paralyze", dice=WORKS)
        assert (game.state.round, move(game, "power:paralyze").blocked) == (2, "Ready in 2 rounds")
        game.then("attack", dice=MISS * 2).then("attack", dice=MISS * 2)
        assert (game.state.round, game.asks.prompt) == (3, "B may counterattack A")
        assert "power:paralyze" in wait_for(game, "A", 4).moves

    def test_one_that_has_moved_misses_the_next_two_rounds(self):
        game = melee(B, lump("A", PowerName.PARALYZE)).then("end", "power:paralyze", dice=WORKS)
        assert wait_for(game, "B", 4).log.count("B is paralysed and misses its move") == 2


class TestTeleport:
    def aimed(self, *dice):
        return using(PowerName.TELEPORT, spots=APART, missiles="pea").then(
            "power:teleport", ("spot", "1, 5"), dice=dice
        )

    def test_it_appears_and_may_attack_but_not_throw(self):
        game = self.aimed(*WORKS)
        assert (spot(game, "A"), game.moves) == ((1, 5), ["attack", "some", "end"])

    @pytest.mark.parametrize(
        ("dice", "lands"),
        [([1], (0, 0)), ([2, 2], (0, 2)), ([3, 2], (-2, 0)), ([4, 6], (0, -5.5)), ([5, 3], (3, 0)), ([6], (0, 0))],
    )
    def test_a_failure_goes_by_the_dice_from_where_it_stood(self, dice, lands):
        assert spot(self.aimed(*FAILS, *dice), "A") == lands

    def test_it_never_lands_on_somebody(self):
        x, y = spot(self.aimed(*FAILS, 2, 4), "A")
        assert 1 <= (x**2 + (y - 4) ** 2) ** 0.5 < 1.2

    def test_it_takes_all_the_throws(self):
        game = using(PowerName.TELEPORT, missiles="pea").then("throw", dice=MISS)
        assert move(game, "power:teleport").blocked == "Takes all throws"


def test_a_made_up_power_is_a_name_a_text_and_a_ruling():
    game = using(PowerName.MADE_UP, power_name="Sneeze", power_text="Blows it over")
    assert move(game, "power:made up").label == "Sneeze"
    game.then("power:made up", ("ruled", "11"), dice=WORKS)
    assert ("A uses Sneeze: Blows it over" in game.log, game.health["B"]) == (True, 39)


def test_the_halves_of_a_limbless_body_share_its_dice():
    game = melee(lump("A", PowerName.DIVIDE_SELF, limbs=""), lump("B")).then("power:divide self")
    assert [list(map(str, who(game, name).body.pool)) for name in ("A", "A 2")] == [["2d6 on 6+"]] * 2


def test_repel_drives_back_the_paralysed_too():
    game = melee(lump("A", PowerName.REPEL), lump("B"))
    game.battle.correct(1, "idle", 2)
    assert spot(game.then("power:repel"), "B") == (0, 3.5)


def test_the_chip_and_the_log_count_the_same_moves():
    game = melee(lump("A", PowerName.STOMP), lump("B")).then("power:stomp", dice=FAILS)
    assert "A is exhausted, and will miss two moves" in game.log
    assert chips(game, "A")[0] == "Exhausted · 2 moves"


@pytest.mark.parametrize("power", [PowerName.REGENERATE, PowerName.BLOB_OF_DEATH, PowerName.NONE])
def test_the_offer_to_borrow_is_the_same_for_every_secret_power(power):
    game = melee(lump("A", PowerName.BORROW_POWER), lump("B", power), secret=True)
    game.then("attack", dice=[*HIT, *MISS, 1])
    assert (move(game, "borrow").label, game.asks.default) == ("Borrow its secret power", "borrow")
    assert game.then("borrow").state.players[1].revealed == (power == PowerName.REGENERATE)
