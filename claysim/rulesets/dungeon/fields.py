"""The field types of a stat block. Typed text must be understood in full; only an import may make assumptions."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from claysim.api import Field, Number, Refused, Text, fold_label, quoted
from claysim.rulesets.dungeon import basic, melee
from claysim.rulesets.dungeon.notation import appearing, armour, attacks, hit_dice, specials
from claysim.rulesets.dungeon.notation.numbers import mean, normalised

T = TypeVar("T")


def _whole(read: Callable[[str, list[str]], T], text: str, wanted: str) -> T:
    doubts: list[str] = []
    value = read(text, doubts)
    if doubts:
        raise Refused(f"{quoted(text)} is not {wanted}")
    return value


@lru_cache(maxsize=2048)
def _damage(text: str) -> str:
    wanted = "damage, such as 1d8, 2 × claw 1d4 / bite 1d8 + poison, or 0"
    turnbulls = melee.read(text)
    modes = _whole(attacks.read, text if turnbulls is None else turnbulls[0], wanted)
    if any(attack.damage is None and not attack.effects for mode in modes for attack in mode.attacks):
        raise Refused(f"{quoted(text)} is not {wanted}")
    return attacks.written(modes)


@dataclass(frozen=True, eq=False)
class ArmourField(Field):
    def read(self, text: str) -> int | None:
        return armour.read(text, []) if text.strip() else None


@dataclass(frozen=True, eq=False)
class HitDiceField(Field):
    def read(self, text: str) -> str:
        return _whole(hit_dice.read, text, "hit dice, such as 4+1, 1/2 or 12 hp").text if text.strip() else ""

    def measure(self, value: str) -> float | None:
        return hit_dice.parse(value).rank if value else None


@dataclass(frozen=True, eq=False)
class DamageField(Field):
    def read(self, text: str) -> str:
        return _damage(text)

    def measure(self, value: str) -> float | None:
        return attacks.damage_a_round(attacks.parse(value))


@dataclass(frozen=True, eq=False)
class SpecialsField(Field):
    def read(self, text: str) -> str:
        return specials.written(specials.parse(Text("", lines=True, most=specials.LONGEST).read(text)))


@dataclass(frozen=True, eq=False, kw_only=True)
class Amount(Field):
    """A field for a number, plain dice, or a range such as 10-20."""

    optional: bool = False

    def read(self, text: str) -> str:
        if self.optional and not text.strip():
            return ""
        amount, more = _whole(appearing.read, text, "a number, dice or a range")
        if more or mean(amount) > 9_999:
            raise Refused(f"{quoted(text)} is not a number, dice or a range, such as 2d6 or 10-20")
        return amount

    def measure(self, value: str) -> float | None:
        return mean(value) if value else None


@dataclass(frozen=True, eq=False, kw_only=True)
class Decimal(Field):
    """A field for a decimal number, which may be left empty."""

    high: float

    def read(self, text: str) -> float | None:
        if not text.strip():
            return None
        try:
            number = float(normalised(text).removeprefix("x").replace(",", "."))
        except ValueError:
            number = -1
        if not 0 <= number <= self.high:
            raise Refused(f"{quoted(text)} is not a number from 0 to {self.high:,.0f}")
        return number

    def write(self, value: float | None) -> str:
        return "" if value is None else f"{value:.10g}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Thac0Field(Number):
    """A THAC0, which may be followed by its attack bonus as in `17 [+2]`."""

    def read(self, text: str) -> int | None:
        return super().read(re.sub(r"^(\d+)\s*[\[(]\s*[+\-−–]?\d+\s*[\])]$", r"\1", text.strip()))


_COPPERS = {"pp": 500, "gp": 100, "ep": 50, "sp": 10, "cp": 1}
_HEAP = re.compile(rf"(\d{{1,3}}(?:,\d{{3}}){{1,3}}|\d{{1,12}}) ?({'|'.join(_COPPERS)})\b[ ,;+]*(?:and )?", re.I)


@dataclass(frozen=True, eq=False, kw_only=True)
class Points(Number):
    """Experience or gold. These are never fractions, so `1,200` or `1.200` is twelve hundred."""

    def read(self, text: str) -> int | None:
        text = re.sub(r"(?i)(?<=\d)\s*(?:xp|gp)$", "", text.strip())
        grouped = re.fullmatch(r"[1-9]\d{0,2}([,.'\s]\d{3})+", text)
        return super().read(re.sub(r"\D", "", text) if grouped else text)


@dataclass(frozen=True, eq=False, kw_only=True)
class Coins(Points):
    """Gold pieces, or mixed coins such as `500 gp, 2,000 sp`, which are read as their worth in whole gold pieces."""

    def read(self, text: str) -> int | None:
        heaps = _HEAP.findall(text)
        if not heaps or _HEAP.sub("", text).strip():
            return super().read(text)
        coppers = sum(int(count.replace(",", "")) * _COPPERS[coin.casefold()] for count, coin in heaps)
        return super().read(str(coppers // _COPPERS["gp"]))


@dataclass(frozen=True, eq=False)
class SavesField(Field):
    """Five saves, as `D12 W13 P14 B15 S16`, as five numbers, or as a class and level such as `F2`."""

    def read(self, text: str) -> str:
        return basic.written_saves(read_saves(text)) if text.strip() else ""


@lru_cache(maxsize=512)
def read_saves(typed: str) -> basic.Saves:
    text = re.sub(r" ?\([^()]*\)$", "", normalised(typed))
    lettered = dict(re.findall(r"([dwpbs])[a-z]*[ :]*(\d+)", text))
    figures = re.findall(r"\d+", text)
    if len(figures) == 5 and (len(lettered) == 5 or re.fullmatch(r"[\d ,;/]+", text)):
        saves = tuple(map(int, [lettered[letter] for letter in "dwpbs"] if lettered else figures))
        if all(1 <= save <= 20 for save in saves):
            return saves
    if text in ("nh", "nm", "normal man", "normal human"):
        return basic.NORMAL_SAVES
    if like := re.fullmatch(r"(?:as )?([a-z][a-z -]*?)[ :]*(\d\d?)", text):
        for kind in basic.CLASSES:
            if fold_label(kind).startswith(fold_label(like[1])) or (like[1], kind) == ("mu", "magic-user"):
                return basic.saves(kind, int(like[2]))
    raise Refused(f"{quoted(typed)} is not five saves, such as D12 W13 P14 B15 S16, or a class and level, such as F2")
