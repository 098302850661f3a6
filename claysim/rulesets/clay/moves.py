"""The moves that a creature is offered on its turn or in a counterattack, and carrying out its choice.

Nobody reads a simulation's questions, so there the moves have no details, and blocked ones are left out.
Where the rules of thumb play every seat, their move is made without asking, and later stages are not looked at.
"""

from claysim.api import Kind, Move, Spot, Takes, counted
from claysim.rulesets.clay import combat, log, tactics
from claysim.rulesets.clay.context import BACK, TurnContext, aimed_at
from claysim.rulesets.clay.melee import Creature, Go, Missile, Phase
from claysim.rulesets.clay.parts import shots_text
from claysim.rulesets.clay.positions import NOBODY_NEAR, ArenaPositions
from claysim.rulesets.clay.power import WORKS, Aim, Power, Use, powers_of

_ANY, _MOVE, _THROW, _ATTACK = Phase
_TOO_LATE = {_MOVE: "Must come first", _THROW: "Not after attacking"}
_POWER_KEYS = "POIU"
_WALK = Move("move", "Go here")
_ONE_ATTACK = Move("some", "Use one attack", key="F", minor=True)


class MoveMenu:
    """One question of a creature's move: what it may do now, and which of those a bot would."""

    _spot: Spot  # suggested for the walk
    _marks: list[Creature]  # who can be thrown at
    _best_mark: Creature
    _near: list[Creature]  # who can be attacked

    def __init__(self, ctx: TurnContext, go: Go) -> None:
        self.ctx, self.go, self.me = ctx, go, ctx.melee.fighters[go.who]
        self._worded, self._asking = ctx.table.listening, not ctx.table.own_bot
        self._moves: list[Move] = []
        self._stages: set[Phase] = set()  # of the moves that can be taken
        self._default, self._default_rank = "end", 2.0 * _ATTACK
        self._powers: dict[str, tuple[Power, list[Creature], Creature]] = {}

    async def ask(self) -> None:
        """Offer the possible moves and carry out the one chosen. If there are none, end the turn without asking."""
        ctx, go, me = self.ctx, self.go, self.me
        if go.against is None:
            if self._may_walk():
                self._offer_walk()
            if me.missiles and (self._asking or go.stage <= _THROW < self._default_rank):
                self._offer_throws()
        if self._asking or (me.body.pool and self._default_rank > _ATTACK):
            self._offer_attacks()
        self._offer_powers()
        move, detail = self._default, ""
        if self._asking and self._stages:
            prompt, note = (self._prompt(), self._note()) if self._worded else ("", "")
            moves, secret = [*self._moves, self._end()], ctx.has_secret(me)
            move, detail = await ctx.table.decide(moves, by=me, prompt=prompt, default=move, note=note, secret=secret)
        if move == "end":
            go.done = True
        elif move == "move":
            self._walk(ctx.positions.parse_spot(me, detail, me.body.spans) if detail else self._spot)
        elif move == "throw":
            await self._aim()
        elif move == "again" and go.thrown_at is not None:
            last = ctx.melee.fighters[go.thrown_at]
            await self._throw(last, tactics.missile_for(me, last))
        elif move in ("attack", "some"):
            await self._attack(me.attacks_left if move == "attack" else int(detail or 1))
        else:
            await self._use(*self._powers[move])

    def _offer(self, move: Move, stage: Phase, advised: bool, *, power: bool = False) -> None:
        """Add a move. The default is the advised move of the earliest stage, and there a power comes first."""
        self._moves.append(move)
        self._stages.add(stage)
        if advised and (rank := stage - 0.5 if power else stage) < self._default_rank:
            self._default, self._default_rank = move.id, rank

    def _block(self, name: str, label: str, key: str, why: str) -> None:
        if self._worded:
            self._moves.append(Move(name, label, key=key, blocked=why))

    def _may_walk(self) -> bool:
        return self.go.stage <= _MOVE and not self.go.walked and self.me.body.spans > 0

    def _prompt(self) -> str:
        go, me = self.go, self.me
        if go.against is not None:
            return f"{me.name} may counterattack {self.ctx.melee.fighters[go.against].name}"
        attacks = _ATTACK in self._stages or (self._may_walk() and me.attacks_left > 0)
        verbs = " or ".join(verb for verb, can in (("throw", _THROW in self._stages), ("attack", attacks)) if can)
        if self._may_walk():
            return f"{me.name}: move up to {counted(me.body.spans, 'span')}{', then ' if verbs else ''}{verbs}"
        return f"{me.name}: {verbs or 'use its power'}, or end the turn"

    def _note(self) -> str:
        throws = min(self.go.throws, len(self.me.missiles)) if self.go.stage < _ATTACK else 0
        attacks = counted(self.me.attacks_left, "attack")
        return f"{attacks} · {counted(throws, 'throw')} left" if throws else f"{attacks} left"

    def _end(self) -> Move:
        kept = f"Keeps {counted(self.me.attacks_left, 'attack')}" if self._worded and self.me.attacks_left else ""
        return Move("end", "End turn" if self.go.against is None else "Hold back", kept, "E")

    def _offer_walk(self) -> None:
        me, positions = self.me, self.ctx.positions
        if isinstance(positions, ArenaPositions):
            self._spot, advised = tactics.best_spot(self.ctx, positions, me)
            move = positions.spot_move(me, "move", _WALK.label, me.body.spans, self._spot) if self._asking else _WALK
            self._offer(move, _MOVE, advised)
        else:
            self._stages.add(_MOVE)  # the player moves the real model, and then ends the turn

    def _walk(self, spot: Spot) -> None:
        self.ctx.table.tell(log.walks, self.me, self.ctx.positions.walk(self.me, spot), self.me.body.spans)
        self.go.walked = True

    def _offer_throws(self) -> None:
        ctx, go, me = self.ctx, self.go, self.me
        if go.stage > _THROW or not go.throws:
            self._block("throw", "Throw", "T", _TOO_LATE[_THROW] if go.stage > _THROW else "No throws left")
            return
        self._marks = combat.open_to_throws(ctx, me)
        if not self._marks:
            self._block("throw", "Throw", "T", "Nobody can be hit")
            return
        best = self._best_mark = tactics.best_to_throw_at(ctx, me, self._marks)
        advised = tactics.worth_throwing(ctx, me, best)
        for last in self._marks:
            if last.place == go.thrown_at:
                again = Move("again", "Again", self._throw_detail(last) if self._worded else "", "G")
                self._offer(again, _THROW, advised and last is best)
        self._offer(Move("throw", "Throw", self._in_hand() if self._worded else "", "T"), _THROW, advised)

    def _in_hand(self) -> str:
        shots = [missile.shot for missile in self.me.missiles]
        return shots_text(shots) if len(set(shots)) == 1 else counted(len(shots), "missile")

    def _throw_detail(self, target: Creature) -> str:
        chance = self.ctx.positions.throw_odds(self.me, target).partition(" ")[0]
        return " · ".join(filter(None, (target.name, chance)))

    async def _aim(self) -> None:
        """Ask for a target and throw the missile in hand at it. The same question offers the other missiles."""
        ctx, me, best = self.ctx, self.me, self._best_mark
        kinds = {f"hold:{missile.shot}": missile for missile in me.missiles}
        held = tactics.missile_for(me, best) if kinds else None
        while held is not None:
            move = f"at:{best.place}"
            if self._asking and (len(kinds) > 1 or len(self._marks) > 1):
                swaps = [
                    Move(name, missile.shot.noun.capitalize(), missile.shot.dice, minor=True)
                    for name, missile in kinds.items()
                    if missile.shot != held.shot
                ]
                aims = [aimed_at(target, ctx.positions.throw_odds(me, target)) for target in self._marks]
                prompt = f"{me.name} throws a {held.shot.noun} ({held.shot.dice}) at whom?"
                move = await ctx.choose([*aims, *swaps, BACK], me, prompt, move)
            if (target := ctx.target_of(move)) is not None:
                await self._throw(target, held)
            held = kinds.get(move)

    async def _throw(self, target: Creature, missile: Missile) -> None:
        self.go.stage, self.go.thrown_at = _THROW, target.place
        self.go.throws -= 1
        await combat.throw(self.ctx, self.me, target, missile)

    def _offer_attacks(self) -> None:
        ctx, go, me, left = self.ctx, self.go, self.me, len(self.me.body.pool)
        label = "Attack" if go.against is None else "Counterattack"
        if not left:
            self._block("attack", label, "A", "No attacks left")
            return
        near = combat.in_reach(ctx, go, me)
        targets = self._near = [enemy for enemy in near if enemy.place not in go.struck] if go.struck else near
        if not targets:
            self._block("attack", label, "A", "Already attacked" if near else NOBODY_NEAR)
            return
        at, odds = targets[0].place if len(targets) == 1 else None, ""
        if self._worded:
            chance = f"{combat.chance_to_hit(me, left):.0%}"
            odds = f"{targets[0].name} · {chance}" if at is not None and go.against is None else f"{chance} for a hit"
        self._offer(Move("attack", label, odds, "A", at=at), _ATTACK, tactics.worth_attacking(ctx, me, targets))
        if left == 2:
            self._moves.append(_ONE_ATTACK)
        elif left > 2 and self._asking:
            takes = Takes(Kind.NUMBER, "How many attacks? The best limbs go first", "1", 1, left - 1)
            self._moves.append(Move("some", "Use fewer attacks", key="F", minor=True, takes=takes))

    async def _attack(self, attacks: int) -> None:
        ctx, me, near = self.ctx, self.me, self._near
        prompt = f"{me.name} attacks whom?" + ("" if ctx.positions.on_screen else " It must be in reach")
        target = near[0] if len(near) == 1 else await ctx.pick(me, prompt, near, tactics.best_target(ctx, near))
        if target is not None:
            self.go.stage = _ATTACK
            await combat.volley(ctx, self.go, me, target, attacks)

    def _offer_powers(self) -> None:
        offered = 0
        for power in powers_of(self.ctx, self.me):
            if power.stage is not None and (self.go.against is None or power.stage in (_ANY, _ATTACK)):
                self._offer_power(power, power.stage, _POWER_KEYS[offered : offered + 1])
                offered += 1

    def _offer_power(self, power: Power, stage: Phase, key: str) -> None:
        ctx, go, me = self.ctx, self.go, self.me
        if not self._asking and stage > self._default_rank:
            return
        blocked = _TOO_LATE[stage] if _ANY < stage < go.stage else power.cost.why_unaffordable(me, go)
        if self._worded or not blocked:
            blocked = power.why_blocked(ctx, me) or blocked
        targets, blocked = ([], blocked) if blocked else combat.power_targets(ctx, go, me, power)
        if blocked:
            self._block(power.move_id, power.title, key, blocked)
            return
        gain, best = combat.best_use(ctx, me, power, targets, free=False)
        detail = ""
        if self._worded:
            chance = f"{WORKS:.0%}" if power.rolled else self._odds(power, best) if len(targets) == 1 else ""
            detail = " · ".join(filter(None, ((str(power.cost) or power.price).capitalize(), chance)))
        self._powers[power.move_id] = power, targets, best
        self._offer(Move(power.move_id, power.title, detail, key), stage, gain > 0, power=True)

    def _odds(self, power: Power, target: Creature) -> str:
        return self.ctx.positions.throw_odds(self.me, target) if power.aim == Aim.THROWN else ""

    async def _use(self, power: Power, targets: list[Creature], best: Creature) -> None:
        ctx, me, prompt = self.ctx, self.me, f"{power.title} on whom?"
        if (target := await ctx.pick(me, prompt, targets, best, odds=lambda at: self._odds(power, at))) is not None:
            self.go.stage = max(self.go.stage, power.stage or _ANY)
            await combat.activate(power, Use(ctx, me, target), self.go)
