"""Parsing hit dice, and the hit points and attack roll that follow from them."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from claysim import dice
from claysim.api import Refused, quoted
from claysim.dice import range_dice
from claysim.rulesets.dungeon.notation.numbers import DICE, date_numbers, date_warning, mean, normalised

A_DIE = 4.5
MOST = 200
MOST_POINTS = 9_999

_AMOUNT = rf"{DICE}(?: ?[+-] ?\d+)?|\d+ ?- ?\d+|\d+"
_POINTS = re.compile(rf"\(?(?:hp:? ?({_AMOUNT})|({_AMOUNT}) ?(?:hps?|h\.p\.?|hit ?points?|hits|points?|pts?)\b)\)?")
_AS_DICE = re.compile(r"(\d{0,3}) ?d(\d{1,3})(?: ?([+-]) ?(\d{1,3}))?(?![\d.])")
_FRACTION = re.compile(r"(?:(\d{1,3}) )?([1-7]) ?/ ?([2-8])(?![\d/]| /)|(\d{0,3}[.,]\d{1,3})(?!\d)")
_WHOLE = re.compile(rf"(\d{{1,3}})(?![\d.])(?: ?\+ ?({DICE}(?:[+-]\d+)?|\d+ ?- ?\d+|\d{{1,3}})| ?- ?(\d{{1,3}}))?")
_ORNAMENT = re.compile(r"[*†‡]+|^hd:? ?|\b(?:hd|hit dic?e|dice)\b|\+$")
_ASIDE = re.compile(r"[(\[][^)\]]*[)\]]")


@dataclass(frozen=True)
class HitDice:
    text: str
    level: float  # the dice alone: a half, or 4 for 4+1
    plus: float  # what is added to them, on average
    dice: str  # for its hit points

    @property
    def hit_points(self) -> float:
        return max(self.level * A_DIE + self.plus, 1)

    @property
    def rank(self) -> float:
        """A sort key, by which 4+1 comes after 4 and before 4½."""
        return self.level + max(min(self.plus, 20), -20) / 100

    @property
    def needs(self) -> int:
        """The d20 roll that it needs to hit armour class 2."""
        rank = self.rank
        if rank <= 1:
            return 17
        if 4 <= rank <= 6:
            return 12
        return next((needs for below, needs in ((2, 16), (3, 15), (4, 13), (9, 11), (11, 9)) if rank < below), 7)


@lru_cache(maxsize=2048)
def parse(text: str) -> HitDice:
    return read(text, [])


def read(typed: str, doubts: list[str]) -> HitDice:
    text = normalised(typed)
    if pair := date_numbers(text):
        low, high = sorted(pair)
        text = f"1/{high}" if low == 1 and high in (2, 3, 4, 6, 8) else f"{low}-{high}"
        doubts.append(date_warning(typed, text))
    text = re.sub(r"^(?:<|less than) ?1\b", "1/2", _ORNAMENT.sub("", text).strip())
    if several := re.fullmatch(r"(\d+)(?: ?(?:/|,|or) ?\d+)+ hp", text):
        text = f"{several[1]} hp, and others"
    found = _as_points(text) or _as_dice(text) or _as_fraction(text) or _as_whole(text)
    if found is None or not 0 < found[0].level <= MOST:
        # What is below one die often has its hit points in brackets.
        found = _as_points(text[1:].strip()) if text.startswith("0 (") else None
    if found is None or found[0].hit_points > MOST_POINTS:
        raise Refused(f"{quoted(typed)} is not hit dice, such as 4+1, 1/2 or 12 hp")
    hit_dice, rest = found
    if _ASIDE.sub("", rest).strip(" .,;"):
        doubts.append(f"of {quoted(typed)}, {hit_dice.text} is taken")
    return hit_dice


def _as_points(text: str) -> tuple[HitDice, str] | None:
    if (found := _POINTS.match(text)) is None:
        return None
    amount = _amount(found[1] or found[2])
    return HitDice(f"{amount} hp", mean(amount) / A_DIE, 0, amount), text[found.end() :]


def _as_dice(text: str) -> tuple[HitDice, str] | None:
    if (found := _AS_DICE.match(text)) is None:
        return None
    amount, count = dice.parse(found[0]), int(found[1] or 1)
    if found[2] == "8":
        name = f"{count}{amount.bonus:+}" if amount.bonus else str(count)
        # 2-3 would read back as a range.
        if -amount.bonus <= min(count, 3):
            return HitDice(name, count, amount.bonus, amount.text), text[found.end() :]
    return _as_points(f"{amount.text} hp{text[found.end() :]}")


def _as_fraction(text: str) -> tuple[HitDice, str] | None:
    if (found := _FRACTION.match(text)) is None or (found[2] and found[2] >= found[3]):
        return None
    if found[4]:
        level = Fraction(found[4].replace(",", ".")).limit_denominator(8)
    else:
        level = int(found[1] or 0) + Fraction(int(found[2]), int(found[3]))
    whole, part = divmod(level, 1)
    if not part:
        return _as_whole(f"{whole}{text[found.end() :]}")
    rolled = (f"{whole}d8+" if whole else "") + (f"1d{max(round(part * 8), 2)}" if part > 1 / 6 else "1")
    return HitDice(f"{whole or ''} {part}".strip(), float(level), 0, rolled), text[found.end() :]


def _as_whole(text: str) -> tuple[HitDice, str] | None:
    if (found := _WHOLE.match(text)) is None or not (count := int(found[1])):
        return None
    rest = text[found.end() :]
    if re.match(r" ?d\b|[a-z]| ?/ ?0", rest):
        return None
    if found[2]:
        plus = _amount(found[2])
        rest = re.sub(r"^ ?(hp|hit points)", "", rest)
        return HitDice(f"{count}+{plus}", count, mean(plus), f"{count}d8+{plus}"), rest
    if found[3] and int(found[3]) <= min(count, 3):
        return HitDice(f"{count}-{int(found[3])}", count, -int(found[3]), f"{count}d8-{int(found[3])}"), rest
    return HitDice(str(count), count, 0, f"{count}d8"), text[found.end(1) :]


def _amount(text: str) -> str:
    span = re.fullmatch(r"(\d+) ?- ?(\d+)", text)
    return range_dice(int(span[1]), int(span[2])) if span else dice.parse(text).text
