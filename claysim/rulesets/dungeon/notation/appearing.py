"""Parsing a monster's number appearing."""

import re

from claysim import dice
from claysim.api import Refused, quoted
from claysim.dice import range_dice
from claysim.rulesets.dungeon.notation.numbers import DICE, date_numbers, date_warning, normalised

_AMOUNT = re.compile(
    rf"(?P<dice>{DICE})(?: ?(?P<plus>[+-] ?\d+))?(?: ?[x*] ?(?P<times>\d+))?"
    r"|(?P<low>\d+) ?(?:-|to) ?(?P<high>\d+)|(?<![\d.])(?P<flat>[1-9]\d{0,3})(?! ?d\b|d|\d)"
)


def read(typed: str, doubts: list[str]) -> tuple[str, bool]:
    """Return the first amount that is not 0, as dice, and whether the text says more than that."""
    text = normalised(typed)
    if pair := date_numbers(text):
        text = "{}-{}".format(*sorted(pair))
        doubts.append(date_warning(typed, text))
    if (found := _AMOUNT.search(text)) is None:
        if re.search(r"\dd\b", text):
            raise Refused("dice need sides, as in 2d6")
        raise Refused(f"{quoted(typed)} is not a number, dice or a range, such as 2d6 or 10-20")
    if found["dice"]:
        times, plus = int(found["times"] or 1), int((found["plus"] or "0").replace(" ", ""))
        amount = dice.parse(f"{found['dice']}*{times}{plus * times:+}").text
    else:
        amount = found["flat"] or range_dice(int(found["low"]), int(found["high"]))
    return amount, found[0].strip() != text
