"""Fabled Lands, by Dave Morris and Jamie Thomson: a blow deals what 2d6 and combat have over the defence."""

from claysim.api import Table, signed
from claysim.rulesets.gamebook import log, wounds
from claysim.rulesets.gamebook.fight import HERO, Fight, Fighter


def defence(fighter: Fighter) -> int:
    return fighter.skill + fighter.rank + fighter.armour if fighter.defence is None else fighter.defence


async def exchange(fight: Fight, fighter: Fighter, target: Fighter | None, foes: list[Fighter], table: Table) -> None:
    """The hero strikes first, and each foe that still stands strikes back."""
    if target is not None:
        await free_blow(fight, fighter, target, table)
    for foe in foes:
        for _ in range(foe.terms.attacks):
            if fighter.health > 0 and not foe.beaten and not fight.hero_beaten:
                await free_blow(fight, foe, fighter, table)


async def free_blow(fight: Fight, striker: Fighter, victim: Fighter, table: Table) -> None:
    ours = striker.side == HERO
    combat = wounds.attack_bonus(striker, victim) if ours else striker.skill + striker.terms.foe_bonus
    throw = await table.roll("2d6", by=striker, purpose="the blow", together=not ours)
    damage = throw.total + combat - defence(victim)
    table.tell(log.strikes, striker, throw, combat, defence(victim))
    if damage > 0 and ours:
        await wounds.wound_foe(fight, striker, victim, damage, table)
    elif damage > 0:
        await wounds.wound(fight, victim, striker, damage, table)


escape = wounds.pay_to_escape


def attack_text(fighter: Fighter, foe: Fighter) -> str:
    return f"2d6 {signed(wounds.attack_bonus(fighter, foe))} over {defence(foe)}"


def escape_text(fight: Fight) -> str:
    return f"Costs {fight.terms.escape_cost}"
