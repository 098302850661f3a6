"""The base class of the powers: cost, limits, effect, and hooks into the other rules."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import ClassVar

from msgspec import Struct

from claysim.api import Throw, counted
from claysim.rulesets.clay import log
from claysim.rulesets.clay.context import TurnContext
from claysim.rulesets.clay.melee import THROWS, Creature, Go, Melee, Missile, Phase
from claysim.rulesets.clay.parts import chance
from claysim.rulesets.clay.power_names import PowerName, Talent

NEEDS = 8
WORKS = chance(NEEDS)


class Aim(Enum):
    NOBODY = auto()
    IN_REACH = auto()
    THROWN = auto()


@dataclass(frozen=True)
class Cost:
    attacks: int = 0
    all_attacks: bool = False
    throws: int = 0
    move: bool = False

    def __str__(self) -> str:
        if self.all_attacks:
            return "all attacks"
        if self.throws:
            return "all throws" if self.throws == THROWS else counted(self.throws, "throw")
        return "its move" if self.move else counted(self.attacks, "attack") if self.attacks else ""

    def why_unaffordable(self, me: Creature, go: Go) -> str:
        if self.all_attacks and not (me.body.fresh and me.body.pool):
            return "Needs every attack"
        if len(me.body.pool) < self.attacks:
            return f"Takes {self}" if me.body.pool else "No attacks left"
        if go.throws < self.throws:
            return f"Takes {self}" if go.throws else "No throws left"
        return "Takes the place of moving" if self.move and go.walked else ""

    def pay(self, me: Creature, go: Go) -> None:
        me.body.spend(len(me.body.pool) if self.all_attacks else self.attacks)
        go.throws -= self.throws
        go.walked |= self.move

    def forgone(self, me: Creature) -> float:
        """Return the average damage that the attacks spent on this cost would have dealt."""
        pool = me.body.pool
        return sum(limb.mean for limb in (pool if self.all_attacks else pool[len(pool) - self.attacks :]))


class Use(Struct, frozen=True):
    """One use of a power."""

    ctx: TurnContext
    me: Creature
    target: Creature  # itself, if the power is aimed at nobody
    free: bool = False  # borrowed


class Defence(Enum):
    """What a power does to something thrown that hits its owner."""

    NOTHING = auto()
    HALVED = auto()
    STOPPED = auto()


class Power:
    """A special power. A subclass that sets `name` is registered, and `power_of` finds it."""

    name: ClassVar[PowerName]
    does: ClassVar[str]
    stage: ClassVar[Phase | None] = None  # None for a passive power
    aim: ClassVar[Aim] = Aim.NOBODY
    cost: ClassVar[Cost] = Cost()
    every: ClassVar[int] = 0  # rounds
    once: ClassVar[bool] = False
    rolled: ClassVar[bool] = False  # it works on 8+
    repelled: ClassVar[bool] = False  # an opponent's Repel stops it
    cuts_in: ClassVar[bool] = False  # it has a `before_any_move`

    def __init_subclass__(cls) -> None:
        if "name" in vars(cls):
            _POWERS[cls.name] = cls

    def __init__(self, talent: Talent) -> None:
        self.talent, self.title, self.move_id = talent, str(talent), f"power:{self.name.lower()}"

    @property
    def summary(self) -> str:
        return self.does

    @property
    def price(self) -> str:
        limit = "once a game" if self.once else f"every {self.every} rounds" if self.every > 1 else ""
        return ", ".join(filter(None, (str(self.cost), limit)))

    def why_unusable(self, attacks: int, missiles: int, creatures: int = 3) -> str:
        """Return why a body like this could never use the power in a game of this size, or an empty string."""
        return f"It takes {self.cost}, and this body has {attacks}" if attacks < self.cost.attacks else ""

    def cooldown(self, melee: Melee, me: Creature) -> str:
        player = melee.player(me)
        if self.name in player.used_up:
            return "Used, once a game"
        wait = player.ready_in.get(self.name, 0) - melee.round
        return f"Ready in {counted(wait, 'round')}" if wait > 0 else ""

    def why_blocked(self, ctx: TurnContext, me: Creature) -> str:
        """Return why the power cannot be used now, apart from its cost, or an empty string."""
        if self.repelled and ctx.melee.is_repelled(me):
            return "Not while an opponent repels"
        return self.cooldown(ctx.melee, me)

    def why_immune(self, ctx: TurnContext, target: Creature) -> str:
        """Return why the power cannot be aimed at this creature, or an empty string."""
        return "Repels missiles" if self.aim == Aim.THROWN and target.repels_to is not None else ""

    def gain(self, use: Use) -> float:
        """Estimate what a use is worth in hit points, less its cost. A bot uses the power if this is above 0."""
        return 0

    async def use(self, use: Use) -> None:
        """Roll for success if the power needs it, and apply its effect. The cost has been paid."""
        if not self.rolled or await self.works(use.ctx, use.me, use.target):
            await self.effect(use)

    async def effect(self, use: Use) -> None:
        raise NotImplementedError(f"{self.title} is passive")

    async def works(self, ctx: TurnContext, me: Creature, target: Creature | None = None, needs: int = NEEDS) -> bool:
        self.reveal(ctx, me)
        throw = await ctx.roll("2d6", me, self.title)
        ctx.table.tell(log.tries, me, self.title, None if target is me else target, throw, needs)
        return throw.total >= needs

    def reveal(self, ctx: TurnContext, me: Creature) -> None:
        for player in ctx.melee.players:
            holder = player.seat if player.drained is None else player.drained.by
            if player.talent == self.talent and holder == me.seat:
                player.revealed = True

    # Hooks that the rules call. `me` is the creature that has the power.

    async def before_any_move(self, ctx: TurnContext, me: Creature) -> bool:
        """Offer to change who moves next, and return whether a question was asked."""
        return False

    async def as_move_begins(self, ctx: TurnContext, me: Creature) -> None:
        pass

    async def instead_of_damage(self, ctx: TurnContext, me: Creature, target: Creature, hit: Throw) -> bool:
        """Replace a normal hit's damage with another effect, and return whether it did."""
        return False

    async def after_hitting(self, ctx: TurnContext, me: Creature, target: Creature, *, every_limb: bool) -> None:
        pass

    async def when_hit_by(self, ctx: TurnContext, me: Creature, missile: Missile | None, *, blob: bool) -> Defence:
        """Defend against a hit by something thrown. `missile` is None if a creature was thrown."""
        return Defence.NOTHING

    def reduce_damage(self, ctx: TurnContext, me: Creature, damage: int) -> int:
        return damage

    async def after_killing(self, ctx: TurnContext, me: Creature, victim: Creature, *, by_hand: bool) -> bool:
        """React to a kill, and return whether the victim's body was disposed of."""
        return False


_POWERS: dict[PowerName, type[Power]] = {}  # filled as the `powers` package is imported


@lru_cache(maxsize=256)
def power_of(talent: Talent) -> Power:
    return _POWERS[talent.name](talent)


def powers_of(ctx: TurnContext, creature: Creature) -> list[Power]:
    talents = ctx.melee.talents(creature)
    return [power_of(talents[0])] if len(talents) == 1 else list(map(power_of, talents))
