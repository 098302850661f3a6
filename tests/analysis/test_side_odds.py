"""The simulated coach of a game with several sides."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from claysim.analysis.moments import moments
from claysim.analysis.side_odds import SideAdviceCache, review, side_chances, with_moves
from claysim.rulesets import RULESETS
from claysim.rulesets.clay.power_names import PowerName
from tests.conformance import fought
from tests.playing import lineup
from tests.rulesets.clay.kit import HIT, MISS, lump, melee

CLAY = RULESETS["clay"]


def now(game):
    return moments(game.record)[-1]


def test_every_side_has_a_chance_and_the_giant_has_most():
    game = melee(lump("A", own_hp=5), lump("B", limbs="killer x2"), lump("C", own_hp=5))
    advice = side_chances(CLAY, now(game), 300)
    assert (sum(advice.shares), advice.shares[1] > 0.9, advice.runs > 10) == (pytest.approx(1), True, True)


def test_moves_are_weighed_for_whoever_chooses_if_there_is_time():
    game = melee(lump("A", limbs="killer", own_hp=1), lump("B", limbs="killer", own_hp=1)).then("end")
    moves = with_moves(CLAY, now(game), side_chances(CLAY, now(game), 400)).moves
    assert (game.asks.name, moves["attack"] > moves["end"] + 0.3) == ("B", True)
    assert with_moves(CLAY, now(game), side_chances(CLAY, now(game), 10)).moves == {}


def test_no_figure_depends_on_a_secret_power():
    def advice(power):
        moment = now(melee(lump("A", own_hp=8), lump("B", power, own_hp=8), secret=True).then("end"))
        return with_moves(CLAY, moment, side_chances(CLAY, moment, 500))

    assert advice(PowerName.ENDURANCE) == advice(PowerName.DROP) == advice(PowerName.NONE)


def test_a_half_played_turn_with_secrets_has_no_figure():
    game = melee(lump("A", PowerName.BORROW_POWER), lump("B", PowerName.DROP), secret=True)
    assert side_chances(CLAY, now(game.then("attack", dice=[*HIT, *MISS, 1])), 100).shares == ()


def test_the_review_follows_one_side_through_every_round():
    record = fought(lineup(*(lump(name, limbs="large x2", own_hp=15) for name in "ABC"), bots="steady"), 3).record

    async def moments_after(position):
        return moments(record, position)

    async def solve(task):
        return task()

    async def fill():
        while await cache.update():
            pass

    cache = SideAdviceCache(CLAY, moments_after, solve)
    cache.work, cache.is_persons = 400, lambda seat: False
    with ThreadPoolExecutor(1) as thread:  # this one may be running Qt's loop, for the window's tests
        thread.submit(asyncio.run, fill()).result()
    winner = record.outcome.winner
    assert cache.complete
    assert "gained the most" in review(cache.entries, winner, "W")
    assert "cost the most" in review(cache.entries, (winner + 1) % 3, "L")
