"""The order of a fight: hit points, then in each round initiative, each side's turn, and lasting effects."""

from claysim import dice
from claysim.api import Actor, Decision, Outcome, Strong, Table, counted
from claysim.rulesets.dungeon import combat, effects, log, magic, meeting, moves
from claysim.rulesets.dungeon.context import TurnContext
from claysim.rulesets.dungeon.fight import Fight
from claysim.rulesets.dungeon.fighter import Fighter, Gone, Stance
from claysim.rulesets.dungeon.terms import Initiative


async def turn(fight: Fight, table: Table) -> None:
    ctx = TurnContext(fight, table)
    if unrolled := [me for me in fight.fighters if me.unrolled]:
        await _roll_hit_points(TurnContext(fight, table, routine=True), unrolled)
        return
    if not fight.contested:
        # The fighting is done, but poison is not.
        fight.round, fight.order = fight.round + 1, []
        await effects.end_round(ctx)
        return
    if not fight.order and fight.surprised:
        begin_round(fight, [each for each in _everybody(fight) if _side_of(fight, each) not in fight.surprised])
        return
    if not fight.order:
        await _initiative(ctx)
        return
    if ready := due(fight):
        fight.aim()
        if own := [me for me in ready if me.stance == Stance.PLAYS_ITSELF]:
            ctx = TurnContext(fight, table, routine=True)
            alike = [me for me in own if me.species == own[0].species]
            await _play(ctx, alike, moves.bot(fight, moves.own_moves(fight, alike)))
        elif table.own_bot:
            await _play(ctx, ready, moves.bot(fight, moves.own_moves(fight, ready)))
        else:
            by = actor_for(fight, ready)
            await _play(ctx, ready, await table.decide(moves.offered(fight, ready), by=by, prompt=f"{by.name} acts"))
        await effects.morale_when_due(ctx)
    await pass_on(ctx)


async def pass_on(ctx: TurnContext) -> None:
    """Give the turn to whoever is next, and end the round if nobody is."""
    fight = ctx.fight
    while fight.order and not due(fight):
        del fight.order[0]
    if not fight.order and fight.contested:
        await effects.end_round(ctx)
    _show_targets(ctx)


def _show_targets(ctx: TurnContext) -> None:
    """Take aim for the referee to see. The next turn does so anyway, so a simulation need not."""
    if not ctx.table.own_bot:
        ctx.fight.aim()


def due(fight: Fight) -> list[Fighter]:
    """Return the fighters whose turn it is, and who have yet to act."""
    if not fight.order:
        return []
    now = fight.order[0]
    if fight.terms.initiative == Initiative.EACH:
        ready = [me for me in (fight.fighters[now],) if me.acted < fight.round and me.able]
    else:
        ready = [me for me in fight.fighters if me.side == now and me.acted < fight.round and me.able]
    return ready and fight.front_rank(ready)


def actor_for(fight: Fight, fighters: list[Fighter]) -> Actor:
    return fighters[0] if len(fighters) == 1 else fight.band(fighters[0].side)


def begin_round(fight: Fight, order: list[int]) -> None:
    fight.round, fight.order, fight.last_order, fight.surprised = fight.round + 1, order, list(order), []
    for me in fight.fighters:
        me.struck = me.landed = 0


def standing_order(fight: Fight) -> list[int]:
    """Return the last round's order, followed by any who were not in it."""
    return list(dict.fromkeys((*fight.last_order, *_everybody(fight))))


def _everybody(fight: Fight) -> list[int]:
    return list(range(len(fight.fighters if fight.terms.initiative == Initiative.EACH else fight.bands)))


def _side_of(fight: Fight, number: int) -> int:
    return fight.fighters[number].side if fight.terms.initiative == Initiative.EACH else number


def verdict(fight: Fight, winner: int | None) -> str:
    """Say who has won, and what experience is written on the sheets."""
    words = "A draw" if winner is None else f"{fight.bands[winner]} wins"
    for side, band in enumerate(fight.bands):
        if points := fight.experience(side):
            each = " each" if len(fight.earners(side)) > 1 else ""
            words += (
                f", with {points:,} experience{each}"
                if side == winner
                else f". {band} earns {points:,} experience{each}"
            )
    return words


def outcome(fight: Fight) -> Outcome | None:
    if fight.contested:
        if fight.round < fight.terms.rounds or fight.order:
            return None
        return Outcome(None, f"Nobody has won in {counted(fight.round, 'round')}: a draw")
    left = fight.sides_left
    if any(me.venom is not None and me.standing and me.side in left for me in fight.fighters):
        return None
    if not left:
        return Outcome(None, "Nobody is left standing")
    [side] = left
    return Outcome(side, verdict(fight, side))


async def _roll_hit_points(ctx: TurnContext, unrolled: list[Fighter]) -> None:
    throws = await ctx.roll_each([(me, me.unrolled) for me in unrolled], "hit points", secret=True)
    for me, throw in zip(unrolled, throws, strict=True):
        # The referee may have wounded it already.
        full = max(throw.total, 1)
        me.hp, me.full, me.unrolled = me.hp and max(full - me.full + me.hp, 1), full, ""
    ctx.tell(log.hit_points, unrolled)


async def _initiative(ctx: TurnContext) -> None:
    fight = ctx.fight
    each, sides = fight.terms.initiative == Initiative.EACH, sorted(fight.sides_left)
    able = {side: [me for me in fight.members(side) if me.able] for side in sides} if each else {}
    rollers: list[Actor] = [me for side in sides for me in able[side]] if each else [*map(fight.band, sides)]
    numbers = [me.place for side in sides for me in able[side]] if each else sides
    throws: list[dice.Throw] = []
    for side in sides:
        if each:
            throws += await ctx.roll_each([(me, "1d6") for me in able[side]], "initiative")
        else:
            throws.append(await ctx.roll("1d6", fight.band(side), "initiative"))
        # The round begins with the first die, so that the result is logged under it.
        if not fight.order:
            fight.round, fight.order = fight.round + 1, numbers
    while not each and len(throws) == 2 and throws[0].total == throws[1].total:
        ctx.tell(log.initiative, list(zip(rollers, throws, strict=True)), None)
        again = TurnContext(fight, ctx.table, routine=True)
        throws = [await again.roll("1d6", band, "initiative") for band in rollers]
    ranks = sorted(range(len(throws)), key=lambda at: _precedence(throws, at, fight.round))
    fight.order = [numbers[at] for at in ranks]
    fight.last_order = list(fight.order)
    _show_targets(ctx)
    ctx.tell(log.initiative, [(rollers[at], throws[at]) for at in ranks], rollers[ranks[0]])


def _precedence(throws: list[dice.Throw], at: int, round: int) -> tuple[int, int]:
    """Return an initiative roll's sort key. Ties go down the list in odd rounds, and up it in even ones."""
    return -throws[at].total, at if round % 2 else -at


async def _play(ctx: TurnContext, ready: list[Fighter], decision: Decision) -> None:
    fight, by, move = ctx.fight, actor_for(ctx.fight, ready), decision.move
    if ":" in move:
        await _act_alone(ctx, move, decision.detail)
        return
    ready = [me for me in ready if me.able]
    if move == moves.ATTACK:
        await combat.attack(ctx, by, ready)
        return
    for me in ready:
        me.end_turn(fight.round)
    if move == moves.FLEE:
        for me in _leaving(fight, ready):
            me.gone = Gone.FLED
        ctx.tell(log.say, by, Strong("flees"))
    else:
        ctx.tell(log.say, by, "waits")


def _leaving(fight: Fight, ready: list[Fighter]) -> list[Fighter]:
    """Return who flees. A side flees together, including those who have already acted."""
    if fight.terms.initiative == Initiative.EACH:
        return ready
    return [me for me in fight.members(fight.order[0]) if me.able]


async def _act_alone(ctx: TurnContext, move: str, said: str) -> None:
    kind, me, at = moves.OwnMove.parse(ctx.fight, move)
    if not me.able:  # the referee has struck it down since the move was offered
        return
    me.end_turn(ctx.fight.round)
    if kind == moves.CAST:
        await magic.cast_spell(ctx, me, me.spells[at], said)
    elif kind == moves.TURN:
        await meeting.turn_undead(ctx, me, meeting.undead_foes(ctx.fight, me))
    elif kind == moves.LOOK:
        ctx.tell(log.say, me, f"looks up {me.spells[at].name}:", Strong(me.spells[at].words))
    else:
        await magic.drink(ctx, me, me.items[at])
