from collections import Counter
from itertools import product

import pytest

from claysim.engine.battle import Battle
from claysim.rulesets.tornado.grid import around
from tests import playing
from tests.conformance import Conformance
from tests.rulesets.tornado.pieces import TORNADO, by, do, grid, piece, places

STRIKE = [1, 10, 10]


@pytest.mark.parametrize("kind", ["player", "toad"])
def test_a_player_or_toad_loses_15_points_and_goes_to_limbo(kind):
    game = grid(piece("Toto", kind, points=10)).then(dice=STRIKE)
    assert (places(game), game.health) == ({"Toto": "limbo"}, {"Toto": -5})
    assert game.log == [
        "Gale Force [1] a tornado forms",
        "It touches down [10] [10] at (10,10)",
        "Toto goes to Limbo and loses points 10 → -5",
    ]


def test_an_airspeeder_is_a_piece_of_its_own():
    game = grid(piece("Ann", "player", airspeeder=True)).then(dice=[*STRIKE, by(2, -3)])
    assert places(game) == {"Ann": "limbo", "Ann’s airspeeder": (12, 7)}
    assert not game.state.fighters[0].airspeeder


@pytest.mark.parametrize(
    ("kind", "fate"),
    [
        ("gremlin", "hiding"),
        ("big rock", (10, 10)),
        ("ancient monolith", (10, 10)),
        ("siren", "removed"),
        ("big stick", "destroyed"),
    ],
)
def test_the_other_listed_kinds(kind, fate):
    assert places(grid(piece("It", kind), piece("Near", kind, (10, 11))).then(dice=STRIKE)) == {
        "It": fate,
        "Near": (10, 11),
    }


@pytest.mark.parametrize(("throwable", "verb"), [(True, "thrown"), (False, "moved")])
def test_anything_else_is_flung(throwable, verb):
    game = grid(piece("Cow", throwable=throwable)).then(dice=[*STRIKE, 1])
    assert game.log[-1] == f"Cow is {verb} [1] to (5,15)"


def test_from_a_corner_most_flings_are_off_the_grid():
    fates = Counter()
    for face in range(1, 121):
        fates[places(grid(piece("Cow", at=(1, 1))).then(dice=[1, 1, 1, face]))["Cow"]] += 1
    assert fates == {"destroyed": 85} | {at: 1 for at in product(range(1, 7), repeat=2) if at != (1, 1)}


def test_only_an_impassable_piece_is_destroyed_by_landing_on_one():
    pieces = piece("Hut", impassable=True), piece("Cow"), piece("Rock", "big rock", (11, 10))
    game = grid(*pieces).then(dice=[*STRIKE, by(1, 0), by(1, 0)])
    assert places(game) == {"Hut": "destroyed", "Cow": (11, 10), "Rock": (11, 10)}
    assert "where Rock stands, and is destroyed" in game.log[-2]


def test_a_piece_that_must_exist_is_drawn_again_among_the_legal_squares():
    game = grid(piece("Flag", at=(1, 1), must_exist=True)).then(dice=[1, 1, 1, by(-1, 0)])
    assert game.asks.dice == "1d35"
    assert places(game.then(dice=[35])) == {"Flag": (6, 1)}


def walled(*gaps):
    return [piece(f"Rock {at}", "big rock", at) for at in around((10, 10)) if at not in gaps]


def test_in_a_full_neighbourhood_it_stays_put_and_the_day_ends():
    game = grid(piece("Hut", impassable=True, must_exist=True), *walled()).then(dice=STRIKE)
    assert game.log[-1] == "Hut stays put: it must exist, and has no legal square to come to rest on"
    assert (places(game)["Hut"], game.moves[0]) == ((10, 10), "day")


def test_two_tornadoes_do_not_toss_it_for_ever():
    game = grid(piece("Flag", at=(1, 1), must_exist=True), width=2, height=1).then(dice=[1, 2, 1, 1, 1, 1, 1])
    assert "stays put" in game.log[-1]


def test_landing_on_the_other_tornado_flings_it_again():
    game = grid(piece("Cow")).then(dice=[1, 14, 10, 1, *STRIKE, by(4, 0), by(5, 5)])
    assert game.log[-2].endswith("to (14,10) into the other tornado")
    assert places(game) == {"Cow": (19, 15)}


def test_a_second_tornado_needs_two_ones_and_there_is_never_a_third():
    game = grid().then(dice=[2, 1, 3, 4, 1, 2])
    assert game.state.tornadoes == [(3, 4)]
    assert game.then(dice=[1, 1, 5, 6, 1]).state.tornadoes == [(3, 4), (5, 6)]
    assert game.log[-1] == "Gale Force [1] two tornadoes is the limit"
    assert "raise" not in [act.id for act in TORNADO.acts(game.state)]


def test_the_single_roll_option():
    assert grid(single_roll=True).then(dice=[1, 3, 4, 1, 5, 6]).state.tornadoes == [(3, 4), (5, 6)]


@pytest.mark.parametrize("wind", ["calm", "breezy", "windy"])
def test_any_other_wind_removes_the_oldest(wind):
    game = do(grid().then(dice=[1, 3, 4, 1, 1, 5, 6]), "weather", wind=wind)
    assert game.then("day").state.tornadoes == [(5, 6)]
    assert game.then(("days", "3")).state.tornadoes == []
    assert game.state.round == 6


def test_the_rolled_wind_goes_a_step_at_a_time():
    game = grid(wind="calm", roll_wind=True)
    winds = [game.then(dice=faces).state.weather.wind for faces in ([1], [5], [3], [4], [6], [6, 2], [5, 2], [2])]
    assert winds == ["calm", "breezy", "breezy", "breezy", "windy", "gale force", "gale force", "windy"]


def test_the_120_landing_squares_are_uniform_over_many_seeds():
    set_up, landed = playing.lineup(piece("Cow")), Counter()
    for seed in range(2_400):
        battle = Battle.begin(TORNADO, set_up.opening(seed))
        battle.intervene("raise", None, {"x": "10", "y": "10"})
        landed[battle.state().fighters[0].at] += 1
    assert set(landed) == set(product(range(5, 16), repeat=2)) - {(10, 10)}
    # Chi-squared with 119 degrees of freedom passes 173 one time in a thousand.
    assert sum((count - 20) ** 2 / 20 for count in landed.values()) < 173


def test_many_days_are_one_step_and_the_same_as_one_at_a_time():
    set_up = playing.lineup(*TORNADO.sample_sheets, **TORNADO.sample_options)
    at_once, singly = (Battle.begin(TORNADO, set_up.opening(3)) for _ in range(2))
    at_once.choose("days", "60")
    for _ in range(60):
        singly.advance()
    assert (playing.read(at_once.record), at_once.state()) == (playing.read(singly.record), singly.state())
    at_once.record.undo()
    singly.record.undo()
    assert (at_once.state().round, singly.state().round) == (0, 59)


def test_rolling_again_takes_back_only_the_last_day():
    battle = Battle.begin(TORNADO, playing.lineup(piece("Cow")).opening(3))
    battle.choose("days", "5")
    battle.reroll()
    assert battle.state().round == 5
    assert {step.round for step in battle.record.steps[-3:]} == {5}


def test_a_run_of_days_with_real_dice_can_be_cut_short():
    game = do(grid().then(("days", "9"), dice=[2]), "halt").then(dice=[2])
    assert (game.state.round, game.moves[0]) == (2, "day")


class TestACrowdedGridInAChangingWind(Conformance):
    lineup = playing.lineup(
        *(piece(f"Thing {n}", at=(None, None), impassable=n % 2 == 0, must_exist=n % 3 == 0) for n in range(10)),
        piece("Ann", "player", (1, 1), airspeeder=True),
        width=3,
        height=3,
        roll_wind=True,
        single_roll=True,
    )
