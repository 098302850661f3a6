from math import sqrt

import pytest

from claysim.rulesets.tornado.forecast import forecast
from claysim.rulesets.tornado.report import simulated
from tests.rulesets.tornado.pieces import do, grid, piece


@pytest.mark.parametrize("days", [1, 7, 100])
def test_under_a_steady_gale(days):
    found = forecast(grid(piece("Toto", "toad")).state, days)
    assert 1 - found.tornadoes[0] == pytest.approx(1 - (5 / 6) ** days)
    _, one, two = found.tornadoes
    assert found.fates[0].struck == found.fates[0].lost == pytest.approx(one / 400 + two * (1 - (399 / 400) ** 2))


def test_a_calm_only_removes():
    found = forecast(do(grid(piece("Cow")).then(dice=[1, 3, 4, 1, 1, 5, 6]), "weather", wind="calm").state, 1)
    assert (found.tornadoes, found.fates[0].struck, found.heat) == ((0, 1, 0), 0, {})


def test_what_is_struck_lands_somewhere_or_is_lost():
    found = forecast(grid(piece("Cow", at=(1, 1)), piece("Flag", at=(20, 1), must_exist=True)).state, 1)
    cow, flag = found.fates.values()
    assert (cow.lost, len(cow.lands), flag.lost) == (pytest.approx(85 / 120 / 6 / 400), 35, 0)
    assert sum(found.heat.values()) + cow.lost == pytest.approx(cow.struck + flag.struck)


@pytest.mark.parametrize("weather", [{}, {"roll_wind": True, "single_roll": True}], ids=["steady", "rolled"])
def test_the_forecast_agrees_with_simulation(weather):
    pieces = (
        piece("Ann", "player", (1, 1), airspeeder=True),
        piece("Rock", "big rock", (2, 2)),
        piece("Cow", at=(3, 2)),
        piece("Hut", at=(4, 3), impassable=True),
        piece("Flag", at=(1, 3), must_exist=True),
    )
    state, runs = grid(*pieces, width=4, height=3, **weather).state, 3_000
    worked, played = forecast(state, 12), simulated(state, 12, runs, seed=1)
    pairs = [*zip(worked.tornadoes, played.tornadoes, strict=True)]
    for ours, theirs in zip(worked.fates.values(), played.fates.values(), strict=True):
        pairs += [(ours.struck, theirs.struck), (ours.lost, theirs.lost)]
    pairs += [(worked.heat.get(square, 0), landed) for square, landed in played.heat.items()]
    for chance, share in pairs:
        assert abs(chance - share) <= 4 * sqrt(chance * (1 - chance) / runs)
