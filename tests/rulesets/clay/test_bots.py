"""The three strengths of bot. The full measure of them is the `clay_strength` benchmark."""

import msgspec
import pytest

from claysim import dice
from claysim.engine import bots
from claysim.rulesets.clay import study
from claysim.rulesets.clay.melee import Melee
from claysim.rulesets.clay.power import Power
from claysim.rulesets.clay.power_names import D26, PowerName
from claysim.rulesets.clay.samples import SAMPLES
from tests.benchmarks.clay_players import CLAY, passer, wins
from tests.conformance import fought
from tests.playing import lineup
from tests.rulesets.clay.kit import check_sound, lump, melee

PLAIN = study.standard(PowerName.NONE)


def test_easy_bots_play_the_games_that_they_always_did():
    """These are release 1's winners and lengths for the first eight seeds."""
    start, played = lineup(*SAMPLES[:4]).opening(0).state, []
    for seed in range(8):
        state = msgspec.convert(start, Melee)
        played.append((bots.play_unrecorded(CLAY, state, dice.seeded(1, seed)).winner, state.round))
    assert played == [(0, 10), (0, 14), (0, 11), (2, 16), (3, 11), (2, 10), (0, 12), (2, 15)]


@pytest.mark.parametrize(("skill", "target"), [("easy", "at:1"), ("steady", "at:2")])
def test_easy_hits_the_weakest_and_steady_the_leader(skill, target):
    game = melee(lump("A"), lump("B", own_hp=10), lump("C"), bots=skill)
    assert game.then("attack").asks.default == target


def test_doing_nothing_beats_easy_bots_and_not_steady_ones():
    assert wins(PLAIN, [PLAIN] * 2, "steady", "easy", range(60), passer) > 0.8
    assert wins(PLAIN, [PLAIN] * 2, "steady", "steady", range(60), passer) < 0.33


def test_a_sharp_bot_beats_easy_ones():
    assert wins(PLAIN, [PLAIN] * 2, "sharp", "easy", range(12)) > 0.55


@pytest.mark.parametrize("power", [PowerName.TOSS, PowerName.TELEPORT, PowerName.SPEED, PowerName.CREATE_LIMB])
def test_steady_bots_use_the_powers_that_easy_ones_neglect(monkeypatch, power):
    used = []
    monkeypatch.setattr(Power, "reveal", lambda *_: used.append(True))
    wins(study.standard(power), [PLAIN] * 2, "steady", "steady", range(60))
    assert len(used) >= 3


def test_a_seed_gives_one_game_between_sharp_bots():
    fight = lineup(*(sheet.but(own_hp=12) for sheet in SAMPLES[:3]), bots="sharp")
    assert fought(fight, 5).record.steps == fought(fight, 5).record.steps


def test_a_sharp_bot_does_not_look_at_a_secret_power():
    def move_against(power):
        game = melee(lump("A"), lump("B", power), lump("C"), spots=("0, 0", "3, 0", "-3, 0"), bots="sharp", secret=True)
        state = game.state
        move = CLAY.best_bot(state)(state, game.asks, dice.seeded(0))
        assert state == game.state
        return move

    assert len({move_against(power) for power in D26 if power != PowerName.MOVE_OUT_OF_TURN}) == 1


@pytest.mark.parametrize("first", range(0, 26, 7))
def test_sharp_bots_can_play_every_power(first):
    sheets = [study.standard(power).but(own_hp=10) for power in D26[first : first + 7]]
    state = msgspec.convert(lineup(*sheets, bots="sharp", secret=first > 7).opening(0).state, Melee)
    assert bots.play_unrecorded(CLAY, state, dice.seeded(first)).text != bots.STALEMATE
    check_sound(state)
