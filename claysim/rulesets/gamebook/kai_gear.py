"""Sorts a Lone Wolf hero's items into disciplines, weapons, backpack and special items, by their names."""

import re
from collections.abc import Sequence
from enum import Enum, auto

from claysim.rulesets.gamebook.gear import Effect, Item

MOST_WEAPONS, MOST_IN_BACKPACK, MOST_CROWNS = 2, 8, 50
WEAPONSKILL = "Weaponskill"
DISCIPLINES = (
    "Camouflage", "Hunting", "Sixth Sense", "Tracking", "Healing",
    WEAPONSKILL, "Mindshield", "Mindblast", "Animal Kinship", "Mind Over Matter",
)  # fmt: skip
# The weapon of a hero's Weaponskill, for each random number from 0 to 9.
SKILLED_WEAPONS = (
    "Dagger", "Spear", "Mace", "Short Sword", "Warhammer", "Sword", "Axe", "Sword", "Quarterstaff", "Broadsword",
)  # fmt: skip
_LATER_DISCIPLINES = (
    "Weaponmastery", "Animal Control", "Curing", "Invisibility", "Huntmastery",
    "Pathsmanship", "Psi-surge", "Psi-screen", "Nexus", "Divination",
)  # fmt: skip

_DISCIPLINE = re.compile(rf"({'|'.join((*DISCIPLINES, *_LATER_DISCIPLINES))})(?: (?:in|with) (.+))?", re.IGNORECASE)
_WEAPON = re.compile(rf"\b({'|'.join(SKILLED_WEAPONS)}|bow)s?(?:$| of | \()", re.IGNORECASE)
_SPECIAL = re.compile(
    r"\(special(?: item)?\)|\b(?:map|helmet|shield|waistcoat|pendant|seal|quiver|arrows?|sommerswerd)\b", re.IGNORECASE
)


class GearKind(Enum):
    DISCIPLINE = auto()
    WEAPON = auto()
    SPECIAL = auto()
    BACKPACK = auto()


def kind_of(item: Item) -> GearKind:
    if _DISCIPLINE.fullmatch(item.name):
        return GearKind.DISCIPLINE
    if _SPECIAL.search(item.name) or item.name.casefold() == "backpack":
        return GearKind.SPECIAL
    if _WEAPON.search(item.name):
        return GearKind.WEAPON
    if item.lasts:  # it is worn, or is a discipline of a later book
        return GearKind.DISCIPLINE if item.effect == Effect.RECOVERS else GearKind.SPECIAL
    return GearKind.BACKPACK


def of_kind(items: Sequence[Item], kind: GearKind) -> list[Item]:
    return [item for item in items if kind_of(item) == kind]


def missing_weapon(item: Item, items: Sequence[Item]) -> str:
    """Return the weapon that a discipline such as `Weaponskill in Mace` needs, if the hero has none in hand."""
    found = _DISCIPLINE.fullmatch(item.name)
    if found is None or not found[2]:
        return ""
    wanted = found[2].casefold()

    def serves(name: str) -> bool:
        if "sommerswerd" in name:
            return wanted.endswith("sword")
        weapon = _WEAPON.search(name)
        return wanted in (name, weapon and weapon[1])

    held = (each.name.casefold() for each in items if not each.away and kind_of(each) != GearKind.DISCIPLINE)
    return "" if any(map(serves, held)) else wanted


def excesses(items: Sequence[Item], meals: int, gold: int) -> dict[str, tuple[int, int]]:
    """Return what the hero has too many of, each with its count and its limit. Meals go in the backpack."""
    weapons, packed = (
        sum(each.count for each in of_kind(items, kind)) for kind in (GearKind.WEAPON, GearKind.BACKPACK)
    )
    carried = {
        "weapons": (weapons, MOST_WEAPONS),
        "backpack items and meals": (packed + meals, MOST_IN_BACKPACK),
        "gold crowns": (gold, MOST_CROWNS),
    }
    return {what: (count, most) for what, (count, most) in carried.items() if count > most}
