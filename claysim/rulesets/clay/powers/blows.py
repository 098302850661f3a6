"""Powers that attack an opponent in reach."""

from typing import ClassVar

from msgspec.structs import replace

from claysim.api import Move, Strong, Throw, counted
from claysim.rulesets.clay import combat, log, rulings, tactics
from claysim.rulesets.clay.melee import Creature, Phase
from claysim.rulesets.clay.parts import Limb, Size
from claysim.rulesets.clay.power import WORKS, Aim, Cost, Power, Use
from claysim.rulesets.clay.power_names import PowerName


class AttackPower(Power):
    """A power used in place of one attack. The referee rules on its damage."""

    stage = Phase.ATTACK
    aim = Aim.IN_REACH
    cost = Cost(attacks=1)
    rolled = True
    house: ClassVar[int] = 2  # six-sided dice

    def gain(self, use: Use) -> float:
        return WORKS * self.worth(use) - (0 if use.free else self.cost.forgone(use.me))

    def worth(self, use: Use) -> float:
        """Estimate what a successful use is worth, in hit points."""
        return self.house * 3.5

    async def effect(self, use: Use) -> None:
        await combat.ruled_damage(use.ctx, use.target, use.me, f"{self.house}d6")


class Drop(AttackPower):
    name = PowerName.DROP
    does = "On 8+, lifts an opponent and drops it. The referee rules on the damage (house: 3d6)."
    house = 3


class Bowl(AttackPower):
    name = PowerName.BOWL
    does = "On 8+, rolls an opponent 1d6 spans away. The referee rules on the damage (house: 2d6)."

    async def effect(self, use: Use) -> None:
        await super().effect(use)
        ctx, target = use.ctx, use.target
        if target.alive:
            spans = await ctx.roll("1d6", use.me, f"how far {target.name} rolls")
            trip = ctx.positions.push(target, use.me, spans.total)
            ctx.table.tell(log.rolls, use.me, "bowls", spans, counted(spans.total, "span"))
            ctx.table.tell(log.walks, target, trip, spans.total, "rolls away")


class Poke(AttackPower):
    name = PowerName.POKE
    does = "On 8+, pokes a hole in an opponent. The referee rules on the damage (house: 2d6)."


class ReshapeLimb(AttackPower):
    name = PowerName.RESHAPE_LIMB
    does = "On 8+, squashes a limb of its choice down one size. The referee rules on the damage (house: 1d6)."
    house = 1

    def worth(self, use: Use) -> float:
        rounds_left = min(use.target.hit_points / max(tactics.threat(use.me), 1), 4)
        blunted = max((limb.mean - _smaller(limb).mean for limb in _big_limbs(use.target)), default=0)
        return super().worth(use) + blunted * rounds_left

    async def effect(self, use: Use) -> None:
        await super().effect(use)
        ctx, target = use.ctx, use.target
        if not target.alive or not (limbs := _big_limbs(target)):
            return
        limb = limbs[0]
        if len(limbs) > 1:
            moves = [limb_move(place, limb) for place, limb in enumerate(limbs)]
            limb = limbs[int((await ctx.choose(moves, use.me, f"Which limb of {target.name}?")).partition(":")[2])]
        if limb in target.body.limbs:
            target.body.exchange(limb, _smaller(limb))
            ctx.table.tell(log.shows, target, "Squashed", f"has a {limb.size} limb squashed to {_smaller(limb).size}")


def distinct_limbs(creature: Creature) -> list[Limb]:
    """Return each kind of limb that a creature has, the best first."""
    return sorted(dict.fromkeys(creature.body.limbs), key=lambda limb: -limb.mean)


def limb_move(place: int, limb: Limb) -> Move:
    return Move(f"limb:{place}", f"{limb.size.capitalize()} limb", str(limb))


def _big_limbs(creature: Creature) -> list[Limb]:
    return [limb for limb in distinct_limbs(creature) if limb.size != Size.NORMAL]


def _smaller(limb: Limb) -> Limb:
    sizes = list(Size)
    usual = Limb.of(sizes[sizes.index(limb.size) - 1], limb.lasts_to)
    return replace(usual, hits_on=max(usual.hits_on, limb.hits_on), dice=min(usual.dice, limb.dice))


class MadeUp(AttackPower):
    name = PowerName.MADE_UP
    does = "The referee says what it does."

    @property
    def summary(self) -> str:
        return self.talent.text or self.does

    async def effect(self, use: Use) -> None:
        if self.talent.text:
            use.ctx.table.tell(log.says, use.me, "uses", Strong(f"{self.title}:"), " ".join(self.talent.text.split()))
        damage = await rulings.damage(use.ctx, use.me, use.target, f"{self.house}d6", made_up=True)
        await combat.hurt(use.ctx, use.target, damage, use.me)


class Stomp(AttackPower):
    name = PowerName.STOMP
    does = (
        "On 8+, flattens a share of an opponent's hit points (house: d6 sixths), but leaves it 1. "
        "Hit or miss, the stomper does nothing for two rounds."
    )
    cost = Cost()
    once = True

    def gain(self, use: Use) -> float:
        go = use.ctx.melee.go
        if use.me.attacks_left and go is not None and use.target.place not in go.struck:
            return 0  # it costs no attacks, so those come first
        exposed = len(tactics.reachable(use.ctx, use.me)) > 1 and use.ctx.positions.on_screen
        return WORKS * use.target.hit_points * 3.5 / 6 - tactics.threat(use.me) * (2 if exposed else 1)

    async def use(self, use: Use) -> None:
        await super().use(use)
        if use.me.alive:
            use.ctx.melee.stun(use.me, "Exhausted")
            use.ctx.table.tell(log.says, use.me, "is exhausted, and will miss two moves")

    async def effect(self, use: Use) -> None:
        ctx, me = use.ctx, use.me
        victim: Creature | None = use.target
        spared = [creature for creature in ctx.melee.fighters if creature.present]
        while victim is not None:
            spared = [creature for creature in spared if creature is not victim]
            sixths = await rulings.sixths_flattened(ctx, me, victim)
            ctx.table.tell(log.rolls, victim, "is flattened", sixths, f"{sixths.total} in 6")
            loss = victim.hit_points * sixths.total // 6
            await combat.hurt(ctx, victim, Throw(min(loss, max(victim.hit_points - 1, 1))), me)
            if not ctx.melee.terms.refereed or not spared:
                return
            victim = await ctx.pick(me, "Was anybody else under the shoe?", spared, None, way_out=_NOBODY)


_NOBODY = Move("nobody", "Nobody else", key="N")


class Paralyze(AttackPower):
    name = PowerName.PARALYZE
    does = "On 8+, an opponent does nothing for two rounds, not even counterattack."
    cost = Cost(all_attacks=True)
    every = 3

    def worth(self, use: Use) -> float:
        if use.target.body.idle or use.target.hit_points <= tactics.threat(use.me):
            return 0
        return 2 * tactics.threat(use.target) + tactics.firepower(use.target) / 3 + tactics.threat(use.me) / 4

    async def effect(self, use: Use) -> None:
        use.ctx.melee.stun(use.target, "Paralysed")
        use.ctx.table.tell(log.shows, use.target, "Paralysed", "is paralysed, and will miss two moves")
