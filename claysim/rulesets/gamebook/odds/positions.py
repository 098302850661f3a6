"""The solver's positions: all that bears on a fight's result, except the hero's health."""

from collections import Counter
from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct

from claysim import dice
from claysim.rulesets.gamebook.fight import ClashResult, Fight, Fighter
from claysim.rulesets.gamebook.gear import Effect, Item, Magic, Spell
from claysim.rulesets.gamebook.presets import Preset
from claysim.rulesets.gamebook.terms import Terms, Who

Use = tuple[Effect, int]  # what an item does, and how much: all that tells one from another


class FightSetup(Struct, frozen=True, cache_hash=True):
    """The facts of a fight that no move can change. Fights with the same setup share a table."""

    classic: bool
    terms: Terms
    full_health: int
    spells: tuple[Spell, ...]
    foes: tuple[tuple[int, Terms], ...]  # the skill of each, and the terms against it

    @property
    def luck_matters(self) -> bool:
        return self.classic or any(terms.poison for _, terms in self.foes)


class Kit(Struct, frozen=True, cache_hash=True):
    """The hero's bonuses and useful items."""

    attack: int
    lost_skill: int
    damage_bonus: int
    initial_luck: int  # 0 unless an item can restore luck
    items: tuple[tuple[Use, int], ...]  # with their counts


class Foe(Struct, frozen=True, cache_hash=True):
    health: int
    wounds_taken: int = 0  # wounds are only counted where they stop the fight
    wounds_dealt: int = 0
    opens: bool = False  # an opening blow is still to come


BEATEN = Foe(0)
_STRIKERS = (Who.HERO, Who.FOE)


class Event(Enum):
    """Something left to settle in a turn, other than the result of a clash."""

    BLOW_ON_FOE = auto()
    BLOW_ON_HERO = auto()
    POISON = auto()
    CAST = auto()
    THROW = auto()
    EXCHANGE = auto()  # the foes that a spell passed over attack
    GONE = auto()


Due = tuple[Event | ClashResult, int | None, int]  # the event, the foe, and an amount


class Position(Struct, frozen=True, cache_hash=True):
    """The changing state of a fight. `round` advances as the dice are thrown, so nothing is due at a round's end."""

    foes: tuple[Foe, ...]
    kit: Kit
    luck: int
    round: int
    luck_tested: bool = False
    due: tuple[Due, ...] = ()


def setup_of(fight: Fight) -> FightSetup:
    hero = fight.hero
    return FightSetup(
        fight.preset == Preset.CLASSIC,
        fight.terms,
        max(hero.initial_health, hero.health),
        tuple([spell for spell in hero.spells if spell.effect != Magic.NONE]),
        tuple([(foe.skill, _through_armour(foe.terms, hero.armour)) for foe in fight.fighters[1:]]),
    )


def _through_armour(terms: Terms, armour: int) -> Terms:
    return terms.but(foe_damage=dice.parse(f"{terms.foe_damage}{-armour:+}").text) if armour else terms


def is_modelled(fight: Fight) -> bool:
    """Return whether this solver knows every rule that the fight uses."""
    hero = fight.hero
    return (
        fight.preset.has_luck
        and all(foe.role is None and foe.terms.attacks == 1 for foe in fight.fighters[1:])
        and not any(spell.has_price and spell.effect != Magic.NONE for spell in hero.spells)
        and not any(item.effect == Effect.ARMOUR and item.usable for item in hero.items)
    )


def last_round(terms: Terms) -> int:
    """Return the round from which all rounds are alike."""
    return (terms.rounds or terms.escape or 0) + 1


def use_of(item: Item) -> Use:
    return item.effect, item.amount if item.shows("amount") else 0


def position_of(fight: Fight, luck_matters: bool) -> Position:
    """Return the position of a fight between turns, or at a choice."""
    hero, blow = fight.hero, fight.blow
    foes = [_foe(foe) for foe in fight.fighters[1:]]
    round = fight.round
    due: list[Due] = []
    if blow is not None:
        foe = None if blow.foe is None else blow.foe - 1
        due.append((Event.BLOW_ON_FOE if blow.victim else Event.BLOW_ON_HERO, foe, blow.damage))
        if foe is None:
            due.append((Event.GONE, None, 0))
        elif foes[foe].opens:
            foes[foe] = _foe(fight.fighters[foe + 1], opening=True)
        else:
            round += 1
            due += [(clash.result, clash.foe - 1, 0) for clash in fight.clashes if clash.result.hurts]
    elif fight.aiming:
        due.append(_aimed(fight))
    initial_luck = hero.initial_luck if luck_matters else None
    kit = _kit(hero.items, hero.skill, hero.initial_skill, initial_luck, hero.attack_bonus, hero.damage_bonus)
    luck = hero.luck if luck_matters else 0
    return Position(tuple(foes), kit, luck, min(round, last_round(fight.terms)), False, tuple(due))


def _aimed(fight: Fight) -> Due:
    kind, _, name = fight.aiming.partition(":")
    if kind == "cast":
        return Event.CAST, None, [spell.name for spell in setup_of(fight).spells].index(name)
    return Event.THROW, None, next(item.amount for item in fight.hero.items if item.name == name)


def _foe(foe: Fighter, *, opening: bool = False) -> Foe:
    if foe.beaten:
        return BEATEN
    terms = foe.terms
    return Foe(
        foe.health,
        foe.wounds_taken if terms.foe_wounds else 0,
        foe.wounds_dealt if terms.wounds else 0,
        terms.opening in _STRIKERS and not (foe.engaged or opening),
    )


@lru_cache(maxsize=1024)
def _kit(
    items: tuple[Item, ...], skill: int, initial_skill: int, initial_luck: int | None, attack: int, damage: int
) -> Kit:
    counts: Counter[Use] = Counter()
    for item in items:
        if item.usable and (item.effect != Effect.FORTUNE or initial_luck is not None):
            counts[use_of(item)] += item.count
    return make_kit(skill + attack, initial_skill - skill, damage, initial_luck or 0, counts)


def make_kit(attack: int, lost_skill: int, damage_bonus: int, initial_luck: int, counts: dict[Use, int]) -> Kit:
    """Build a kit, leaving out the items that cannot help."""

    def helps(effect: Effect, amount: int) -> bool:
        if effect == Effect.SKILL:
            return lost_skill > 0
        return effect in (Effect.HEALS_FULLY, Effect.FORTUNE) or amount > 0

    items = tuple(sorted((use, count) for use, count in counts.items() if count and helps(*use)))
    lucky = any(effect == Effect.FORTUNE for (effect, _), _ in items)
    return Kit(attack, lost_skill, damage_bonus, initial_luck if lucky else 0, items)
