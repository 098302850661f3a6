"""The moves on a map. A move's detail names its regions, with commas between them."""

from collections.abc import Iterable

from claysim.api import Kind, Move, Refused, Takes, counted, quoted
from claysim.rulesets.warlord.world import legal
from claysim.rulesets.warlord.world.board import Phase, World

PLACE, FILL, AUTO = "place", "fill", "auto"
ATTACK, END = "attack", "end"
AIM, FIRE, NEXT_MISSILE, HOLD = "aim", "fire", "next missile", "hold"


def detail(world: World, numbers: Iterable[int]) -> str:
    return ", ".join(world.regions[number].name for number in numbers)


def read(world: World, text: str, count: int = 1) -> list[int]:
    """Return the regions that a detail names."""
    numbers = {region.name.casefold(): number for number, region in enumerate(world.regions)}
    names = [name.strip() for name in text.split(",")]
    if unknown := [name for name in names if name.casefold() not in numbers]:
        raise Refused(f"No region is called {quoted(unknown[0])}.")
    if len(names) != count:
        raise Refused(f"Name {counted(count, 'region')}, not {len(names)}.")
    return [numbers[name.casefold()] for name in names]


def placing(world: World, hostages: int) -> list[Move]:
    where = Takes(Kind.WORDS, "which region?", world.regions[next(iter(legal.places(world, hostages)))].name)
    building = world.phase == Phase.BUILD
    offered = [
        Move(PLACE, "Add a stage" if building else "Place an army", "In one region", "P", takes=where),
        Move(FILL, "All here", "As many as may go there", "L", takes=where),
        Move(AUTO, "Do it for me", "As a bot would", "B"),
    ]
    return offered if building else offered + _aim(world)


def attacking(world: World) -> list[Move]:
    pairs = legal.attacks(world)
    which = Takes(Kind.WORDS, "from where, and against where?", detail(world, pairs[0]) if pairs else "")
    attack = Move(ATTACK, "Attack", "A neighbouring region", "A", "" if pairs else "Nothing to attack", takes=which)
    return [attack, *_aim(world), Move(END, "End the turn", "Hostages become missiles", "E")]


def aiming(world: World, site: int) -> list[Move]:
    where = Takes(Kind.WORDS, "at which region?", world.regions[legal.in_range(world, site)[-1]].name)
    others = [Move(NEXT_MISSILE, "Another missile", key="O")] if len(legal.ready_missiles(world)) > 1 else []
    return [Move(FIRE, "Fire", "At a region in range", "F", takes=where), *others, Move(HOLD, "Hold fire", key="X")]


def _aim(world: World) -> list[Move]:
    if not (sites := legal.ready_missiles(world)):
        return []
    which = Takes(Kind.WORDS, "the one in which region?", world.regions[sites[0]].name)
    return [Move(AIM, "Aim a missile", f"{len(sites)} ready", "M", takes=which)]
