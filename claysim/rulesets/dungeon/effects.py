"""The effects of special powers, those that last from round to round, and morale."""

from claysim.api import Change, Strong, who
from claysim.rulesets.dungeon import basic, log, tables
from claysim.rulesets.dungeon.context import TurnContext
from claysim.rulesets.dungeon.fighter import DISEASED, PARALYSED, PETRIFIED, Condition, Fighter, Gone, Venom
from claysim.rulesets.dungeon.notation import hit_dice
from claysim.rulesets.dungeon.notation.specials import Power
from claysim.rulesets.dungeon.terms import Poison

USUAL_MORALE = 7  # when the referee calls for a check on somebody who has none
_STRENGTH_A_POINT = 3  # of damage


async def inflict(ctx: TurnContext, me: Fighter, foe: Fighter, power: Power, damage: str) -> None:
    special = me.power(power)
    if special is None or not foe.standing:
        return
    match power:
        case Power.PARALYSIS if foe.able and await ctx.saves([foe], power):
            add_condition(ctx, foe, Condition(PARALYSED, ctx.fight.round + special.number - 1, helpless=True))
        case Power.PETRIFACTION if await ctx.saves([foe], power, special.number):
            add_condition(ctx, foe, Condition(PETRIFIED, helpless=True))
        case Power.DISEASE if not foe.has(DISEASED) and await ctx.saves([foe], power, special.number):
            add_condition(ctx, foe, Condition(DISEASED))
        case Power.POISON if await ctx.saves([foe], power, special.number):
            await _poison(ctx, me, foe, damage, special.number)
        case Power.STRENGTH_DRAIN:
            _drain_strength(ctx, foe, special.number)
        case Power.LEVEL_DRAIN:
            _drain_levels(ctx, foe, special.number)
        case Power.SMOTHER if foe.smothered_by is None:
            foe.smothered_by = me.place
            ctx.tell(log.say, me, "smothers", who(foe))


def add_condition(ctx: TurnContext, me: Fighter, condition: Condition) -> None:
    me.suffer(condition)
    if condition.helpless:
        ctx.fight.stop_targeting(me)
    until = f"until round {condition.until} ends" if condition.until else ""
    ctx.tell(log.say, me, "is", Strong(condition.name), until)


async def _poison(ctx: TurnContext, me: Fighter, foe: Fighter, damage: str, bonus: int) -> None:
    rule, round = ctx.fight.terms.poison, ctx.fight.round
    dice = tables.poison_dice(me.level, foe.constitution)
    if rule == Poison.DEATH or (rule == Poison.CONSTITUTION and dice == tables.DEATH):
        ctx.hurt(foe, foe.hp, "The poison is deadly")
        return
    if rule == Poison.DAMAGE:
        foe.venom = Venom("1" if damage == "0" else damage, False, bonus, round)
    elif dice:
        foe.venom = Venom(f"{max(dice, 1)}d{tables.hit_die(foe.kind)}", dice < 1, bonus, round)
    else:
        ctx.tell(log.say, foe, "has the constitution to shrug the poison off")
        return
    await _poison_damage(ctx, foe, foe.venom)


async def _poison_damage(ctx: TurnContext, me: Fighter, venom: Venom) -> None:
    throw = await ctx.roll(venom.dice, me, "poison")
    damage = max(-(-throw.total // 2) if venom.halved else throw.total, 1)
    ctx.hurt(me, damage, "Poison", *log.summed(throw, throw.total), f"halved to {damage}" if venom.halved else "")


def _drain_strength(ctx: TurnContext, me: Fighter, points: int) -> None:
    before, me.strength = me.strength, max(me.strength - points, 0)
    if not me.profile.abilities:
        me.bonus -= before // _STRENGTH_A_POINT - me.strength // _STRENGTH_A_POINT
    ctx.tell(log.say, me, "loses strength", Change(before, me.strength))
    if not me.strength:
        ctx.hurt(me, me.hp, "No strength is left")


def _drain_levels(ctx: TurnContext, me: Fighter, levels: int) -> None:
    """Take levels from a fighter, each with its share of the hit points."""
    before, me.level = me.level, max(me.level - levels, 0)
    if not me.level:
        ctx.hurt(me, me.hp, who(me), "is drained of the last level")
        return
    lost = min(round(me.full * levels / before), me.full - 1)
    me.full -= lost
    if me.profile.abilities or (me.is_monster and me.basic):
        me.needs += basic.thac0(me.kind, me.level) - basic.thac0(me.kind, before)
        me.saves = basic.saves(me.kind, me.level) if me.saves == basic.saves(me.kind, before) else me.saves
    elif me.is_monster:
        me.needs = hit_dice.parse(f"{max(me.level, 1):.3f}").needs
    else:
        me.needs += tables.adventurer_needs(me.kind, int(me.level)) - tables.adventurer_needs(me.kind, int(before))
    if me.save == tables.usual_save(before):
        me.save = tables.usual_save(me.level)
    ctx.hurt(me, lost, who(me), "is drained to level", Strong(f"{me.level:g}"))


async def end_round(ctx: TurnContext) -> None:
    fight = ctx.fight
    for me in fight.fighters:
        if (me.venom or me.smothered_by is not None or me.specials) and me.standing:
            await _ongoing_effects(ctx, me)
        for condition in me.conditions:
            if condition.until is not None and condition.until <= fight.round:
                me.conditions = tuple([each for each in me.conditions if each is not condition])
                if me.standing:
                    ctx.tell(log.say, me, f"is no longer {condition.name}")


async def _ongoing_effects(ctx: TurnContext, me: Fighter) -> None:
    if (venom := me.venom) is not None and venom.since < ctx.fight.round:
        if await ctx.saves([me], Power.POISON, venom.bonus):
            await _poison_damage(ctx, me, venom)
        else:
            me.venom = None
    if me.smothered_by is not None and me.standing:
        holder = ctx.fight.fighters[me.smothered_by]
        if holder.able and (smother := holder.power(Power.SMOTHER)):
            throw = await ctx.roll(smother.figure, holder, "smothering")
            ctx.hurt(me, throw.total, who(holder), "smothers for", *log.summed(throw, throw.total))
        else:
            me.smothered_by = None
    if 0 < me.hp < me.full and (regeneration := me.power(Power.REGENERATION)):
        ctx.heal(me, regeneration.number, who(me), "regenerates")


async def morale_when_due(ctx: TurnContext) -> None:
    fight = ctx.fight
    if not fight.terms.morale:
        return
    removed = Gone.REMOVED  # looked up once, since simulations spend much of their time here
    for side, shaken in enumerate(fight.shaken):
        if shaken == 2:
            continue
        members = [each for each in fight.fighters if each.side == side and each.gone != removed]
        down = len([each for each in members if not each.able])
        due = 2 if down * 2 >= len(members) else min(down, 1)
        if due > shaken:
            fight.shaken[side] = due
            if wavering := [each for each in members if each.able and each.morale is not None]:
                await check_morale(ctx, wavering, " at half strength" if due == 2 else " at its first loss")


async def check_morale(ctx: TurnContext, wavering: list[Fighter], why: str = "", typed: int | None = None) -> None:
    """Roll once for these fighters. Each flees if the throw is above its own morale."""
    fight = ctx.fight
    by = wavering[0] if len(wavering) == 1 else fight.band(wavering[0].side)
    throw = await ctx.roll_unless(typed, "2d6", by, "morale")
    scores = [(each.morale or USUAL_MORALE) - fight.dazzled(each) for each in wavering]
    fled = [each for each, score in zip(wavering, scores, strict=True) if throw.total > score]
    for each in fled:
        each.gone = Gone.FLED
    ctx.tell(log.morale, by, throw, scores, fled, why)
