"""Powers that take an opponent's power or body."""

from claysim.api import Move, Strong, who
from claysim.rulesets.clay import combat, log, tactics
from claysim.rulesets.clay.context import TurnContext
from claysim.rulesets.clay.melee import Creature, Drain
from claysim.rulesets.clay.power import Cost, Power, Use, power_of
from claysim.rulesets.clay.power_names import PowerName
from claysim.rulesets.clay.powers.blows import AttackPower


class BorrowPower(Power):
    name = PowerName.BORROW_POWER
    does = "After a hit, may use the target's power at once, for free. A passive power lasts until its next move."

    async def after_hitting(self, ctx: TurnContext, me: Creature, target: Creature, *, every_limb: bool) -> None:
        melee, lender = ctx.melee, ctx.melee.player(target)
        talent, go = lender.talent, melee.go
        if go is None or lender.drained is not None:
            return
        power = power_of(talent)
        targets, nobody = combat.power_targets(ctx, go, me, power)
        blocked = power.stage is not None and (nobody or power.why_blocked(ctx, me))
        useless = bool(blocked) or talent.name in (self.name, PowerName.NONE) or talent in me.borrowed
        # To offer a secret power only when it can be used would tell the borrower something of it.
        if useless and (lender.revealed or melee.release == 1):
            return
        gain, best = (1, me) if useless or power.stage is None else combat.best_use(ctx, me, power, targets, free=True)
        label = f"Borrow {power.title}" if lender.revealed else "Borrow its secret power"
        moves = Move("borrow", label, "Free", "P"), Move("no", "Let it go", key="N")
        advice = "borrow" if gain > 0 or not lender.revealed else "no"
        if await ctx.choose(moves, me, f"{me.name} may borrow from {target.name}", advice) == "no":
            return
        self.reveal(ctx, me)
        if useless:
            ctx.table.tell(log.says, me, "borrows nothing that it can use from", who(target))
            return
        lender.revealed = True
        ctx.table.tell(log.shows, me, power.title, "borrows", Strong(power.title), "from", who(target))
        if power.stage is None:
            me.borrowed.append(talent)
        else:
            aimed = await ctx.pick(me, f"{power.title} on whom?", targets, best, way_out=None) or best
            await combat.activate(power, Use(ctx, me, aimed, free=True), go)


class DrainPower(AttackPower):
    name = PowerName.DRAIN_POWER
    does = "On 8+, takes an opponent's power for six rounds, and leaves it without."
    cost = Cost(attacks=3)
    every = 5

    def why_immune(self, ctx: TurnContext, target: Creature) -> str:
        return "Has no power to drain" if ctx.melee.own_talent(target) is None else ""

    def worth(self, use: Use) -> float:
        """Value a power at half a round's damage to each side, for as long as both are likely to last."""
        ctx, me, target = use.ctx, use.me, use.target
        player = ctx.melee.player(target)
        if player.revealed and player.talent.name in (self.name, *player.used_up):
            return 0
        rounds = min(target.hit_points / max(tactics.threat(me), 1), me.hit_points / max(tactics.threat(target), 1), 6)
        return rounds * (tactics.threat(me) + tactics.threat(target)) / 3.5

    async def effect(self, use: Use) -> None:
        melee = use.ctx.melee
        player = melee.player(use.target)
        player.drained = Drain(use.me.seat, lasts_to=melee.round + 5)
        use.ctx.table.tell(log.drains, use.me, use.target, player)


class Trade(AttackPower):
    name = PowerName.TRADE
    does = "On 8+, swaps bodies with an opponent. Each player keeps its own power and missiles."
    cost = Cost(all_attacks=True)
    once = True

    def worth(self, use: Use) -> float:
        me, target = use.me, use.target
        better = 2 * (target.hit_points - me.hit_points) + 4 * (tactics.threat(target) - tactics.threat(me))
        # There is only one try, so it is kept for a real need.
        return better if better > me.hit_points / 2 else 0

    async def effect(self, use: Use) -> None:
        me, target = use.me, use.target
        if me.present and target.present:
            me.body, target.body = target.body, me.body
            me.body.spend(0 if use.free else me.attacks_left)
            standing = f"and now has {me.hit_points} hit points to its {target.hit_points}"
            use.ctx.table.tell(log.says, me, "trades bodies with", who(target), standing)
