"""Powers that change a body: healing, growing, tearing and dividing."""

from msgspec.structs import replace

from claysim.api import Move, Strong, Throw, counted, distinct_names, who
from claysim.rulesets.clay import log, parts, tactics
from claysim.rulesets.clay.context import TurnContext
from claysim.rulesets.clay.melee import Creature, Phase
from claysim.rulesets.clay.parts import Limb, Size
from claysim.rulesets.clay.power import Cost, Power, Use
from claysim.rulesets.clay.power_names import PowerName
from claysim.rulesets.clay.powers.blows import distinct_limbs, limb_move
from claysim.rulesets.clay.sheet import MOST_HIT_POINTS


class Regenerate(Power):
    name = PowerName.REGENERATE
    does = "As each of its moves begins, it heals 1d6, never above its total."

    async def as_move_begins(self, ctx: TurnContext, me: Creature) -> None:
        if me.hit_points < me.total:
            self.reveal(ctx, me)
            ctx.heal(me, "regenerates", await ctx.roll("1d6", me, self.title))


class Endurance(Power):
    name = PowerName.ENDURANCE
    does = "Takes half of all damage, rounded down."

    def reduce_damage(self, ctx: TurnContext, me: Creature, damage: int) -> int:
        self.reveal(ctx, me)
        return damage // 2


class AbsorbOpponent(Power):
    name = PowerName.ABSORB_OPPONENT
    does = "On 8+ after a kill in reach, adds the victim's total hit points to its own total, for this game."

    async def after_killing(self, ctx: TurnContext, me: Creature, victim: Creature, *, by_hand: bool) -> bool:
        if not (by_hand or await ctx.positions.surely_in_reach(me, victim)) or not await self.works(ctx, me, victim):
            return False
        before, me.body.total = me.total, min(me.total + victim.total, MOST_HIT_POINTS)
        ctx.table.tell(log.absorbs, me, victim, before)
        return True


class RipLimbsOff(Power):
    name = PowerName.RIP_LIMBS_OFF
    does = "A normal attack that rolls 11 or 12 may tear off a limb or a leg, in place of its damage."

    async def instead_of_damage(self, ctx: TurnContext, me: Creature, target: Creature, hit: Throw) -> bool:
        body, limbs = target.body, distinct_limbs(target)
        if hit.total < 11 or not (limbs or body.legs):
            return False
        moves = [limb_move(place, limb) for place, limb in enumerate(limbs)]
        if body.legs:
            moves.append(Move("leg", "A leg", f"It has {body.legs}", "L"))
        moves.append(Move("damage", "Deal the damage", key="D"))
        move = await ctx.choose(moves, me, f"{me.name} may rip something off {target.name}", self._advice(me, target))
        if move == "damage":
            return False
        if move == "leg":
            slower = parts.stride(body.legs) - parts.stride(max(body.legs - 1, 0))
            body.legs, torn = max(body.legs - 1, 0), "leg"
            body.move = None if body.move is None else max(body.move - slower, 0)
        else:
            limb = limbs[int(move.partition(":")[2])]
            if body.attacks is not None and body.attacks > 1 and limb.lasts_to is None:
                body.attacks -= 1
            body.exchange(limb, None)
            torn = f"{limb.size} limb"
        self.reveal(ctx, me)
        ctx.table.tell(log.shows, target, "Rrrip!", f"loses a {torn} to", who(me), "and", Strong(self.title))
        return True

    def _advice(self, me: Creature, target: Creature) -> str:
        """Pick the default move: the best limb, if the target would be weaker without it and is not about to die."""
        if target.hit_points <= tactics.threat(me) or not target.body.limbs:
            return "damage"
        rest = sorted(target.body.limbs, key=lambda limb: -limb.mean)[1:]
        return (
            "limb:0"
            if tactics.mean_damage(parts.strikes(rest, None, target.body.slam)) < tactics.threat(target)
            else "damage"
        )


class CreateLimb(Power):
    name = PowerName.CREATE_LIMB
    does = "Grows a normal, large or very large limb for 1, 2 or 3 attacks. It lasts four rounds, this one included."
    stage = Phase.ATTACK
    cost = Cost(attacks=1)
    _SIZES = (Size.NORMAL, Size.LARGE, Size.VERY_LARGE)

    @property
    def price(self) -> str:
        return "1, 2 or 3 attacks"

    def why_blocked(self, ctx: TurnContext, me: Creature) -> str:
        for limb in me.body.limbs:
            if limb.lasts_to is not None:
                return f"Ready in {counted(limb.lasts_to + 1 - ctx.melee.round, 'round')}"
        return ""

    def gain(self, use: Use) -> float:
        ctx, me = use.ctx, use.me
        if tactics.is_steady(ctx, me):
            return self._steady_gain(use)
        nearly_dead = any(enemy.hit_points <= 3 for enemy in tactics.reachable(ctx, me))
        return 0 if nearly_dead and use.me.attacks_left < 2 else 1

    def _steady_gain(self, use: Use) -> float:
        """Grow only the biggest limb that the body ever could, with an enemy in reach and no rivals to alarm."""
        me = use.me
        biggest = min(len(me.body.strikes()), len(self._SIZES))
        if not use.free and (me.attacks_left < biggest or not tactics.reachable(use.ctx, me)):
            return 0
        return 0 if tactics.minds_the_leader(use.ctx, me) and not use.free else Limb.of(self._SIZES[biggest - 1]).mean

    async def effect(self, use: Use) -> None:
        ctx, me = use.ctx, use.me
        # The first attack has been paid already.
        affordable = len(self._SIZES) if use.free else me.attacks_left + 1
        moves = []
        for attacks, size in enumerate(self._SIZES, 1):
            detail = f"{Limb.of(size)} · {'free' if use.free else counted(attacks, 'attack')}"
            blocked = "" if attacks <= affordable else f"Takes {attacks} attacks"
            moves.append(Move(size, size.capitalize(), detail, blocked=blocked))
        size = self._SIZES[:affordable][-1]
        if affordable > 1:
            size = Size(await ctx.choose(moves, me, f"What limb does {me.name} grow?", size))
        me.body.spend(0 if use.free else self._SIZES.index(size))
        me.body.exchange(None, Limb.of(size, lasts_to=ctx.melee.round + 3))
        ctx.table.tell(log.shows, me, "New limb", "uses", Strong(self.title), f"to grow a {size} limb for four rounds")


class DivideSelf(Power):
    name = PowerName.DIVIDE_SELF
    does = "Splits in two. Each half has half the hit points, limbs, legs and missiles, and moves for itself."
    stage = Phase.ANY
    once = True

    def why_blocked(self, ctx: TurnContext, me: Creature) -> str:
        return super().why_blocked(ctx, me) or ("Too little clay left" if me.hit_points < 2 else "")

    def gain(self, use: Use) -> float:
        """Favour dividing to get more attacks, or when one blow may kill. A dead half takes its limbs with it."""
        me, near = use.me, tactics.reachable(use.ctx, use.me)
        limbs = sorted(me.body.limbs, key=lambda limb: -limb.mean)
        slam = _halved_slam(use)
        halves = tactics.mean_damage([*parts.strikes(limbs[::2], None, slam), *parts.strikes(limbs[1::2], None, slam)])
        danger = max(map(tactics.threat, near), default=0)
        return max(halves - tactics.threat(me), 1.5 * danger - me.hit_points) if near else 0

    async def effect(self, use: Use) -> None:
        ctx, me, body, melee = use.ctx, use.me, use.me.body, use.ctx.melee
        limbs, unused = sorted(body.limbs, key=lambda limb: -limb.mean), body.pool
        missiles = sorted(me.missiles, key=lambda missile: -missile.shot.cost)
        slam = _halved_slam(use)
        if slam != body.slam and body.slam in unused:
            unused += [slam, slam]  # each half has its part of the attack that was left
        body.slam = slam
        half = replace(body, limbs=limbs[1::2])
        body.limbs, me.missiles = limbs[::2], missiles[::2]
        for figure in ("hit_points", "total", "legs", "move", "attacks"):
            if (whole := getattr(body, figure)) is not None:
                setattr(body, figure, whole - whole // 2)
                setattr(half, figure, whole // 2)
        body.lowest, half.lowest = body.hit_points, half.hit_points
        body.keep_attacks(unused)
        for limb in body.pool:
            unused.remove(limb)
        half.keep_attacks(unused)

        name = distinct_names([melee.player(me).name], [creature.name for creature in melee.fighters])[0]
        twin = Creature(
            name=name, side=me.side, seat=me.seat, place=len(melee.fighters), body=half, missiles=missiles[1::2]
        )
        melee.fighters.append(twin)
        melee.order.insert(melee.order.index(me.place) + 1, twin.place)
        if me.place in melee.queue:
            melee.queue.insert(melee.queue.index(me.place) + 1, twin.place)
        elif melee.move is not None and melee.move.who == me.place:
            melee.queue.insert(0, twin.place)
        trip = ctx.positions.put_beside(twin, me)
        ctx.table.tell(log.says, me, "uses", Strong(self.title), f"and keeps {body.hit_points} hit points")
        ctx.table.tell(log.goes, twin, log.CueKind.WALK, trip, f"splits off with {half.hit_points}")


def _halved_slam(use: Use) -> Limb:
    """Return what each half attacks with if it has no limbs: half the dice of a body that never had any."""
    body = use.me.body
    if body.own_limbs or use.ctx.melee.release == 1:
        return body.slam
    return replace(body.slam, dice=max(body.slam.dice // 2, 1))
