"""Spells and items, and how each is written in a list: `Salve x2 (heals 4)`."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Self

from claysim.api import Number, Pick, Row, Switch


class Magic(StrEnum):
    NONE = "none"
    DEALS = "deals"
    HEALS = "heals"


class Effect(StrEnum):
    NONE = "none"
    HEALS = "heals"
    HEALS_FULLY = "heals fully"
    DEALS = "deals"
    DAMAGE = "damage"
    ATTACK = "attack"
    ARMOUR = "armour"
    SKILL = "restores skill"
    FORTUNE = "fortune"
    RECOVERS = "recovers"


BONUSES = (Effect.DAMAGE, Effect.ATTACK, Effect.ARMOUR)

_AMOUNT = r"\s*(?P<amount>[+\-−]?\d{1,9})"
# What may stand in an entry's closing bracket, with the cells that it means.
_Phrases = Mapping[str, Mapping[str, str]]
_ANY_ROW: _Phrases = {
    r"no effect|none": {"effect": "none"},
    rf"heal(?:s|ing)?{_AMOUNT}(?: per six)?": {"effect": "heals"},
    rf"deals?{_AMOUNT}(?: damage)?(?: per six)?": {"effect": "deals"},
}
_SPELL_PHRASES: _Phrases = {**_ANY_ROW, r"costs?\s*(?P<cost>\d{1,9})(?: stamina| health| endurance)?": {}}
_ATTACK = r"(?:attack(?: strength)?|combat(?: skill)?)"
_ITEM_PHRASES: _Phrases = {
    **_ANY_ROW,
    r"heals? (?:fully|all)|full heal|restores? (?:health|stamina|endurance)": {"effect": "heals fully"},
    rf"(?:weapon )?damage{_AMOUNT}": {"effect": "damage"},
    rf"{_AMOUNT} damage": {"effect": "damage"},
    rf"{_ATTACK}{_AMOUNT}": {"effect": "attack"},
    rf"{_AMOUNT} {_ATTACK}": {"effect": "attack"},
    rf"(?:armou?r|defen[cs]e){_AMOUNT}": {"effect": "armour"},
    rf"heals?{_AMOUNT} (?:a|per|each) paragraph": {"effect": "recovers"},
    r"restores? skillz?": {"effect": "restores skill"},
    r"fortune|restores? luck": {"effect": "fortune"},
    r"once": {"once": "true"},
    r"lasting": {"once": "false"},
    r"put away": {"away": "true"},
}
_BRACKETS = re.compile(r" ?\(([^()]*)\)$")
_COUNT = re.compile(r"(?: [x×*]|×) ?(\d+)$| \((\d+) doses?\)$", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"(\d+)(?: ?[x×])? (.+)", re.IGNORECASE)


def _bracketed(text: str, phrases: _Phrases) -> dict[str, str]:
    """Return the cells that a closing bracket such as `(attack +2, once)` stands for. All of it must be understood."""
    cells: dict[str, str] = {}
    words = _BRACKETS.search(text)
    for part in words[1].split(",") if words else ():
        matches = ((re.fullmatch(pattern, part.strip(), re.IGNORECASE), means) for pattern, means in phrases.items())
        said = next(({**means, **found.groupdict()} for found, means in matches if found), None)
        if said is None or said.keys() & cells.keys():
            return {}
        cells |= said
    return cells if cells.keys() & {"effect", "cost"} else {}


def _split_bracket(text: str, phrases: _Phrases) -> tuple[str, str]:
    name = _BRACKETS.sub("", text) if _bracketed(text, phrases) else text
    return name, text[len(name) :]


def _split(text: str, phrases: _Phrases) -> tuple[str, str]:
    """Split an entry into its name, and its count and bracket."""
    name, bracket = _split_bracket(text, phrases)
    count = ""
    if last := _COUNT.search(name):
        name, count = name[: last.start()].rstrip(), f" x{last[1] or last[2]}"
        if not bracket:
            name, bracket = _split_bracket(name, phrases)
    elif first := _COUNT_FIRST.fullmatch(name):
        name, count = first[2], f" x{first[1]}"
    return name, count + bracket


def _cells(
    name: str, suffix: str, phrases: _Phrases, known: Mapping[str, "Spell | Item"]
) -> tuple[dict[str, str], str]:
    """Return an entry's cells, and its count if it has one."""
    rest, suffix = _split(suffix, phrases)
    count = _COUNT.search(_split_bracket(suffix, phrases)[0])
    said = _bracketed(suffix, phrases)
    implied = {} if "effect" in said else _known(name + rest, known)
    return {"name": name + rest} | implied | said, count[1] if count else ""


class Spell(Row, frozen=True, kw_only=True):
    effect: Annotated[
        Magic, Pick("Effect", among={Magic.NONE: "No effect", Magic.DEALS: "Deals", Magic.HEALS: "Heals"})
    ] = Magic.NONE
    amount: Annotated[int, Number("For each six", high=10_000)] = 0
    uses: Annotated[int | None, Number("Uses left", low=1, blank="Any")] = None
    cost: Annotated[int, Number("Costs", help="The health that casting it costs")] = 0

    @classmethod
    def split(cls, text: str) -> tuple[str, str]:
        return _split(text, _SPELL_PHRASES)

    @classmethod
    def from_notation(cls, name: str, suffix: str) -> Self:
        cells, count = _cells(name, suffix, _SPELL_PHRASES, KNOWN_SPELLS)
        return cls.from_cells(cells | {"uses": count})

    def shows(self, key: str) -> bool:
        return key != "amount" or self.effect != Magic.NONE

    def suffix(self) -> str:
        effect = "no effect" if self.effect == Magic.NONE else f"{self.effect} {self.amount}"
        words = [] if _implied(self, KNOWN_SPELLS) else [effect]
        words += [f"costs {self.cost}"] if self.cost else []
        return ("" if self.uses is None else f" x{self.uses}") + (f" ({', '.join(words)})" if words else "")

    @property
    def has_price(self) -> bool:
        """Whether casting it uses it up, or costs health."""
        return self.uses is not None or self.cost > 0


_EFFECTS = {
    Effect.NONE: "No effect",
    Effect.HEALS: "Heals",
    Effect.HEALS_FULLY: "Heals fully",
    Effect.DEALS: "Deals",
    Effect.DAMAGE: "Weapon damage",
    Effect.ATTACK: "Attack strength",
    Effect.ARMOUR: "Armour",
    Effect.SKILL: "Restores skill",
    Effect.FORTUNE: "Restores luck, +1",
    Effect.RECOVERS: "Heals each paragraph",
}
_MEASURED = (Effect.HEALS, Effect.DEALS, Effect.RECOVERS, *BONUSES)


class Item(Row, frozen=True, kw_only=True):
    count: Annotated[int, Number("Count or doses", low=1, high=9_999)] = 1
    effect: Annotated[Effect, Pick("Effect", among=_EFFECTS)] = Effect.NONE
    amount: Annotated[int, Number("Amount", low=-99, high=10_000)] = 0
    # Release 1 stored no such field, and its items were all used up.
    once: Annotated[bool, Switch("Once", help="It is used up, for one fight")] = True
    away: Annotated[bool, Switch("Put away", help="It does not count in fights")] = False

    @classmethod
    def split(cls, text: str) -> tuple[str, str]:
        return _split(text, _ITEM_PHRASES)

    @classmethod
    def from_notation(cls, name: str, suffix: str) -> Self:
        cells, count = _cells(name, suffix, _ITEM_PHRASES, KNOWN_ITEMS)
        if cells.get("effect") in BONUSES and not count:
            cells.setdefault("once", "false")
        return cls.from_cells(cells | {"count": count})

    def shows(self, key: str) -> bool:
        return {"amount": self.effect in _MEASURED, "once": self.effect in BONUSES, "away": self.lasts}.get(key, True)

    def suffix(self) -> str:
        count = f" x{self.count}" if self.count > 1 else ""
        words = [self.does]
        if self.effect in BONUSES and self.once != bool(count):
            words.append("once" if self.once else "lasting")
        if self.lasts and self.away:
            words.append("put away")
        return count if _implied(self, KNOWN_ITEMS) else f"{count} ({', '.join(words)})"

    @property
    def lasts(self) -> bool:
        """Whether it is equipment, which counts until it is put away and is never spent."""
        return self.effect == Effect.RECOVERS or (self.effect in BONUSES and not self.once)

    @property
    def usable(self) -> bool:
        return self.effect != Effect.NONE and not self.lasts

    @property
    def does(self) -> str:
        if self.effect in (Effect.DAMAGE, Effect.ATTACK):
            return f"{self.effect} {self.amount:+}"
        if self.effect == Effect.RECOVERS:
            return f"heals {self.amount} a paragraph"
        if self.effect in _MEASURED:
            return f"{self.effect} {self.amount}"
        return "no effect" if self.effect == Effect.NONE else self.effect.value

    def bonus_to(self, ability: str) -> int:
        """Return what it adds to tests of an ability, which its name says: `Compass (scouting +1)`."""
        word = re.escape(ability)
        found = re.search(rf"\((?:{word} ?\+(\d\d?)|\+(\d\d?) {word})\)$", self.name, re.IGNORECASE)
        return int(found[1] or found[2]) if found else 0


HONK_BLAST = Spell(name="Honk Blast", effect=Magic.DEALS, amount=4)
GOOSE_JUICE = Item(name="Goose Juice", effect=Effect.HEALS_FULLY)
POTIONS = (
    Item(name="Potion of Skill", count=2, effect=Effect.SKILL),
    Item(name="Potion of Strength", count=2, effect=Effect.HEALS_FULLY),
    Item(name="Potion of Fortune", count=2, effect=Effect.FORTUNE),
)
KNOWN_SPELLS = {"honk blast": HONK_BLAST}
KNOWN_ITEMS = {item.name.casefold(): item for item in (GOOSE_JUICE, *POTIONS)} | {
    "bottle of goose juice": GOOSE_JUICE,
    "potion of stamina": POTIONS[1],
    "potion of luck": POTIONS[2],
}


def _known(name: str, known: Mapping[str, Spell | Item]) -> dict[str, str]:
    row = known.get(name.casefold())
    return {} if row is None else {"effect": row.effect, "amount": str(row.amount)}


def _implied(row: Spell | Item, known: Mapping[str, Spell | Item]) -> bool:
    """Return whether the name alone says what a spell or item does."""
    effect = _known(row.name, known) or {"effect": "none", "amount": "0"}
    return effect == {"effect": row.effect, "amount": str(row.amount)}
