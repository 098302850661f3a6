"""The Basic/Expert tables. The figures are from Gavin Norman's Old-School Essentials SRD."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from math import ceil

from claysim.rulesets.dungeon.tables import CharacterClass, hit_die


class Save(StrEnum):
    DEATH = "death"
    WANDS = "wands"
    PARALYSIS = "paralysis"
    BREATH = "breath"
    SPELLS = "spells"


Saves = tuple[int, ...]  # in the order of `Save`

LAST_HIT_DIE = 9  # the last level at which one is rolled
NORMAL_SAVES: Saves = (14, 15, 16, 17, 18)


@dataclass(frozen=True)
class ClassTable:
    experience: tuple[int, ...]  # for each level from the second
    band: int  # the levels for which THAC0 and saves stay the same
    saves: tuple[Saves, ...]  # for each band
    prime: str  # the prime requisite, where there is only one
    points: int = 0  # hit points for each level after the last hit die


_THAC0 = (19, 17, 14, 12, 10)  # for each band
_STOUT = ((8, 9, 10, 13, 12), (6, 7, 8, 10, 10), (4, 5, 6, 7, 8), (2, 3, 4, 4, 6))
CLASSES = {
    CharacterClass.CLERIC: ClassTable(
        (1_500, 3_000, 6_000, 12_000, 25_000, 50_000, *range(100_000, 700_001, 100_000)),
        4,
        ((11, 12, 14, 16, 15), (9, 10, 12, 14, 12), (6, 7, 9, 11, 9), (3, 5, 7, 8, 7)),
        "wisdom",
        1,
    ),
    CharacterClass.DWARF: ClassTable(
        (2_200, 4_400, 8_800, 17_000, 35_000, 70_000, *range(140_000, 660_001, 130_000)), 3, _STOUT, "strength", 3
    ),
    CharacterClass.ELF: ClassTable(
        (4_000, 8_000, 16_000, 32_000, 64_000, 120_000, 250_000, 400_000, 600_000),
        3,
        ((12, 13, 13, 15, 15), (10, 11, 11, 13, 12), (8, 9, 9, 10, 10), (6, 7, 8, 8, 8)),
        "",
        2,
    ),
    CharacterClass.FIGHTER: ClassTable(
        (2_000, 4_000, 8_000, 16_000, 32_000, 64_000, *range(120_000, 840_001, 120_000)),
        3,
        ((12, 13, 14, 15, 16), (10, 11, 12, 13, 14), (8, 9, 10, 10, 12), (6, 7, 8, 8, 10), (4, 5, 6, 5, 8)),
        "strength",
        2,
    ),
    CharacterClass.HALFLING: ClassTable((2_000, 4_000, 8_000, 16_000, 32_000, 64_000, 120_000), 3, _STOUT[:3], ""),
    CharacterClass.MAGIC_USER: ClassTable(
        (2_500, 5_000, 10_000, 20_000, 40_000, 80_000, *range(150_000, 1_050_001, 150_000)),
        5,
        ((13, 14, 13, 16, 15), (11, 12, 11, 14, 12), (8, 9, 8, 11, 8)),
        "intelligence",
        1,
    ),
    CharacterClass.THIEF: ClassTable(
        (1_200, 2_400, 4_800, 9_600, 20_000, 40_000, 80_000, *range(160_000, 760_001, 120_000)),
        4,
        ((13, 14, 13, 16, 15), (12, 13, 11, 14, 13), (10, 11, 9, 12, 10), (8, 9, 7, 10, 8)),
        "dexterity",
        2,
    ),
}
# For each level, a digit for each level of spell: how many can be memorised.
_ARCANE = ("1", "2", "21", "22", "221", "222", "3221", "3322", "33321", "33332", "433321", "443332", "444333", "444433")
_DIVINE = ("", "1", "2", "21", "22", "2211", "22211", "33221", "33322", "44332", "44433", "55443", "55544", "65554")
_SLOTS = {CharacterClass.CLERIC: _DIVINE, CharacterClass.ELF: _ARCANE[:10], CharacterClass.MAGIC_USER: _ARCANE}
_MONSTER_SAVES = (*CLASSES[CharacterClass.FIGHTER].saves, (2, 3, 4, 3, 6), (2, 2, 2, 2, 4), (2, 2, 2, 2, 2))
# From which hit dice on (a half stands for a plus): the experience, and what each star adds.
_WORTH = {
    0: (5, 1), 1: (10, 3), 1.5: (15, 4), 2: (20, 5), 2.5: (25, 10), 3: (35, 15), 3.5: (50, 25), 4: (75, 50),
    4.5: (125, 75), 5: (175, 125), 5.5: (225, 175), 6: (275, 225), 6.5: (350, 300), 7: (450, 400), 8: (650, 550),
    9: (900, 700), 11: (1_100, 800), 13: (1_350, 950), 17: (2_000, 1_150), 21: (2_500, 2_000),
}  # fmt: skip
_THREATS = {
    Save.DEATH: "death|poison|disease",
    Save.WANDS: "wand",
    Save.PARALYSIS: "paral|petri|stone",
    Save.BREATH: "breath",
}
_REACTIONS = {2: "attack", 5: "are hostile", 8: "are uncertain", 11: "are indifferent", 12: "are friendly"}

TURNED, DESTROYED, UNTURNABLE = 0, -1, 13  # in place of what a cleric needs on 2d6


def _band(table: ClassTable, level: float) -> int:
    return min(max(int(level) - 1, 0) // table.band, len(table.saves) - 1)


def thac0(kind: CharacterClass, level: float) -> int:
    """Return the roll that hits armour class 0. A monster's level is its hit dice, with a fraction for a plus."""
    if kind == CharacterClass.MONSTER:
        dice = max(ceil(level), 1)
        return 20 - dice if dice <= 7 else max(12 - max(ceil((dice - 9) / 2), 0), 5)
    return _THAC0[_band(CLASSES[kind], level)] if kind in CLASSES and level else 20


def saves(kind: CharacterClass, level: float) -> Saves:
    if level < 1 or kind == CharacterClass.NORMAL_HUMAN:
        return NORMAL_SAVES
    if kind == CharacterClass.MONSTER:
        return _MONSTER_SAVES[min((int(level) - 1) // 3, len(_MONSTER_SAVES) - 1)]
    return CLASSES[kind].saves[_band(CLASSES[kind], level)]


@lru_cache(maxsize=256)
def save_for(threat: str) -> Save:
    """Return the save against a threat: the one against spells, unless its words say otherwise."""
    return next((save for save, words in _THREATS.items() if re.search(words, threat.casefold())), Save.SPELLS)


def written_saves(figures: Saves) -> str:
    return " ".join(f"{save[0].upper()}{figure}" for save, figure in zip(Save, figures, strict=True))


def ability_bonus(score: int) -> int:
    return bisect_right((4, 6, 9, 13, 16, 18), score) - 3


def prime_bonus(score: int) -> int:
    """Return the percentage that a prime requisite adds to experience."""
    return (-20, -10, 0, 5, 10)[bisect_right((6, 9, 13, 16), score)]


def experience_for(kind: CharacterClass, level: int) -> int | None:
    """Return the experience at which a level is gained, or None if the class has no such level."""
    steps = CLASSES[kind].experience if kind in CLASSES else ()
    return steps[level - 2] if 2 <= level <= len(steps) + 1 else None


def level_gain(kind: CharacterClass, level: int) -> str:
    """Return the hit points that a new level brings: a die, or a number."""
    return f"1d{hit_die(kind)}" if level <= LAST_HIT_DIE else str(CLASSES[kind].points)


def spell_slots(kind: CharacterClass, level: int) -> tuple[int, ...]:
    """Return how many spells of each level, from the first, can be memorised for a day."""
    reached = _SLOTS.get(kind, ())[:level]
    return tuple(map(int, reached[-1])) if reached else ()


def monster_worth(rank: float, stars: int) -> int:
    column = int(rank) + (0.5 if rank % 1 else 0)
    base, each = _WORTH[max(least for least in _WORTH if least <= column)]
    return base + stars * each


def reaction(total: int) -> str:
    return next((words for most, words in _REACTIONS.items() if total <= most), _REACTIONS[12])


def to_turn(level: int, hit_dice: float, starred: bool) -> int:
    """Return what a cleric needs on 2d6 against undead, or `TURNED`, `DESTROYED` or `UNTURNABLE`."""
    dice = max(int(hit_dice), 1)
    column = dice if dice == 1 or (dice == 2 and not starred) else min(dice + 1, 8)
    gap = column - level
    if dice > 9 or gap > 2:
        return UNTURNABLE
    return 7 + 2 * gap if gap >= 0 else TURNED if gap >= -2 else DESTROYED
