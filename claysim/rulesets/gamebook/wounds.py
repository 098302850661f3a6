"""What every combat system does with a blow: roll its damage, offer a test of luck, and deal it."""

from claysim import dice
from claysim.api import Move, Table
from claysim.rulesets.gamebook import log, scores
from claysim.rulesets.gamebook.companions import Role
from claysim.rulesets.gamebook.fight import Blow, Fight, Fighter
from claysim.rulesets.gamebook.presets import Preset


def attack_bonus(fighter: Fighter, foe: Fighter) -> int:
    """Return the skill of the hero or a companion against this foe, with every bonus."""
    return fighter.skill + fighter.attack_bonus + foe.terms.bonus


async def wound_foe(fight: Fight, fighter: Fighter, foe: Fighter, damage: int, table: Table) -> None:
    """Deal a blow by the hero or a companion. `damage` is before the weapon's bonus."""
    damage = max(damage + fighter.damage_bonus, 0)
    if fighter.role is None:
        damage = await after_luck(fight, Blow(fight.place(foe), fight.place(foe), damage), table)
    foe.wounds_taken += 1
    scores.hurt(foe, damage, table)


async def wound(fight: Fight, fighter: Fighter, foe: Fighter, damage: int, table: Table) -> None:
    """Deal a foe's blow to the hero or a companion. Only the hero has luck, and only the hero is poisoned."""
    if fighter.role is None:
        damage = await after_luck(fight, Blow(0, fight.place(foe), damage), table)
    if fighter.role in (None, Role.INSTEAD):
        foe.wounds_dealt += 1
    scores.hurt(fighter, damage, table)
    if fighter.role is None and foe.terms.poison and not fight.hero_beaten:
        table.tell(log.poisoned, fighter, foe.terms.poison)
        if not await scores.try_luck(fighter, fight.preset, table):
            scores.hurt(fighter, foe.terms.poison, table)


def after_armour(fighter: Fighter, damage: int, table: Table) -> int:
    if fighter.armour and damage > 0:
        table.tell(log.armour, fighter, damage)
    return max(damage - fighter.armour, 0)


async def damage_of(amount: str, striker: Fighter, table: Table) -> int:
    expression = dice.parse(amount)
    if expression.count == 0:
        return expression.low
    throw = await table.roll(amount, by=striker, purpose="damage")
    table.tell(log.damage, striker, amount, throw)
    return throw.total


async def pay_to_escape(fight: Fight, table: Table) -> None:
    cost = fight.terms.escape_cost
    if (fighter := fight.champion).role is None:
        cost = await after_luck(fight, Blow(0, None, cost), table)
    scores.hurt(fighter, cost, table)


async def after_luck(fight: Fight, blow: Blow, table: Table) -> int:
    """Offer a Classic hero a test of luck on a blow, and return the blow's damage."""
    hero = fight.hero
    if fight.preset != Preset.CLASSIC or fight.luck_tested or hero.luck <= 0:
        return blow.damage
    fight.blow = blow
    prompt = f"{fight.fighters[blow.victim].name} is wounded. Test luck?"
    move = await table.choose(_luck_moves(blow, hero.luck), by=hero, prompt=prompt)
    damage = blow.damage
    if move == "test":
        damage = with_luck(blow, lucky=await scores.try_luck(hero, fight.preset, table))
        fight.luck_tested = True
    fight.blow = None
    return damage


def with_luck(blow: Blow, *, lucky: bool) -> int:
    """Return a blow's damage after a test of luck. The usual 2 becomes 4 or 1 on a foe, and 1 or 3 on the hero."""
    if blow.victim == 0:
        return max(blow.damage - 1, 0) if lucky else blow.damage + 1
    return blow.damage + 2 if lucky else max(blow.damage - 1, 0)


def _luck_moves(blow: Blow, luck: int) -> list[Move]:
    stakes = f"{with_luck(blow, lucky=True)} on {luck} or less, else {with_luck(blow, lucky=False)}"
    return [
        Move("stand", "Let it stand", f"{blow.damage} damage", "S"),
        Move("test", "Test luck", stakes, "L", spends=True),
    ]
