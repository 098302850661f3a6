"""Dungeon's look-up tables: to hit, saving throws, hit dice, poison and gravity."""

from enum import StrEnum
from math import ceil


class CharacterClass(StrEnum):
    MONSTER = "monster"
    FIGHTER = "fighter"
    CLERIC = "cleric"
    MAGIC_USER = "magic-user"
    THIEF = "thief"
    DWARF = "dwarf"
    ELF = "elf"
    HALFLING = "halfling"
    NORMAL_HUMAN = "normal human"


class Edition(StrEnum):
    ORIGINAL = "1977"
    BASIC = "bx"


class Alignment(StrEnum):
    LAWFUL = "lawful"
    NEUTRAL = "neutral"
    CHAOTIC = "chaotic"


EDITIONS = {Edition.ORIGINAL: "1977", Edition.BASIC: "Basic/Expert"}
BASIC_ONLY = (CharacterClass.DWARF, CharacterClass.ELF, CharacterClass.HALFLING, CharacterClass.NORMAL_HUMAN)
DECKS = 17
HELM_WEARERS = (CharacterClass.FIGHTER, CharacterClass.CLERIC)
DEATH = 99

_BAND = {CharacterClass.FIGHTER: 3, CharacterClass.CLERIC: 4, CharacterClass.THIEF: 4, CharacterClass.MAGIC_USER: 5}
_IMPROVEMENT = (0, 2, 5, 7, 9, 12)
_POISON_DICE = {-7: 0.5, -6: 1, -5: 2, -4: 3}


def adventurer_needs(kind: CharacterClass, level: int) -> int:
    """Return the d20 roll that an adventurer needs to hit armour class 2."""
    return 17 - _IMPROVEMENT[min(max(level - 1, 0) // _BAND.get(kind, 3), len(_IMPROVEMENT) - 1)]


def against(needs: int, armour: int) -> int:
    return needs + 2 - armour


def chance(needs: int) -> float:
    """Return the chance of rolling `needs` or more on a d20."""
    return min(max(21 - needs, 0), 20) / 20


def usual_save(level: float) -> int:
    return max(16 - 2 * max(ceil(level / 3), 1), 4)


def hit_die(kind: CharacterClass) -> int:
    if kind in (CharacterClass.FIGHTER, CharacterClass.DWARF):
        return 8
    return 6 if kind in (CharacterClass.CLERIC, CharacterClass.ELF, CharacterClass.HALFLING) else 4


def poison_dice(level: float, constitution: int) -> float:
    """Return poison's dice of damage by Alan Youde's table: none, a half, one to three, or `DEATH`."""
    gap = min(int(level), 15) - constitution
    return 0 if gap <= -8 else _POISON_DICE.get(gap, DEATH)


def gravity(home: int | None, deck: int) -> int:
    return 0 if home is None else abs(home - deck) // 2
