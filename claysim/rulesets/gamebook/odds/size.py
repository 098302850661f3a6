"""Estimating, before solving, whether a fight can be solved in a few seconds and modest memory."""

from math import ceil, gcd, prod

from claysim import dice
from claysim.rulesets.gamebook.gear import Effect, Magic
from claysim.rulesets.gamebook.odds.columns import column_bytes
from claysim.rulesets.gamebook.odds.positions import FightSetup, Foe, Position, last_round
from claysim.rulesets.gamebook.terms import FoeOrder, Terms

MOST_BYTES = 250_000_000
# Work is counted in steps of the solver's inner loop; laying out a path costs about `_PATH` of them.
_MOST_WORK = 100_000_000
_PATH = 60
_MOST_DICE = 30
_LARGEST_CYCLE = 1_000


def solvable(setup: FightSetup, pos: Position) -> bool:
    standing = [(foe, terms) for foe, (_, terms) in zip(pos.foes, setup.foes, strict=True) if foe.health]
    amounts = {amount for _, terms in standing for amount in (terms.damage, terms.foe_damage)}
    spread = max(map(_spread, amounts), default=1)
    at_once = 1 if setup.terms.foes == FoeOrder.QUEUE else len(standing)
    levels = [_levels(setup, pos, foe, terms) for foe, terms in standing]
    poison = any(terms.poison for _, terms in standing)

    rests = (sum(levels) if at_once == 1 else prod(level + 1 for level in levels)) * _kits(setup, pos)
    rests *= last_round(setup.terms) - pos.round + 1
    clashes = 3 * 2 ** (at_once - 1) - 1
    between = (clashes * (spread + poison) * setup.classic + poison) * at_once + (at_once - 1) * clashes * (1 + poison)
    paths = at_once * (clashes * spread + 3 * len(setup.spells)) + len(pos.kit.items) + 3 * between
    work = rests * paths * (_PATH + setup.full_health)

    healing = any(spell.effect == Magic.HEALS for spell in setup.spells)
    if healing or any(dice.parse(amount).low + min(pos.kit.damage_bonus, 0) <= 0 for amount in amounts):
        cycle = setup.full_health * (1 + between // 2 + 2 * (at_once - 1) * len(setup.spells))
        if cycle > _LARGEST_CYCLE:
            return False
        work += rests * (200 * paths + 3_000 + cycle**2 + cycle**3 // 300)
    return bool(work <= _MOST_WORK and rests * (1 + between) * column_bytes(setup.full_health) <= MOST_BYTES)


def _spread(amount: str) -> int:
    """Return how many different amounts of damage a blow can do."""
    if amount.isdecimal():
        return 1
    expression = dice.parse(amount)
    if expression.count > _MOST_DICE:
        return _MOST_WORK
    high = expression.high or expression.low + sum(40 * pool.sides * pool.count for pool in expression.pools)
    return min(abs(high - expression.low) + 1, _MOST_WORK)


def _levels(setup: FightSetup, pos: Position, foe: Foe, terms: Terms) -> int:
    """Return how many states one foe can be in."""
    step = 1
    if terms.damage.isdecimal() and not (setup.classic and pos.luck):
        spells = [spell.amount for spell in setup.spells if spell.effect == Magic.DEALS]
        items = [amount for (effect, amount), _ in pos.kit.items if effect in (Effect.DEALS, Effect.DAMAGE)]
        step = gcd(int(terms.damage), pos.kit.damage_bonus, *spells, *items) or 1
    healths = ceil((foe.health - (terms.foe_stops_at or 0)) / step)
    return healths * (terms.foe_wounds or 1) * ((terms.wounds or 0) + 1) + foe.opens


def _kits(setup: FightSetup, pos: Position) -> int:
    """Return how many states the hero's items and luck can be in."""
    fortunes = sum(count for (effect, _), count in pos.kit.items if effect == Effect.FORTUNE)
    luck = max(pos.luck, pos.kit.initial_luck + fortunes) if setup.classic else fortunes > 0
    return prod(count + 1 for _, count in pos.kit.items) * (luck + 1)
