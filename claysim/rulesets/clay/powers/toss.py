"""Toss, and what becomes of a creature that sticks to the ceiling or leaves the table."""

from claysim.api import Kind, Move, Refused, Takes, counted
from claysim.rulesets.clay import arena, can, combat, log, parts, rulings, tactics
from claysim.rulesets.clay.bodies import Stuck
from claysim.rulesets.clay.context import TurnContext
from claysim.rulesets.clay.melee import Creature
from claysim.rulesets.clay.parts import LIMBS, LimbRow
from claysim.rulesets.clay.power import Cost, Use
from claysim.rulesets.clay.power_names import PowerName
from claysim.rulesets.clay.powers.blows import AttackPower
from claysim.rulesets.clay.sheet import LEGS

_LANDS, _BOUNCES, _OFF, _STUCK = _LANDINGS = (
    Move("lands", "It lands", "10 to 20 damage", "L"),
    Move("ceiling", "Off the ceiling", "20 to 30 damage", "C"),
    Move("off", "Off the table", "No damage", "O"),
    Move("stuck", "On the ceiling", "Out until it falls", "S"),
)
_FALLS, _HANGS, _DRIES = _FATES = (
    Move("falls", "It falls", key="F"),
    Move("hangs", "Still stuck", key="S"),
    Move("dries", "It has dried", key="D"),
)
_TOSSED = 2  # spans
_DRIES_ON = 3  # the move on which it is still stuck


class Toss(AttackPower):
    name = PowerName.TOSS
    does = (
        "On 8+, tosses an opponent. It lands (10 to 20 damage), bounces off the ceiling (20 to 30), "
        "leaves the table and comes back unhurt in any shape, or sticks to the ceiling until it falls or dries."
    )
    cost = Cost(all_attacks=True)

    def worth(self, use: Use) -> float:
        ctx, me, target = use.ctx, use.me, use.target
        hit_points, counter = target.hit_points, tactics.mean_damage(target.body.pool)
        stuck = hit_points / 8 + tactics.threat(target)
        damage = (3 * min(15, hit_points) + min(25, hit_points) + stuck) / 6
        escapes_counter = 0 if target.place in ctx.melee.queue else counter
        if not tactics.is_steady(ctx, me):
            return damage + escapes_counter
        if tactics.minds_the_leader(ctx, me):
            return damage + escapes_counter if target in tactics.leaders(ctx, me) else 0
        # A long shot suits whoever is far behind in a duel.
        behind = 1.5 * tactics.strength(ctx.melee, me) < tactics.strength(ctx.melee, target)
        return damage * (1.4 if behind else 1) + escapes_counter

    async def effect(self, use: Use) -> None:
        ctx, me, target = use.ctx, use.me, use.target
        prompt, purpose = f"Where does {target.name} end up?", f"where {target.name} ends up"
        landing, throw = await rulings.event(ctx, me, prompt, purpose, (_LANDS, _LANDS, *_LANDINGS), _LANDINGS)
        ctx.table.tell(log.ruled, target, "is tossed", throw, landing.label.lower())
        if landing is _STUCK:
            target.body.stuck = Stuck(me.place)
        elif landing is _OFF:
            await _come_back(ctx, target)
        else:
            trip = ctx.positions.push(target, me, _TOSSED)
            ctx.table.tell(log.goes, target, log.CueKind.FLY, trip, "comes down hard")
            await combat.ruled_damage(ctx, target, me, "2d6+8" if landing is _LANDS else "2d6+18", by_hand=False)


async def _come_back(ctx: TurnContext, me: Creature) -> None:
    if ctx.melee.release > 1:
        await _reshape(ctx, me)
    suggested = ctx.positions.approach(me, tactics.best_target(ctx, ctx.melee.enemies(me)), arena.ACROSS)
    prompt = f"{me.name} comes back wherever it likes"
    spot = await ctx.positions.pick_spot(me, "Come back here", prompt, arena.ACROSS, suggested)
    ctx.table.tell(log.goes, me, log.CueKind.FLY, ctx.positions.put(me, spot), "comes back unhurt")


async def _reshape(ctx: TurnContext, me: Creature) -> None:
    """Let a creature change its legs and limbs. With no referee to judge it, they may take no more clay than before."""
    body = me.body
    clay = can.shape_cost(body.legs, body.own_limbs, body.slam)
    while True:
        written = LIMBS.write(parts.limb_rows(body.own_limbs)) or "none"
        moves = (
            Move("keep", "Keep this shape", key="K"),
            Move("limbs", "Other limbs", written, "L", takes=Takes(Kind.WORDS, "Such as large; normal x2", written)),
            Move(
                "legs",
                "Other legs",
                counted(body.legs, "leg"),
                "G",
                takes=Takes(Kind.NUMBER, "How many?", str(body.legs), 0, LEGS.high),
            ),
        )
        move, detail = await ctx.table.decide(
            moves, by=me, prompt=f"{me.name} is off the table, and may reshape itself"
        )
        if move == "keep":
            return
        legs = int(detail) if move == "legs" else body.legs
        limbs = _read_limbs(detail) if move == "limbs" else body.own_limbs
        if not ctx.melee.terms.refereed and (cost := can.shape_cost(legs, limbs, body.slam)) > clay:
            raise Refused(
                f"That shape takes {cost}% of a can, and {me.name}'s legs and limbs have {clay}% between them."
            )
        body.reshape(legs, limbs)
        now = LIMBS.write(parts.limb_rows(limbs)) or "none"
        ctx.table.tell(log.shows, me, "Reshaped", f"reshapes itself: {counted(legs, 'leg')}; limbs: {now}")


def _read_limbs(text: str) -> list[parts.Limb]:
    try:
        return parts.limbs_of(row for row in LIMBS.read(text) if isinstance(row, LimbRow))
    except Refused as refusal:
        raise Refused(f"Limbs: {refusal}.") from None


async def ceiling_move(ctx: TurnContext, me: Creature, stuck: Stuck) -> None:
    """Play the move of a creature that is stuck to the ceiling: it falls, stays or dries."""
    by_face = [_HANGS if stuck.moves + 1 < _DRIES_ON else _DRIES] * 3 + [_FALLS] * 3
    prompt, purpose = f"Is {me.name} still on the ceiling?", "falling from the ceiling, on 4+"
    fate, throw = await rulings.event(ctx, me, prompt, purpose, by_face, _FATES)
    if me.body.stuck is None:  # the referee brought it down meanwhile
        return
    ctx.table.tell(log.ruled, me, "is on the ceiling", throw, fate.label.lower())
    if fate is _FALLS:
        come_down(ctx, me)
    elif fate is _HANGS:
        me.body.stuck = Stuck(stuck.by, stuck.moves + 1)
    else:
        await combat.destroy(ctx, me, ctx.melee.fighters[stuck.by])


def come_down(ctx: TurnContext, me: Creature) -> None:
    me.body.stuck = None
    ctx.table.tell(log.goes, me, log.CueKind.FLY, ctx.positions.put(me, me.body.spot), "is back on the table")
