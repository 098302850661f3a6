"""Playing a typed line, and describing beforehand what it will do."""

from itertools import cycle

import msgspec

from claysim.api import Refused, Roll, RulesRunner, Strong, Table, counted, line
from claysim.rulesets.dungeon import combat, effects, log, meeting, referee, rules, tables
from claysim.rulesets.dungeon.context import TurnContext
from claysim.rulesets.dungeon.fields import Amount
from claysim.rulesets.dungeon.fight import Fight
from claysim.rulesets.dungeon.fighter import Fighter, Gone, Stance
from claysim.rulesets.dungeon.line import turns, vocabulary
from claysim.rulesets.dungeon.line.entry import TAKES_A_TURN, TypedLine, Verb

_MOST_PREVIEWED = 4  # log lines
_WITH_NUMBERS = (Verb.SURPRISE, Verb.REACTION, Verb.SAVE, Verb.MORALE, Verb.AFFLICT, Verb.SET)


async def play(ctx: TurnContext, entry: TypedLine) -> None:
    """Do what a line says. After a turn, morale is checked if it is due, and the turn passes on."""
    await _perform(ctx, entry)
    if entry.verb in TAKES_A_TURN:
        if entry.verb not in (Verb.NEXT, Verb.PASS):
            await effects.morale_when_due(ctx)
        await rules.pass_on(ctx)
    ctx.fight.aim()


def preview(fight: Fight, entry: TypedLine) -> str:
    """Say what a line will do, by playing it on a copy as far as its first roll. Raise `Refused` if it cannot."""
    copy, table = msgspec.json.decode(msgspec.json.encode(fight), type=Fight), Table()
    asks = RulesRunner(_perform(TurnContext(copy, table), entry)).asks
    told = [str(each) for each in table.take_lines()]
    told[_MOST_PREVIEWED:] = [f"and {len(told) - _MOST_PREVIEWED} more"] if len(told) > _MOST_PREVIEWED else []
    if entry.verb in (Verb.NEXT, Verb.PASS):
        passing = rules.actor_for(fight, turns.group(fight, entry)).name
        return f"{passing} passes the turn" if fight.order else "The next round begins, with no roll for initiative"
    if entry.verb in (Verb.KIND, Verb.SIDE):
        made, hits = combat.expected_hits(copy, turns.group(fight, entry))
        return f"Claysim rolls {counted(round(made), 'attack')} at once. Expect {hits:.1f} hits"
    if entry.verb == Verb.ATTACK and asks is not None and not told:
        return _before_the_dice(fight, entry)
    return "; ".join([*told, *([f"roll {asks.dice} for {asks.purpose}"] if isinstance(asks, Roll) else [])])


def _before_the_dice(fight: Fight, entry: TypedLine) -> str:
    me = fight.fighters[entry.actor or 0]
    blow = turns.next_blow(fight, me, entry)
    if entry.numbers or entry.hit:
        return f"{me.name} hits {blow.foe.name}; roll {blow.strike.damage} for damage"
    return f"Claysim rolls for {me.name} against {blow.foe.name}: needs {blow.needs}, {tables.chance(blow.needs):.0%}"


async def _perform(ctx: TurnContext, entry: TypedLine) -> None:
    if entry.verb in TAKES_A_TURN:
        await turns.take_turn(ctx, entry)
        return
    if entry.numbers and entry.verb not in _WITH_NUMBERS:
        raise Refused(f"The number {entry.numbers[0]} means nothing in that line.")
    if len(entry.numbers) > 1 and entry.verb in (Verb.REACTION, Verb.MORALE, Verb.AFFLICT):
        raise Refused("That takes one number.")
    match entry.verb:
        case Verb.NOTE if entry.words:
            ctx.tell(line, "Referee:", entry.words)
        case Verb.NOTE:
            raise Refused("Type the note after the word.")
        case Verb.SURPRISE:
            await _surprise(ctx, entry)
        case Verb.REACTION:
            await meeting.roll_reaction(ctx, _total(entry), entry.bonus)
        case _:
            await _affect(ctx, entry, _targets(ctx.fight, entry))


def _total(entry: TypedLine) -> int | None:
    return turns.checked_total("2d6", entry.numbers[0]) if entry.numbers else None


async def _surprise(ctx: TurnContext, entry: TypedLine) -> None:
    fight = ctx.fight
    if fight.round:
        raise Refused("Surprise is settled before the first round. Undo to go back there.")
    if entry.numbers and len(entry.numbers) != len(fight.sides_left):
        raise Refused("Type each side's d6, the party's first: “surprise 4 1”.")
    if entry.targets and not entry.numbers:
        meeting.surprise(ctx, sorted({fight.fighters[place].side for place in entry.targets}))
    else:
        await meeting.roll_surprise(ctx, [turns.checked_total("1d6", face) for face in entry.numbers])


def _targets(fight: Fight, entry: TypedLine) -> list[Fighter]:
    """Return those who are named or picked. Failing that, damage is for the actor's target, and morale for monsters."""
    if entry.targets:
        return [fight.fighters[place] for place in entry.targets]
    me = None if entry.actor is None else fight.fighters[entry.actor]
    if entry.verb == Verb.MORALE:
        return [each for each in fight.members(len(fight.bands) - 1) if each.able]
    if me is not None and entry.verb in (Verb.FLEE, Verb.STANCE):
        return [me]
    if me is not None and me.target is not None and entry.verb == Verb.DAMAGE:
        return [fight.fighters[me.target]]
    raise Refused("Who? Click somebody, or add their letter or name.")


async def _affect(ctx: TurnContext, entry: TypedLine, targets: list[Fighter]) -> None:
    match entry.verb:
        case Verb.DAMAGE | Verb.HEAL:
            amount = entry.amount if entry.amount.isdecimal() else Amount("").read(entry.amount)
            await referee.change_hit_points(ctx, targets, amount, heals=entry.verb == Verb.HEAL)
        case Verb.SAVE:
            if entry.numbers and len(entry.numbers) != len(targets):
                raise Refused(f"Type {counted(len(targets), 'face')} of the d20, one for each, or none.")
            await ctx.saves(targets, entry.words or "magic", entry.bonus, entry.numbers)
        case Verb.MORALE:
            if not (able := [each for each in targets if each.able]):
                raise Refused("None of them can check morale.")
            await effects.check_morale(ctx, able, typed=_total(entry))
        case Verb.AFFLICT:
            cells = {"name": entry.words, "rounds": "".join(map(str, entry.numbers)), "to_hit": str(entry.bonus)}
            for me in targets:
                referee.afflict(ctx, me, referee.ConditionForm.from_cells(cells))
        case Verb.LIFT:
            _lift(ctx, targets, entry.words.casefold())
        case Verb.FLEE:
            for me in targets:
                if not me.able:
                    raise Refused(f"{me.name} is helpless, or out of the fight.")
                me.gone = Gone(entry.words)
                ctx.tell(log.say, me, Strong("flees" if me.gone == Gone.FLED else "surrenders"))
        case Verb.SET:
            _correct(ctx, entry, targets)
        case Verb.STANCE:
            for me in targets:
                referee.set_stance(ctx, me, Stance(entry.words))
        case _:
            _disguise(ctx, entry, targets)


def _correct(ctx: TurnContext, entry: TypedLine, targets: list[Fighter]) -> None:
    """Set hit points or armour class, to one figure for all the targets or to one for each."""
    figures = (0,) if entry.words == vocabulary.DEAD and not entry.numbers else entry.numbers
    if len(figures) not in (1, len(targets)) or (entry.words == vocabulary.DEAD and entry.numbers):
        raise Refused("Type one figure, or one for each: “h ac 4”, or “goblins hp 5 4 3”.")
    for me, figure in zip(targets, cycle(figures)):
        (referee.set_armour if entry.words == vocabulary.ARMOUR else referee.set_hit_points)(ctx, me, figure)


def _lift(ctx: TurnContext, targets: list[Fighter], name: str) -> None:
    suffering = [me for me in targets if not name or me.has(name) or (name == "poisoned" and me.venom)]
    if not suffering:
        raise Refused(f"{targets[0].name} is not {name}.")
    for me in suffering:
        me.conditions = tuple(each for each in me.conditions if name not in ("", each.name.casefold()))
        me.venom = None if name in ("", "poisoned") else me.venom
        ctx.tell(log.say, me, f"is no longer {name}" if name else "is rid of every condition")


def _disguise(ctx: TurnContext, entry: TypedLine, targets: list[Fighter]) -> None:
    for number, me in enumerate(targets, 1):
        if entry.verb == Verb.RENAME:
            alias = referee.AliasForm.from_cells({"name": entry.words}).name
            referee.disguise(ctx, me, hidden=False, alias=f"{alias} {number}" if len(targets) > 1 else alias)
        else:
            referee.disguise(ctx, me, hidden=entry.verb == Verb.HIDE, alias=me.alias if me.hidden else "")
