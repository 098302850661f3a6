"""A simulation skips the log and the questions, and must still play the same fight."""

import pytest

from claysim import dice
from claysim.engine.bots import play_unrecorded
from claysim.rulesets import RULESETS
from tests.fights import start_of
from tests.playing import lineup

DUNGEON = RULESETS["dungeon"]


def asked(state, choice, face):
    return DUNGEON.bot(state, choice, face)


@pytest.mark.parametrize("options", [{}, {"initiative": "each"}, {"edition": "bx"}], ids=str)
def test_a_bot_that_is_not_asked_plays_as_one_that_is(options):
    party, monsters = DUNGEON.sample_sides
    fight = lineup(*party, *monsters, sides=[0] * len(party) + [1] * len(monsters), **options)
    rounds = set()
    for seed in range(25):
        quick, slow = start_of(fight), start_of(fight)
        outcomes = (
            play_unrecorded(DUNGEON, quick, dice.seeded(seed)),
            play_unrecorded(DUNGEON, slow, dice.seeded(seed), asked),
        )
        quick.aim()
        assert outcomes[0] == outcomes[1]
        assert DUNGEON.cards(quick) == DUNGEON.cards(slow)
        rounds.add(quick.round)
    assert len(rounds) > 3
