"""Rules that hold in and out of a fight: tests, healing and using up items."""

from claysim.api import Table
from claysim.rulesets.gamebook import log
from claysim.rulesets.gamebook.fight import Fighter
from claysim.rulesets.gamebook.gear import Effect, Item, Spell
from claysim.rulesets.gamebook.presets import Preset
from claysim.rulesets.gamebook.sheet import MOST_SCORE


async def try_luck(hero: Fighter, preset: Preset, table: Table) -> bool:
    throw = await table.roll("2d6", by=hero, purpose="a test of luck")
    lucky = throw.total <= hero.luck
    table.tell(log.tested, hero, "luck", throw, hero.luck, "Lucky" if lucky else "Unlucky")
    if preset == Preset.CLASSIC and hero.luck > 0:
        set_score(hero, "luck", hero.luck - 1, table)
    return lucky


async def try_skill(hero: Fighter, table: Table) -> None:
    throw = await table.roll("2d6", by=hero, purpose="a test of skill")
    table.tell(log.tested, hero, "skill", throw, hero.skill, "Success" if throw.total <= hero.skill else "Failure")


def set_score(fighter: Fighter, score: str, value: int, table: Table) -> None:
    """Set a score and log it, keeping it between 0 and its initial value."""
    before = getattr(fighter, score)
    # With 0 first, `max` treats 0 and less as one case, which spares the general solver a replay.
    setattr(fighter, score, min(max(0, value), getattr(fighter, f"initial_{score}")))
    table.tell(log.score, fighter, score, before)


def hurt(fighter: Fighter, damage: int, table: Table) -> None:
    before = fighter.health
    fighter.health = min(max(0, before - damage), fighter.initial_health)
    table.tell(log.score, fighter, "health", before)


def why_wasted(hero: Fighter, item: Item) -> str:
    """Return why using an item now would waste it, or an empty string."""
    if item.effect in (Effect.HEALS, Effect.HEALS_FULLY) and hero.health == hero.initial_health and item.amount >= 0:
        return "Not wounded"
    if item.effect == Effect.SKILL and hero.skill == hero.initial_skill:
        return "Nothing to restore"
    return ""


def effect_text(hero: Fighter, item: Item) -> str:
    """Describe in a few words what using an item would do."""
    if item.effect == Effect.HEALS_FULLY:
        return f"Back to {hero.initial_health}"
    if item.effect == Effect.SKILL:
        return f"Skill back to {hero.initial_skill}"
    if item.effect == Effect.FORTUNE:
        return f"Luck up to {min(hero.initial_luck + 1, MOST_SCORE)}"
    return item.does.capitalize()


def use(hero: Fighter, item: Item, table: Table) -> None:
    """Spend one of an item, and do what it does to the hero."""
    left = (held.but(count=held.count - 1) if held is item else held for held in hero.items)
    hero.items = tuple(held for held in left if held.count)
    table.tell(log.used, hero, item)
    match item.effect:
        case Effect.HEALS:
            set_score(hero, "health", hero.health + item.amount, table)
        case Effect.HEALS_FULLY:
            set_score(hero, "health", hero.initial_health, table)
        case Effect.SKILL:
            set_score(hero, "skill", hero.initial_skill, table)
        case Effect.FORTUNE:
            hero.initial_luck = min(hero.initial_luck + 1, MOST_SCORE)
            set_score(hero, "luck", hero.initial_luck, table)
        case Effect.DAMAGE:
            hero.damage_bonus += item.amount
        case Effect.ATTACK:
            hero.attack_bonus += item.amount
        case Effect.ARMOUR:
            hero.armour += item.amount


def cast(hero: Fighter, spell: Spell, table: Table) -> None:
    """Cast a spell whose effect the book tells."""
    table.tell(log.casts, hero, spell)
    pay_for(hero, spell, table)


def pay_for(hero: Fighter, spell: Spell, table: Table) -> None:
    if spell.uses is not None:
        left = (held.but(uses=spell.uses - 1) if held is spell else held for held in hero.spells)
        hero.spells = tuple(held for held in left if held.uses != 0)
    if spell.cost:
        hurt(hero, spell.cost, table)
