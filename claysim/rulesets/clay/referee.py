"""Clay-O-Rama's referee actions, which overrule a creature's wounds, shape, place, power or turn."""

from collections.abc import Iterator
from typing import Annotated

from claysim.api import Change, Form, Number, RefereeAction, Strong, Switch, Text, counted, secret, spot_text
from claysim.dice import Throw
from claysim.rulesets.clay import combat, log, parts, rules
from claysim.rulesets.clay.context import TurnContext
from claysim.rulesets.clay.melee import Creature, Melee, Missile
from claysim.rulesets.clay.parts import LIMBS, MISSILES, LimbRow, MissileRow
from claysim.rulesets.clay.power_names import POWER, PowerName, Talent
from claysim.rulesets.clay.powers.toss import come_down
from claysim.rulesets.clay.sheet import ATTACKS, LEGS, MOST_HIT_POINTS, MOVE, POWER_NAME, POWER_TEXT
from claysim.rulesets.clay.terms import Mode


class DamageForm(Form, frozen=True, kw_only=True):
    damage: Annotated[int, Number("Damage", low=1, high=MOST_HIT_POINTS, help="Endurance halves it")] = 1


class BodyForm(Form, frozen=True, kw_only=True):
    legs: Annotated[int, LEGS] = 0
    limbs: Annotated[tuple[LimbRow, ...], LIMBS] = ()
    missiles: Annotated[tuple[MissileRow, ...], MISSILES] = ()
    move: Annotated[int | None, MOVE] = None
    attacks: Annotated[int | None, ATTACKS] = None


class PowerForm(Form, frozen=True, kw_only=True):
    power: Annotated[PowerName, POWER] = PowerName.NONE
    power_name: Annotated[str, POWER_NAME] = ""
    power_text: Annotated[str, POWER_TEXT] = ""
    revealed: Annotated[bool, Switch("The players know it", section=POWER.section)] = True

    def shows(self, key: str) -> bool:
        return self.power == PowerName.MADE_UP or key not in ("power_name", "power_text")


class SpotForm(Form, frozen=True, kw_only=True):
    spot: Annotated[str, Text("Spot", help="Spans east and north of the centre, such as -2, 3.5")]


class OrderForm(Form, frozen=True, kw_only=True):
    position: Annotated[int, Number("Place in the order of play", low=1, high=99, help="From the next round")] = 1
    kills: Annotated[int, Number("Kills in this game", high=99)] = 0


def offered(melee: Melee) -> Iterator[RefereeAction]:
    living = [creature for creature in melee.fighters if creature.alive]
    places = tuple(creature.place for creature in living)
    if not melee.order or not places:
        return
    yield RefereeAction("damage", "Deal damage", DamageForm(), places)
    for me in living:
        player, only = melee.player(me), (me.place,)
        yield RefereeAction("shape", "Change its shape or missiles", _body_form(me), only)
        talent = player.talent
        gift = PowerForm(power=talent.name, power_name=talent.title, power_text=talent.text, revealed=player.revealed)
        yield RefereeAction("power", "Change its power", gift, only)
        standing = OrderForm(position=melee.order.index(me.place) + 1, kills=player.kills)
        yield RefereeAction("standing", "Change its order or kills", standing, only)
        if me.body.stuck is not None:
            yield RefereeAction("down", "Bring it down from the ceiling", fighters=only)
        elif melee.terms.mode == Mode.ARENA:
            yield RefereeAction("place", "Put it somewhere else", SpotForm(spot=spot_text(me.body.spot)), only)
    yield RefereeAction("ready", "Make its powers ready", fighters=places)
    yield RefereeAction("go", "Give it a move now", fighters=places, interrupts=True)
    yield RefereeAction("hand", "Call the Great Hand", fighters=places)


def _body_form(me: Creature) -> BodyForm:
    return BodyForm(
        legs=me.body.legs,
        limbs=parts.limb_rows(me.body.own_limbs),
        missiles=parts.missile_rows(missile.shot for missile in me.missiles),
        move=me.body.move,
        attacks=me.body.attacks,
    )


async def intervene(ctx: TurnContext, action: str, me: Creature, form: Form) -> None:
    melee, tell, player = ctx.melee, ctx.table.tell, ctx.melee.player(me)
    match action, form:
        case _, DamageForm(damage=damage):
            tell(log.referee, me, "is hurt")
            await combat.hurt(ctx, me, Throw(damage), None)
        case _, BodyForm():
            _reshape(me, form)
            limbs, missiles = form.cell("limbs") or "none", form.cell("missiles") or "none"
            tell(log.referee, me, f"has {counted(form.legs, 'leg')}; limbs: {limbs}; missiles: {missiles}")
        case _, PowerForm():
            words = (form.power_name, form.power_text) if form.power == PowerName.MADE_UP else ()
            player.talent, player.revealed = Talent(form.power, *words), form.revealed or not melee.terms.secret
            await rules.roll_power(ctx, me)
            told = log.referee(me, "has the power", Strong(str(player.talent)))
            tell(lambda: told if player.revealed else secret(told, log.referee(me, "has a secret power")))
        case _, SpotForm(spot=text):
            spot = ctx.positions.parse_spot(me, text)
            tell(log.goes, me, log.CueKind.FLY, ctx.positions.put(me, spot), "is moved by the referee")
        case _, OrderForm(position=position, kills=kills):
            melee.order.remove(me.place)
            melee.order.insert(position - 1, me.place)
            number = melee.order.index(me.place) + 1
            tell(log.referee, me, f"is number {number} to move; kills", Change(player.kills, kills))
            player.kills = kills
        case "down", _:
            come_down(ctx, me)
        case "ready", _:
            player.used_up, player.ready_in, player.drained = [], {}, None
            tell(log.referee, me, "has its powers ready")
        case "go", _:
            tell(log.referee, me, "moves now")
            await rules.begin_move(ctx, me)
        case _:
            await combat.destroy(ctx, me, None)


def _reshape(me: Creature, shape: BodyForm) -> None:
    body = me.body
    spent = len(body.strikes()) - len(body.pool)
    body.move, body.attacks = shape.move, shape.attacks
    body.refill()
    body.reshape(shape.legs, parts.limbs_of(shape.limbs))
    body.spend(spent)
    if shape.missiles != _body_form(me).missiles:
        me.missiles = [Missile(shot, me.seat) for shot in parts.shots_of(shape.missiles)]
