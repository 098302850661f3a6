"""Surprise, reaction and turning undead, by the Basic/Expert rules."""

from collections.abc import Sequence

from claysim.api import Die, Strong, Throw, faces, line, secret, signed, who
from claysim.rulesets.dungeon import basic, log
from claysim.rulesets.dungeon.context import TurnContext
from claysim.rulesets.dungeon.fight import Fight
from claysim.rulesets.dungeon.fighter import Fighter, Gone

_SURPRISED_UP_TO = 2


async def roll_surprise(ctx: TurnContext, typed: Sequence[int] = ()) -> None:
    fight, surprised = ctx.fight, []
    for at, side in enumerate(sorted(fight.sides_left)):
        band = fight.band(side)
        throw = Throw(typed[at], (Die(6, typed[at]),)) if typed else await ctx.roll("1d6", band, "surprise")
        surprised += [side] if throw.total <= _SURPRISED_UP_TO else []
        ctx.tell(log.say, band, "rolls", faces(throw), "for surprise")
    surprise(ctx, surprised)


def surprise(ctx: TurnContext, sides: list[int]) -> None:
    """Have these sides lose the first round, unless they are all the sides."""
    fight = ctx.fight
    fight.surprised = sides if set(sides) < fight.sides_left else []
    for side in fight.surprised:
        ctx.tell(log.say, fight.band(side), "is", Strong("surprised"), "and loses a round")
    if not fight.surprised:
        ctx.tell(line, "Every side is surprised, so none loses a round" if sides else "Nobody is surprised")


async def roll_reaction(ctx: TurnContext, typed: int | None = None, bonus: int = 0) -> None:
    band = ctx.fight.band(len(ctx.fight.bands) - 1)
    throw = await ctx.roll("2d6", band, "reaction", secret=True) if typed is None else Throw(typed)
    working = (*log.summed(throw, throw.total), signed(bonus) if bonus else "")
    ctx.tell(secret, line("Reaction:", *working, "· they", Strong(basic.reaction(throw.total + bonus))))


def undead_foes(fight: Fight, me: Fighter) -> list[Fighter]:
    return [each for each in fight.fighters if each.side != me.side and each.standing and each.profile.undead]


def to_turn(me: Fighter, foe: Fighter) -> int:
    return basic.to_turn(int(me.level), foe.level, foe.profile.stars > 0)


def turning_odds(needs: int) -> str:
    return {basic.TURNED: "turns", basic.DESTROYED: "destroys", basic.UNTURNABLE: "cannot"}.get(needs, f"needs {needs}")


async def turn_undead(ctx: TurnContext, me: Fighter, undead: Sequence[Fighter], typed: Sequence[int] = ()) -> None:
    """Turn the weakest first. `typed` has the totals of real dice: to succeed if that is in doubt, and hit dice."""
    totals = iter(typed)
    me.has_turned = True
    needs = {foe.place: to_turn(me, foe) for foe in undead}
    kinds = dict.fromkeys(
        f"{foe.name if len(undead) == 1 else foe.species}: {turning_odds(needs[foe.place])}" for foe in undead
    )
    ctx.tell(secret, log.say(me, "tries to turn undead", f"({', '.join(kinds)})"), log.say(me, "tries to turn undead"))
    total = 0
    if len(typed) > 1 or any(basic.TURNED < each < basic.UNTURNABLE for each in needs.values()):
        throw = await ctx.roll_unless(next(totals, None), "2d6", me, "turning undead")
        total = throw.total
        ctx.tell(log.say, me, "rolls", *log.summed(throw, total))
    if not (beaten := sorted((foe for foe in undead if needs[foe.place] <= total), key=lambda foe: foe.level)):
        ctx.tell(log.say, me, Strong("fails"), "to turn them")
        return
    throw = await ctx.roll_unless(next(totals, None), "2d6", me, "the hit dice turned")
    ctx.tell(log.say, me, "affects", *log.summed(throw, throw.total), "hit dice")
    left = float(throw.total)
    for foe in [foe for foe in beaten if (left := left - max(foe.level, 1)) >= 0] or beaten[:1]:
        if needs[foe.place] == basic.DESTROYED:
            ctx.hurt(foe, foe.hp, who(foe), "is destroyed")
        else:
            foe.gone = Gone.TURNED
            ctx.tell(log.say, foe, "is", Strong("turned"), "and flees")
