"""Where the dice come to rest: each side in its own zone, no two touching."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, cos, dist, sin, tau
from random import Random

from claysim_ui.widgets.tray.vectors import Point

_APART = 2.06  # the least distance between centres, in radii
_TIGHT, _LOOSE = 2.2, 2.36  # the range of the grid that dice are scattered from, in radii


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def inset(self, by: float) -> "Box":
        return Box(self.left + by, self.top + by, self.right - by, self.bottom - by)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom


@dataclass(frozen=True)
class TrayLayout:
    zones: dict[int, Box]  # by side, from left to right
    radius: float
    spots: tuple[Point, ...]


def arrange(
    sides: Sequence[int],
    captioned_sides: Iterable[int],
    area: Box,
    largest: float,
    rng: Random,
    before: TrayLayout | None = None,
    *,
    resized: bool = False,
) -> TrayLayout:
    """Find a spot for each die, given by its side. `captioned_sides` get a zone even with no dice.

    The first dice are those of `before`, and are disturbed as little as can be. After a resize they follow their zone.
    """
    counts = Counter(sides)
    zones = _zones({side: counts[side] for side in sorted({*sides, *captioned_sides})}, area)
    radius = min([largest, *(_grid(zones[side], count)[0] / _TIGHT for side, count in counts.items())])
    spots: dict[int, Point] = {}
    for side, count in counts.items():
        own = [index for index, owner in enumerate(sides) if owner == side]
        zone = zones[side]
        if before and (lying := [before.spots[index] for index in own if index < len(before.spots)]):
            (old_x, old_y), (new_x, new_y) = before.zones[side].centre, zone.centre
            scale = radius / before.radius
            carried = [(new_x + (x - old_x) * scale, new_y + (y - old_y) * scale) for x, y in lying]
            unmoved = None if resized else _beside(lying, count, zone, radius, rng)
            found = unmoved or _beside(carried, count, zone, radius, rng)
            found = found or _nearest_first(carried, _scatter(count, zone, radius, rng))
        else:
            found = _scatter(count, zone, radius, rng)
        spots.update(zip(own, found, strict=True))
    return TrayLayout(zones, radius, tuple(spots[index] for index in range(len(sides))))


def _zones(counts: dict[int, int], area: Box) -> dict[int, Box]:
    # Zones are equal for a handful of dice, so that an ordinary duel is symmetrical.
    shares = {side: max(count, 4) ** 0.75 for side, count in counts.items()}
    gap = area.width * 0.08 / max(1, len(counts))
    room = area.width - gap * (len(counts) - 1)
    zones, left = {}, area.left
    for side, share in shares.items():
        zones[side] = Box(left, area.top, left + room * share / sum(shares.values()), area.bottom)
        left = zones[side].right + gap
    return zones


def _grid(zone: Box, count: int) -> tuple[float, int]:
    """Return the largest cell size at which `count` dice fit in the zone, and the number of rows."""
    return max((min(zone.width / ceil(count / rows), zone.height / rows), rows) for rows in range(1, count + 1))


def _is_free(spot: Point, others: Iterable[Point], room: Box, radius: float) -> bool:
    apart = _APART * radius
    return room.holds(spot) and not any(dist(spot, other) < apart for other in others)


def _scatter(count: int, zone: Box, radius: float, rng: Random) -> list[Point]:
    """Return scattered spots for the dice, by placing them on a grid and nudging them at random."""
    rows = _grid(zone, count)[1]
    columns = ceil(count / rows)
    rows = ceil(count / columns)
    across, down = min(zone.width / columns, _LOOSE * radius), min(zone.height / rows, _LOOSE * radius)
    x, y = zone.centre
    spots = []
    for index in range(count):
        row, column = divmod(index, columns)
        in_row = min(columns, count - row * columns)
        spots.append((x + (column - (in_row - 1) / 2) * across, y + (row - (rows - 1) / 2) * down))
    if count == 1:
        return spots
    room = zone.inset(radius)
    zigzag = rng.choice((-1, 1)) * min(0.5 * radius, 0.15 * (zone.height - rows * down))
    for attempt in range(4):
        for index, (x, y) in enumerate(spots):
            angle, reach = rng.uniform(0, tau), rng.uniform(0.05, 0.3 if count > 4 else 0.12) * radius
            stagger = zigzag * (-1) ** (index % columns) if attempt == 0 else 0
            nudged = x + reach * cos(angle), y + reach * sin(angle) + stagger
            if _is_free(nudged, spots[:index] + spots[index + 1 :], room, radius):
                spots[index] = nudged
    return spots


def _beside(lying: list[Point], count: int, zone: Box, radius: float, rng: Random) -> list[Point] | None:
    """Add free spots around the lying dice until there are `count`. Return None if they do not fit."""
    room = zone.inset(radius)
    if not all(_is_free(spot, lying[:index], room, radius) for index, spot in enumerate(lying)):
        return None
    spots = list(lying)
    if len(spots) == count:
        return spots
    tries = [(rng.uniform(room.left, room.right), rng.uniform(room.top, room.bottom)) for _ in range(40 + 8 * count)]
    centre = zone.centre
    for spot in sorted(tries, key=lambda spot: dist(spot, centre)):
        if _is_free(spot, spots, room, radius * 1.06):
            spots.append(spot)
            if len(spots) == count:
                return spots
    return None


def _nearest_first(lying: list[Point], spots: list[Point]) -> list[Point]:
    """Order the spots so that each lying die gets the nearest that is left."""
    free, taken = list(spots), []
    for old in lying:
        taken.append(min((dist(old, spot), spot) for spot in free)[1])
        free.remove(taken[-1])
    return taken + free
