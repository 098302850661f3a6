"""One combatant in a fight, and the conditions that it can be in."""

from enum import StrEnum
from operator import attrgetter

from msgspec import Struct

from claysim.rulesets.dungeon import basic
from claysim.rulesets.dungeon.gear import Item, Spell
from claysim.rulesets.dungeon.notation import attacks, specials
from claysim.rulesets.dungeon.notation.specials import Power, Special
from claysim.rulesets.dungeon.sheet import StatBlock
from claysim.rulesets.dungeon.tables import Alignment, CharacterClass
from claysim.rulesets.dungeon.weapons import Weapon


class Gone(StrEnum):
    FLED = "fled"
    REMOVED = "removed"
    SURRENDERED = "surrendered"
    TURNED = "turned"


class Stance(StrEnum):
    FIGHTS = "fights"
    HOLDS_BACK = "holds back"
    PLAYS_ITSELF = "plays itself"


PETRIFIED, PARALYSED, ASLEEP, HELD, DISEASED = "petrified", "paralysed", "asleep", "held", "diseased"
HELPLESS = (ASLEEP, HELD, PARALYSED, PETRIFIED, "paralyzed", "stunned", "unconscious")
_IS_HELPLESS, _NAME = attrgetter("helpless"), attrgetter("name")


class Condition(Struct, frozen=True, omit_defaults=True):
    name: str
    until: int | None = None  # the last round of it
    helpless: bool = False
    to_hit: int = 0
    armour: int = 0  # by how much it is harder to hit


class Venom(Struct, frozen=True):
    """Poison that works on each round until a save is made."""

    dice: str
    halved: bool
    bonus: int
    since: int


class Profile(Struct, frozen=True, omit_defaults=True):
    """The parts of a sheet that do not change in a fight."""

    hd: str = ""
    stars: int = 0
    undead: bool = False
    move: str = ""
    notes: str = ""
    abilities: bool = False  # its ability scores give bonuses
    dexterity: int = 10
    wisdom: int = 10


class Fighter(Struct, kw_only=True):
    """A monster or an adventurer in a fight."""

    name: str
    side: int
    place: int
    kind: CharacterClass
    hp: int
    full: int
    ac: int
    needs: int  # to hit armour class 2
    damage: str
    level: float
    save: int
    unrolled: str = ""  # the dice for its hit points, which stand at their average until those are thrown
    bonus: int = 0  # to damage
    enchantment: int = 0
    specials: str = ""
    morale: int | None = None
    worth: float = 0  # its M
    strength: int = 10
    constitution: int = 10
    alignment: Alignment = Alignment.NEUTRAL
    helm: bool = False
    gravity: int = 0
    spells: tuple[Spell, ...] = ()
    items: tuple[Item, ...] = ()
    conditions: tuple[Condition, ...] = ()
    venom: Venom | None = None
    smothered_by: int | None = None
    target: int | None = None
    acted: int = 0  # the last round in which it did
    gone: Gone | None = None
    profile: Profile = Profile()
    basic: bool = False  # it fights by the Basic/Expert rules
    saves: tuple[int, ...] = ()  # five, in place of `save`
    xp: int | None = None  # its experience value, where that does not follow from its M
    weapons: tuple[Weapon, ...] = ()  # without any, it attacks with the modes of `damage`
    wielded: int = 0
    struck: int = 0  # the attacks that it has made in a turn that is not over
    landed: int = 0  # those of them that hit
    has_turned: bool = False
    stance: Stance = Stance.FIGHTS
    alias: str = ""  # what the players know it as
    hidden: bool = False

    @property
    def is_monster(self) -> bool:
        return self.kind == CharacterClass.MONSTER

    @property
    def standing(self) -> bool:
        """Whether it is still in the fight, though perhaps helpless."""
        return self.hp > 0 and self.gone is None and not (self.conditions and self.has(PETRIFIED))

    @property
    def able(self) -> bool:
        return self.hp > 0 and self.gone is None and not (self.conditions and any(map(_IS_HELPLESS, self.conditions)))

    @property
    def modes(self) -> tuple[attacks.Mode, ...]:
        return attacks.parse(self.damage)

    @property
    def species(self) -> str:
        """Its name without the number that tells it from others of its kind."""
        stem, _, number = self.name.rpartition(" ")
        return stem if stem and number.isdecimal() else self.name

    @property
    def public_name(self) -> str:
        return "Something" if self.hidden else self.alias or self.name

    def end_turn(self, round: int) -> None:
        self.acted, self.struck, self.landed = round, 0, 0

    def save_against(self, threat: str) -> int:
        """Return the d20 roll that saves against a threat, such as "poison"."""
        if not self.saves:
            return self.save
        kind = basic.save_for(threat)
        wise = self.profile.abilities and kind in (basic.Save.WANDS, basic.Save.SPELLS)
        return self.saves[list(basic.Save).index(kind)] - (basic.ability_bonus(self.profile.wisdom) if wise else 0)

    def has(self, condition: str) -> bool:
        return condition in map(str.casefold, map(_NAME, self.conditions))

    def power(self, power: Power) -> Special | None:
        return specials.powers(self.specials).get(power) if self.specials else None

    def suffer(self, condition: Condition) -> None:
        others = (each for each in self.conditions if each.name.casefold() != condition.name.casefold())
        self.conditions = (*others, condition)


def afflictions(sheet: StatBlock) -> list[str]:
    return [name.strip().casefold() for name in sheet.afflictions.split(";") if name.strip()]


def unfit(sheet: StatBlock) -> str:
    """Return why an adventurer cannot go into a fight. Empty if they can."""
    if sheet.is_monster:
        return ""
    return "has no hit points left" if not sheet.hp else "is petrified" if PETRIFIED in afflictions(sheet) else ""
