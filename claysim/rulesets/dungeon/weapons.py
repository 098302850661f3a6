"""An adventurer's weapons, each with its own bonuses, and what missile weapons shoot."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Self

from claysim.api import BadFields, Number, Row, Switch, Text, quoted
from claysim.rulesets.dungeon.fields import DamageField
from claysim.rulesets.dungeon.notation.armoury import damage_of

_MISSILES = {"crossbow": "Bolt", "bow": "Arrow", "sling": "Stone", "dart": "Dart", "javelin": "Javelin", "thrown": ""}
_SAME_AMMUNITION = {"bolt": "bolt|quarrel", "stone": "stone|bullet"}
_FLASKS = re.compile(r"(?:(?:flasks?|vials?) of )?(?:(?:burning |flaming )?oil|holy water)(?: flasks?| vials?)?", re.I)
_SUFFIX = re.compile(r" \([^()]*\)$")
_PARTS = {
    "hit_bonus": r"to hit ([+-]\d+)|([+-]\d+) to hit",
    "damage_bonus": r"damage ([+-]\d+)|([+-]\d+) damage",
    "enchantment": r"(?:magic )?\+(\d)",
    "ammunition": r"uses (.+)",
    "damage": r"(.*\d.*)",
}


def bonus_field(label: str, section: str = "") -> Number:
    return Number(label, low=-20, high=20, section=section)


@dataclass(frozen=True, eq=False)
class _Ammunition(Text):
    def read(self, text: str) -> str:
        # These would end the entry in a list.
        return super().read(re.sub(r"[,;|()]", " ", text))


class Weapon(Row, frozen=True, kw_only=True):
    damage: Annotated[str, DamageField("Damage")] = "1d6"
    hit_bonus: Annotated[int, bonus_field("To hit")] = 0
    damage_bonus: Annotated[int, bonus_field("To damage")] = 0
    enchantment: Annotated[int, Number("Magic plus", high=5, help="Adds to both")] = 0
    missile: Annotated[bool, Switch("Missile")] = False
    ammunition: Annotated[str, _Ammunition("Shoots", most=40, help="The item that each shot spends")] = ""

    @classmethod
    def named(cls, name: str) -> Self:
        """Return a weapon that is a missile weapon, with the usual ammunition, if its name says so."""
        shoots = next((shot for word, shot in _MISSILES.items() if re.search(rf"{word}s?\b", name.casefold())), None)
        return cls(name=name, missile=shoots is not None, ammunition=shoots or "")

    @property
    def is_flask(self) -> bool:
        """Whether it is itself what is thrown and spent."""
        return self.ammunition == self.name

    def shoots(self, item: str) -> bool:
        """Return whether an item is this weapon's ammunition, in the singular or the plural."""
        wanted = self.ammunition.casefold().removesuffix("s")
        spellings = _SAME_AMMUNITION.get(wanted, re.escape(wanted))
        return bool(
            self.missile and wanted and re.fullmatch(rf"(?:sling |crossbow )?(?:{spellings})s?", item.casefold())
        )

    def shows(self, key: str) -> bool:
        return key != "ammunition" or self.missile

    @classmethod
    def split(cls, text: str) -> tuple[str, str]:
        found = _SUFFIX.search(text, 1)
        return (text, "") if found is None else (text[: found.start()], found[0])

    @classmethod
    def from_notation(cls, name: str, suffix: str) -> Self:
        known = next((weapon for weapon in WEAPONS if weapon.name.casefold() == name.casefold()), cls.named(name))
        cells = known.cells() | {"name": name}
        if plus := re.search(r"\+([1-5])$", name):
            cells["enchantment"] = plus[1]
        for part in filter(None, (part.strip() for part in re.split(r"[,|]", suffix.strip(" ()")))):
            if part in ("missile", "melee"):
                cells |= {"missile": str(part == "missile"), "ammunition": ""}
                continue
            matches = ((key, re.fullmatch(spelling, part)) for key, spelling in _PARTS.items())
            key, found = next((each for each in matches if each[1]), ("", None))
            if found is None:
                raise BadFields({"damage": f"{quoted(part)} is not damage, a bonus such as “to hit +1”, or “missile”"})
            cells[key] = found[found.lastindex or 1]
        return cls.from_cells(cells)

    def suffix(self) -> str:
        usual = self.from_notation(self.name, "")
        parts = [self.damage or "0"]
        parts += [f"to hit {self.hit_bonus:+}"] if self.hit_bonus else []
        parts += [f"damage {self.damage_bonus:+}"] if self.damage_bonus else []
        parts += [f"magic +{self.enchantment}"] if self.enchantment != usual.enchantment else []
        if (self.missile, self.ammunition) != (usual.missile, usual.ammunition):
            parts += ["missile" if self.missile else "melee"]
            parts += [f"uses {self.ammunition}"] if self.ammunition else []
        return f" ({' | '.join(parts)})"


def flasks(items: Iterable[str]) -> list[Weapon]:
    """Return a weapon for each of these items that is oil or holy water."""
    return [Weapon(name=name, damage="1d8", missile=True, ammunition=name) for name in items if _FLASKS.fullmatch(name)]


_STOCK = ("Sword", "Dagger", "Mace", "Spear", "Short bow", "Long bow", "Crossbow", "Sling")
WEAPONS = tuple(Weapon.named(name).but(damage=damage_of(name)) for name in _STOCK)
