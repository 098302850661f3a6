"""Parsing armour class. It is stored descending, with 9 unarmoured."""

import re

from claysim.api import Refused, quoted
from claysim.rulesets.dungeon.notation.numbers import date_numbers, date_warning, normalised

UNARMOURED, BEST, WORST = 9, -13, 10
PIVOT = 19  # a descending class and its ascending twin add up to this

_NUMBER = r"(?<![\d.])-?\d{1,3}(?!\.?\d)"
_PAIR = re.compile(rf"({_NUMBER}) ?\[ ?({_NUMBER}) ?\]")
_ASCENDING = re.compile(r"^\[ ?\d+ ?\]$|\baac\b|\basc")
_FIGURE_FIRST = re.compile(r"(?:a?ac:? ?|\[ ?|\+)?-?\d+(?![\d-])")
_ACCOUNTING = re.compile(r"(?:\( ?([1-9]|10) ?\)|([1-9]|10) ?-)(?= ?\[|$)")  # a spreadsheet's (1) or 1- for -1
_ALWAYS_HIT = re.compile(r"no (?:hit|attack) roll|always (?:be )?hit|automatic")
_NEEDS_MAGIC = re.compile(r"[†‡]|\([sm]\)")


def needs_magic(text: str) -> bool:
    """Return whether the text has Basic Fantasy's mark for a monster that only silver or magic can wound."""
    return _NEEDS_MAGIC.search(text) is not None


def bare(text: str) -> int | None:
    """Return the first number, or None if the text itself says whether it is ascending or descending."""
    text = normalised(text[:40])
    found = re.search(_NUMBER, text)
    return None if found is None or "[" in text or _ASCENDING.search(text) or date_numbers(text) else int(found[0])


def runs_upwards(figures: list[int]) -> bool:
    """Guess whether armour classes are ascending. None descending is above 10, and few ascending are below 9."""
    return sum(figure > WORST for figure in figures) > sum(figure < UNARMOURED for figure in figures)


def read(typed: str, doubts: list[str], *, ascending: bool = False) -> int:
    text = re.sub(r"(?<![\d\]] )- (?=\d)", "-", normalised(typed))
    if pair := date_numbers(text):
        text = "{}/{}".format(*pair)
        doubts.append(date_warning(typed, text))
    if not ascending and (negative := _ACCOUNTING.match(text)):
        text = f"-{negative[1] or negative[2]}{text[negative.end() :]}"
        doubts.append(f"{quoted(typed)} is read as a negative number")
    if _ALWAYS_HIT.search(text):
        doubts.append(f"{quoted(typed)} is counted as unarmoured")
        return UNARMOURED
    one_way = _PAIR.sub(lambda pair: str(min(int(pair[1]), int(pair[2]))), text)
    figures = [int(figure) for figure in re.findall(_NUMBER, one_way)]
    if not figures or re.search(r"\dd\d|^#", text):
        raise Refused(f"{quoted(typed)} is not an armour class, such as 5, or [14] ascending")
    first = figures[0]
    upwards = one_way == text and (ascending or _ASCENDING.search(text) is not None)
    if first > WORST and not upwards:
        doubts.append(f"{quoted(typed)} is read as ascending")
    armour = PIVOT - first if upwards or first > WORST else first
    if armour < BEST:
        raise Refused(f"{quoted(typed)} is better than {BEST} [{PIVOT - BEST}], which nobody could hit")
    if armour > WORST:
        doubts.append(f"{quoted(typed)} is counted as {WORST}, the worst there is")
    elif len(figures) > 1 and figures[1:] != [PIVOT - first]:
        doubts.append(f"of {quoted(typed)}, the first is taken")
    elif not _FIGURE_FIRST.match(text):
        doubts.append(f"{quoted(typed)} is read as {armour}")
    return min(armour, WORST)
