"""The state of a game on a map. A region is known by its place in the list."""

from collections.abc import Callable
from enum import StrEnum

from msgspec import Struct

from claysim.rulesets.warlord.front import Front
from claysim.rulesets.warlord.sheet import Ground, Terrain


class Land(StrEnum):
    CITY = "city"
    URBAN = "urban"
    RURAL = "rural"
    MOUNTAIN = "mountains"
    WASTE = "wasteland"


class Phase(StrEnum):
    BEGIN = "begin"
    REINFORCE = "reinforce"
    ATTACK = "attack"
    BUILD = "build"


_TERRAINS = {Land.CITY: Terrain.CITY, Land.MOUNTAIN: Terrain.MOUNTAIN}
_GROUNDS = {
    (land, sea): Ground(terrain=_TERRAINS.get(land, Terrain.OPEN), sea=sea) for land in Land for sea in (False, True)
}


class Region(Struct):
    name: str
    land: Land
    at: tuple[int, int]  # its column and row among hexagons, whose odd rows are half a step to the right
    borders: tuple[int, ...]
    by_sea: tuple[int, ...] = ()  # those of its borders that cross the sea
    owner: int | None = None  # None exactly when it has no army
    armies: int = 0
    stages: int = 0  # of the missile that stands here
    ready: bool = False  # the missile has been its owner's since their turn began
    radioactive: bool = False
    devastated: bool = False  # by a blast, and not settled since

    def hold(self, owner: int | None, armies: int) -> None:
        """Set its armies. A missile goes with the region, and cannot be fired in the turn that it changes hands."""
        owner = owner if armies else None
        self.ready = self.ready and owner == self.owner
        self.owner, self.armies, self.devastated = owner, armies, self.devastated and not armies


class Levy(Struct):
    """The new armies that one connected empire has yet to place."""

    empire: tuple[int, ...]  # its regions as the turn began
    armies: int


class Attack(Struct):
    source: int
    target: int
    front: Front


class World(Struct):
    last_round: int
    regions: list[Region] = []  # none until the map has been rolled
    number: str = ""  # the faces that made the map
    up: int = 0  # whose turn it is
    phase: Phase = Phase.BEGIN
    levies: list[Levy] = []
    attack: Attack | None = None
    aiming: int | None = None  # the region whose missile waits for a target
    left_with: list[tuple[int, ...]] = []  # each side's regions when its latest turn ended, or when they were dealt

    def held_by(self, side: int) -> list[int]:
        return [number for number, region in enumerate(self.regions) if region.owner == side]

    def survivors(self) -> set[int]:
        return {region.owner for region in self.regions if region.owner is not None}

    def score(self, side: int) -> tuple[int, int]:
        """Return a side's cities and regions, which decide a game that runs out of rounds."""
        held = [region.land for region in self.regions if region.owner == side]
        return held.count(Land.CITY), len(held)

    def lost_by(self, side: int) -> list[Region]:
        """Return the regions that a side has lost since its latest turn ended."""
        held = self.left_with[side] if self.left_with else ()
        return [self.regions[number] for number in held if self.regions[number].owner != side]

    def steps_from(self, *starts: int, through: Callable[[Region], bool] = lambda region: True) -> dict[int, int]:
        """Return how many borders lie between the nearest start and each region that can be reached."""
        steps, queue = dict.fromkeys(starts, 0), list(starts)
        for number in queue:
            for other in self.regions[number].borders:
                if other not in steps and through(self.regions[other]):
                    steps[other] = steps[number] + 1
                    queue.append(other)
        return steps

    def empires(self, side: int) -> list[tuple[int, ...]]:
        """Return each connected group of a side's regions."""
        found: list[tuple[int, ...]] = []
        for number in self.held_by(side):
            if not any(number in empire for empire in found):
                found.append(tuple(sorted(self.steps_from(number, through=lambda region: region.owner == side))))
        return found

    def income(self, empire: tuple[int, ...]) -> int:
        lands = [self.regions[number].land for number in empire]
        return max(2 * lands.count(Land.CITY) + lands.count(Land.URBAN) // 2 + lands.count(Land.RURAL) // 3, 1)

    def ground(self, source: int, target: int) -> Ground:
        return _GROUNDS[self.regions[target].land, target in self.regions[source].by_sea]


class War(Front):
    """A battle of either mode. On a map `fighters` are the players, whose armies are counted in the world."""

    world: World | None = None
