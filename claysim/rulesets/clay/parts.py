"""Limbs and missiles, and how a sheet lists them: `normal x2; large (3d6)`, `marble x3; golf ball`."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, Self

from msgspec import Struct

from claysim.api import BadFields, Number, Pick, Refused, Row, Rows, counted, quoted

MOST_LIMBS = 12
MOST_MISSILES = 99


class Size(StrEnum):
    NORMAL = "normal"
    LARGE = "large"
    VERY_LARGE = "very large"
    KILLER = "killer"


class Shot(StrEnum):
    """The size of a missile."""

    PEA = "pea", "1d3", 2.0, 1
    MARBLE = "marble", "1d6", 3.5, 2
    GOLF_BALL = "golf ball", "2d6", 7.0, 10
    LARGE = "large", "3d6", 10.5, 20
    HUGE = "huge", "4d6", 14.0, 30
    GIANT = "giant", "5d6", 17.5, 40

    dice: str
    mean: float
    cost: int  # the percentage of the can that it takes

    def __new__(cls, name: str, dice: str = "", mean: float = 0, cost: int = 0) -> Self:
        shot = str.__new__(cls, name)
        shot._value_, shot.dice, shot.mean, shot.cost = name, dice, mean, cost
        return shot

    @property
    def noun(self) -> str:
        return str(self) if self.cost <= 10 else f"{self} missile"


_SIZES = {Size.NORMAL: (8, 1), Size.LARGE: (7, 2), Size.VERY_LARGE: (6, 4), Size.KILLER: (6, 6)}
_WAYS = (36, 36, 36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1)


def chance(needs: int) -> float:
    """Return the chance of rolling `needs` or more on 2d6."""
    return _WAYS[needs] / 36


class Limb(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    size: Size
    hits_on: int
    dice: int
    lasts_to: int | None = None  # the last round of one that was made in play

    @classmethod
    def of(cls, size: Size, lasts_to: int | None = None) -> Self:
        return cls(size, *_SIZES[size], lasts_to)

    @property
    def mean(self) -> float:
        """The damage that one attack deals on average."""
        return _WAYS[self.hits_on] / 36 * self.dice * 3.5

    def __str__(self) -> str:
        return f"{self.dice}d6 on {self.hits_on}+"


WHOLE_BODY = Limb.of(Size.VERY_LARGE)
STUMP = Limb.of(Size.NORMAL)  # the attack of a body that has lost the limbs it was made with
MOST_ATTACKS = 4


def strikes(limbs: Iterable[Limb], attacks: int | None, slam: Limb = WHOLE_BODY) -> list[Limb]:
    """Return a round's attacks, the best first. `slam` stands in for no limbs; limbs made in play come on top."""
    return list(armament(tuple(limbs), attacks, slam)[0])


@lru_cache(maxsize=1024)
def armament(limbs: tuple[Limb, ...], attacks: int | None, slam: Limb) -> tuple[tuple[Limb, ...], float]:
    """Return `strikes` and their average damage, from a cache."""
    ranked = sorted(limbs, key=lambda limb: -limb.mean)
    own = [limb for limb in ranked if limb.lasts_to is None] or [slam]
    usual = [own[place % len(own)] for place in range(min(len(own), MOST_ATTACKS) if attacks is None else attacks)]
    every = sorted(usual + [limb for limb in ranked if limb.lasts_to is not None], key=lambda limb: -limb.mean)
    return tuple(every), sum(limb.mean for limb in every)


def stride(legs: int) -> int:
    """Return the spans that a creature with so many legs can move."""
    return (legs + 1) // 2 + 1 if legs < 5 else 4


_COUNTED = re.compile(
    r"(?:(\d{1,9}) ?[x×*]? )?(.*?)(?: ?[x×*] ?(\d{1,9}))?( ?\([^()]*\))?(?: ?[x×*] ?(\d{1,9}))?", re.I
)
_FIGURES = re.compile(r"\((?:(\d{1,3})d6)?[ ,]*(?:(?:on )?(\d{1,3})\+)?\)", re.I)


class PartRow(Row, frozen=True, kw_only=True):
    count: Annotated[int, Number("Count", low=1, high=MOST_MISSILES)] = 1

    @classmethod
    def from_notation(cls, name: str, suffix: str) -> Self:
        found = _COUNTED.fullmatch(name + suffix)
        assert found is not None
        if len(counts := [count for count in found.group(1, 3, 5) if count]) > 1:
            raise BadFields({"count": "is given twice"})
        return cls.from_cells({"name": found[2], "count": "".join(counts), **cls.bracketed((found[4] or "").strip())})

    @classmethod
    def bracketed(cls, text: str) -> dict[str, str]:
        if text:
            raise BadFields({"name": f"takes nothing in brackets, so {quoted(text)} cannot be read"})
        return {}

    def suffix(self) -> str:
        return f" x{self.count}" if self.count > 1 else ""


_SIZE = Pick(
    "Size",
    among={size: size.capitalize() for size in Size},
    spellings={f"{size} limb{s}": size for size in Size for s in ("", "s")}
    | {"small": Size.NORMAL, "big": Size.LARGE, "real big": Size.VERY_LARGE, "very big": Size.VERY_LARGE},
)
_SHOT = Pick(
    "Size",
    among={shot: shot.capitalize() for shot in Shot},
    spellings={f"{shot.noun}{s}": shot for shot in Shot for s in ("", "s")},
)


class LimbRow(PartRow, frozen=True, kw_only=True):
    name: Annotated[Size, _SIZE]
    dice: Annotated[int | None, Number("Damage dice", low=1, high=12, blank="By size")] = None
    hits_on: Annotated[int | None, Number("Hits on", low=2, high=12, blank="By size")] = None

    @classmethod
    def bracketed(cls, text: str) -> dict[str, str]:
        if (figures := _FIGURES.fullmatch(text or "()")) is None:
            raise BadFields({"dice": f"{quoted(text)} is not written like (3d6) or (3d6 on 7+)"})
        return {"dice": figures[1] or "", "hits_on": figures[2] or ""}

    def suffix(self) -> str:
        figures = (f"{self.dice}d6" if self.dice else "") + (f" on {self.hits_on}+" if self.hits_on else "")
        return super().suffix() + (f" ({figures.strip()})" if figures else "")

    @property
    def limb(self) -> Limb:
        usual = Limb.of(self.name)
        return Limb(self.name, self.hits_on or usual.hits_on, self.dice or usual.dice)


class MissileRow(PartRow, frozen=True, kw_only=True):
    name: Annotated[Shot, _SHOT]


@dataclass(frozen=True, eq=False, kw_only=True)
class PartsField(Rows):
    """A sheet's list of limbs or missiles. It may name a size twice, and `most` limits the parts, not the rows."""

    def read(self, text: str) -> tuple[Row, ...]:
        if len(text) > 2_000:
            raise Refused("is longer than 2,000 characters")
        counts: Counter[Row] = Counter()
        for entry in (" ".join(entry.split()) for entry in re.split(r"[;\n]|,(?![^()]*\))", text)):
            if entry.casefold() in ("", "none", "-", "–", "0"):
                continue
            try:
                row = self.row.from_notation(entry, "")
            except BadFields as bad:
                raise Refused(f"in {quoted(entry)}, {'; '.join(bad.problems.values())}") from None
            counts[row.but(count=1)] += int(row.cell("count"))
        if counts.total() > self.most:
            raise Refused(f"comes to {counts.total():,}, and the most is {self.most}")
        return tuple(row.but(count=count) for row, count in counts.items())


LIMBS = PartsField(
    "Attacking limbs",
    row=LimbRow,
    example="normal x2; large (3d6)",
    known=tuple(LimbRow(name=size) for size in Size),
    most=MOST_LIMBS,
    help="One attack each, at most four. With none, it attacks once with its whole body",
    section="Body",
    aliases=("arms",),
)
MISSILES = PartsField(
    "Missiles",
    row=MissileRow,
    example="marble x3; golf ball",
    known=tuple(MissileRow(name=shot) for shot in Shot),
    most=MOST_MISSILES,
    help="Each takes clay from the body: " + ", ".join(f"{shot} {shot.cost}%" for shot in Shot),
    section="Body",
)


def limbs_of(rows: Iterable[LimbRow]) -> list[Limb]:
    return [row.limb for row in rows for _ in range(row.count)]


def shots_of(rows: Iterable[MissileRow]) -> list[Shot]:
    return [row.name for row in rows for _ in range(row.count)]


def limb_rows(limbs: Iterable[Limb]) -> tuple[LimbRow, ...]:
    def row(limb: Limb, count: int) -> LimbRow:
        usual = Limb.of(limb.size)
        dice = None if limb.dice == usual.dice else limb.dice
        hits_on = None if limb.hits_on == usual.hits_on else limb.hits_on
        return LimbRow(name=limb.size, count=count, dice=dice, hits_on=hits_on)

    return tuple(row(limb, count) for limb, count in Counter(limbs).items())


def missile_rows(shots: Iterable[Shot]) -> tuple[MissileRow, ...]:
    return tuple(MissileRow(name=shot, count=count) for shot, count in Counter(shots).items())


def shots_text(shots: Iterable[Shot]) -> str:
    return ", ".join(counted(count, shot.noun) for shot, count in Counter(shots).items())


def strikes_text(limbs: Iterable[Limb]) -> str:
    """Describe attacks by their damage and the number that hits: `2d6 on 7+, 2 × 1d6 on 8+`."""
    return (
        ", ".join(f"{count} × {text}" if count > 1 else text for text, count in Counter(map(str, limbs)).items())
        or "none"
    )
