"""The 26 powers and the made-up one. Importing this package registers them all with `power_of`."""

from claysim.rulesets.clay.power import Power, power_of
from claysim.rulesets.clay.power_names import PowerName
from claysim.rulesets.clay.powers import blows, body, motion, theft, thrown, toss

__all__ = ["blows", "body", "motion", "power_of", "theft", "thrown", "toss"]


class Unrolled(Power):
    name = PowerName.ROLLED
    does = "It rolls a d26 for its power as each game begins, and again if it cannot use what comes up."


class Powerless(Power):
    name = PowerName.NONE
    does = "It has only its limbs and its missiles."
