"""Powers of throwing, and of being thrown at."""

import math
from functools import partial

from claysim.api import Change, Move, Strong, Throw
from claysim.rulesets.clay import combat, log, tactics
from claysim.rulesets.clay.context import TurnContext
from claysim.rulesets.clay.melee import Creature, Missile, Phase
from claysim.rulesets.clay.parts import Shot
from claysim.rulesets.clay.power import NEEDS, Aim, Cost, Defence, Power, Use
from claysim.rulesets.clay.power_names import PowerName
from claysim.rulesets.clay.sheet import MOST_HIT_POINTS


class BlobOfDeath(Power):
    name = PowerName.BLOB_OF_DEATH
    does = "Throws its smallest missile as the Blob of Death. The referee rules on the damage (house: 6d6)."
    stage = Phase.THROW
    aim = Aim.THROWN
    cost = Cost(throws=1)
    once = True

    @property
    def price(self) -> str:
        return "1 missile, once a game"

    def why_unusable(self, attacks: int, missiles: int, creatures: int = 3) -> str:
        return "" if missiles else "It needs a missile"

    def why_blocked(self, ctx: TurnContext, me: Creature) -> str:
        return super().why_blocked(ctx, me) or ("" if me.missiles else "Needs a missile")

    def gain(self, use: Use) -> float:
        if not (use.free or tactics.time_to_throw(use.ctx, use.me, use.target)):
            return 0
        return tactics.hit_chance(use.ctx, use.me, use.target) * min(21, use.target.hit_points)

    async def effect(self, use: Use) -> None:
        missile = min(use.me.missiles, key=lambda missile: missile.shot.cost, default=None)
        if missile is not None and await combat.throw(use.ctx, use.me, use.target, missile, blob=True):
            await combat.ruled_damage(use.ctx, use.target, use.me, "6d6", by_hand=False)


class SelfAsMissile(Power):
    name = PowerName.SELF_AS_MISSILE
    does = (
        "Throws itself, and lands by its target. The referee rules on the damage "
        "(house: 4d6 to the target on a hit, and 2d6 to itself either way)."
    )
    stage = Phase.THROW
    aim = Aim.THROWN
    cost = Cost(throws=1)
    every = 1

    def gain(self, use: Use) -> float:
        ctx, me, target = use.ctx, use.me, use.target
        if me.hit_points <= 12:
            return 0
        exposed = 0 if ctx.positions.in_reach(me, target) else tactics.firepower(target) / 3
        # Its own hit points must last against every opponent, and it hurts only one.
        bruise = 7 * math.sqrt(len(ctx.melee.enemies(me)))
        return tactics.hit_chance(ctx, me, target) * min(14, 2 * target.hit_points) - bruise - exposed

    async def effect(self, use: Use) -> None:
        ctx, me, target = use.ctx, use.me, use.target
        ctx.table.tell(log.says, me, "uses", Strong(self.title))
        if await _hurl(ctx, me, me, target):
            await combat.ruled_damage(ctx, target, me, "4d6")
        await combat.ruled_damage(ctx, me, me, "2d6")


class OpponentAsMissile(Power):
    name = PowerName.OPPONENT_AS_MISSILE
    does = (
        "If every limb hits one opponent, may throw it at another. The referee rules on the damage "
        "(house: 3d6 to each on a hit, or 2d6 to the thrown one on a miss)."
    )

    def why_unusable(self, attacks: int, missiles: int, creatures: int = 3) -> str:
        return "" if creatures > 2 else "It needs a third creature"

    async def after_hitting(self, ctx: TurnContext, me: Creature, target: Creature, *, every_limb: bool) -> None:
        marks = [enemy for enemy in combat.open_to_throws(ctx, me) if enemy is not target]
        if not (every_limb and target.present and marks):
            return
        prompt, best = f"{me.name} may throw {target.name} at somebody", tactics.best_to_throw_at(ctx, me, marks)
        odds, decline = partial(ctx.positions.throw_odds, me), Move("no", "Put it down", key="N")
        mark = await ctx.pick(me, prompt, marks, best, odds=odds, way_out=decline)
        if mark is None:
            return
        self.reveal(ctx, me)
        ctx.table.tell(log.says, me, "uses", Strong(self.title))
        hit = await _hurl(ctx, me, target, mark)
        if hit:
            await combat.ruled_damage(ctx, mark, me, "3d6", by_hand=False)
        await combat.ruled_damage(ctx, target, me, "3d6" if hit else "2d6", by_hand=False)


async def _hurl(ctx: TurnContext, thrower: Creature, thrown: Creature, target: Creature) -> bool:
    """Throw a creature at a target, and return whether it hit and was not caught."""
    hit = await ctx.positions.throw_hits(thrower, target, "itself" if thrown is thrower else thrown.name, "")
    trip = ctx.positions.put_beside(thrown, target)
    ctx.table.tell(log.goes, thrown, log.CueKind.FLY, trip, f"lands by {target.name}")
    return hit and await combat.defend(ctx, target, None) != Defence.STOPPED


class Catch(Power):
    name = PowerName.CATCH
    does = "On 8+, catches whatever would hit it and takes no damage. A caught missile is its own."

    async def when_hit_by(self, ctx: TurnContext, me: Creature, missile: Missile | None, *, blob: bool) -> Defence:
        if not me.able or not await self.works(ctx, me):
            return Defence.NOTHING
        if missile is not None:
            me.missiles.append(missile)
            ctx.table.tell(log.says, me, f"keeps the {missile.shot.noun}")
        return Defence.STOPPED


_BULK = {Shot.PEA: 1, Shot.MARBLE: 2, Shot.GOLF_BALL: 3, Shot.LARGE: 4, Shot.HUGE: 4}


class MissileAbsorption(Power):
    name = PowerName.MISSILE_ABSORPTION
    does = (
        "On 9+, soaks up a missile that hits it and grows by 1 to 4 hit points; otherwise takes half damage. "
        "Not giant missiles, Blobs, creatures or its own clay."
    )

    async def when_hit_by(self, ctx: TurnContext, me: Creature, missile: Missile | None, *, blob: bool) -> Defence:
        if missile is None or blob or missile.shot not in _BULK or missile.maker == me.seat:
            return Defence.NOTHING
        if not await self.works(ctx, me, needs=NEEDS + 1):
            return Defence.HALVED
        bulk = _BULK[missile.shot]
        before, me.body.total = me.total, min(me.total + bulk, MOST_HIT_POINTS)
        ctx.heal(me, "soaks up", Throw(bulk))
        ctx.table.tell(log.says, me, "has a greater total", Change(before, me.total))
        return Defence.STOPPED
