"""The stat block: one sheet for monsters and adventurers. Its character class decides which fields it shows."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Self

from claysim.api import Draft, Figure, Number, Sheet, Switch, Text
from claysim.rulesets.dungeon import basic, editions, fields, importing, melee, monstermark, slots, tables
from claysim.rulesets.dungeon.gear import Item, Spell
from claysim.rulesets.dungeon.monstermark import Monstermark
from claysim.rulesets.dungeon.notation import armour, attacks, hit_dice, specials
from claysim.rulesets.dungeon.notation.hit_dice import MOST_POINTS
from claysim.rulesets.dungeon.tables import DECKS, HELM_WEARERS, Alignment, CharacterClass, Edition
from claysim.rulesets.dungeon.weapons import Weapon, bonus_field

MOST_LEVELS = 40
ASKS_FOR_M = "It deals no damage, so its M is yours to judge."

_OWN = "Overrule the Monstermark"
_UNDEAD = re.compile(
    r"\b(?:undead|skeletons?|zombies?|ghouls?|ghasts?|wights?|wraiths?|mumm(?:y|ies)|spect(?:re|er)s?|vampires?"
    r"|ghosts?|lich)\b(?! bat)",
    re.IGNORECASE,
)
_FOR_MONSTERS = frozenset(
    ("hd", "appearing", "morale", "specials", "multiplier", "own_m", "xp_value", "stars", "undead")
)
_FOR_ADVENTURERS = frozenset(
    (
        *slots.ABILITIES,
        *("level", "hp", "experience", "gold", "xp_bonus", "hireling", "helm", "items"),
        *("weapon", "weapons", "enchantment", "hit_bonus", "damage_bonus"),
    )
)


class StatBlock(Sheet, frozen=True, kw_only=True):
    name: Annotated[str, slots.NAME]
    ac: Annotated[int | None, slots.AC] = None
    hd: Annotated[str, slots.HD] = ""
    attacks: Annotated[str, slots.ATTACKS] = ""  # follows from the damage, but a file may give the two apart
    damage: Annotated[str, slots.DAMAGE] = ""
    specials: Annotated[str, slots.SPECIALS] = ""
    level: Annotated[int, Number("Level", high=MOST_LEVELS, aliases=("lvl",))] = 1
    hp: Annotated[int, Number("Hit points", high=MOST_POINTS, ceiling="max_hp", aliases=("current hp",))] = 0
    move: Annotated[str, Text("Move", aliases=("mv", "movement", "speed"), often_a_number=True)] = ""
    appearing: Annotated[str, slots.APPEARING] = ""
    morale: Annotated[
        int | None,
        Number("Morale", low=2, high=12, blank="Never breaks", aliases=("ml",), help="It holds on 2d6 up to this"),
    ] = None
    max_hp: Annotated[int, Number("Full hit points", high=MOST_POINTS, words={"": 0}, blank="Rolled")] = 0
    save: Annotated[int | None, Number("Saving throw", low=1, high=21, blank="By level", help="On a d20")] = None
    thac0: Annotated[int | None, slots.THAC0] = None
    saves: Annotated[str, slots.SAVES] = ""
    kind: Annotated[CharacterClass, slots.KIND] = CharacterClass.MONSTER
    alignment: Annotated[Alignment, slots.ALIGNMENT] = Alignment.NEUTRAL
    edition: Annotated[Edition, slots.EDITION] = Edition.ORIGINAL
    xp_value: Annotated[int | None, slots.XP_VALUE] = None
    stars: Annotated[int, slots.STARS] = 0
    undead: Annotated[slots.Undead | None, slots.UNDEAD] = None
    experience: Annotated[int, slots.EXPERIENCE] = 0
    xp_bonus: Annotated[int | None, slots.XP_BONUS] = None
    gold: Annotated[int, slots.GOLD] = 0
    hireling: Annotated[bool, Switch("Hireling", aliases=("retainer", "henchman"))] = False
    afflictions: Annotated[str, Text("Afflictions", most=400, help="Conditions that outlast a fight")] = ""
    deck: Annotated[int | None, Number("Home deck", low=1, high=DECKS, blank="The fight's", help="For gravity")] = None
    weapon: Annotated[str, Text("Weapon", section="Weapon", most=40)] = ""
    hit_bonus: Annotated[int, bonus_field("To-hit bonus", "Weapon")] = 0
    damage_bonus: Annotated[int, bonus_field("Damage bonus", "Weapon")] = 0
    enchantment: Annotated[
        int, Number("Magic plus", high=5, section="Weapon", help="Adds to both, and wounds what normal weapons cannot")
    ] = 0
    helm: Annotated[bool, Switch("Helm of Vision")] = False
    weapons: Annotated[tuple[Weapon, ...], slots.WEAPON_ROWS] = ()
    strength: Annotated[int, slots.ability("strength")] = 10
    intelligence: Annotated[int, slots.ability("intelligence")] = 10
    wisdom: Annotated[int, slots.ability("wisdom")] = 10
    constitution: Annotated[int, slots.ability("constitution")] = 10
    dexterity: Annotated[int, slots.ability("dexterity")] = 10
    charisma: Annotated[int, slots.ability("charisma")] = 10
    spells: Annotated[tuple[Spell, ...], slots.SPELL_ROWS] = ()
    items: Annotated[tuple[Item, ...], slots.ITEM_ROWS] = ()
    multiplier: Annotated[float | None, fields.Decimal("Own multiplier", high=100, section=_OWN)] = None
    own_m: Annotated[float | None, fields.Decimal("Own M", high=1_000_000, section=_OWN)] = None
    notes: Annotated[str, Text("Notes", lines=True, most=20_000, aliases=("note", "comments"))] = ""
    flags: Annotated[str, Text("To check", lines=True, most=20_000)] = ""  # what an import assumed, or could not read

    @property
    def is_monster(self) -> bool:
        return self.kind == CharacterClass.MONSTER

    @property
    def lacks(self) -> list[str]:
        """The labels of the fields that must be filled in before it can be rated, or fight."""
        body = ("hit dice", self.hd) if self.is_monster else ("hit points", self.max_hp)
        return [label for label, given in (("armour class", self.ac is not None), body) if not given]

    @property
    def mark(self) -> Monstermark | None:
        if not self.is_monster or self.ac is None or not self.hd:
            return None
        return monstermark.rate(self.ac, self.hd, self.damage, self.all_specials, self.multiplier, self.own_m)

    @property
    def to_check(self) -> list[str]:
        doubts = self.flags.splitlines()
        if self.lacks and not self.flags:
            doubts.append(f"It has no {' or '.join(self.lacks)}.")
        return [*doubts, ASKS_FOR_M] if (mark := self.mark) is not None and mark.needs_judging else doubts

    @classmethod
    def figures(cls) -> tuple[Figure, ...]:
        return (Figure("monstermark", "Monstermark", bar=True),)

    @property
    def is_basic(self) -> bool:
        return self.edition == Edition.BASIC or self.kind in tables.BASIC_ONLY

    @property
    def is_undead(self) -> bool:
        if self.undead is not None:
            return self.undead == slots.Undead.YES
        named = (*self.tags, *(special.text for special in specials.parse(self.specials)))
        return self.is_monster and (bool(_UNDEAD.search(self.name)) or "undead" in map(str.casefold, named))

    @property
    def rank(self) -> float:
        """Its level, or its hit dice with a fraction for a plus or minus."""
        return hit_dice.parse(self.hd or "1").rank if self.is_monster else self.level

    @property
    def base_thac0(self) -> int:
        """The roll that hits armour class 0 before bonuses: its own, or its edition's."""
        if self.thac0 is not None:
            return self.thac0
        if self.is_basic:
            return basic.thac0(self.kind, self.rank)
        monster = hit_dice.parse(self.hd or "1").needs
        return 2 + (monster if self.is_monster else tables.adventurer_needs(self.kind, self.level))

    @property
    def five_saves(self) -> basic.Saves:
        """Its five saves. Empty if it has one saving throw for everything."""
        if self.saves:
            return fields.read_saves(self.saves)
        return basic.saves(self.kind, self.rank) if self.is_basic and self.save is None else ()

    @property
    def counted_stars(self) -> int:
        """Its stars. A 1977 sheet without any counts one for each power."""
        return self.stars if self.is_basic else self.stars or len(specials.powers(self.all_specials))

    @property
    def table_worth(self) -> int:
        """A monster's experience value by its hit dice."""
        return basic.monster_worth(self.rank, self.counted_stars)

    @property
    def next_level(self) -> int | None:
        """The experience at which an adventurer gains a level."""
        return basic.experience_for(self.kind, self.level + 1) if self.is_basic else None

    @property
    def spell_slots(self) -> tuple[int, ...]:
        return basic.spell_slots(self.kind, self.level) if self.is_basic else ()

    @property
    def empty_slots(self) -> int:
        """How many more spells a day its level allows than its sheet lists."""
        return max(sum(self.spell_slots) - sum(spell.uses for spell in self.spells), 0)

    @property
    def experience_bonus(self) -> int:
        """The percentage that is added to an adventurer's experience."""
        prime = basic.CLASSES[self.kind].prime if self.is_basic and self.kind in basic.CLASSES else ""
        usual = basic.prime_bonus(getattr(self, prime)) if prime else 0
        return usual if self.xp_bonus is None else self.xp_bonus

    def derived(self) -> dict[str, str]:
        mark = self.mark
        figures = ("", "", "") if mark is None else (f"{figure:.1f}" for figure in (mark.d, mark.a, mark.m))
        marks = dict(zip(("d_factor", "a_factor", "monstermark"), figures, strict=True))
        return marks | {"next_level": str(self.next_level or "")}

    def derived_as_shown(self) -> dict[str, str]:
        mark = self.mark
        return self.derived() | ({"monstermark": mark.m_text} if mark is not None and mark.needs_judging else {})

    def implied(self) -> dict[str, str]:
        if not self.is_basic or (self.is_monster and not self.hd):
            return {}
        figures = {
            "thac0": str(self.base_thac0),
            "saves": basic.written_saves(self.five_saves or (self.save or 0,) * 5),
        }
        figures |= {"xp_value": str(self.table_worth)} if self.is_monster else {}
        return {key: text for key, text in figures.items() if not self.cell(key)}

    def shows(self, key: str) -> bool:
        if key in ("helm", "deck"):  # for optional rules
            return bool(getattr(self, key)) and (key == "deck" or self.kind in HELM_WEARERS)
        if key in ("thac0", "saves", "xp_value", "stars", "xp_bonus") and not self.is_basic:
            return bool(getattr(self, key) != getattr(_USUAL, key))
        if key == "save" and self.is_basic:
            return self.save is not None
        if key in ("spells", "afflictions") and self.is_monster:
            return bool(getattr(self, key))
        return key != "attacks" and key not in (_FOR_ADVENTURERS if self.is_monster else _FOR_MONSTERS)

    def label(self, key: str) -> str:
        if key == "ac" and self.ac is not None:
            return f"Armour class [{armour.PIVOT - self.ac}]"
        if key in slots.ABILITIES and self.is_basic and (bonus := basic.ability_bonus(getattr(self, key))):
            return f"{super().label(key)} {bonus:+}"
        return "Hit points" if key == "max_hp" and self.is_monster else super().label(key)

    def cell(self, key: str) -> str:
        """Return a field's text. A monster's is empty for an adventurer's field that holds its default."""
        unused = self.is_monster and key in _FOR_ADVENTURERS and getattr(self, key) == getattr(_USUAL, key)
        return "" if unused else super().cell(key)

    def edited(self, key: str, text: str) -> Self:
        if key == "hp" and (points := self.slots()[key].read(text)) > self.max_hp:
            return self.but(hp=points, max_hp=points)
        sheet = super().edited(key, text)
        if key == "hd" and "*" in text:
            sheet = sheet.but(stars=editions.stars_in(text))
        if key == "damage" and (turnbulls := melee.read(text)):
            sheet = sheet.but(specials=specials.joined(sheet.specials, turnbulls[1]))
        if sheet.kind in tables.BASIC_ONLY:
            sheet = sheet.but(edition=Edition.BASIC)
        if key == "kind" and not sheet.is_monster and not sheet.max_hp:
            points = sheet.level * (tables.hit_die(sheet.kind) // 2 + 1)
            sheet = sheet.but(hp=points, max_hp=points)
        elif key == "kind" and sheet.is_monster and not sheet.hd:
            sheet = sheet.but(hd=str(max(sheet.level, 1)))
        # Typing a field anew answers whatever the import asked about it.
        mended = f"{self.slots()[key].field.label}:"
        flags = "\n".join(flag for flag in sheet.flags.splitlines() if not flag.startswith(mended))
        return sheet.but(flags=flags).with_attack_count()

    def with_attack_count(self) -> Self:
        modes = attacks.parse(self.damage)
        return self.but(attacks=str(modes[0].count) if modes else "")

    @classmethod
    def from_cells(cls, cells: Mapping[str, str]) -> Self:
        sheet = (
            super()
            .from_cells(editions.with_edition(editions.with_melee_notation(cells), cls.slots()))
            .with_attack_count()
        )
        sheet = sheet.but(stars=sheet.stars or editions.stars_in(cells.get("hd", "")))
        # A figure that the tables give anyway is not kept, so that it follows the level.
        usual = sheet.but(thac0=None, saves="", xp_value=None).implied()
        return sheet.but(**{key: getattr(_USUAL, key) for key, text in usual.items() if sheet.cell(key) == text})

    @classmethod
    def tidied(cls, rows: list[Draft]) -> list[Draft]:
        rows = [editions.with_monster_figures(row) for row in rows]
        rows = importing.tidied(rows, cls.slots(), _FOR_ADVENTURERS - {"hp"})
        return [replace(row, cells=editions.with_edition(row.cells, cls.slots())) for row in rows]

    @property
    def all_specials(self) -> str:
        """Its specials, including those that only its attacks name."""
        named = (effect for mode in attacks.parse(self.damage) for attack in mode.attacks for effect in attack.effects)
        return specials.joined(self.specials, filter(specials.power_in, named))


_USUAL = StatBlock(name="")
