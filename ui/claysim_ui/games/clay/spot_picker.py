"""The spot that a player is picking for a move, kept to where the rules allow."""

from claysim.engine.requests import Choice, Kind, Move, Request
from claysim.engine.spots import Spot, read_spot
from claysim.rulesets.clay import arena
from claysim.rulesets.clay.melee import Creature, Melee
from claysim.rulesets.clay.positions import reach_text

_SNAP = 0.35  # spans


class SpotPicker:
    def __init__(self, melee: Melee, me: Creature, move: Move) -> None:
        assert move.takes is not None
        self.me, self.move, self.spans = me, move, move.takes.high
        self.spot = read_spot(move.takes.default)
        self.touched = False  # the player has moved it from the suggested spot
        self._melee, self._taken = melee, [other.body.spot for other in melee.others(me)]
        self._quarry = -1

    @classmethod
    def asked_by(cls, melee: Melee, asks: Request | None) -> "SpotPicker | None":
        if isinstance(asks, Choice):
            for move in asks.moves:
                if move.takes is not None and move.takes.kind == Kind.SPOT and not move.blocked:
                    return cls(melee, next(each for each in melee.fighters if each.name == asks.name), move)
        return None

    @property
    def reach_text(self) -> str:
        return reach_text(self._melee, self.me, self.spot)

    def allowed(self, wanted: Spot) -> Spot:
        return arena.nearest_free(wanted, self._taken, self.me.body.spot, self.spans)

    def go_to(self, wanted: Spot) -> None:
        self.spot, self.touched = self.allowed(wanted), True

    def point_at(self, wanted: Spot) -> None:
        """Move the spot to the pointer, snapping into an enemy's reach if it stops just short."""
        self.go_to(wanted)
        for enemy in self._melee.enemies(self.me):
            there = enemy.body.spot
            close = arena.along(there, arena.bearing(there, self.spot), arena.REACH - 0.02)
            shy = not arena.within(self.spot, there, arena.REACH) and arena.within(self.spot, close, _SNAP)
            if shy and self.allowed(close) == close:
                self.spot = close

    def nudge(self, east: float, north: float) -> None:
        """Move the spot one step, skipping over a body that is in the way."""
        before = self.spot
        for stride in (1, 2 * arena.GIRTH / max(abs(east), abs(north)) + 1):
            wanted = before[0] + east * stride, before[1] + north * stride
            self.go_to(wanted)
            if not arena.within(before, self.spot, 0.05):
                return

    def go_for(self, enemy: Creature) -> None:
        self.go_to(arena.beside(enemy.body.spot, self._taken, self.me.body.spot, self.spans))

    def go_for_next(self) -> None:
        """Move the spot towards the next enemy that takes it somewhere new."""
        enemies, before = self._melee.enemies(self.me), self.spot
        for _ in enemies:
            self._quarry += 1
            self.go_for(enemies[self._quarry % len(enemies)])
            if not arena.within(before, self.spot, 0.2):
                return
