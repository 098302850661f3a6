"""Dice: read the notation, roll it, take a player's real dice, and work out the odds.

>>> parse("2D6 + 3").roll(scripted([5, 3])).total
11
>>> read_throw(parse("2d6+3"), "5 3", faces_matter=True).total
11
>>> round(distribution(parse("2d6")).at_least(10), 3)
0.167
"""

from claysim.dice.distribution import Distribution, distribution
from claysim.dice.expression import Expression, Throw
from claysim.dice.notation import MOST_DICE, parse
from claysim.dice.pool import FATE, Die, die_name, face_text
from claysim.dice.request import OtherReading, RollRequest, range_dice, read_request
from claysim.dice.rolling import OutOfDice, hashed, new_seed, scripted, seeded
from claysim.dice.typed import read_faces, read_throw, read_throws

__all__ = [
    "FATE",
    "MOST_DICE",
    "Die",
    "Distribution",
    "Expression",
    "OtherReading",
    "OutOfDice",
    "RollRequest",
    "Throw",
    "die_name",
    "distribution",
    "face_text",
    "hashed",
    "new_seed",
    "parse",
    "range_dice",
    "read_faces",
    "read_request",
    "read_throw",
    "read_throws",
    "scripted",
    "seeded",
]
