"""Goose and Classic: each side adds its skill to 2d6, and the lower total is wounded."""

from claysim import dice
from claysim.api import Table, signed
from claysim.rulesets.gamebook import log, scores, wounds
from claysim.rulesets.gamebook.fight import HERO, Clash, ClashResult, Fight, Fighter
from claysim.rulesets.gamebook.terms import FoeOrder, Terms, Who

_USUAL_DAMAGE = Terms().damage


async def exchange(fight: Fight, fighter: Fighter, target: Fighter | None, foes: list[Fighter], table: Table) -> None:
    pairs = sum(foe.terms.attacks for foe in foes)
    ours: dice.Throw | None = None
    clashes = []
    for foe in foes:
        attacks: list[tuple[dice.Throw, int]] = []
        for _ in range(foe.terms.attacks):
            theirs = await _roll(foe, foe.terms.doubles == Who.FOE, table, together=bool(attacks) or foe is not foes[0])
            attacks.append((theirs, theirs.total + foe.skill + foe.terms.foe_bonus))
            table.tell(log.attack, foe, *attacks[-1], pairs=pairs)
        if ours is None or fight.terms.foes != FoeOrder.ONE_ROLL:
            ours = await _roll(fighter, target is not None and target.terms.doubles == Who.HERO, table, together=True)
        strength = ours.total + wounds.attack_bonus(fighter, foe)
        for number, (theirs, against) in enumerate(attacks):
            table.tell(log.attack, fighter, ours, strength, against=against, pairs=pairs)
            can_wound = foe is target and number == 0
            clashes.append(Clash(fight.place(foe), _result(foe, can_wound, theirs, ours, strength - against)))
    fight.clashes = tuple(clashes)
    while fight.clashes and fighter.health > 0 and not fight.hero_beaten:
        clash, fight.clashes = fight.clashes[0], fight.clashes[1:]
        if pairs == 1 or not fight.fighters[clash.foe].beaten:
            await _settle(fight, fighter, fight.fighters[clash.foe], clash.result, table)
    fight.clashes = ()


async def free_blow(fight: Fight, striker: Fighter, victim: Fighter, table: Table) -> None:
    if striker.side == HERO:
        damage = await wounds.damage_of(_amount(victim.terms.damage, striker), striker, table)
        await wounds.wound_foe(fight, striker, victim, damage, table)
    else:
        damage = await wounds.damage_of(_amount(striker.terms.foe_damage, victim), striker, table)
        await wounds.wound(fight, victim, striker, wounds.after_armour(victim, damage, table), table)


escape = wounds.pay_to_escape


def attack_text(fighter: Fighter, foe: Fighter) -> str:
    return f"2d6 {signed(wounds.attack_bonus(fighter, foe))}"


def escape_text(fight: Fight) -> str:
    return f"Costs {fight.terms.escape_cost}"


async def _roll(fighter: Fighter, doubles_kill: bool, table: Table, *, together: bool) -> dice.Throw:
    return await table.roll("2d6", by=fighter, purpose="attack strength", faces_matter=doubles_kill, together=together)


def _result(foe: Fighter, can_wound: bool, theirs: dice.Throw, ours: dice.Throw, margin: int) -> ClashResult:
    if foe.terms.doubles == Who.FOE and _is_double(theirs):
        return ClashResult.KILLS_HERO
    if can_wound and foe.terms.doubles == Who.HERO and _is_double(ours):
        return ClashResult.KILLS_FOE
    if margin > 0:
        return ClashResult.WOUNDS_FOE if can_wound else ClashResult.MISS
    return ClashResult.WOUNDS_HERO if margin else ClashResult.TIE


def _is_double(throw: dice.Throw) -> bool:
    return len(set(throw.faces)) == 1


async def _settle(fight: Fight, fighter: Fighter, foe: Fighter, result: ClashResult, table: Table) -> None:
    match result:
        case ClashResult.WOUNDS_HERO:
            await free_blow(fight, foe, fighter, table)
        case ClashResult.WOUNDS_FOE:
            await free_blow(fight, fighter, foe, table)
        case ClashResult.KILLS_HERO | ClashResult.KILLS_FOE:
            killer, victim = (foe, fighter) if result == ClashResult.KILLS_HERO else (fighter, foe)
            table.tell(log.double, killer)
            scores.hurt(victim, victim.health, table)
        case _:
            table.tell(log.misses, foe if result == ClashResult.MISS else None)


def _amount(of_the_fight: str, fighter: Fighter) -> str:
    """Return a blow's damage. A companion's own, as in a fight between cars, stands in for the usual 2."""
    own = fighter.companion.damage if fighter.companion is not None else ""
    return own if own and of_the_fight == _USUAL_DAMAGE else of_the_fight
