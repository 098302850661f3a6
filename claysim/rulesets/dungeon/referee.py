"""Dungeon's referee actions, which can be taken at any moment."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Annotated

from claysim.api import (
    Change,
    Form,
    Number,
    Pick,
    RefereeAction,
    Refused,
    Switch,
    Text,
    fold_label,
    quoted,
    secret,
    who,
)
from claysim.rulesets.dungeon import effects, log, slots
from claysim.rulesets.dungeon.context import TurnContext
from claysim.rulesets.dungeon.fields import Amount
from claysim.rulesets.dungeon.fight import Fight
from claysim.rulesets.dungeon.fighter import HELPLESS, Condition, Fighter, Gone, Stance
from claysim.rulesets.dungeon.tables import Alignment


class Sight(StrEnum):
    SHAPE = "shape"
    ILLUSION = "illusion"
    DISGUISE = "disguise"
    STRENGTH = "strength"
    INTENT = "intent"


_SIGHTS = {
    Sight.SHAPE: "A true shape",
    Sight.ILLUSION: "An illusion",
    Sight.DISGUISE: "A disguise",
    Sight.STRENGTH: "Who is stronger",
    Sight.INTENT: "Evil intent",
}
_STANCES = {
    Stance.HOLDS_BACK: "Have it hold back",
    Stance.PLAYS_ITSELF: "Have it play itself",
    Stance.FIGHTS: "Play it by hand",
}
# The chance in 100 of seeing truly, in the order above.
_SEES = {
    Alignment.LAWFUL: (100, 100, 90, 100, 0),
    Alignment.NEUTRAL: (0, 50, 50, 100, 100),
    Alignment.CHAOTIC: (0, 0, 0, 50, 0),
}


class PointsForm(Form, frozen=True, kw_only=True):
    points: Annotated[str, Amount("Hit points", help="A number, or dice")] = "1"


class TargetForm(Form, frozen=True, kw_only=True):
    target: Annotated[str, Text("Target", help="Its name, such as Orc 2")] = ""


class ConditionForm(Form, frozen=True, kw_only=True):
    name: Annotated[str, Text("Condition", most=40)] = "stunned"
    rounds: Annotated[int | None, Number("Rounds", low=1, blank="Until lifted", help="Counting this one")] = None
    to_hit: Annotated[int, Number("To-hit bonus", low=-20, high=20)] = 0
    armour: Annotated[int, Number("Armour bonus", low=-20, high=20)] = 0
    helpless: Annotated[bool, Switch("Cannot act", help="The asleep, held, paralysed and stunned never can")] = False


class SaveForm(Form, frozen=True, kw_only=True):
    against: Annotated[str, Text("Against", most=40)] = "magic"
    bonus: Annotated[int, Number("Bonus", low=-20, high=20)] = 0


class AliasForm(Form, frozen=True, kw_only=True):
    name: Annotated[str, Text("Shown as", most=40, help="Leave it empty for its own name")] = ""


class SightForm(Form, frozen=True, kw_only=True):
    at: Annotated[Sight, Pick("Looking at", among=_SIGHTS)] = Sight.ILLUSION


def offered(fight: Fight) -> Iterator[RefereeAction]:
    here = [me for me in fight.fighters if me.gone is None]
    standing, able = [me for me in here if me.standing], [me for me in here if me.able]
    actions: list[tuple[str, str, Form, list[Fighter]]] = [
        ("damage", "Deal damage", PointsForm(), standing),
        ("heal", "Heal", PointsForm(), here),
        ("target", "Choose its target", TargetForm(), able),
        ("focus", "Have all its foes attack it", Form(), standing),
        ("condition", "Add a condition", ConditionForm(), standing),
        ("lift", "Lift its conditions", Form(), [me for me in here if me.conditions or me.venom]),
        ("save", "Roll a saving throw", SaveForm(), standing),
        ("morale", "Check its morale", Form(), able),
        ("rally", "Check its side's morale", Form(), able),
        ("sight", "Look through the Helm of Vision", SightForm(), [me for me in able if me.helm]),
        *((stance, label, Form(), [me for me in here if me.stance != stance]) for stance, label in _STANCES.items()),
        ("hide", "Hide it from the players", Form(), [me for me in here if not me.hidden]),
        ("show", "Show it to the players", Form(), [me for me in fight.fighters if me.hidden]),
        ("alias", "Show it under another name", AliasForm(), here),
        ("flee", "Have it flee", Form(), able),
        ("remove", "Take it out of the fight", Form(), here),
        ("return", "Bring it back", Form(), [me for me in fight.fighters if me.gone is not None]),
    ]
    return (RefereeAction(id, label, form, tuple([me.place for me in on])) for id, label, form, on in actions if on)


async def intervene(ctx: TurnContext, action: str, me: Fighter, form: Form) -> None:
    fight = ctx.fight
    match action, form:
        case _, PointsForm(points=points):
            await change_hit_points(ctx, [me], points, heals=action == "heal")
        case _, AliasForm(name=name):
            disguise(ctx, me, hidden=False, alias=name)
        case "hide" | "show", _:
            disguise(ctx, me, hidden=action == "hide", alias=me.alias)
        case _, _ if action in _STANCES:
            set_stance(ctx, me, Stance(action))
        case "flee", _:
            me.gone = Gone.FLED
            ctx.tell(log.say, me, "flees")
        case _, TargetForm(target=name):
            foe = _named(fight, name, me)
            me.target = foe.place
            ctx.tell(log.say, me, "turns to", who(foe))
        case _, ConditionForm():
            afflict(ctx, me, form)
        case _, SaveForm(against=against, bonus=bonus):
            await ctx.saves([me], against or "magic", bonus)
        case _, SightForm(at=sight):
            await _look(ctx, me, sight)
        case "focus", _:
            for foe in fight.foes(me.side):
                foe.target = me.place
            ctx.tell(log.say, me, "is everybody's target")
        case "lift", _:
            me.conditions, me.venom = (), None
            ctx.tell(log.referee, me, "is rid of every condition")
        case "morale", _:
            await effects.check_morale(ctx, [me])
        case "rally", _:
            await effects.check_morale(ctx, [each for each in fight.members(me.side) if each.able])
        case _:
            me.gone = Gone.REMOVED if action == "remove" else None
            ctx.tell(log.referee, me, "is back" if me.gone is None else "leaves the fight")
    fight.aim()


async def change_hit_points(ctx: TurnContext, targets: Sequence[Fighter], amount: str, *, heals: bool) -> None:
    """Roll once, and wound or heal each target by that much."""
    throw = await ctx.roll(amount, targets[0], "healing" if heals else "damage")
    total = max(throw.total, 0)
    change, verb = (ctx.heal, "is healed") if heals else (ctx.hurt, "takes")
    for me in targets:
        change(me, total, "Referee:", who(me), verb, *log.summed(throw, total))


def set_hit_points(ctx: TurnContext, me: Fighter, points: int) -> None:
    """Set a fighter's hit points. Its full ones rise to meet them, and an unhurt monster's also fall."""
    if points and (points > me.full or (me.is_monster and me.hp == me.full)):
        me.full = points
    me.unrolled = ""
    ctx.hurt(me, me.hp - points, "Referee")


def set_armour(ctx: TurnContext, me: Fighter, ac: int) -> None:
    before, me.ac = me.ac, slots.AC.read(str(ac)) or 0
    told = log.referee(me, "has armour class", Change(before, me.ac))
    ctx.tell(secret if me.is_monster else lambda each: each, told)


def set_stance(ctx: TurnContext, me: Fighter, stance: Stance) -> None:
    me.stance = stance
    if stance == Stance.HOLDS_BACK:
        ctx.fight.stop_targeting(me)
    ctx.tell(log.say, me, stance)


def disguise(ctx: TurnContext, me: Fighter, *, hidden: bool, alias: str) -> None:
    """Set what the players see of a fighter."""
    fight, me.hidden, me.alias = ctx.fight, hidden, alias
    if (hidden or alias) and me.name in fight.bands[me.side]:
        fight.bands[me.side] = "The enemy" if me.is_monster else "The party"
    seen = "is hidden from the players" if hidden else f"is shown as {alias}" if alias else "is shown to the players"
    ctx.tell(secret, log.referee(me, seen))


def _named(fight: Fight, name: str, me: Fighter) -> Fighter:
    others = [each for each in fight.fighters if each.standing and each is not me]
    alike = [each for each in others if fold_label(each.name) == fold_label(name)]
    if (found := next((each for each in others if each.name == name), alike[0] if alike else None)) is None:
        raise Refused(f"Nobody else who is still in the fight is called {quoted(name)}.")
    return found


def afflict(ctx: TurnContext, me: Fighter, form: ConditionForm) -> None:
    fight = ctx.fight
    if not form.name:
        raise Refused("A condition needs a name.")
    this_round = fight.round + (not fight.order)
    until = None if form.rounds is None else this_round + form.rounds - 1
    helpless = form.helpless or form.name.casefold() in HELPLESS
    effects.add_condition(ctx, me, Condition(form.name, until, helpless, form.to_hit, form.armour))


async def _look(ctx: TurnContext, me: Fighter, sight: Sight) -> None:
    chance = _SEES[me.alignment][list(Sight).index(sight)]
    throw = await ctx.roll("1d100", me, "the Helm's sight", secret=True) if 0 < chance < 100 else None
    sees = chance == 100 or (throw is not None and throw.total <= chance)
    ctx.tell(log.sight, me, _SIGHTS[sight].lower(), throw, chance, sees)
