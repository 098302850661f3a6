"""Playing a line that takes a combatant's turn: an attack, a spell, a potion, turning undead, or a pass."""

from claysim import dice
from claysim.api import Refused, Strong, line, who
from claysim.rulesets.dungeon import arms, combat, log, magic, meeting, rules
from claysim.rulesets.dungeon.context import TurnContext, typed_d20
from claysim.rulesets.dungeon.fight import Fight
from claysim.rulesets.dungeon.fighter import Fighter
from claysim.rulesets.dungeon.gear import Effect, Spell
from claysim.rulesets.dungeon.line.entry import INITIATIVE_FIRST, TypedLine, Verb
from claysim.rulesets.dungeon.options import Option, Use, options, usual_option

_HOW_TO_PICK = "Click them, or add their letters or names."


async def take_turn(ctx: TurnContext, entry: TypedLine) -> None:
    fight = ctx.fight
    if entry.numbers and entry.verb not in (Verb.ATTACK, Verb.USE):
        raise Refused("That takes no dice. To enter real dice, take one combatant at a time.")
    if not fight.order and entry.verb in (Verb.NEXT, Verb.PASS):
        rules.begin_round(fight, rules.standing_order(fight))
        return
    if not fight.order or entry.actor is None:
        raise Refused(INITIATIVE_FIRST)
    me = fight.fighters[entry.actor]
    if not me.able:
        raise Refused(f"{me.name} cannot act.")
    if entry.verb in (Verb.NEXT, Verb.PASS):
        for each in group(fight, entry):
            each.end_turn(fight.round)
    elif entry.verb in (Verb.KIND, Verb.SIDE):
        attackers = group(fight, entry)
        for at, each in enumerate(attackers if entry.targets else ()):
            each.target = _standing(fight.fighters[entry.targets[at % len(entry.targets)]]).place
        await combat.attack(ctx, rules.actor_for(fight, attackers), attackers)
    elif entry.verb == Verb.ATTACK:
        await _attack(ctx, me, entry)
    elif entry.verb == Verb.KILL:
        _kill(ctx, me, entry)
    else:
        await _use(ctx, me, entry)


def group(fight: Fight, entry: TypedLine) -> list[Fighter]:
    """Return who acts: one combatant, all of its kind who have yet to, or the rest of its side."""
    me = fight.fighters[entry.actor or 0]
    if entry.verb == Verb.NEXT:
        return [me]
    waiting = fight.front_rank([each for each in fight.members(me.side) if each.able and each.acted < fight.round])
    return [each for each in waiting if entry.verb != Verb.KIND or each.species == me.species] or [me]


def next_blow(fight: Fight, me: Fighter, entry: TypedLine) -> combat.Blow:
    """Return the attack that the line is about, or refuse it."""
    option = usual_option(me) if entry.option is None else entry.option
    if option is None:
        raise Refused(f"{me.name} has nothing to attack with. Type the damage, as in “4 to” and a name, or press Next.")
    arm = arms.arms(me)[_usable(options(fight, me)[option]).index]
    if len(entry.targets) > 1:
        raise Refused("An attack has one target. For several, type the damage: “6 damage”.")
    if (target := entry.targets[0] if entry.targets else me.target) is None or target == me.place:
        raise Refused(f"Whom does {me.name} attack? Click somebody, or add their letter.")
    if not arm.strikes:
        raise Refused(f"{arm.name} makes no attack.")
    foe, made = _standing(fight.fighters[target]), me.struck if option == me.wielded else 0
    return combat.Blow(me, foe, arm, arm.strikes[made], fight.needs(me, foe, arm.to_hit + entry.bonus))


async def _attack(ctx: TurnContext, me: Fighter, entry: TypedLine) -> None:
    blow, numbers = next_blow(ctx.fight, me, entry), list(entry.numbers)
    rolled = not numbers and entry.hit is None
    me.target = blow.foe.place
    if rolled and entry.option is None and not entry.bonus:
        await combat.attack(ctx, me, [me])
        return
    if len(numbers) > 2:
        raise Refused("An attack is a d20 and its damage, as in “17 6”. Enter each attack on its own line.")
    held = me.wielded
    if (wielded := arms.arms(me).index(blow.arm)) != held:
        me.wielded, me.struck, me.landed = wielded, 0, 0
    has_face = len(numbers) == 2 or (len(numbers) == 1 and not entry.hit)
    face, damage = numbers.pop(0) if has_face else None, numbers[0] if numbers else None
    await _strike(ctx, blow, entry.hit, face, damage)
    while rolled and me.struck and blow.foe.standing and not arms.is_empty(me, blow.arm):
        await _strike(ctx, next_blow(ctx.fight, me, entry), None, None, None)
    if blow.arm.weapon is not None and blow.arm.weapon.is_flask:
        me.wielded = held


async def _strike(ctx: TurnContext, blow: combat.Blow, hit: bool | None, face: int | None, damage: int | None) -> None:
    me, throw = blow.me, None if face is None else typed_d20(face)
    if hit is None:
        throw = throw or await ctx.roll("1d20", me, "attack")
        hit = throw.total >= blow.needs
    arms.spend(me, arms.ammunition(me, blow.arm))
    if not hit:
        ctx.tell(line, *blow.told(throw, "misses"))
    elif combat.is_harmless(blow):
        ctx.tell(line, *blow.told(throw, "hits"), combat.HARMLESS)
    else:
        dealt = await ctx.roll_unless(damage, blow.strike.damage, me, "damage")
        total = dealt.total + me.bonus + blow.arm.bonus if damage is None else max(damage, 0)
        combat.wound(ctx, blow, throw, dealt, total, least=1 if damage is None else 0)
        await combat.riders(ctx, blow)
        me.landed += 1
    me.struck += 1
    if me.struck >= len(blow.arm.strikes):
        await combat.hug(ctx, me, blow.foe, blow.arm, me.landed)
        me.end_turn(ctx.fight.round)


def _kill(ctx: TurnContext, me: Fighter, entry: TypedLine) -> None:
    if not entry.targets:
        raise Refused(f"Whom does {me.name} kill? {_HOW_TO_PICK}")
    for foe in (_standing(ctx.fight.fighters[place]) for place in entry.targets):
        if foe.able:
            raise Refused(f"{foe.name} is not helpless. To rule it dead anyway, type “{foe.name.casefold()} dies”.")
        ctx.hurt(foe, foe.hp, who(me), "kills", who(foe))
    me.end_turn(ctx.fight.round)


async def _use(ctx: TurnContext, me: Fighter, entry: TypedLine) -> None:
    fight = ctx.fight
    option = None if entry.option is None else _usable(options(fight, me)[entry.option])
    if option is None or (entry.verb == Verb.LOOK and option.use != Use.SPELL):
        raise Refused("Name the spell to look up.")
    targets = [fight.fighters[place] for place in entry.targets]
    if len(targets) > 1 and not option.several:
        raise Refused(f"{option.name} has one target.")
    if entry.hit is not None or len(entry.numbers) > 1 + (option.use == Use.TURNING):
        raise Refused(f"For {option.name}, type the total of its dice, or nothing to have them rolled.")
    typed = entry.numbers[0] + entry.bonus if entry.numbers else entry.bonus or None
    me.end_turn(fight.round)
    if entry.verb == Verb.LOOK:
        ctx.tell(log.say, me, f"looks up {option.name}:", Strong(me.spells[option.index].words))
    elif option.use == Use.SPELL:
        spell = me.spells[option.index]
        await magic.cast_spell(ctx, me, spell, entry.words, _spell_targets(fight, me, spell, entry), typed)
    elif option.use == Use.POTION:
        await magic.drink(ctx, me, me.items[option.index], targets[0] if targets else None, typed)
    else:
        if living := [each for each in targets if not each.profile.undead]:
            raise Refused(f"{living[0].name} is not undead. Its sheet can say otherwise, for later fights.")
        if not (undead := [*map(_standing, targets)] or meeting.undead_foes(fight, me)):
            raise Refused("There are no undead here.")
        await meeting.turn_undead(ctx, me, undead, [checked_total("2d6", each) for each in entry.numbers])


def _spell_targets(fight: Fight, me: Fighter, spell: Spell, entry: TypedLine) -> list[Fighter]:
    targets = [fight.fighters[place] for place in entry.targets]
    if not targets and spell.effect in magic.AREAS:
        raise Refused(f"Who is in the {spell.name}? {_HOW_TO_PICK}")
    if not targets and spell.effect == Effect.HEAL:
        raise Refused("Who is healed? Click somebody, or add their letter or name.")
    if not targets and spell.effect != Effect.OTHER and me.target is not None:
        targets = [fight.fighters[me.target]]
    if magic.is_recited(fight, spell) and not entry.words:
        raise Refused(f"Add the words of {spell.name} after “says”, or type “look up {spell.name.casefold()}”.")
    if spell.effect in (Effect.HEAL, Effect.OTHER):
        return targets
    return [each for each in targets if each.standing] or [*map(_standing, targets)]


def checked_total(text: str, total: int) -> int:
    expression = dice.parse(text)
    if not (expression.low or 0) <= total <= (expression.high or 0):
        raise Refused(f"{text} cannot come to {total}.")
    return total


def _usable(option: Option) -> Option:
    if option.blocked:
        raise Refused(option.blocked)
    return option


def _standing(me: Fighter) -> Fighter:
    if not me.standing:
        raise Refused(f"{me.name} is out of the fight.")
    return me
