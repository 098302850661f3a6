"""Whole games between bots."""

import random
from itertools import combinations, combinations_with_replacement

import msgspec
import pytest

from claysim import dice
from claysim.engine import bots
from claysim.engine.steps import Seat
from claysim.library import Library
from claysim.rulesets import RULESETS
from claysim.rulesets.clay import ClayORama, study
from claysim.rulesets.clay.melee import Melee
from claysim.rulesets.clay.power import Power
from claysim.rulesets.clay.power_names import D26, PowerName
from claysim.rulesets.clay.samples import SAMPLES
from tests.benchmarks.clay_players import gambler, wins
from tests.conformance import Conformance, fought
from tests.playing import lineup
from tests.rulesets.clay.kit import check_sound, lump

CLAY = RULESETS["clay"]
STANDARD = [study.standard(power) for power in D26]


class Checked(ClayORama):
    def outcome(self, state):
        check_sound(state)
        return super().outcome(state)


def asked(state, choice, face):
    """The usual bot, in a form that the rules cannot skip asking."""
    check_sound(state)
    return CLAY.bot(state, choice, face)


def state_of(*sheets, **setup):
    return msgspec.convert(lineup(*sheets, **setup).opening(0).state, Melee)


@pytest.mark.parametrize("skill", ["easy", "steady"])
def test_every_pairing_of_powers_ends_soundly_and_every_power_acts(monkeypatch, skill):
    acted, reveal = set(), Power.reveal
    monkeypatch.setattr(Power, "reveal", lambda power, *args: (acted.add(power.name), reveal(power, *args)))
    bodies = (
        {"limbs": "large; normal x2", "missiles": "marble x2; golf ball", "legs": 3, "own_hp": 30},
        {"limbs": "normal x4", "legs": 1, "own_hp": 24},
        {"limbs": "large", "missiles": "marble", "legs": 5, "own_hp": 24},
    )
    for number, pair in enumerate(combinations_with_replacement(D26, 2)):
        for seed, body in enumerate(bodies):
            bystanders = [lump("C", own_hp=12)] * (seed == 2)
            state = state_of(lump("A", pair[0], **body), lump("B", pair[1], **body), *bystanders, bots=skill)
            outcome = bots.play_unrecorded(Checked(), state, dice.seeded(number, seed), asked if seed == 2 else None)
            assert outcome.text != bots.STALEMATE, pair
    assert acted == set(D26)


@pytest.mark.parametrize("skill", ["easy", "steady"])
def test_a_game_goes_the_same_whether_or_not_the_bot_is_asked(skill):
    for seed in range(52):
        table = random.Random(seed).sample(STANDARD, 3)
        one, other = (state_of(*table, bots=skill, mode="arena" if seed % 4 else "table") for _ in range(2))
        bots.play_unrecorded(CLAY, one, dice.seeded(seed))
        bots.play_unrecorded(CLAY, other, dice.seeded(seed), asked)
        assert one == other


@pytest.mark.parametrize("mode", ["arena", "table"])
def test_a_full_table_in_teams(mode):
    for seed in range(3):
        powers = random.Random(seed).sample(D26, 12)
        state = state_of(*map(study.standard, powers), sides=[seat % 3 for seat in range(12)], mode=mode)
        outcome = bots.play_unrecorded(Checked(), state, dice.seeded(seed))
        assert {creature.side for creature in state.fighters if creature.alive} == {outcome.winner}


@pytest.mark.parametrize(
    "harmless",
    [lump("A", own_attacks=0), lump("A", PowerName.REGENERATE, "normal (1d6 on 12+)"), lump("A", own_move=0)],
)
def test_two_that_cannot_hurt_each_other_draw(harmless):
    record = fought(lineup(harmless, harmless), 1).record
    assert (record.outcome.winner, record.state["round"] < 100) == (None, True)


def test_bots_beat_a_player_who_picks_at_random():
    lost = [wins(body, [body], "easy", "easy", range(20 * n, 20 * n + 20), gambler) for n, body in enumerate(STANDARD)]
    assert sum(lost) / len(lost) <= 0.22


def test_no_seat_is_picked_on():
    sheets = [study.standard(PowerName.NONE)] * 3
    winners = [bots.play_unrecorded(CLAY, state_of(*sheets), dice.seeded(seed)).winner for seed in range(150)]
    assert all(35 <= winners.count(seat) <= 65 for seat in range(3))


def test_the_study_seats_every_power_alike():
    tables = [trial.subjects for trial in study.POWERS.trials()]
    assert {sum(table[seat] == name for table in tables) for name in D26 for seat in range(3)} == {25}
    assert {sum(one in table and other in table for table in tables) for one, other in combinations(D26, 2)} == {
        5,
        6,
        7,
    }


class TestAtTheTableInTeams(Conformance):
    lineup = lineup(*(sheet.but(own_hp=15) for sheet in SAMPLES[4:7]), sides=[0, 1, 0], mode="table", secret=True)


@pytest.mark.parametrize(
    ("power", "told"),
    [
        (PowerName.DIVIDE_SELF, "splits off"),
        (PowerName.TRADE, "trades bodies"),
        (PowerName.DRAIN_POWER, "drains Regenerate"),
    ],
)
def test_undo_and_reopening_inside_a_counterattack_that_moves_a_body_or_a_power(tmp_path, power, told):
    sheets = lump("A", PowerName.REGENERATE, "normal"), lump("B", power, "normal x4")
    steps = [
        *["6 6 6", "1 1 1"],
        "attack",
        "1 1",
        f"power:{power.lower()}",
        *["6 6"] * (power != PowerName.DIVIDE_SELF),
    ]
    with Library(tmp_path) as library:
        battle = library.battles.start(lineup(*sheets, mode="table"), 1, [Seat(own_dice=True)] * 2)
        views = [battle.view()]
    for step in steps:
        with Library(tmp_path) as library:
            battle = library.battles.open(battle.id)
            assert battle.view() == views[-1]
            battle.enter(step) if step[0].isdigit() else battle.choose(step)
            views.append(battle.view())
    assert views[-2].scene.state.counter is not None
    assert any(told in str(entry.line) for entry in views[-1].log)
    for earlier in reversed(views[:-1]):
        with Library(tmp_path) as library:
            assert library.battles.open(battle.id).undo().scene.state == earlier.scene.state
