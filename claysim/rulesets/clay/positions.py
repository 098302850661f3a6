"""Reach, throws and movement: the referee decides them at a real table, and geometry does in the arena."""

from math import hypot

from claysim.api import Kind, Move, Refused, Spot, Table, Takes, read_spot, spot_text
from claysim.rulesets.clay import arena, log
from claysim.rulesets.clay.melee import Creature, Melee
from claysim.rulesets.clay.parts import chance

REAL_AIM = 7  # what a bot's guess at a real throw needs on 2d6
NOBODY_NEAR = "Nobody near"


class TablePositions:
    """Positions at a real table. The app cannot see it, so anybody may be in reach, and players move the clay."""

    on_screen = False

    def __init__(self, melee: Melee, table: Table) -> None:
        self.melee, self.table = melee, table

    def gap(self, one: Creature, other: Creature) -> float:
        """Return the spans that one creature must walk to have the other in reach."""
        return 0

    def in_reach(self, one: Creature, other: Creature) -> bool:
        return True

    async def surely_in_reach(self, one: Creature, other: Creature) -> bool:
        moves = Move("yes", "In reach", key="Y"), Move("no", "Out of reach", key="N")
        prompt = f"Is {other.name} in reach of {one.name}?"
        return await self.table.choose(moves, by=one, prompt=prompt, default="no") == "yes"

    def throw_needs(self, thrower: Creature, spot: Spot) -> int:
        return REAL_AIM

    def throw_odds(self, thrower: Creature, target: Creature) -> str:
        return ""

    async def throw_hits(self, thrower: Creature, target: Creature, what: str, shape: str) -> bool:
        """Decide whether a throw hits. `shape` is what the stage draws in flight: a missile's size, or nothing."""
        moves = Move("hit", "Hit", key="H"), Move("miss", "Miss", key="M")
        hit = await self.table.choose(moves, by=thrower, prompt=f"Did it hit {target.name}?") == "hit"
        self.table.tell(log.throws, thrower, target, what, shape, hit)
        return hit

    def approach(self, me: Creature, towards: Creature | None, spans: float) -> Spot:
        """Return the spot within `spans` from which to attack a creature, or else the nearest to it."""
        return me.body.spot

    def refuge(self, me: Creature, spans: float) -> Spot:
        """Return the spot within `spans` that is farthest from the enemies."""
        threats = [enemy.body.spot for enemy in self.melee.enemies(me)]
        return arena.farthest(threats, self.taken(me), me.body.spot, spans)

    async def pick_spot(self, me: Creature, label: str, prompt: str, spans: int, suggested: Spot) -> Spot:
        return me.body.spot

    def put(self, me: Creature, spot: Spot) -> log.Trip | None:
        """Move a creature to a spot, or to the nearest free one. Return its trip, or None at a real table."""
        return None

    def walk(self, me: Creature, free: Spot) -> log.Trip | None:
        """Move a creature in the arena to a spot that is known to be free, which saves looking for one."""
        if hypot(*free) > arena.EDGE:  # by a rounding error
            return self.put(me, free)
        start, me.body.spot = me.body.spot, free
        return start, free

    def put_beside(self, me: Creature, other: Creature) -> log.Trip | None:
        return self.put(me, arena.beside(other.body.spot, self.taken(me), me.body.spot))

    def push(self, me: Creature, away_from: Creature, spans: int) -> log.Trip | None:
        return self.put(me, arena.along(me.body.spot, arena.bearing(away_from.body.spot, me.body.spot), spans))

    def parse_spot(self, me: Creature, detail: str, spans: int = arena.ACROSS) -> Spot:
        spot = arena.rounded(read_spot(detail))
        if problem := arena.problem(spot, self.taken(me), me.body.spot, spans):
            raise Refused(f"{problem}.")
        return spot

    def taken(self, me: Creature) -> list[Spot]:
        return [other.body.spot for other in self.melee.others(me)]


class ArenaPositions(TablePositions):
    on_screen = True

    def gap(self, one: Creature, other: Creature) -> float:
        return arena.gap(one.body.spot, other.body.spot)

    def in_reach(self, one: Creature, other: Creature) -> bool:
        return not arena.gap(one.body.spot, other.body.spot)

    async def surely_in_reach(self, one: Creature, other: Creature) -> bool:
        return self.in_reach(one, other)

    def throw_needs(self, thrower: Creature, spot: Spot) -> int:
        return arena.throw_needs(self.melee.players[thrower.seat].spot, spot)

    def throw_odds(self, thrower: Creature, target: Creature) -> str:
        if not self.table.listening:
            return ""
        needs = self.throw_needs(thrower, target.body.spot)
        return f"{chance(needs):.0%} on {needs}+"

    async def throw_hits(self, thrower: Creature, target: Creature, what: str, shape: str) -> bool:
        needs = self.throw_needs(thrower, target.body.spot)
        throw = await self.table.roll("2d6", by=thrower, purpose=f"a throw at {target.name}", routine=True)
        self.table.tell(log.throws, thrower, target, what, shape, throw.total >= needs, throw, needs)
        return throw.total >= needs

    def approach(self, me: Creature, towards: Creature | None, spans: float) -> Spot:
        if towards is None or not arena.gap(me.body.spot, towards.body.spot):
            return me.body.spot
        return arena.beside(towards.body.spot, self.taken(me), me.body.spot, spans)

    def spot_move(self, me: Creature, name: str, label: str, spans: int, spot: Spot) -> Move:
        """Build a move that accepts any spot within `spans`, and suggests `spot`."""
        takes = Takes(Kind.SPOT, "Where to?", spot_text(spot), high=spans)
        return Move(name, label, reach_text(self.melee, me, spot) if self.table.listening else "", "M", takes=takes)

    async def pick_spot(self, me: Creature, label: str, prompt: str, spans: int, suggested: Spot) -> Spot:
        move = self.spot_move(me, "spot", label, spans, suggested)
        _, detail = await self.table.decide([move], by=me, prompt=prompt)
        # The referee may have put somebody on the suggested spot since it was offered.
        return suggested if detail == spot_text(suggested) else self.parse_spot(me, detail, spans)

    def put(self, me: Creature, spot: Spot) -> log.Trip | None:
        start, me.body.spot = me.body.spot, arena.nearest_free(spot, self.taken(me))
        return start, me.body.spot


def reach_text(melee: Melee, me: Creature, spot: Spot) -> str:
    """Describe which enemies a creature could attack from a spot in the arena."""
    near = [enemy.name for enemy in melee.enemies(me) if arena.within(spot, enemy.body.spot, arena.REACH)]
    return f"Reaches {near[0] if len(near) == 1 else f'{len(near)} enemies'}" if near else NOBODY_NEAR
