"""Making a map from a number. It uses only `random()`, the one method that is the same in every version of Python."""

from collections.abc import Iterable
from itertools import combinations, count, product
from math import ceil, sqrt
from random import Random
from typing import TypeVar

from claysim.rulesets.warlord.world.board import Land, Region, World

T = TypeVar("T")
Hexagon = tuple[int, int]

REGIONS_EACH, CITIES_EACH = 15, 2
_LAND_SHARE, _WIDTH_TO_HEIGHT = 0.74, 1.2
_LONG_WAY_ROUND = 4  # steps by land, from which two shores get a crossing
_COUNTRYSIDE = (Land.URBAN,) * 4 + (Land.RURAL,) * 6 + (Land.MOUNTAIN,) * 2 + (Land.WASTE,)  # for each player
_STEMS = "Ash Bel Cor Dun Elm Fal Gar Hal Ing Jor Kel Lun Mar Nor Oak Pen Quen Ros Sel Tor Ul Ver Wyn Yar".split()  # noqa: SIM905
_ENDINGS = {
    Land.CITY: ("burg", "minster"),
    Land.URBAN: ("ton", "ford"),
    Land.RURAL: ("dale", "field"),
    Land.MOUNTAIN: ("fell", "crag"),
    Land.WASTE: ("moor", "fen"),
}


def generate(number: str, players: int) -> list[Region]:
    """Return a connected map with a sea crossing or more, and one army on each city, which are dealt out evenly."""
    for attempt in count():
        chance = Random(f"{number}/{players}/{attempt}")
        world = _continents(chance, players * REGIONS_EACH)
        crossed = any(region.by_sea for region in world.regions)
        if crossed and len(world.steps_from(0)) == len(world.regions):
            break
    cities = _far_apart(chance, world, players * CITIES_EACH)
    lands = iter(_shuffled(chance, _COUNTRYSIDE * players))
    names = {land: _shuffled(chance, map("".join, product(_STEMS, ends))) for land, ends in _ENDINGS.items()}
    for place, region in enumerate(world.regions):
        region.land = Land.CITY if place in cities else next(lands)
        region.name = names[region.land].pop()
    for dealt, city in enumerate(_shuffled(chance, cities)):
        world.regions[city].hold(dealt % players, 1)
    return world.regions


def around(at: Hexagon) -> list[Hexagon]:
    """Return the six hexagons that touch one, clockwise from the right."""
    column, row = at
    left, right = column - 1 + row % 2, column + row % 2
    return [(column + 1, row), (right, row + 1), (left, row + 1), (column - 1, row), (left, row - 1), (right, row - 1)]


def _continents(chance: Random, size: int) -> World:
    columns = round(sqrt(size / _LAND_SHARE * _WIDTH_TO_HEIGHT))
    frame = [(column, row) for row in range(ceil(size / _LAND_SHARE / columns)) for column in range(columns)]
    land = list(frame)
    while len(land) > size:
        # Each sea is a short random walk.
        at = _shuffled(chance, land)[0]
        for _ in range(min(4, len(land) - size)):
            if at in land:
                land.remove(at)
            at = _shuffled(chance, around(at))[0]
    numbers = {at: number for number, at in enumerate(land)}
    regions = [Region("", Land.RURAL, at, tuple(numbers[n] for n in around(at) if n in numbers)) for at in land]
    world = World(0, regions)
    for sea in _shuffled(chance, (at for at in frame if at not in numbers)):
        shores = _shuffled(chance, combinations((numbers[at] for at in around(sea) if at in numbers), 2))
        for one, other in shores:
            if world.steps_from(one).get(other, size) >= _LONG_WAY_ROUND:
                for region, across in ((regions[one], other), (regions[other], one)):
                    region.borders, region.by_sea = (*region.borders, across), (*region.by_sea, across)
                break
    return world


def _far_apart(chance: Random, world: World, cities: int) -> list[int]:
    """Pick regions for cities, each with room to spread and as far as may be from those before."""
    places = _shuffled(chance, range(len(world.regions)))
    places.sort(key=lambda place: len(world.regions[place].borders) < 3)
    picked = places[:1]
    while len(picked) < cities:
        steps = world.steps_from(*picked)
        picked.append(max(places, key=lambda place: min(steps[place], len(world.regions[place].borders))))
    return picked


def _shuffled(chance: Random, items: Iterable[T]) -> list[T]:
    return sorted(items, key=lambda _: chance.random())
