"""The usual damage of the common weapons, for a stat block that names one and gives no dice."""

import re

_BY_SIDES = {
    4: "club, dagger, dart, javelin, knife, quarterstaff, sling, staff, torch",
    6: "bow, crossbow, hand axe, lance, long bow, mace, short bow, short sword, spear, war hammer",
    8: "battle axe, broad sword, long sword, sword",
    10: "halberd, pole arm, two-handed sword",
}


def _folded(name: str) -> str:
    return re.sub(r"^(?:by|as|an?) |[ -]|s$", "", name.casefold())


_DAMAGE = {_folded(name): f"1d{sides}" for sides, names in _BY_SIDES.items() for name in names.split(", ")}


def damage_of(weapon: str) -> str | None:
    """Return a weapon's dice, or None if it is not a common one.

    >>> damage_of("Short sword"), damage_of("by shortswords"), damage_of("sword tail")
    ('1d6', '1d6', None)
    """
    return _DAMAGE.get(_folded(weapon))
