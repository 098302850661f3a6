"""Normal attacks, throws, using a power, and the damage that they deal."""

from collections.abc import Sequence
from math import prod

from claysim.api import Throw
from claysim.rulesets.clay import log, rulings, tactics
from claysim.rulesets.clay.context import TurnContext
from claysim.rulesets.clay.melee import Creature, Go, Missile
from claysim.rulesets.clay.parts import Limb, chance
from claysim.rulesets.clay.positions import NOBODY_NEAR
from claysim.rulesets.clay.power import Aim, Defence, Power, Use, powers_of


def provoke(go: Go, target: Creature) -> None:
    if target.place not in (go.who, *go.provoked):
        go.provoked.append(target.place)


async def volley(ctx: TurnContext, go: Go, me: Creature, target: Creature, attacks: int) -> None:
    """Make normal attacks on one target. All the attacks are rolled first, and then all their damage."""
    everything = attacks >= len(me.body.strikes())
    limbs = me.body.spend(attacks, best=True)
    if not limbs:
        return
    go.struck.append(target.place)
    provoke(go, target)
    swings = []
    for place, limb in enumerate(limbs):
        purpose = _attack_purpose(target, limb, place, len(limbs)) if ctx.table.listening else ""
        following = len(limbs) - place - 1
        throw = await ctx.table.roll(
            "2d6", by=me, purpose=purpose, together=place > 0, routine=True, following=following
        )
        swings.append((limb, throw))
    ctx.table.tell(log.volley, me, target, go.against is not None, swings)
    if not (hits := [(limb, throw) for limb, throw in swings if throw.total >= limb.hits_on]):
        return
    powers, dice = powers_of(ctx, me), 0
    for limb, throw in hits:
        for power in powers:
            if await power.instead_of_damage(ctx, me, target, throw):
                break
        else:
            dice += limb.dice
    if dice:
        await hurt(ctx, target, await ctx.roll(f"{dice}d6", me, f"damage to {target.name}"), me)
    for power in powers:
        if me.able:
            await power.after_hitting(ctx, me, target, every_limb=everything and len(hits) == len(limbs))


def _attack_purpose(target: Creature, limb: Limb, place: int, attacks: int) -> str:
    which = f"attack {place + 1} of {attacks}" if attacks > 1 else "an attack"
    return f"{which} on {target.name}: {limb.hits_on}+ hits for {limb.dice}d6"


def chance_to_hit(me: Creature, attacks: int) -> float:
    """Return the chance that at least one of a creature's best `attacks` attacks hits."""
    return 1 - prod(1 - chance(limb.hits_on) for limb in me.body.pool[:attacks])


def open_to_throws(ctx: TurnContext, me: Creature) -> list[Creature]:
    return [enemy for enemy in ctx.melee.enemies(me) if enemy.repels_to is None]


async def throw(ctx: TurnContext, me: Creature, target: Creature, missile: Missile, *, blob: bool = False) -> bool:
    """Throw a missile, and return whether it hit unstopped. A Blob of Death's damage is left to the caller."""
    if missile in me.missiles:
        me.missiles.remove(missile)
    what, shape = ("the Blob of Death", "blob") if blob else (f"a {missile.shot.noun}", missile.shot.value)
    if not await ctx.positions.throw_hits(me, target, what, shape):
        return False
    defence = await defend(ctx, target, missile, blob=blob)
    if defence != Defence.STOPPED and not blob:
        damage = await ctx.roll(missile.shot.dice, me, f"damage to {target.name}")
        await hurt(ctx, target, damage, me, by_hand=False, halved=defence == Defence.HALVED)
    return defence != Defence.STOPPED


async def defend(ctx: TurnContext, target: Creature, missile: Missile | None, *, blob: bool = False) -> Defence:
    result = Defence.NOTHING
    for power in powers_of(ctx, target):
        defence = await power.when_hit_by(ctx, target, missile, blob=blob)
        if defence == Defence.STOPPED:
            return defence
        result = result if defence == Defence.NOTHING else defence
    return result


def in_reach(ctx: TurnContext, go: Go, me: Creature) -> list[Creature]:
    if go.against is None:
        return tactics.reachable(ctx, me)
    attacker = ctx.melee.fighters[go.against]
    return [attacker] if attacker.present and ctx.positions.in_reach(me, attacker) else []


def power_targets(ctx: TurnContext, go: Go, me: Creature, power: Power) -> tuple[list[Creature], str]:
    """Return the creatures that a power can be aimed at and, if there are none, why not."""
    if power.aim == Aim.NOBODY:
        return [me], ""
    near = in_reach(ctx, go, me) if power.aim == Aim.IN_REACH else ctx.melee.enemies(me)
    targets = [enemy for enemy in near if not power.why_immune(ctx, enemy)]
    if targets:
        return targets, ""
    return [], f"{near[0].name}: {power.why_immune(ctx, near[0]).lower()}" if near else NOBODY_NEAR


def best_use(
    ctx: TurnContext, me: Creature, power: Power, targets: Sequence[Creature], *, free: bool
) -> tuple[float, Creature]:
    """Return the highest gain from using a power, and its target. Ties go to the target of higher priority."""
    gains = [(power.gain(Use(ctx, me, target, free)), target) for target in targets]
    return max(gains, key=lambda pair: (pair[0], tactics.priority(ctx, pair[1]))) if len(gains) > 1 else gains[0]


async def activate(power: Power, use: Use, go: Go) -> None:
    """Pay for a power unless it is borrowed, start its cooldown, and use it."""
    melee, me = use.ctx.melee, use.me
    if not use.free:
        power.cost.pay(me, go)
    if power.once:
        melee.player(me).used_up.append(power.name)
    if power.every:
        melee.player(me).ready_in[power.name] = melee.round + power.every
    if power.aim == Aim.IN_REACH:
        provoke(go, use.target)
    power.reveal(use.ctx, me)
    await power.use(use)


async def ruled_damage(ctx: TurnContext, victim: Creature, by: Creature, house: str, *, by_hand: bool = True) -> None:
    await hurt(ctx, victim, await rulings.damage(ctx, by, victim, house), by, by_hand=by_hand)


async def hurt(
    ctx: TurnContext, victim: Creature, throw: Throw, by: Creature | None, *, by_hand: bool = True, halved: bool = False
) -> None:
    """Deal damage, less what the victim's powers prevent. `by_hand` means the attacker is known to be in reach."""
    if not victim.alive:
        return
    body, damage = victim.body, throw.total // 2 if halved else throw.total
    notes = [f"halved to {damage}"] if halved else []
    for power in powers_of(ctx, victim):
        if (less := power.reduce_damage(ctx, victim, damage)) != damage:
            damage = less
            notes.append(f"{damage} after {power.title}")
    before, body.hit_points = body.hit_points, max(body.hit_points - damage, 0)
    if by is not None and ctx.melee.release > 1:
        wounds, dealer = ctx.melee.players[victim.seat].wounds, ctx.melee.players[by.seat].name
        wounds[dealer] = wounds.get(dealer, 0) + before - body.hit_points
    if body.hit_points < body.lowest:
        body.lowest, ctx.melee.quiet = body.hit_points, 0
    ctx.table.tell(log.hurt, victim, throw, notes, damage, before, victim if by is None else by)
    if not victim.alive:
        await destroy(ctx, victim, by, by_hand=by_hand)


async def destroy(ctx: TurnContext, victim: Creature, by: Creature | None, *, by_hand: bool = False) -> None:
    on_the_table, victim.body.hit_points, victim.gone = victim.body.stuck is None, 0, True
    ctx.anybody_destroyed = True
    if by is not None and by.side != victim.side:
        ctx.melee.player(by).kills += not ctx.melee.in_play(victim.seat)
        for power in powers_of(ctx, by) if by.present and on_the_table else ():
            if await power.after_killing(ctx, by, victim, by_hand=by_hand):
                return
    ctx.table.tell(log.great_hand, victim)
