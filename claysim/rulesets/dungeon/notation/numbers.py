"""Helpers that the parsers share: normalising text, ranges as dice, and numbers that spreadsheets made into dates."""

import re
from datetime import date, timedelta

from claysim import dice
from claysim.api import Refused, quoted
from claysim.dice import range_dice

DICE = r"(?<![a-z\d])\d{0,3} ?d(?:\d{1,4}|%)"
NOTHING = re.compile(r"[-?]*|none|nil|no|n/?a|no attacks?")

_FRACTIONS = {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⅓": " 1/3", "⅛": " 1/8", "⁄": "/"}
_PLAIN = str.maketrans(_FRACTIONS | dict.fromkeys("−–—‑‒－", "-") | dict.fromkeys("×✕", "x") | {"＋": "+"})
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_TIME = re.compile(r"[ t]\d\d?:\d\d(?::\d\d)?(?:\.0+)?(?: ?[ap]m|z)?$")
_DAY_ZERO = date(1899, 12, 30)


def normalised(text: str, longest: int = 400) -> str:
    if len(text) > longest:
        raise Refused(f"{quoted(text)} is longer than {longest:,} characters")
    text = re.sub(r"^(-?\d+)[.,]0+$", r"\1", text.strip())
    return " ".join(re.sub("[\u200b\ufeff\xad]", "", text).translate(_PLAIN).casefold().split())


def mean_dice(mean: float) -> str:
    """Return dice with this average, to the nearest half, for a table that gives only the average."""
    halves = round(mean * 2)
    if halves % 2 == 0:
        return str(halves // 2)
    low = min(halves // 2, 1) if halves <= 13 else halves // 2 - 3
    return range_dice(low, halves - low)


def mean(text: str) -> float:
    """Return the average of plain dice, the only kind that these parsers accept."""
    expression = dice.parse(text)
    return expression.bonus + sum(pool.times * pool.count * (pool.sides + 1) / 2 for pool in expression.pools)


def date_numbers(text: str) -> tuple[int, int] | None:
    """Recover the two numbers that a spreadsheet took for a date, the month first where that is known."""
    text = _TIME.sub("", text)
    if found := re.fullmatch(rf"0?(\d\d?)\.?[-/ ]?{_MONTH}(?:[-/ ]\d{{2,4}})?", text):
        return _MONTHS.index(found[2]) + 1, int(found[1])
    if found := re.fullmatch(rf"{_MONTH}[-/ ]?(?:19)?(\d\d?)(?:,? \d{{4}})?", text):
        return _MONTHS.index(found[1]) + 1, int(found[2])
    if found := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", text):
        year, month, day = map(int, found.groups())
    elif found := re.fullmatch(r"(\d\d?)[-/.](\d\d?)[-/.]((?:19|20)\d\d|2\d)", text):
        month, day, year = map(int, found.groups())
        year += 2000 if year < 100 else 0
    elif re.fullmatch(r"[1-5]\d{4}", text):
        year, month, day, *_ = (_DAY_ZERO + timedelta(int(text))).timetuple()
    else:
        return None
    # There is no 36th of March, so 3-36 becomes the first of March 1936.
    return (max(month, day), year % 100) if year < 2000 and 1 in (month, day) else (month, day)


def date_warning(text: str, meant: str) -> str:
    return f"{quoted(text)} looks like a date that a spreadsheet made of {meant}, and is read as that"
