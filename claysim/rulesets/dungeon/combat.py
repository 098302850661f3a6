"""A round of attacks. Everyone strikes at once, so a blow may be wasted on somebody who has just fallen."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from claysim.api import Actor, Span, Throw, faces, line, who
from claysim.rulesets.dungeon import effects, log, tables
from claysim.rulesets.dungeon.arms import Arm, Strike, ammunition, arms, in_hand, spend
from claysim.rulesets.dungeon.context import TurnContext
from claysim.rulesets.dungeon.fight import Fight
from claysim.rulesets.dungeon.fighter import Fighter
from claysim.rulesets.dungeon.notation.specials import Power

HARMLESS = "but the weapon cannot wound it"

_CONFUSED_UP_TO = 4
_MONSTROUS = 4  # hit dice at which claws count as magic weapons
_MISSES_TOLD_SINGLY = 4


class Blow(NamedTuple):
    me: Fighter
    foe: Fighter
    arm: Arm
    strike: Strike
    needs: int

    def told(self, throw: Throw | None, verb: str) -> tuple[Span, ...]:
        """Word the blow for the log. It has no throw if the player did the sum."""
        working = (verb,) if throw is None else (faces(throw), f"needs {self.needs}, {verb}")
        return who(self.me), self.strike.name.removeprefix("weapon").strip(), *working, who(self.foe)


def expected_hits(fight: Fight, attackers: Sequence[Fighter]) -> tuple[float, float]:
    """Return how many attacks these fighters make, and how many of them hit, on average."""
    made = hits = 0.0
    for me in attackers:
        if me.target is not None and (arm := in_hand(me)):
            count = sum(mode.share * mode.count for mode in me.modes) if is_torn(me) else len(arm.strikes)
            made += count
            hits += count * tables.chance(fight.needs(me, fight.fighters[me.target], arm.to_hit))
    return made, hits


def is_torn(me: Fighter) -> bool:
    """Return whether a die picks among a monster's modes of attack."""
    return not me.weapons and not me.struck and len(me.modes) > 1


async def attack(ctx: TurnContext, by: Actor, attackers: Sequence[Fighter]) -> None:
    """Make all the attacks of several fighters at once, and end their turns."""
    fight = ctx.fight
    pairs: list[tuple[Fighter, Fighter]] = []
    held: dict[int, Arm] = {}  # these three are by place
    made: dict[int, int] = {}
    landed: dict[int, int] = {}
    torn: set[int] = set()
    for me in attackers:
        if me.target is not None and (arm := in_hand(me)):
            pairs.append((me, fight.fighters[me.target]))
            held[me.place], made[me.place], landed[me.place] = arm, me.struck, me.landed
            if is_torn(me):
                torn.add(me.place)
        me.end_turn(fight.round)
    if fight.terms.sunlight:
        pairs = await confusion(ctx, pairs)
    if torn:
        held |= await _roll_modes(ctx, [me for me, _ in pairs if me.place in torn])
    blows = [
        Blow(me, foe, held[me.place], strike, fight.needs(me, foe, held[me.place].to_hit))
        for me, foe in pairs
        for strike in held[me.place].strikes[made[me.place] :]
    ]
    if not blows:
        ctx.tell(log.say, by, "makes no attack")
        return
    hits = await _volley(ctx, by, blows)
    if hits:
        damages = await ctx.roll_each([(blow.me, blow.strike.damage) for blow, _ in hits], "damage")
        for (blow, throw), damage in zip(hits, damages, strict=True):
            wound(ctx, blow, throw, damage, damage.total + blow.me.bonus + blow.arm.bonus)
    for blow, _ in hits:
        await riders(ctx, blow)
        landed[blow.me.place] += 1
    for me, foe in pairs:
        if me.specials:
            await hug(ctx, me, foe, held[me.place], landed[me.place])


async def _volley(ctx: TurnContext, by: Actor, blows: Sequence[Blow]) -> list[tuple[Blow, Throw]]:
    """Roll to hit, log whatever does no harm, and return the blows that do."""
    throws = await ctx.roll_each([(blow.me, "1d20") for blow in blows], "attack")
    wounding = []
    for blow, throw in zip(blows, throws, strict=True):
        if blow.arm.weapon is not None:
            spend(blow.me, ammunition(blow.me, blow.arm))
        if throw.total >= blow.needs and not is_harmless(blow):
            wounding.append((blow, throw))
    if ctx.table.listening:
        _tell_volley(ctx, by, list(zip(blows, throws, strict=True)))
    return wounding


def _tell_volley(ctx: TurnContext, by: Actor, rolled: Sequence[tuple[Blow, Throw]]) -> None:
    hits = [(blow, throw) for blow, throw in rolled if throw.total >= blow.needs]
    missed = [(blow, throw) for blow, throw in rolled if throw.total < blow.needs]
    if len(rolled) > 1:
        ctx.tell(log.volley, by, len(hits), len(rolled))
    if len(missed) > _MISSES_TOLD_SINGLY:
        ctx.tell(log.misses, [(blow.me, throw, blow.needs) for blow, throw in missed])
    else:
        for blow, throw in missed:
            ctx.tell(line, *blow.told(throw, "misses"))
    for blow, throw in hits:
        if is_harmless(blow):
            ctx.tell(line, *blow.told(throw, "hits"), HARMLESS)


def wound(ctx: TurnContext, blow: Blow, throw: Throw | None, damage: Throw, total: int, least: int = 1) -> None:
    if blow.strike.damage == "0" and not damage.total:
        ctx.tell(line, *blow.told(throw, "hits"))
    else:
        raised = (f"· at least {least}",) if total < least else ()
        ctx.hurt(blow.foe, max(total, least), *blow.told(throw, "hits"), "for", *log.summed(damage, total), *raised)


async def riders(ctx: TurnContext, blow: Blow) -> None:
    for power in blow.strike.riders:
        await effects.inflict(ctx, blow.me, blow.foe, power, blow.strike.damage)


async def hug(ctx: TurnContext, me: Fighter, foe: Fighter, arm: Arm, landed: int) -> None:
    if landed >= min(len(arm.strikes), 2) and foe.standing and (power := me.power(Power.HUG)):
        squeeze = await ctx.roll(power.figure, me, "its hug")
        ctx.hurt(foe, squeeze.total, who(me), "hugs", who(foe), "for", *log.summed(squeeze, squeeze.total))


def is_harmless(blow: Blow) -> bool:
    me = blow.me
    if me.items and "holy water" in blow.arm.name.casefold():
        return not blow.foe.profile.undead
    if (immunity := blow.foe.power(Power.IMMUNITY)) is None or blow.arm.enchantment >= immunity.number:
        return False
    if "silver" in immunity.text.casefold() and "silver" in blow.arm.name.casefold():
        return False
    return not (me.is_monster and (me.level >= _MONSTROUS or me.power(Power.IMMUNITY) or me.power(Power.MAGIC)))


async def _roll_modes(ctx: TurnContext, torn: Sequence[Fighter]) -> dict[int, Arm]:
    """Roll for each monster's way of attacking, and return them by place."""
    chosen = {}
    for me, throw in zip(
        torn, await ctx.roll_each([(me, "1d100") for me in torn], "its way of attacking"), strict=True
    ):
        at = sum(throw.total > round(share * 100) for share in accumulate(mode.share for mode in me.modes[:-1]))
        ctx.tell(log.say, me, *log.summed(throw, throw.total), f"attacks with {me.modes[at]}")
        chosen[me.place] = arms(me)[at]
    return chosen


async def confusion(ctx: TurnContext, pairs: list[tuple[Fighter, Fighter]]) -> list[tuple[Fighter, Fighter]]:
    """Re-aim monsters that the Helm confuses. On 2d6 one attacks as usual to 5, waits to 8, or else hits a friend."""
    fight = ctx.fight
    confused = [me for me, _ in pairs if me.level <= _CONFUSED_UP_TO and fight.dazzled(me)]
    if not confused:
        return pairs
    aimed: dict[int, Fighter | None] = {me.place: foe for me, foe in pairs}
    for me, throw in zip(confused, await ctx.roll_each([(me, "2d6") for me in confused], "confusion"), strict=True):
        friends = [each for each in fight.members(me.side) if each is not me and each.standing]
        if throw.total > 5:
            nearest = min(friends, key=lambda each: abs(each.place - me.place), default=None)
            aimed[me.place] = nearest if throw.total > 8 else None
        does = "attacks as usual" if throw.total <= 5 else "turns on a friend" if aimed[me.place] else "stands still"
        ctx.tell(log.say, me, "is confused by the Helm,", *log.summed(throw, throw.total), f"and {does}")
    return [(me, foe) for me, _ in pairs if (foe := aimed[me.place]) is not None]
