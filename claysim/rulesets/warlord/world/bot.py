"""A bot that spreads, guards its cities and missiles, attacks at good odds, and fires where a blast pays.

Everything is weighed in armies.
"""

from collections.abc import Callable, Iterable

from claysim.api import Choice, Decision
from claysim.rulesets.warlord.odds import Solved
from claysim.rulesets.warlord.rules import STOP
from claysim.rulesets.warlord.world import legal, moves
from claysim.rulesets.warlord.world.blast import blast
from claysim.rulesets.warlord.world.board import Land, Phase, Region, World

_WORTH = {Land.CITY: 8.0, Land.URBAN: 2.5, Land.RURAL: 2.0, Land.MOUNTAIN: 1.0, Land.WASTE: 1.0}
_ATTACKS_AT, _STOPS_BELOW, _SURE = 0.55, 0.3, 0.9  # chances to take a region
_PAYS = 12.0  # the least that a blast must gain
_OWN_LOSS = 1.5  # what a loss of one's own counts for, against an enemy's
_MOST_GUARDS = 5


def move(world: World, last_round: bool, choice: Choice, face: Callable[[int], int]) -> str | Decision:
    if (attack := world.attack) is not None:
        if not attack.front.hidden and legal.chance(world, attack.source, attack.target) < _STOPS_BELOW:
            return STOP
        return Solved().best(attack.front, choice, face)
    if world.aiming is not None:
        gain, target = best_target(world, world.aiming)
        return Decision(moves.FIRE, moves.detail(world, [target])) if gain > 0 else moves.HOLD
    if world.phase != Phase.BUILD:
        # Firing before placing leaves the new armies to settle what the blast has emptied.
        gain, site = max(((best_target(world, site)[0], site) for site in legal.ready_missiles(world)), default=(0, 0))
        if gain > (0 if last_round or (gain > 0 and _threat(world, site)) else _PAYS):
            return Decision(moves.AIM, moves.detail(world, [site]))
    if world.phase != Phase.ATTACK:
        return moves.AUTO
    good = [pair for pair in legal.attacks(world) if legal.chance(world, *pair) >= _odds_wanted(world, pair[0])]
    best = max(good, key=lambda pair: legal.chance(world, *pair) * _worth(world.regions[pair[1]]), default=None)
    return moves.END if best is None else Decision(moves.ATTACK, moves.detail(world, best))


def best_target(world: World, site: int) -> tuple[float, int]:
    """Return the most that a missile can gain, and where. A blast that ends the game is all or nothing."""
    held = {side: set(world.held_by(side)) for side in world.survivors()}

    def gain(target: int) -> float:
        struck = blast(world, site, target).struck
        wiped_out = [side for side, regions in held.items() if regions.issubset(struck)]
        if world.up in wiped_out:
            return -1_000
        regions = (world.regions[number] for number in struck if world.regions[number].armies)
        net = sum((_worth(each) + each.armies) * (-_OWN_LOSS if each.owner == world.up else 1) for each in regions)
        return net + (1_000 if len(wiped_out) == len(held) - 1 else 0)

    return max((gain(target), target) for target in legal.in_range(world, site))


def best_place(world: World, places: Iterable[int]) -> int:
    """Return where one more army, or one more missile stage, does most good."""
    enemies = [number for number, region in enumerate(world.regions) if region.owner not in (None, world.up)]
    steps = world.steps_from(*enemies)
    use = _use_of_a_stage if world.phase == Phase.BUILD else _use_of_an_army
    return max(places, key=lambda number: use(world, number, steps[number]))


def _use_of_an_army(world: World, number: int, from_enemy: int) -> float:
    region = world.regions[number]
    if not region.armies:
        return _worth(region)
    if _is_precious(region) and region.armies < min(_threat(world, number), _MOST_GUARDS):
        return _worth(region) / 2
    # Two armies more are weighed, since one alone often adds nothing to an attack.
    gains = (
        (legal.chance(world, number, target, 2) - legal.chance(world, number, target)) * _worth(world.regions[target])
        + min(region.armies, 6) / 5 * (legal.chance(world, number, target) < _SURE)
        for target in region.borders
        if world.regions[target].owner not in (None, world.up)
    )
    return max(gains, default=0) + 0.1 / from_enemy


def _use_of_a_stage(world: World, number: int, from_enemy: int) -> float:
    """Prefer to finish one missile, behind the lines but in range, and clear of cities and of other missiles."""
    region = world.regions[number]
    near = (region, *(world.regions[other] for other in region.borders))
    at_risk = sum(each.land == Land.CITY or (each.stages > 0 and each is not region) for each in near)
    exposed = 4 / region.armies if from_enemy == 1 else abs(from_enemy - 3)
    return 3 * (region.stages > 0) - exposed - at_risk


def _odds_wanted(world: World, source: int) -> float:
    """Return the least chance at which to attack from a region. One that needs its guards must be nearly sure."""
    region = world.regions[source]
    return _SURE if _is_precious(region) and region.armies <= _MOST_GUARDS else _ATTACKS_AT


def _threat(world: World, number: int) -> int:
    """Return the armies that the strongest enemy next door may have, once reinforced, or 0 if there is none."""
    near = (world.regions[other] for other in world.regions[number].borders)
    return max((each.armies + 2 for each in near if each.owner not in (None, world.up)), default=0)


def _is_precious(region: Region) -> bool:
    return region.land == Land.CITY or region.stages > 0


def _worth(region: Region) -> float:
    return _WORTH[region.land] + 2 * region.stages
