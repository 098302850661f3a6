"""The house prices of legs and limbs, in per cent of the can, for a creature that is sculpted from one."""

from collections.abc import Sequence

from claysim.rulesets.clay.parts import WHOLE_BODY, Limb, Size

# Set by simulation, so that no kind of body wins most of its duels. docs/clay.md has the method.
LEG = 1
LIMB = {Size.NORMAL: 4, Size.LARGE: 14, Size.VERY_LARGE: 37, Size.KILLER: 50}


def limb_cost(limb: Limb) -> int:
    """Return a limb's price. One with figures of its own costs as much as the smallest size that is as good."""
    return next((cost for size, cost in LIMB.items() if Limb.of(size).mean >= limb.mean), 100)


def shape_cost(legs: int, limbs: Sequence[Limb], slam: Limb = WHOLE_BODY) -> int:
    """Return the price of legs and limbs. A body with no limbs pays for the limb that it attacks as."""
    return legs * LEG + sum(map(limb_cost, limbs or [slam]))
