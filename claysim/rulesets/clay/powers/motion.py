"""Powers over where creatures stand, and when they move."""

from math import pi

from claysim.api import Move, Strong, counted
from claysim.rulesets.clay import arena, log, tactics
from claysim.rulesets.clay.context import TurnContext
from claysim.rulesets.clay.melee import THROWS, Creature, Phase
from claysim.rulesets.clay.parts import chance
from claysim.rulesets.clay.power import WORKS, Cost, Power, Use
from claysim.rulesets.clay.power_names import PowerName


class Speed(Power):
    name = PowerName.SPEED
    does = "Doubles its move this round."
    stage = Phase.MOVE
    cost = Cost(attacks=1)
    every = 1

    def _spans(self, use: Use) -> int:
        """Return how far the dash goes: a double move, or a single one if the creature has already walked."""
        go = use.ctx.melee.go
        return use.me.body.spans * (1 if use.free or go is None or go.walked else 2)

    def gain(self, use: Use) -> float:
        ctx, me, spans = use.ctx, use.me, self._spans(use)
        if tactics.should_flee(ctx, me, attacks=0 if use.free else 1):
            return tactics.safety_gained(ctx, me, spans)
        prey = tactics.best_to_chase(ctx, me, spans)
        if prey is None or not spans - me.body.spans < ctx.positions.gap(me, prey) <= spans:
            return 0
        if tactics.is_steady(ctx, me) and prey.body.pool and prey.hit_points > tactics.threat(me):
            return 0  # it would arrive an attack short, and take a whole round's in return
        # The dash wins a round's attacks, but gives the prey a counterattack, which matters less to whoever is ahead.
        risk = tactics.mean_damage(prey.body.pool) * (prey.hit_points / me.hit_points) ** 2
        return tactics.mean_damage(me.body.pool if use.free else me.body.pool[:-1]) - risk

    async def effect(self, use: Use) -> None:
        ctx, me, spans = use.ctx, use.me, self._spans(use)
        ctx.table.tell(log.says, me, "puts on", Strong(self.title))
        prompt = f"{me.name}: dash up to {counted(spans, 'span')}"
        suggested = tactics.destination(ctx, me, spans)
        spot = await ctx.positions.pick_spot(me, "Dash here", prompt, spans, suggested)
        if (go := ctx.melee.go) is not None:
            go.walked = True
        ctx.table.tell(log.walks, me, ctx.positions.put(me, spot), spans, "dashes")


class ChangePlaces(Power):
    name = PowerName.CHANGE_PLACES
    does = "On 8+, changes places with an opponent, or makes any two others change places."
    stage = Phase.MOVE
    cost = Cost(move=True)
    rolled = True
    repelled = True

    def why_blocked(self, ctx: TurnContext, me: Creature) -> str:
        return super().why_blocked(ctx, me) or ("" if self._pairs(ctx, me) else "Nobody to change with")

    def _pairs(self, ctx: TurnContext, me: Creature) -> list[tuple[Creature, Creature]]:
        others = ctx.melee.others(me)
        pairs = [(me, enemy) for enemy in ctx.melee.enemies(me)]
        return pairs + [(one, other) for one in others for other in others if one is not other]

    def _worth(self, ctx: TurnContext, me: Creature, one: Creature, other: Creature) -> float:
        """Estimate how much better a target or shot the swap gives than walking would."""

        def prospects(spans: int) -> float:
            near = tactics.reachable(ctx, me, spans)
            melee = max((tactics.priority(ctx, enemy) for enemy in near), default=0) * tactics.mean_damage(me.body.pool)
            shots = (
                chance(ctx.positions.throw_needs(me, enemy.body.spot)) * tactics.priority(ctx, enemy)
                for enemy in ctx.melee.enemies(me)
            )
            return melee + tactics.firepower(me) * max(shots, default=0)

        go = ctx.melee.go
        walking, staying = prospects(0 if go is None or go.walked else me.body.spans), prospects(0)
        one.body.spot, other.body.spot = other.body.spot, one.body.spot
        swapped = prospects(0)
        one.body.spot, other.body.spot = other.body.spot, one.body.spot
        return WORKS * swapped + (1 - WORKS) * staying - walking - 0.05

    def _best(self, ctx: TurnContext, me: Creature) -> tuple[float, Creature, Creature]:
        # Of the others, only those in reach are worth sending away.
        pairs = [pair for pair in self._pairs(ctx, me) if ctx.positions.in_reach(me, pair[0])] or self._pairs(ctx, me)
        weighed = ((self._worth(ctx, me, *pair) if ctx.positions.on_screen else 0, *pair) for pair in pairs)
        return max(weighed, key=lambda swap: swap[0])

    def gain(self, use: Use) -> float:
        return self._best(use.ctx, use.me)[0]

    async def use(self, use: Use) -> None:
        ctx, me = use.ctx, use.me
        if not (pairs := self._pairs(ctx, me)):
            return
        _, first, second = self._best(ctx, me)
        firsts = list({one.place: one for one, _ in pairs}.values())
        one = await ctx.pick(me, "Who changes places?", firsts, first, way_out=None) or first
        seconds = [other for mover, other in pairs if mover is one]
        other = await ctx.pick(me, f"{one.name} and who?", seconds, second, way_out=None) or second
        if await self.works(ctx, me) and one.present and other.present:
            one.body.spot, other.body.spot = other.body.spot, one.body.spot
            ctx.table.tell(log.swap, one, other)


_COMPASS = {2: ("north", pi / 2), 3: ("west", pi), 4: ("south", -pi / 2), 5: ("east", 0.0)}


class Teleport(Power):
    name = PowerName.TELEPORT
    does = "On 8+, appears at any free spot and may attack. If it fails, the dice say where it goes."
    stage = Phase.THROW
    cost = Cost(throws=THROWS)
    rolled = True
    repelled = True

    def gain(self, use: Use) -> float:
        ctx, me = use.ctx, use.me
        if tactics.should_flee(ctx, me) and not me.missiles:
            return WORKS * tactics.safety_gained(ctx, me, arena.ACROSS)
        if tactics.is_steady(ctx, me):
            prey = tactics.best_to_chase(ctx, me, 0)
            if prey is None or ctx.positions.in_reach(me, prey) or prey.body.pool or (me.missiles and not use.free):
                return 0
            return WORKS * tactics.mean_damage(me.body.pool)
        if tactics.reachable(ctx, me) or not ctx.melee.enemies(me):
            return 0
        return WORKS * tactics.mean_damage(use.me.body.pool) - (0 if use.free else tactics.firepower(use.me) / 3)

    async def use(self, use: Use) -> None:
        ctx, me = use.ctx, use.me
        suggested = tactics.destination(ctx, me, arena.ACROSS)
        spot = await ctx.positions.pick_spot(
            me, "Teleport here", f"{me.name}: name a free spot", arena.ACROSS, suggested
        )
        if await self.works(ctx, me):
            ctx.table.tell(log.goes, me, log.CueKind.BLINK, ctx.positions.put(me, spot), "appears where it meant to")
            return
        way = await ctx.roll("1d6", me, "the direction")
        if way.total not in _COMPASS:
            ctx.table.tell(log.rolls, me, "flickers", way, "stays put")
            return
        name, angle = _COMPASS[way.total]
        ctx.table.tell(log.rolls, me, "goes astray", way, name)
        spans = await ctx.roll("1d6", me, f"how far {name}")
        ctx.table.tell(log.rolls, me, f"goes {name}", spans, counted(spans.total, "span"))
        if (trip := ctx.positions.put(me, arena.along(me.body.spot, angle, spans.total))) is not None:
            ctx.table.tell(log.goes, me, log.CueKind.BLINK, trip, "appears there")


class Repel(Power):
    name = PowerName.REPEL
    does = (
        "Every opponent moves its full allowance away. For a round, missiles cannot hit it, "
        "and opponents cannot Teleport, Change Places or Move Out of Turn."
    )
    stage = Phase.ATTACK
    cost = Cost(all_attacks=True)
    every = 3

    def gain(self, use: Use) -> float:
        ctx, me = use.ctx, use.me
        near, enemies = tactics.reachable(ctx, me), ctx.melee.enemies(me)
        # Missiles that are kept off are thrown later, or at somebody else, so they count for little.
        shots = sum(map(tactics.firepower, enemies)) / 4
        moved = (enemy for enemy in near if enemy.place not in ctx.melee.queue)
        spared = shots + sum(tactics.mean_damage(enemy.body.pool) for enemy in moved)
        return spared - (1.5 * self.cost.forgone(me) if near and not use.free else 0)

    async def effect(self, use: Use) -> None:
        ctx, me = use.ctx, use.me
        me.repels_to = ctx.melee.round + 1
        ctx.table.tell(log.shows, me, self.title, "uses", Strong(self.title))
        # The farthest go first, to leave room behind the nearest.
        for enemy in sorted(ctx.melee.enemies(me), key=lambda enemy: -ctx.positions.gap(me, enemy)):
            if spans := enemy.body.spans:
                ctx.table.tell(log.walks, enemy, ctx.positions.push(enemy, me, spans), spans, "is driven back")


class MoveOutOfTurn(Power):
    name = PowerName.MOVE_OUT_OF_TURN
    does = "Takes its move before or after anybody else's, once a round."
    repelled = cuts_in = True

    async def before_any_move(self, ctx: TurnContext, me: Creature) -> bool:
        melee = ctx.melee
        rest = [place for place in melee.queue if place != me.place and melee.fighters[place].alive]
        if not rest or (me.waits is not None and me.waits <= len(melee.queue)) or self.why_blocked(ctx, me):
            return False
        first = melee.queue[0] == me.place
        moves = [
            Move("now", "Move now", key="N"),
            Move("wait", f"After {melee.fighters[rest[0]].name}", "Asks again then", "W"),
            *([] if first else [Move("keep", "Keep its place", key="K")]),
            Move("last", "Move last", key="L"),
        ]
        spans = 0 if tactics.in_a_crowd(ctx, me) else me.body.spans
        strikes_first = me.attacks_left and tactics.reachable(ctx, me, spans)
        move = await ctx.choose(moves, me, f"When does {me.name} move?", "now" if strikes_first else "wait")
        me.waits = len(melee.queue) if move == "wait" else 0
        if me.place not in melee.queue or move == "keep" or move == ("now" if first else "wait"):
            return True
        melee.queue.remove(me.place)
        melee.queue.insert({"now": 0, "wait": 1, "last": len(melee.queue)}[move], me.place)
        self.reveal(ctx, me)
        ctx.table.tell(log.says, me, "uses", Strong(self.title), "to go now" if move == "now" else "to hang back")
        return True
