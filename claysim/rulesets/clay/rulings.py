"""What the rules leave to the referee, who is asked what happened to the clay and may leave it to the house dice."""

from collections.abc import Mapping, Sequence

from claysim import dice
from claysim.api import Kind, Move, Takes, Throw
from claysim.rulesets.clay import log
from claysim.rulesets.clay.context import TurnContext
from claysim.rulesets.clay.melee import Creature
from claysim.rulesets.clay.sheet import MOST_HIT_POINTS

_HOUSE = "house"
_HARM = {"Hardly a mark": 0.0, "Badly dented": 0.5, "Mangled": 0.85}  # how far from the house's least to its most
_FLATTENED = {"A corner": 1, "Half of it": 3, "All of it": 6}


async def damage(ctx: TurnContext, by: Creature, victim: Creature, house: str, *, made_up: bool = False) -> Throw:
    """Return the damage of a power. Only the referee knows what a made-up one does, so that is always asked."""
    what = f"damage to {victim.name}"
    if not (made_up or ctx.melee.terms.refereed):
        return await ctx.roll(house, by, what)
    roll = dice.parse(house)
    figures = {label: round(roll.low + part * ((roll.high or 0) - roll.low)) for label, part in _HARM.items()}
    return await _figure(ctx, by, f"What happened to {victim.name}?", what, house, figures, "damage", MOST_HIT_POINTS)


async def sixths_flattened(ctx: TurnContext, by: Creature, victim: Creature) -> Throw:
    what = f"the sixths of {victim.name} that are flattened"
    if not ctx.melee.terms.refereed:
        return await ctx.roll("1d6", by, what)
    return await _figure(ctx, by, f"How much of {victim.name} is flat?", what, "1d6", _FLATTENED, "in 6", 6)


async def event(
    ctx: TurnContext, by: Creature, prompt: str, purpose: str, by_face: Sequence[Move], offered: Sequence[Move]
) -> tuple[Move, Throw | None]:
    """Return which of the `offered` events happened, and the house die if that decided it, as `by_face` says."""
    refereed, asks_first = ctx.melee.terms.refereed, ctx.melee.release > 1
    picked, throw = _HOUSE, None
    if refereed and asks_first:
        picked = await ctx.table.choose([*offered, _house_move("1d6")], by=by, prompt=prompt, default=_HOUSE)
    if picked == _HOUSE:
        throw = await ctx.roll("1d6", by, purpose)
        picked = by_face[throw.total - 1].id
        if refereed and not asks_first:
            picked = await ctx.table.choose(offered, by=by, prompt=prompt, default=picked)
    return next(move for move in offered if move.id == picked), throw


async def _figure(
    ctx: TurnContext, by: Creature, prompt: str, what: str, house: str, figures: Mapping[str, int], unit: str, most: int
) -> Throw:
    if ctx.melee.release == 1:
        throw = await ctx.roll(house, by, what)
        ctx.table.tell(log.house_figure, what, throw, by)
        return Throw(await ctx.table.rule(f"Ruling on {what}", about=by, default=throw.total, low=0, high=most))
    moves = [Move(f"ruled:{figure}", label, f"{figure} {unit}") for label, figure in figures.items()]
    typed = Move("ruled", "Another figure", key="F", minor=True, takes=Takes(Kind.NUMBER, f"Type {what}", "0", 0, most))
    move, detail = await ctx.table.decide([*moves, _house_move(house), typed], by=by, prompt=prompt, default=_HOUSE)
    if move == _HOUSE:
        return await ctx.roll(house, by, what)
    return Throw(int(detail or move.partition(":")[2]))


def _house_move(house: str) -> Move:
    return Move(_HOUSE, "House dice", f"Roll {house}", "R")
