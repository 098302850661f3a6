"""What every rule and power is given: the state, the dice table, positions, and ways to ask questions."""

from collections.abc import Awaitable, Callable, Sequence

from claysim.api import Actor, Move, Table, Throw
from claysim.rulesets.clay import log
from claysim.rulesets.clay.melee import Creature, Melee
from claysim.rulesets.clay.positions import ArenaPositions, TablePositions
from claysim.rulesets.clay.terms import Mode

BACK = Move("back", "Back", key="Esc", minor=True)


class TurnContext:
    def __init__(self, melee: Melee, table: Table) -> None:
        self.melee, self.table = melee, table
        self.anybody_destroyed = False
        self.positions = (ArenaPositions if melee.terms.mode == Mode.ARENA else TablePositions)(melee, table)

    def has_secret(self, creature: Creature) -> bool:
        """Return whether the moves offered to a creature would give away a secret power."""
        if not self.melee.terms.secret:
            return False
        held = self.melee.talents(creature)
        return any(player.talent in held for player in self.melee.players if not player.revealed)

    def roll(self, dice: str, by: Actor, purpose: str) -> Awaitable[Throw]:
        return self.table.roll(dice, by=by, purpose=purpose, routine=True)

    def choose(self, moves: Sequence[Move], me: Creature, prompt: str, default: str = "") -> Awaitable[str]:
        return self.table.choose(moves, by=me, prompt=prompt, default=default, secret=self.has_secret(me))

    async def pick(
        self,
        me: Creature,
        prompt: str,
        among: Sequence[Creature],
        best: Creature | None,
        *,
        odds: Callable[[Creature], str] = lambda _: "",
        way_out: Move | None = BACK,
    ) -> Creature | None:
        """Ask for one of these creatures, unless there is no choice. Return None if `way_out` is chosen."""
        if len(among) == 1 and way_out in (None, BACK):
            return among[0]
        if self.table.own_bot and any(best is creature for creature in among):
            return best
        moves = [aimed_at(creature, odds(creature)) for creature in among] + ([] if way_out is None else [way_out])
        move = await self.choose(moves, me, prompt, moves[-1].id if best is None else f"at:{best.place}")
        return self.target_of(move)

    def target_of(self, move: str) -> Creature | None:
        return self.melee.fighters[int(move[3:])] if move.startswith("at:") else None

    def heal(self, creature: Creature, verb: str, throw: Throw) -> None:
        if creature.alive:
            before = creature.hit_points
            creature.body.hit_points = min(before + throw.total, creature.total)
            self.table.tell(log.heals, creature, verb, throw, before)


def aimed_at(creature: Creature, odds: str = "") -> Move:
    detail = f"{creature.hit_points} left · {odds}" if odds else f"{creature.hit_points} left"
    return Move(f"at:{creature.place}", creature.name, detail, at=creature.place)
