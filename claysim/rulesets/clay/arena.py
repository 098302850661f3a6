"""The round table's geometry, in spans from its centre. North is up, at positive y."""

from collections.abc import Iterator, Sequence
from math import atan2, cos, dist, hypot, pi, sin, tau

from claysim.api import Spot

RADIUS = 6.0
GIRTH = 1.0  # a body's width, and so the least distance between two centres
REACH = GIRTH + 1.0  # between centres: one span from body to body
EDGE = RADIUS - GIRTH / 2  # as far out as a centre goes
ACROSS = 12
_SEATED = 5.0
_CLOSE = REACH - 0.02  # where one stands to fight: at arm's length
_SLACK = 0.011  # spots are kept to a hundredth of a span


def rounded(spot: Spot) -> Spot:
    return round(spot[0], 2) + 0.0, round(spot[1], 2) + 0.0


def seat(number: int, seats: int) -> Spot:
    """Return the spot of a seat. The first is due south, and the rest follow clockwise."""
    return along((0, 0), -pi / 2 - tau * number / seats, _SEATED)


def along(start: Spot, angle: float, spans: float) -> Spot:
    return round(start[0] + spans * cos(angle), 2) + 0.0, round(start[1] + spans * sin(angle), 2) + 0.0


def bearing(start: Spot, end: Spot) -> float:
    return atan2(end[1] - start[1], end[0] - start[0])


def within(one: Spot, other: Spot, spans: float) -> bool:
    return dist(one, other) <= spans + _SLACK


def gap(one: Spot, other: Spot) -> float:
    """Return the spans to walk from one spot to have the other in reach."""
    apart = dist(one, other)
    return 0 if apart <= REACH + _SLACK else apart - REACH


def throw_needs(seat: Spot, target: Spot) -> int:
    return 5 + int((dist(seat, target) + _SLACK) // 3)


def problem(spot: Spot, taken: Sequence[Spot], start: Spot = (0, 0), spans: float = ACROSS) -> str:
    """Return why a body that can go `spans` from `start` cannot stand at `spot`. Empty if it can."""
    if hypot(*spot) > EDGE + _SLACK:
        return "That is off the table"
    if not within(start, spot, spans):
        return f"That is {dist(start, spot):.2f} spans away, and it can go {spans:g}"
    return "" if is_free(spot, taken, start, spans) else "Somebody is standing there"


def is_free(spot: Spot, taken: Sequence[Spot], start: Spot, spans: float) -> bool:
    """Return whether a body that can go `spans` from `start` can stand at `spot`."""
    if dist(start, spot) > spans + _SLACK or hypot(*spot) > EDGE + _SLACK:
        return False
    for other in taken:  # noqa: SIM110  # twice as quick as `all`
        if dist(spot, other) < GIRTH:
            return False
    return True


def nearest_free(wanted: Spot, taken: Sequence[Spot], start: Spot = (0, 0), spans: float = ACROSS) -> Spot:
    """Return the reachable free spot closest to `wanted`, or `start` if there is none."""
    wanted = _pulled_in(wanted, start, spans)
    if hypot(*wanted) > EDGE:
        wanted = _pulled_in(wanted, (0, 0), EDGE)
    if is_free(wanted, taken, start, spans):
        return wanted
    return next((spot for spot in _around(wanted) if is_free(spot, taken, start, spans)), start)


def beside(target: Spot, taken: Sequence[Spot], start: Spot, spans: float = ACROSS) -> Spot:
    """Return a free spot in reach of the target, on the near side if possible, or else as close as it can get."""
    facing = bearing(target, start)
    spots = ring(target, facing) if within(start, target, spans + REACH) else ()
    free = next((spot for spot in spots if is_free(spot, taken, start, spans)), None)
    return nearest_free(along(target, facing, _CLOSE), taken, start, spans) if free is None else free


def farthest(threats: Sequence[Spot], taken: Sequence[Spot], start: Spot, spans: float) -> Spot:
    """Return a reachable free spot that is about as far from the nearest threat as any."""
    spots = [_pulled_in(along(start, turn * tau / 12, spans), (0, 0), EDGE) for turn in range(12)]
    free = [start, *(spot for spot in spots if is_free(spot, taken, start, spans))]
    return max(free, key=lambda spot: min([dist(spot, threat) for threat in threats], default=0))


def ring(target: Spot, facing: float = 0) -> Iterator[Spot]:
    """Yield the spots in reach of a target, starting from the `facing` side and going round to the back."""
    for gap in (_CLOSE, (REACH + GIRTH) / 2):
        for turn in (0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6):
            yield along(target, facing + turn * tau / 12, gap)


def _pulled_in(spot: Spot, centre: Spot, radius: float) -> Spot:
    return rounded(spot) if dist(spot, centre) <= radius else along(centre, bearing(centre, spot), radius)


def _around(centre: Spot) -> Iterator[Spot]:
    for ring in range(1, 8 * ACROSS):
        points = min(6 * ring, 48)
        yield from (along(centre, tau * point / points, ring / 8) for point in range(points))
