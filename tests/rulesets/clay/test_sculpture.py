"""One can: its prices, and the changes that it allows."""

import random
from contextlib import suppress

import pytest

from claysim.errors import Refused
from claysim.rulesets.clay.samples import FRESH_CAN
from claysim.rulesets.clay.sculpture import PartKind, Sculpture
from claysim.rulesets.clay.sheet import Claydonian


def sheet(**cells):
    return Claydonian.from_cells({"name": "A", **cells})


def test_only_a_one_can_creature_pays_for_legs_and_limbs():
    shape = {"legs": "4", "limbs": "large x2", "missiles": "golf ball"}
    assert (sheet(**shape).body_share, sheet(**shape, one_can="yes").body_share) == (90, 58)


def test_four_killer_limbs_do_not_fit():
    with pytest.raises(Refused, match="take 200% of the can"):
        sheet(limbs="killer x4", one_can="yes")


@pytest.mark.parametrize(("limbs", "left"), [("", 63), ("very large", 63), ("normal (6d6 on 6+)", 50)])
def test_an_attack_costs_the_same_however_it_is_come_by(limbs, left):
    assert sheet(limbs=limbs, one_can="yes").body_share == left


def test_whatever_is_sculpted_is_a_legal_sheet_with_the_same_clay_left():
    chance, shape = random.Random(1), Sculpture.of(FRESH_CAN)
    for _ in range(500):
        kind = chance.choice(list(PartKind))
        with suppress(Refused):
            shape = shape.resized(kind, chance.randint(0, len(shape.sizes(kind))), chance.randint(-1, 7))
        assert Claydonian.from_cells(shape.onto(FRESH_CAN).cells()).body_share == shape.left >= 1
