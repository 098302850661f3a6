"""What the player whose turn it is may do, and where."""

from claysim.rulesets.warlord.odds import equilibrium
from claysim.rulesets.warlord.sheet import MOST_ARMIES, MOST_STAGES
from claysim.rulesets.warlord.world.board import Levy, Phase, World


def reach(world: World, levy: Levy) -> list[int]:
    """Return where an empire's new armies may go: its own regions, and the empty land around them."""
    held = [number for number in levy.empire if world.regions[number].owner == world.up]
    near = dict.fromkeys([*held, *(other for number in held for other in world.regions[number].borders)])
    regions = ((number, world.regions[number]) for number in near)
    return [n for n, each in regions if each.owner in (None, world.up) and not each.radioactive and room_in(world, n)]


def room_in(world: World, number: int) -> int:
    """Return how many more armies a region holds or, while missiles are built, how many more stages."""
    region = world.regions[number]
    return MOST_STAGES - region.stages if world.phase == Phase.BUILD else MOST_ARMIES - region.armies


def places(world: World, hostages: int) -> dict[int, int]:
    """Return where a new army or missile stage may go now, and how many may go to each place."""
    most: dict[int, int] = {}
    if world.phase == Phase.BUILD:
        most = dict.fromkeys(world.held_by(world.up), hostages)
    for levy in world.levies:
        for number in reach(world, levy):
            most[number] = most.get(number, 0) + levy.armies
    return {number: fits for number, count in most.items() if (fits := min(count, room_in(world, number)))}


def attacks(world: World) -> list[tuple[int, int]]:
    """Return each of the player's regions with each neighbour that it can assault."""
    return [
        (source, target)
        for source in world.held_by(world.up)
        for target in world.regions[source].borders
        if world.regions[target].owner not in (None, world.up)
        and world.ground(source, target).numbers(world.regions[source].armies)
    ]


def chance(world: World, source: int, target: int, more: int = 0) -> float:
    """Return the exact chance to take a region by assaulting it to the end, with `more` armies than there are."""
    armies = min(world.regions[source].armies + more, MOST_ARMIES)
    return equilibrium(world.ground(source, target), armies, world.regions[target].armies).value


def ready_missiles(world: World) -> list[int]:
    return [number for number in world.held_by(world.up) if world.regions[number].ready]


def in_range(world: World, site: int) -> list[int]:
    """Return the regions that a missile can hit, nearest first. It flies over radioactive land too."""
    return [number for number, steps in world.steps_from(site).items() if steps <= world.regions[site].stages]
