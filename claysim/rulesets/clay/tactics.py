"""Heuristics that pick the default of every choice, which bots then take. They know no secret power.

An easy bot attacks whoever is nearest death. A steady one does so only when it has one side to beat; among rivals it
goes for the leader.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import combinations
from math import dist

from claysim.api import Spot
from claysim.rulesets.clay import arena, parts
from claysim.rulesets.clay.context import TurnContext
from claysim.rulesets.clay.melee import THROWS, Creature, Melee, Missile
from claysim.rulesets.clay.parts import Limb, Shot, chance
from claysim.rulesets.clay.positions import ArenaPositions
from claysim.rulesets.clay.power import WORKS
from claysim.rulesets.clay.power_names import PowerName
from claysim.rulesets.clay.terms import Skill

_ENDURANCE, _CATCH, _ABSORPTION = PowerName.ENDURANCE, PowerName.CATCH, PowerName.MISSILE_ABSORPTION
_EASY = Skill.EASY
_FAIR_SHOT = 7  # on 2d6: at longer odds a missile is kept for a target that will come closer
_PATIENT_ROUNDS = 1
_STEP_BACK = 1.5  # spans
_EAGER = 0.15  # the share of an attack's damage that is gain, since it draws one in return
_RESTLESS = 0.05  # hit points that a bot will risk to come a span closer, for each round that has gone by
_NEAR_ENOUGH = 0.95  # of the leader's strength: such a rival is as good a target
_MISSILE_WORTH = 0.5  # hit points, for each point of damage that a missile would deal
_HARMLESS = 2  # added to a round's damage, so that hit points count even without limbs


def mean_damage(limbs: Iterable[Limb]) -> float:
    return sum([limb.mean for limb in limbs])


def threat(creature: Creature) -> float:
    """Return the damage that a creature deals in a round, on average."""
    body = creature.body
    return parts.armament(tuple(body.limbs), body.attacks, body.slam)[1]


def firepower(creature: Creature) -> float:
    """Return the average damage of a creature's best three missiles, if all hit."""
    return sum(sorted([missile.shot.mean for missile in creature.missiles])[-THROWS:])


def toughness(melee: Melee, creature: Creature) -> int:
    """Return the damage that it takes to destroy a creature."""
    return creature.body.hit_points * (2 if melee.known_to_have(creature, _ENDURANCE) else 1)


def strength(melee: Melee, creature: Creature) -> float:
    """Score how a creature would do in a duel: what it can take and throw, times what it deals in a round."""
    stock = sum([missile.shot.mean for missile in creature.missiles])
    return (toughness(melee, creature) + _MISSILE_WORTH * stock) * (threat(creature) + _HARMLESS)


def is_steady(ctx: TurnContext, me: Creature) -> bool:
    """Return whether a creature is played by the better rules of thumb, as steady and sharp bots are."""
    return ctx.melee.players[me.seat].skill is not _EASY


def minds_the_leader(ctx: TurnContext, me: Creature) -> bool:
    """Return whether a creature is steady and has rivals who are also each other's."""
    return ctx.melee.players[me.seat].skill is not _EASY and len({enemy.side for enemy in ctx.melee.enemies(me)}) > 1


def leaders(ctx: TurnContext, me: Creature) -> list[Creature]:
    """Return the strongest enemy, and any that are nearly as strong."""
    scored = [(strength(ctx.melee, enemy), enemy) for enemy in ctx.melee.enemies(me)]
    enough = _NEAR_ENOUGH * max([score for score, _ in scored], default=0)
    return [enemy for score, enemy in scored if score >= enough]


def priority(ctx: TurnContext, target: Creature) -> float:
    """Score a target for whoever is acting: by its strength among rivals, and else by its danger and frailty."""
    melee = ctx.melee
    me = target if (go := melee.go) is None else melee.fighters[go.who]
    # Between equals each goes for its left-hand neighbour, so that no seat is everybody's favourite.
    nudge = 1e-9 * ((target.seat - me.seat) % len(melee.players))
    if minds_the_leader(ctx, me):
        return (strength(melee, target) / strength(melee, me)) ** 2 / 4 - nudge
    return (threat(target) + 6) / (toughness(melee, target) + 6) - nudge


def best_target(ctx: TurnContext, among: Sequence[Creature]) -> Creature | None:
    return among[0] if len(among) == 1 else max(among, key=partial(priority, ctx), default=None)


def best_to_chase(ctx: TurnContext, me: Creature, spans: float) -> Creature | None:
    """Return the best target that a walk of `spans` brings into reach, or else the nearest."""
    among = leaders(ctx, me) if minds_the_leader(ctx, me) else ctx.melee.enemies(me)
    if len(among) < 2:
        return among[0] if among else None
    gaps = [ctx.positions.gap(me, enemy) for enemy in among]
    within = spans if min(gaps) <= spans else min(gaps) + 0.1
    return best_target(ctx, [enemy for enemy, gap in zip(among, gaps, strict=True) if gap <= within])


def worth_attacking(ctx: TurnContext, me: Creature, targets: Sequence[Creature]) -> bool:
    """Return whether to attack one of these. A steady bot does not do the leader's work for it."""
    if not minds_the_leader(ctx, me):
        return True
    strongest = leaders(ctx, me)
    if any(target is leader for target in targets for leader in strongest):
        return True
    return strength(ctx.melee, me) >= max(strength(ctx.melee, leader) for leader in strongest)


def best_spot(ctx: TurnContext, positions: ArenaPositions, me: Creature) -> tuple[Spot, bool]:
    """Return the best spot to move to, and whether it beats standing still.

    A bot closes in. Only in a duel, where every missile is meant for it, is it slow to walk up to an armed seat.
    """
    here, spans = me.body.spot, me.body.spans
    prey = best_to_chase(ctx, me, spans)
    spots = [positions.approach(me, prey, spans)]
    if prey is None or not threat(me):
        return spots[0], False
    melee = ctx.melee
    if not me.attacks_left and positions.in_reach(me, prey):
        # With nothing to strike back with, it steps out of reach, no farther than it can return.
        away = arena.along(here, arena.bearing(prey.body.spot, here), min(spans, _STEP_BACK))
        away = arena.nearest_free(away, positions.taken(me), here, spans)
        return away, not any(arena.within(away, enemy.body.spot, arena.REACH) for enemy in melee.enemies(me))
    if minds_the_leader(ctx, me) and strength(melee, me) > strength(melee, prey) and rivals_are_fighting(ctx, me):
        return spots[0], False  # it is the leader itself, and they are doing its work
    if not prey.missiles or in_a_crowd(ctx, me):
        return spots[0], not positions.in_reach(me, prey)

    missiles, eagerness = firepower(prey), _EAGER * mean_damage(me.body.pool)

    def worth(spot: Spot) -> float:
        gap = max(dist(spot, prey.body.spot) - arena.REACH, 0)
        pelting = chance(positions.throw_needs(prey, spot)) * missiles
        return (eagerness if gap < 0.01 else 0) - _RESTLESS * melee.round * gap - pelting

    taken = positions.taken(me)
    spots += [positions.approach(me, prey, spans * part) for part in (0.3, 0.65)]
    spots += [spot for spot in arena.ring(prey.body.spot) if arena.is_free(spot, taken, here, spans)]
    best = max(spots, key=worth)
    return (best, True) if worth(best) > worth(here) + 1e-6 else (spots[0], False)


def should_flee(ctx: TurnContext, me: Creature, attacks: int = 0) -> bool:
    """Return whether a steady creature is better away: it has only so many attacks, or its rivals are fighting."""
    if not (ctx.positions.on_screen and is_steady(ctx, me)):
        return False
    return me.attacks_left <= attacks or rivals_are_fighting(ctx, me)


def rivals_are_fighting(ctx: TurnContext, me: Creature) -> bool:
    """Return whether two enemies are at arm's length of each other, and somebody has lately been hurt."""
    pairs = combinations(ctx.melee.enemies(me), 2) if ctx.melee.quiet <= 1 else ()
    return any(one.side != other.side and ctx.positions.in_reach(one, other) for one, other in pairs)


def safety_gained(ctx: TurnContext, me: Creature, spans: float) -> float:
    """Return the damage a round of the enemies who can walk up to a creature now, but could not if it fled."""
    refuge = ctx.positions.refuge(me, spans)
    return sum(
        threat(enemy)
        for enemy in ctx.melee.enemies(me)
        if ctx.positions.gap(me, enemy) <= enemy.body.spans < arena.gap(refuge, enemy.body.spot)
    )


def destination(ctx: TurnContext, me: Creature, spans: float) -> Spot:
    """Return where to dash or teleport: beside the best target, or far from everybody if it should flee."""
    if should_flee(ctx, me):
        return ctx.positions.refuge(me, spans)
    return ctx.positions.approach(me, best_to_chase(ctx, me, spans), spans)


def in_a_crowd(ctx: TurnContext, me: Creature) -> bool:
    """Return whether there are several enemies, so that the first two to fight only help the others."""
    return len(ctx.melee.enemies(me)) > 1


def reachable(ctx: TurnContext, me: Creature, spans: float = 0) -> list[Creature]:
    """Return the enemies that are in reach, or would be after a walk of `spans`."""
    gap = ctx.positions.gap
    return [enemy for enemy in ctx.melee.enemies(me) if gap(me, enemy) <= spans]


def hit_chance(ctx: TurnContext, me: Creature, target: Creature) -> float:
    """Return the chance that something thrown hits the target and is not caught."""
    catches = ctx.melee.known_to_have(target, _CATCH) and target.able
    return chance(ctx.positions.throw_needs(me, target.body.spot)) * (1 - WORKS if catches else 1)


def best_to_throw_at(ctx: TurnContext, me: Creature, among: Sequence[Creature]) -> Creature:
    def worth(target: Creature) -> float:
        soaks = ctx.melee.known_to_have(target, _ABSORPTION)
        return hit_chance(ctx, me, target) * priority(ctx, target) * (0.25 if soaks else 1)

    return among[0] if len(among) == 1 else max(among, key=worth)


def missile_for(me: Creature, target: Creature) -> Missile:
    """Return the smallest missile that is likely to finish the target, or else the biggest."""
    ranked = sorted(me.missiles, key=lambda missile: missile.shot.cost)
    return next((missile for missile in ranked if missile.shot.mean >= 1.5 * target.hit_points), ranked[-1])


def worth_throwing(ctx: TurnContext, me: Creature, target: Creature) -> bool:
    if ctx.melee.known_to_have(target, _ABSORPTION) and missile_for(me, target).shot == Shot.PEA:
        return False
    return time_to_throw(ctx, me, target)


def time_to_throw(ctx: TurnContext, me: Creature, target: Creature) -> bool:
    if ctx.positions.throw_needs(me, target.body.spot) <= _FAIR_SHOT:
        return True
    return ctx.melee.round > _PATIENT_ROUNDS or me.hit_points < me.total / 2
