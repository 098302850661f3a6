"""The rules of a bout."""

from claysim.api import Outcome, Table
from claysim.rulesets.mud import log
from claysim.rulesets.mud.bout import BoxingMatch, Corner
from claysim.rulesets.mud.sheet import MOVES, Ability, HouseRules

SPECIAL = 12


def outcome(bout: BoxingMatch) -> Outcome | None:
    for corner in bout.fighters:
        if corner.hit_points <= 0:
            winner = bout.fighters[1 - corner.side]
            return Outcome(winner.side, f"{winner.name} wins")
    return None


async def turn(bout: BoxingMatch, table: Table) -> None:
    if bout.begins is None:
        await roll_for_who_begins(bout, table)
        return
    boxer, opponent = bout.fighters[bout.up], bout.fighters[1 - bout.up]
    throw = await table.roll("2d6", by=boxer, purpose="a move")
    if throw.total == SPECIAL:
        table.tell(log.move, boxer, throw, f"Special ability: {boxer.ability.capitalize()}")
        await special_ability(boxer, opponent, bout.rules, table)
    else:
        table.tell(log.move, boxer, throw, MOVES[throw.total], bout.rules.damage(throw.total))
        strike(opponent, bout.rules.damage(throw.total), table)
    opponent.defending = False
    bout.up = opponent.side
    if bout.up == bout.begins and outcome(bout) is None:
        bout.round += 1


async def roll_for_who_begins(bout: BoxingMatch, table: Table) -> None:
    first, second = bout.fighters
    theirs = await table.roll("1d6", by=first, purpose="who begins")
    table.tell(log.opening_roll, first, theirs)
    ours = await table.roll("1d6", by=second, purpose="who begins", together=True)
    table.tell(log.opening_roll, second, ours)
    if theirs.total == ours.total:
        table.tell(log.tie)
        return
    bout.begins = bout.up = first.side if theirs.total > ours.total else second.side
    bout.round = 1
    table.tell(log.begins, bout.fighters[bout.up])


async def special_ability(boxer: Corner, opponent: Corner, rules: HouseRules, table: Table) -> None:
    match boxer.ability:
        case Ability.HEAL:
            set_hit_points(boxer, max(boxer.hit_points, rules.healed), table)
        case Ability.MEGA_PUNCH:
            strike(opponent, rules.mega_punch, table)
        case Ability.DEFEND:
            boxer.defending = True
            table.tell(log.defends, boxer)
        case Ability.RAGE:
            throw = await table.roll("2d6", by=boxer, purpose="rage")
            backfires = throw.total <= rules.rage_backfires
            table.tell(log.rage, boxer, throw, backfires, rules.rage_self if backfires else rules.rage)
            if backfires:
                set_hit_points(boxer, boxer.hit_points - rules.rage_self, table)
            else:
                strike(opponent, rules.rage, table)


def strike(target: Corner, damage: int, table: Table) -> None:
    if target.defending:
        table.tell(log.blocks, target)
    else:
        set_hit_points(target, target.hit_points - damage, table)


def set_hit_points(boxer: Corner, hit_points: int, table: Table) -> None:
    before, boxer.hit_points = boxer.hit_points, max(hit_points, 0)
    table.tell(log.hit_points, boxer, before)
