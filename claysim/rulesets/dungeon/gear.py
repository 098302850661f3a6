"""An adventurer's spells and items."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Self

from claysim.api import Number, Pick, Row, Text, fold_label
from claysim.rulesets.dungeon.fields import Amount


class Effect(StrEnum):
    HARM = "harm"
    BLAST = "blast"
    SLEEP = "sleep"
    HOLD = "hold"
    HEAL = "heal"
    OTHER = "other"


_EFFECTS = {effect: effect.capitalize() for effect in Effect}
_COUNT = r"(?: ?[x×] ?(?P<count>\d+))?"
_SPELL = re.compile(
    _COUNT + rf"(?: \((?:(?P<effect>{'|'.join(Effect)})s? ?(?P<amount>[^,()]*))?(?:,? ?spent (?P<spent>\d+))?"
    r"(?:,? ?says (?P<words>[^()]*))?\))?$"
)
_ITEM = re.compile(_COUNT + r"(?: \(heals (?P<heals>[^()]*)\))?$")


@dataclass(frozen=True, eq=False)
class _Words(Text):
    def read(self, text: str) -> str:
        # These would end the entry in a list, and punctuation does not count when it is recited.
        return super().read(re.sub(r"[;()]", " ", text))


def _split(notation: re.Pattern[str], text: str) -> tuple[str, str]:
    found = notation.search(text, 1)
    return (text, "") if found is None else (text[: found.start()], text[found.start() :])


def _cells(notation: re.Pattern[str], suffix: str) -> dict[str, str]:
    found = notation.match(suffix)
    return {} if found is None else {key: text for key, text in found.groupdict().items() if text}


class Spell(Row, frozen=True, kw_only=True):
    effect: Annotated[
        Effect, Pick("Effect", among=_EFFECTS, help="Harm and Hold are for one foe, and Blast for all")
    ] = Effect.OTHER
    amount: Annotated[str, Amount("Dice", help="Damage, healing, hit dice put to sleep, or rounds held")] = "1d6"
    uses: Annotated[int, Number("A day", low=1, high=99)] = 1
    spent: Annotated[int, Number("Spent", high=99)] = 0
    words: Annotated[str, _Words("Words", most=200, help="For recited spells")] = ""

    @property
    def left(self) -> int:
        return max(self.uses - self.spent, 0)

    def shows(self, key: str) -> bool:
        return key != "amount" or self.effect != Effect.OTHER

    @classmethod
    def split(cls, text: str) -> tuple[str, str]:
        return _split(_SPELL, text)

    @classmethod
    def from_notation(cls, name: str, suffix: str) -> Self:
        cells = _cells(_SPELL, suffix)
        known = next((spell for spell in SPELLS if fold_label(spell.name) == fold_label(name)), None)
        usual = known.cells() if known is not None and "effect" not in cells else {}
        return cls.from_cells(usual | {"name": name, "uses": cells.pop("count", "")} | cells)

    def suffix(self) -> str:
        parts = [f"{self.effect} {self.amount}", f"spent {self.spent}" if self.spent else ""]
        parts.append(f"says {self.words}" if self.words else "")
        return (f" x{self.uses}" if self.uses > 1 else "") + f" ({', '.join(filter(None, parts))})"


class Item(Row, frozen=True, kw_only=True):
    count: Annotated[int, Number("Count", high=9_999)] = 1
    heals: Annotated[str, Amount("Heals", optional=True, help="If it can be drunk in a fight")] = ""

    @classmethod
    def split(cls, text: str) -> tuple[str, str]:
        return _split(_ITEM, text)

    @classmethod
    def from_notation(cls, name: str, suffix: str) -> Self:
        usual = {"heals": POTION.heals} if name.casefold() == POTION.name.casefold() else {}
        return cls.from_cells(usual | {"name": name} | _cells(_ITEM, suffix))

    def suffix(self) -> str:
        return (f" x{self.count}" if self.count != 1 else "") + (f" (heals {self.heals})" if self.heals else "")


SLEEP = Spell(name="Sleep", effect=Effect.SLEEP, amount="2d8", words="Moon in Pisces, hush")
MISSILE = Spell(name="Magic Missile", effect=Effect.HARM, amount="1d6+1", words="Mars over Sagittarius, fly")
CURE = Spell(name="Cure Light Wounds", effect=Effect.HEAL, amount="1d6+1", words="Venus in Virgo, mend")
SPELLS = (
    SLEEP,
    MISSILE,
    CURE,
    Spell(name="Hold", effect=Effect.HOLD, amount="2d6", words="Saturn under Taurus, stay"),
    Spell(name="Fireball", effect=Effect.BLAST, amount="5d6", words="Sun with Mars in Leo, burn"),
)
POTION = Item(name="Healing Potion", heals="1d6+1")
