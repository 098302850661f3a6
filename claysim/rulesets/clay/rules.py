"""The order of play. Each of the engine's turns is one decision, so the referee can step in between any two."""

from collections.abc import Sequence
from itertools import groupby

from claysim.api import Outcome, Strong
from claysim.rulesets.clay import log
from claysim.rulesets.clay.context import TurnContext
from claysim.rulesets.clay.melee import Creature, Go, Melee, Phase, Player
from claysim.rulesets.clay.moves import MoveMenu
from claysim.rulesets.clay.power import power_of, powers_of
from claysim.rulesets.clay.power_names import D26, PowerName, Talent
from claysim.rulesets.clay.powers.toss import ceiling_move


def outcome(melee: Melee) -> Outcome | None:
    standing = {creature.side for creature in melee.fighters if creature.body.hit_points > 0}
    if not standing:
        return Outcome(None, "Nobody is left standing: a draw")
    if len(standing) == 1:
        team = [player for player in melee.players if player.side in standing]
        return Outcome(team[0].side, f"{team[0].name} wins" if len(team) == 1 else f"{team[0].name}'s team wins")
    if (patience := melee.terms.patience) is not None and melee.quiet > patience:
        return Outcome(None, f"Nobody is any nearer the Great Hand after {patience} rounds: a draw")
    return None


async def turn(ctx: TurnContext) -> None:
    """Play one decision. A simulation has no referee to wait for, so it plays on until a new round or a death."""
    melee = ctx.melee
    if clean_up(ctx):
        return
    if not melee.order:
        await set_up(ctx)
        return
    anybody_cuts_in = any(power_of(player.talent).cuts_in for player in melee.players)
    while True:
        if (go := melee.counter or melee.move) is None:
            if not melee.queue:
                new_round(ctx)
                return
            if not (anybody_cuts_in and await offer_to_cut_in(ctx)):
                await begin_move(ctx, melee.fighters[melee.queue[0]])
        elif not go.done and melee.fighters[go.who].able:
            await MoveMenu(ctx, go).ask()
        elif go is melee.counter:
            melee.counter = None
        elif go.provoked:
            defender = melee.fighters[go.provoked.pop(0)]
            if defender.body.pool:
                melee.counter = Go(who=defender.place, against=go.who, stage=Phase.ATTACK)
        else:
            melee.move = None
        if ctx.table.listening or ctx.anybody_destroyed:
            return


def clean_up(ctx: TurnContext) -> bool:
    """Follow up one death, expired drain or referee's correction, and return whether there was one."""
    melee = ctx.melee
    for creature in melee.fighters:
        if creature.gone == creature.alive:
            creature.gone, creature.body.stuck = not creature.alive, None
            if creature.gone:
                ctx.table.tell(log.great_hand, creature)
            else:
                trip = ctx.positions.put(creature, creature.body.spot)
                ctx.table.tell(log.goes, creature, log.CueKind.BLINK, trip, "is back in the game")
            return True
    for player in melee.players:
        if (drain := player.drained) is not None and (melee.round > drain.lasts_to or not melee.in_play(drain.by)):
            player.drained = None
            ctx.table.tell(log.says, player, "has its power back")
            return True
    return False


async def set_up(ctx: TurnContext) -> None:
    melee = ctx.melee
    for creature in melee.fighters:
        if melee.player(creature).talent.name == PowerName.ROLLED:
            await roll_power(ctx, creature)
    ranked = await by_initiative(ctx, melee.players, first=True)
    melee.order = [player.seat for player in ranked]
    ctx.table.tell(log.order, ranked)


async def roll_power(ctx: TurnContext, creature: Creature) -> None:
    player = ctx.melee.player(creature)
    while player.talent.name == PowerName.ROLLED:
        throw = await ctx.table.roll("1d26", by=player, purpose="a power", routine=True, secret=not player.revealed)
        talent = Talent(D26[throw.total - 1])
        body = len(creature.body.strikes()), len(creature.missiles), len(ctx.melee.players)
        why_unusable = power_of(talent).why_unusable(*body)
        ctx.table.tell(log.rolls_power, player, throw, f"{talent}: of no use to it" if why_unusable else str(talent))
        if not why_unusable:
            player.talent = talent


async def by_initiative(ctx: TurnContext, players: Sequence[Player], *, first: bool = False) -> list[Player]:
    """Roll initiative and return the players, highest first. Those who tie roll again among themselves."""
    totals = {}
    for player in players:
        together = player is not players[0]
        throw = await ctx.table.roll("3d6", by=player, purpose="initiative", together=together, routine=not first)
        ctx.table.tell(log.initiative, player, throw, first=first)
        totals[player.seat] = throw.total
        player.initiative = throw.total if first else player.initiative
    ranked: list[Player] = []
    for _, alike in groupby(sorted(players, key=lambda p: -totals[p.seat]), key=lambda p: totals[p.seat]):
        tied = list(alike)
        ranked += tied if len(tied) == 1 else await by_initiative(ctx, tied)
    return ranked


def new_round(ctx: TurnContext) -> None:
    melee = ctx.melee
    melee.quiet += 1
    if outcome(melee) is not None:
        return
    melee.round += 1
    melee.queue = [place for place in melee.order if melee.fighters[place].alive]
    for creature in melee.fighters:
        body = creature.body
        body.limbs = [limb for limb in body.limbs if limb.lasts_to is None or limb.lasts_to >= melee.round]
        body.idle, creature.waits = max(body.idle - 1, 0), None
        body.refill()


async def offer_to_cut_in(ctx: TurnContext) -> bool:
    """Let a power change who moves next, and return whether a question was asked."""
    for place in ctx.melee.queue:
        if (waiting := ctx.melee.fighters[place]).able:
            for power in powers_of(ctx, waiting):
                if await power.before_any_move(ctx, waiting):
                    return True
    return False


async def begin_move(ctx: TurnContext, me: Creature) -> None:
    melee = ctx.melee
    melee.queue = [place for place in melee.queue if place != me.place]
    if not me.alive:
        return
    melee.move, melee.counter = Go(who=me.place), None
    if me.repels_to is not None and melee.round >= me.repels_to:
        me.repels_to = None
    if me.body.stuck is not None:
        await ceiling_move(ctx, me, me.body.stuck)
    for power in powers_of(ctx, me) if me.present else ():
        await power.as_move_begins(ctx, me)
    me.borrowed = []
    if me.present and me.body.idle:
        ctx.table.tell(log.says, me, "is", Strong(me.body.idle_as.lower()), "and misses its move")
