"""Spells and potions in a fight."""

from collections.abc import Sequence

from claysim.api import Move, Strong, Throw, fold_label, line, who
from claysim.rulesets.dungeon import effects, log
from claysim.rulesets.dungeon.arms import spend
from claysim.rulesets.dungeon.context import TurnContext
from claysim.rulesets.dungeon.fight import Fight
from claysim.rulesets.dungeon.fighter import ASLEEP, HELD, Condition, Fighter
from claysim.rulesets.dungeon.gear import MISSILE, Effect, Item, Spell
from claysim.rulesets.dungeon.notation import hit_dice

SLEEPS_UP_TO = 4  # hit dice
SLEEP_ROUNDS = 20
AREAS = (Effect.BLAST, Effect.SLEEP)

_SLEEPS_ALONE = 4.01  # the rank of 4+1 hit dice
_RULINGS = (
    Move("fails", "It fails", "Nothing happens", "F"),
    Move("backfires", "It backfires", "It strikes the wrong side", "B"),
)


def is_recited(fight: Fight, spell: Spell) -> bool:
    return fight.terms.recited and bool(fold_label(spell.words))


def worst_hurt(fight: Fight, side: int) -> Fighter | None:
    hurt = (each for each in fight.members(side) if each.standing and each.hp < each.full)
    return min(hurt, key=lambda each: each.hp / each.full, default=None)


def sleepers(me: Fighter, among: Sequence[Fighter]) -> list[Fighter]:
    """Return those whom this caster's Sleep can affect, the weakest first."""
    awake = sorted((each for each in among if each.able), key=_rank if me.basic else lambda each: each.level)
    if not me.basic:
        return [each for each in awake if each.level <= SLEEPS_UP_TO]
    living = [each for each in awake if not each.profile.undead]
    weak = [each for each in living if _rank(each) <= SLEEPS_UP_TO]
    return weak or [each for each in living if _rank(each) <= _SLEEPS_ALONE][:1]


def _rank(me: Fighter) -> float:
    return hit_dice.parse(me.profile.hd).rank if me.profile.hd else me.level


async def cast_spell(
    ctx: TurnContext,
    me: Fighter,
    spell: Spell,
    said: str,
    chosen: list[Fighter] | None = None,
    typed: int | None = None,
) -> None:
    """Cast a spell on the chosen fighters. A bot chooses none, and gets the obvious ones."""
    fight, recited = ctx.fight, is_recited(ctx.fight, spell)
    targets = _obvious_targets(fight, me, spell) if chosen is None else chosen
    me.spells = tuple(each.but(spent=each.spent + 1) if each == spell else each for each in me.spells)
    if recited and fold_label(said) != fold_label(spell.words):
        ctx.tell(log.say, me, "gets the words of", Strong(spell.name), f"wrong: “{said}”")
        ruling = await ctx.table.choose(_RULINGS, by=me, prompt=f"The words are wrong. What comes of {spell.name}?")
        ctx.tell(log.referee, me, "sees the spell", "backfire" if ruling == "backfires" else "fail")
        if ruling != "backfires":
            return
        targets = _backfired_targets(fight, me, spell)
    else:
        on = ("on", *log.named(chosen)) if chosen else ()
        ctx.tell(log.say, me, "recites" if recited else "casts", Strong(spell.name), *on)
    if spell.effect == Effect.HEAL and targets:
        throw = await ctx.roll_unless(typed, spell.amount, me, spell.name)
        ctx.heal(targets[0], throw.total, f"{spell.name} heals", *log.summed(throw, throw.total))
    elif spell.effect not in (Effect.HEAL, Effect.OTHER):
        certain = me.basic and (spell.effect == Effect.SLEEP or fold_label(spell.name) == fold_label(MISSILE.name))
        throw = await ctx.roll_unless(typed, spell.amount, me, spell.name)
        await _strike(ctx, me, spell, throw, targets, saves=not (recited or certain))


def _aimed_at(fight: Fight, me: Fighter) -> list[Fighter]:
    return [] if me.target is None else [fight.fighters[me.target]]


def _obvious_targets(fight: Fight, me: Fighter, spell: Spell) -> list[Fighter]:
    if spell.effect == Effect.HEAL:
        return list(filter(None, [worst_hurt(fight, me.side)]))
    return fight.foes(me.side) if spell.effect in AREAS else _aimed_at(fight, me)


def _backfired_targets(fight: Fight, me: Fighter, spell: Spell) -> list[Fighter]:
    if spell.effect == Effect.HEAL:
        return _aimed_at(fight, me)
    return [each for each in fight.members(me.side) if each.standing] if spell.effect in AREAS else [me]


async def _strike(
    ctx: TurnContext, me: Fighter, spell: Spell, throw: Throw, targets: list[Fighter], *, saves: bool
) -> None:
    amount, round, victims = max(throw.total, 1), ctx.fight.round, targets
    unit = {Effect.SLEEP: "hit dice", Effect.HOLD: "rounds"}.get(spell.effect, "damage")
    ctx.tell(log.say, me, "rolls", *log.summed(throw, amount), unit)
    if spell.effect == Effect.SLEEP:
        left, drowsy = float(amount), sleepers(me, targets)
        alone = me.basic and len(drowsy) == 1 and _rank(drowsy[0]) > SLEEPS_UP_TO
        victims = drowsy if alone else [each for each in drowsy if (left := left - max(each.level, 1)) >= 0]
        asleep = {each.place for each in victims}
        if awake := [each for each in targets if each.able and each.place not in asleep]:
            ctx.tell(line, f"{spell.name} does not affect", *log.named(awake))
    failed = {each.place for each in (await ctx.saves(victims, spell.name) if saves else victims)}
    for victim in victims:
        if spell.effect in (Effect.HARM, Effect.BLAST):
            damage = amount if victim.place in failed else amount // 2
            ctx.hurt(victim, damage, f"{spell.name} strikes", who(victim), f"for {damage}")
        elif victim.place in failed and spell.effect == Effect.SLEEP:
            until = None if me.basic else round + SLEEP_ROUNDS - 1  # in Basic/Expert it outlasts any fight
            effects.add_condition(ctx, victim, Condition(ASLEEP, until, helpless=True))
        elif victim.place in failed:
            effects.add_condition(ctx, victim, Condition(HELD, round + amount - 1, helpless=True))


async def drink(
    ctx: TurnContext, me: Fighter, potion: Item, patient: Fighter | None = None, typed: int | None = None
) -> None:
    patient = patient or me
    throw = await ctx.roll_unless(typed, potion.heals, me, potion.name)
    spend(me, potion)
    ctx.heal(patient, throw.total, who(patient), f"drinks {potion.name} for", *log.summed(throw, throw.total))
