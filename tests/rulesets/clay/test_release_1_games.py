"""A game that release 1 began keeps its order of questions, and what it wrote on the sheets."""

from dataclasses import dataclass

import msgspec

from claysim.engine.requests import Ruling
from claysim.library.battles.lineup import Lineup
from claysim.rulesets import RULESETS
from claysim.rulesets.clay.power_names import PowerName
from tests.playing import Game, lineup
from tests.rulesets.clay.kit import HIT, WORKS, lump


@dataclass(frozen=True)
class OldLineup(Lineup):
    def opening(self, seed):
        opening = super().opening(seed)
        return msgspec.structs.replace(opening, state={k: v for k, v in opening.state.items() if k != "release"})


def old_game(*sheets):
    new = lineup(*sheets, mode="table")
    return Game(OldLineup(new.ruleset, new.entries, new.options)).then(dice=[6, 6, 6, 1, 1, 1])


def test_the_house_dice_still_come_before_the_referees_word():
    game = old_game(lump("A", PowerName.TOSS), lump("B")).then("power:toss", dice=[*WORKS, 6])
    assert game.asks.default == "stuck"
    assert isinstance(game.then("lands", dice=[6, 6]).asks, Ruling)
    assert game.then(12).health["B"] == 38


def test_only_kills_go_on_its_sheets():
    sheets = lump("A", limbs="normal"), lump("B", own_hp=1)
    game = old_game(*sheets).then("attack", dice=[*HIT, 1])
    assert RULESETS["clay"].sheets_after(game.state, sheets) == {0: sheets[0].but(kills=1), 1: sheets[1]}
