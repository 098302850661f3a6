"""The state of a gamebook fight between turns."""

from enum import StrEnum

from msgspec import Struct

from claysim.api import Refused, quoted
from claysim.rulesets.gamebook.companions import Companion, Role
from claysim.rulesets.gamebook.gear import Effect, Item, Spell
from claysim.rulesets.gamebook.presets import Preset
from claysim.rulesets.gamebook.sheet import Adventurer
from claysim.rulesets.gamebook.terms import FoeOrder, Terms

HERO, FOES = 0, 1
MOST_FOES = 20


class Fighter(Struct, kw_only=True):
    """The hero, a companion or a foe in a fight."""

    name: str
    side: int
    skill: int
    health: int
    initial_skill: int
    initial_health: int
    terms: Terms  # of the fight against this foe; the hero holds those of the whole fight
    luck: int = 0
    initial_luck: int = 0
    spells: tuple[Spell, ...] = ()
    items: tuple[Item, ...] = ()
    attack_bonus: int = 0  # from equipment, and from items used in this fight
    damage_bonus: int = 0
    wounds_taken: int = 0  # a foe's, from the hero's weapon
    wounds_dealt: int = 0  # a foe's, to the hero
    engaged: bool = False  # a foe whose opening blow, if any, is past
    armour: int = 0
    rank: int = 0
    defence: int | None = None  # if the sheet gives it
    companions: tuple[Companion, ...] = ()  # the hero's, as the fight began
    companion: Companion | None = None  # which of those this fighter is
    role: Role | None = None  # None for the hero and the foes

    @classmethod
    def of(cls, sheet: Adventurer, terms: Terms, *, name: str, side: int) -> "Fighter":
        """Make a fighter from a sheet. A hero brings luck, spells and items, and a foe only skill and health."""
        fighter = cls(
            name=name,
            side=side,
            skill=sheet.skill,
            health=sheet.health,
            initial_skill=sheet.initial_skill,
            initial_health=sheet.initial_health,
            terms=terms,
            rank=sheet.rank,
            defence=sheet.defence,
            attack_bonus=sheet.bonus(Effect.ATTACK) if side == HERO else 0,
            damage_bonus=sheet.bonus(Effect.DAMAGE) if side == HERO else 0,
            armour=sheet.bonus(Effect.ARMOUR) if side == HERO else 0,
        )
        if side == HERO:
            fighter.luck, fighter.initial_luck = sheet.luck, sheet.initial_luck
            fighter.spells, fighter.items, fighter.companions = sheet.spells, sheet.items, sheet.companions
        return fighter

    def applied_to(self, sheet: Adventurer) -> Adventurer:
        scores = {key: getattr(self, key) for key in ("skill", "health", "luck", "initial_luck")}
        return sheet.but(items=self.items, spells=self.spells, **scores)

    @property
    def beaten(self) -> bool:
        """Whether a foe is dead or has given up."""
        terms = self.terms
        return self.health <= (terms.foe_stops_at or 0) or 0 < (terms.foe_wounds or 0) <= self.wounds_taken

    def has_beaten(self, champion: "Fighter") -> bool:
        """Return whether this foe has killed whoever faces it, or hurt them as far as its terms go."""
        terms = self.terms
        return champion.health <= (terms.stops_at or 0) or 0 < (terms.wounds or 0) <= self.wounds_dealt


class Blow(Struct, frozen=True):
    """A wound that has landed, while the hero decides whether to test their luck on it."""

    victim: int
    foe: int | None  # the foe who dealt or took it; None for the price of escape
    damage: int


class ClashResult(StrEnum):
    """The result of comparing the hero's attack roll with one foe's."""

    TIE = "tie"
    MISS = "miss"
    WOUNDS_FOE = "wounds foe"
    WOUNDS_HERO = "wounds hero"
    KILLS_FOE = "kills foe"
    KILLS_HERO = "kills hero"

    @property
    def hurts(self) -> bool:
        return self not in (ClashResult.TIE, ClashResult.MISS)


class Clash(Struct, frozen=True):
    foe: int
    result: ClashResult


class Fight(Struct, kw_only=True):
    fighters: list[Fighter]  # the hero first
    preset: Preset
    paragraph: str = ""
    round: int = 1
    habit: str = "attack"  # the last move that took a round, which is offered as the default
    blow: Blow | None = None
    clashes: tuple[Clash, ...] = ()  # rolled this round, and still to be settled after the blow
    aiming: str = ""  # the spell or item that waits for a target, as the id of its move
    luck_tested: bool = False  # on a blow, this round
    escaped: bool = False
    out_of_time: bool = False
    book: str = ""
    allies_due: tuple[
        tuple[int, int], ...
    ] = ()  # the companions still to fight this round, each with the hero's target

    @property
    def hero(self) -> Fighter:
        return self.fighters[0]

    @property
    def terms(self) -> Terms:
        return self.fighters[0].terms

    @property
    def foes(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.side == FOES]

    def standing(self, role: Role) -> list[Fighter]:
        """Return the companions in a role who can still fight."""
        return [fighter for fighter in self.fighters if fighter.role == role and fighter.health > 0]

    @property
    def champion(self) -> Fighter:
        """Whoever faces the foes now: the hero, or a companion who fights first or in the hero's place."""
        if len(self.fighters) == 2:
            return self.fighters[0]
        return (*self.standing(Role.FIRST), *self.standing(Role.INSTEAD), self.hero)[0]

    def call_companions(self) -> None:
        """Bring in the hero's companions that the terms name, and stand the others aside."""
        known = {each.name.casefold(): each for each in self.hero.companions}
        typed = self.terms.companion.casefold()
        names = [typed] if typed in known else [name.strip() for name in typed.split(",") if name.strip()]
        present = {each.name.casefold(): each for each in self.fighters if each.companion is not None}
        for fighter in present.values():
            fighter.role = Role.ASIDE
        for name in dict.fromkeys(names):
            if (companion := known.get(name)) is None:
                raise Refused(f"{self.hero.name} has no companion called {quoted(name)}.")
            if name not in present:
                if companion.health <= 0:
                    raise Refused(f"{companion.name} has fallen, and cannot fight.")
                present[name] = _fighter_of(companion, self.terms)
                self.fighters.append(present[name])
            present[name].role = self.terms.role or companion.role

    def facing(self) -> list[Fighter]:
        """Return the foes who are fighting now."""
        if len(self.fighters) == 2:  # the usual fight, and simulations ask several times a round
            return [] if self.fighters[1].beaten else [self.fighters[1]]
        standing = [foe for foe in self.fighters if foe.side == FOES and not foe.beaten]
        return standing[:1] if self.terms.foes == FoeOrder.QUEUE else standing

    def place(self, fighter: Fighter) -> int:
        for place, other in enumerate(self.fighters):
            if other is fighter:
                return place
        raise LookupError(fighter.name)

    @property
    def hero_beaten(self) -> bool:
        return self._beaten_by(self.facing())

    def _beaten_by(self, facing: list[Fighter]) -> bool:
        champion = self.champion
        if len(self.fighters) > 2:
            if champion.role == Role.FIRST:
                return self.hero.health <= 0
            if self.hero.health <= 0 or (champion.role is None and self.fallen_stand_in is not None):
                return True
        return any(foe.has_beaten(champion) for foe in facing) or champion.health <= 0

    @property
    def fallen_stand_in(self) -> Fighter | None:
        """The last companion to have fallen in the hero's place."""
        return next((each for each in reversed(self.fighters) if each.role == Role.INSTEAD and each.health <= 0), None)

    @property
    def over(self) -> bool:
        if self.escaped or self.out_of_time:
            return True
        if len(self.fighters) == 2:  # as in `facing`
            hero, foe = self.fighters
            return foe.beaten or foe.has_beaten(hero)
        facing = self.facing()
        return not facing or self._beaten_by(facing)


def _fighter_of(companion: Companion, terms: Terms) -> Fighter:
    return Fighter(
        name=companion.name,
        side=HERO,
        skill=companion.skill,
        health=companion.health,
        initial_skill=companion.skill,
        initial_health=companion.initial_health,
        terms=terms,
        companion=companion,
    )
