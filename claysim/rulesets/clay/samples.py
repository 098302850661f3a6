"""Ready-made creatures, and random ones."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from claysim.rulesets.clay import parts
from claysim.rulesets.clay.colours import CANS
from claysim.rulesets.clay.parts import LIMBS, MISSILES, Limb, Shot, Size
from claysim.rulesets.clay.power_names import D26, PowerName, Talent
from claysim.rulesets.clay.powers import power_of
from claysim.rulesets.clay.sheet import Claydonian

T = TypeVar("T")


def sculpted(name: str, colour: str, legs: int, limbs: str, missiles: str, power: PowerName) -> Claydonian:
    sheet = Claydonian(name=name, colour=colour, legs=legs, power=power)
    return sheet.but(limbs=LIMBS.read(limbs), missiles=MISSILES.read(missiles))


SAMPLES = (
    sculpted("Gloop", "green", 3, "normal; large", "marble x3; golf ball", PowerName.REGENERATE),
    sculpted("Mudlark", "orange", 2, "large; normal", "marble x2; golf ball x2", PowerName.TOSS),
    sculpted("Sir Squish", "blue", 6, "normal x4", "marble x3", PowerName.PARALYZE),
    sculpted("Wobble", "purple", 0, "large", "marble x4; golf ball", PowerName.CATCH),
    sculpted("Big Dollop", "yellow", 4, "", "golf ball x3; pea x2", PowerName.STOMP),
    sculpted("Snatch", "red", 5, "normal x3; large", "marble; pea x2", PowerName.RIP_LIMBS_OFF),
    sculpted("Twiddle", "pink", 4, "large x2", "marble x4; golf ball", PowerName.DIVIDE_SELF),
    sculpted("Blink", "teal", 1, "large; normal x2", "large; marble", PowerName.TELEPORT),
)

FRESH_CAN = sculpted("My creature", "orange", 0, "normal", "", PowerName.ROLLED).but(one_can=True)

_HEADS = ("Blob", "Glump", "Squid", "Wob", "Splat", "Dump", "Gunk", "Smudge", "Plonk", "Grub", "Squelch", "Thud")
_TAILS = ("kin", "zilla", "ington", "let", "o", "ula", "worth", "sworth", "ette", "imus", "bert", "er")
_SIZES = (*[Size.NORMAL] * 7, *[Size.LARGE] * 4, Size.VERY_LARGE)
_SHOTS = (Shot.PEA, *[Shot.MARBLE] * 4, Shot.GOLF_BALL, Shot.GOLF_BALL, Shot.LARGE)
_MOST_IN_MISSILES, _LEAST_IN_BODY = 50, 40  # per cent


def random_creature(face: Callable[[int], int]) -> Claydonian:
    """Make a random legal creature, with a power that its body can use."""

    def one_of(things: Sequence[T]) -> T:
        return things[face(len(things)) - 1]

    limbs = [Limb.of(one_of(_SIZES)) for _ in range(one_of((0, 1, 2, 2, 2, 3, 3, 4, 4)))]
    shots = sorted((one_of(_SHOTS) for _ in range(face(7) - 1)), key=lambda shot: shot.cost)
    while sum(shot.cost for shot in shots) > _MOST_IN_MISSILES:
        shots.pop()
    attacks = len(parts.strikes(limbs, None))
    return Claydonian(
        name=one_of(_HEADS) + one_of(_TAILS),
        colour=one_of(list(CANS)),
        legs=face(7) - 1,
        limbs=parts.limb_rows(limbs),
        missiles=parts.missile_rows(shots),
        power=one_of([name for name in D26 if not power_of(Talent(name)).why_unusable(attacks, len(shots))]),
    )


def random_sculpture(face: Callable[[int], int]) -> Claydonian:
    """Make a random creature that has paid for its legs and limbs, and so is a fair match for a sculpted one."""
    while (made := random_creature(face).but(one_can=True)).body_share < _LEAST_IN_BODY:
        pass
    return made
