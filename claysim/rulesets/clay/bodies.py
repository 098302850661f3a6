"""A creature's clay, which Trade can hand to another player."""

from msgspec import Struct

from claysim.api import Spot
from claysim.rulesets.clay import parts
from claysim.rulesets.clay.parts import Limb


class Stuck(Struct, frozen=True):
    """The state of a creature that is stuck to the ceiling."""

    by: int  # the creature that tossed it
    moves: int = 0


class Body(Struct, kw_only=True):
    """A creature's clay: its spot, hit points, limbs, and the attacks left this round."""

    model: int  # the seat of its sculptor, whose colour and photo it has
    spot: Spot
    hit_points: int
    total: int
    lowest: int
    legs: int
    limbs: list[Limb]
    move: int | None = None  # the referee's own figures
    attacks: int | None = None
    slam: Limb = parts.WHOLE_BODY  # its attack when it has no limbs
    pool: list[Limb] = []  # the attacks left this round, the best first
    fresh: bool = True  # none has been spent
    idle: int = 0  # rounds in which it does nothing, this one included
    idle_as: str = "Paralysed"
    stuck: Stuck | None = None

    @property
    def spans(self) -> int:
        return parts.stride(self.legs) if self.move is None else self.move

    def strikes(self) -> list[Limb]:
        return list(parts.armament(tuple(self.limbs), self.attacks, self.slam)[0])

    @property
    def own_limbs(self) -> list[Limb]:
        """Its limbs, without those that were made in play."""
        return [limb for limb in self.limbs if limb.lasts_to is None]

    def reshape(self, legs: int, limbs: list[Limb]) -> None:
        """Replace its legs and its own limbs. As many attacks stay spent as were."""
        spent = len(self.strikes()) - len(self.pool)
        self.legs, self.limbs = legs, limbs + [limb for limb in self.limbs if limb.lasts_to is not None]
        self.refill()
        self.spend(spent)

    def refill(self) -> None:
        self.pool, self.fresh = self.strikes(), True

    def spend(self, attacks: int, *, best: bool = False) -> list[Limb]:
        """Use up attacks and return their limbs: the weakest, as when paying for a power, unless `best` is set."""
        cut = attacks if best else max(len(self.pool) - attacks, 0)
        first, rest = self.pool[:cut], self.pool[cut:]
        self.pool, self.fresh = rest if best else first, self.fresh and not attacks
        return first if best else rest

    def exchange(self, old: Limb | None, new: Limb | None) -> None:
        """Lose a limb, gain one, or both. A limb that has attacked this round does not attack again."""
        unused = old is None or old in self.pool
        if old in self.limbs:
            self.limbs.remove(old)
        self.limbs += [] if new is None else [new]
        self.keep_attacks([*self.pool, new] if unused and new is not None else self.pool)

    def keep_attacks(self, unused: list[Limb]) -> None:
        """Rebuild the pool after a change of shape, from those `unused` attacks that the body still has."""
        unused, self.pool = list(unused), []
        for limb in self.strikes():
            if limb in unused:
                unused.remove(limb)
                self.pool.append(limb)
