"""A study of which power wins most often, on equal bodies."""

from claysim.api import Study, Trial
from claysim.rulesets.clay.power_names import D26, PowerName
from claysim.rulesets.clay.samples import sculpted
from claysim.rulesets.clay.sheet import Claydonian


def standard(power: PowerName) -> Claydonian:
    """Return the study's creature, which has the attacks and the missiles to use any power."""
    return sculpted(power.value, "", 3, "large; normal x2", "marble x3; golf ball", power)


def _trials() -> list[Trial]:
    """Seat the powers in threes, since some do nothing in a duel. Any two meet at five to seven tables."""
    # Each seat's offsets run through 1 to 25 once, and the gaps between the two nearly do.
    offsets = [(step, 2 * step + (step >= 13)) for step in range(1, 25)] + [(25, 12)]
    tables = ([D26[(first + by) % 26] for by in (0, *pair)] for first in range(26) for pair in offsets)
    return [Trial(tuple(map(standard, powers)), tuple(power.value for power in powers)) for powers in tables]


POWERS = Study(
    "powers",
    "The 26 powers on equal bodies",
    "Bots play three-way games in the arena, on bodies with three legs, one large and two normal limbs, three marbles "
    "and a golf ball. An average power wins a third of its games.",
    _trials,
    runs=4,
)
