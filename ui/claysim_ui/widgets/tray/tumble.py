"""How the dice get to where they rest.

A throw is worked out backwards: the dice start at rest with the right face up, gather speed, bounce off the walls and
each other, and leap into the hand. Played forwards, it cannot end on a wrong face or in a wrong place.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot, pi, sin
from random import Random
from typing import NamedTuple

from claysim_ui.widgets.tray.layout import Box
from claysim_ui.widgets.tray.vectors import Rotation, Vector, turned

STEPS = 40
SWELL = 0.28  # how much larger a die looks at the height of the hand

# Times are fractions of a die's own time in motion.
_HOPS = ((-0.2, 0.2, 1.0), (0.2, 0.46, 0.42), (0.46, 0.63, 0.16), (0.63, 0.73, 0.05))  # take-off, landing, height
_ROCKING = 0.16  # the last of it, in which the die has fallen on its face
_APPEARING = 0.05
_MAKING_WAY = 0.4


class DiePose(NamedTuple):
    x: float
    y: float
    radius: float
    rotation: Rotation
    height: float = 0.0  # from 0 on the felt to 1 in the hand
    opacity: float = 1.0

    @property
    def reach(self) -> float:
        """Return the radius as drawn, which grows with height."""
        return self.radius * (1 + SWELL * self.height)


@dataclass(frozen=True)
class Slide:
    """The motion of a die from an earlier throw, which may slide aside to make room."""

    start: DiePose
    rest: DiePose

    def at(self, progress: float) -> DiePose:
        if progress >= _MAKING_WAY or self.start == self.rest:
            return self.rest
        left = (1 - progress / _MAKING_WAY) ** 3
        x, y, radius = (end + (start - end) * left for start, end in zip(self.start[:3], self.rest[:3], strict=True))
        return DiePose(x, y, radius, self.rest.rotation)


class _Step(NamedTuple):
    x: float
    y: float
    rotation: Rotation
    axis: Vector  # with the angle, the turn that leads to the step before this in time
    angle: float


class Flight:
    """The motion of a thrown die. Its steps run from rest back to the hand."""

    def __init__(self, rest: DiePose, hand: float, walls: Box, stop: float, rng: Random) -> None:
        self.rest = rest
        self.x, self.y = rest.x, rest.y
        self._walls = walls
        self._stop = stop
        # Aiming at the hand's mirror image in the far wall gives a throw that rebounds from that wall.
        room = walls.inset(rest.radius)
        self.vx = hand + rng.uniform(-1.5, 1.5) * rest.radius - rest.x
        self.vy = room.top - room.height * rng.uniform(0.75, 0.95) - rest.y
        self._roll = rng.uniform(2.6, 3.6) * pi
        self._spin = rng.choice((-1, 1)) * rng.uniform(0.25, 0.7)
        self._rotation = rest.rotation
        self._steps: list[_Step] = []

    def at(self, progress: float) -> DiePose:
        if progress >= self._stop:
            return self.rest
        position = (1 - progress) * STEPS
        index = min(int(position), STEPS - 1)
        part = position - index
        step = self._steps[index]
        x, y = self._steps[index + 1][:2] if index + 1 < STEPS else (self.x, self.y)
        height = _height(progress / self._stop)
        room = self._walls.inset(self.rest.radius * (1 + SWELL * height))
        return DiePose(
            min(max(step.x + (x - step.x) * part, room.left), room.right),
            min(max(step.y + (y - step.y) * part, room.top), room.bottom),
            self.rest.radius,
            turned(step.rotation, step.axis, step.angle * part),
            height,
            min(1.0, progress / _APPEARING),
        )

    def is_moving(self, progress: float) -> bool:
        return progress < self._stop

    def rewind(self, progress: float) -> None:
        """Simulate one step backwards in time, to `progress`."""
        left = max(0.0, 1 - progress / self._stop)
        was_left = max(0.0, 1 - (progress + 1 / STEPS) / self._stop)
        speed = hypot(self.vx, self.vy) or 1.0
        spin = self._spin * left**0.5
        length = hypot(1, spin)
        axis = -self.vy / speed / length, self.vx / speed / length, spin / length
        angle = self._rolled(left) - self._rolled(was_left)
        self._steps.append(_Step(self.x, self.y, self._rotation, axis, angle))
        if not left:
            return
        self._rotation = turned(self._rotation, axis, angle)
        travel = left**2 - was_left**2  # steady friction
        self.x += self.vx * travel
        self.y += self.vy * travel
        walls, reach = self._walls, self.rest.radius * (1 + SWELL * _height(1 - left))
        self.x, self.vx = _rebound(self.x, self.vx, walls.left + reach, walls.right - reach)
        self.y, self.vy = _rebound(self.y, self.vy, walls.top + reach, walls.bottom - reach)

    def glance_off(self, x: float, y: float, apart: float) -> None:
        """Bounce off a stationary die."""
        if 0 < (distance := hypot(self.x - x, self.y - y)) < apart:
            nx, ny = (self.x - x) / distance, (self.y - y) / distance
            self.x, self.y = x + nx * apart, y + ny * apart
            closing = min(0.0, self.vx * nx + self.vy * ny)
            self.vx -= 2 * closing * nx
            self.vy -= 2 * closing * ny

    def knock(self, other: "Flight", apart: float) -> None:
        """Bounce off another moving die, which weighs the same."""
        if 0 < (distance := hypot(self.x - other.x, self.y - other.y)) < apart:
            nx, ny = (self.x - other.x) / distance, (self.y - other.y) / distance
            closing = min(0.0, (self.vx - other.vx) * nx + (self.vy - other.vy) * ny)
            for die, way in ((self, 1), (other, -1)):
                die.x += way * nx * (apart - distance) / 2
                die.y += way * ny * (apart - distance) / 2
                die.vx -= way * closing * nx
                die.vy -= way * closing * ny

    def _rolled(self, left: float) -> float:
        """Return the angle still to roll with a share of the time `left`. It overshoots a little and rocks back."""
        if left < _ROCKING:
            return -0.17 * sin(pi * left / _ROCKING) * left / _ROCKING
        rolling = (left - _ROCKING) / (1 - _ROCKING)
        return self._roll * rolling * (0.42 + 0.58 * rolling)


def throw(
    rests: Sequence[DiePose], sides: Sequence[int], lying: Sequence[Slide], walls: Box, rng: Random
) -> list[Flight]:
    """Work out a throw that ends in these poses. The dice of one side come from one hand."""
    if not rests:
        return []
    hands = {side: _hand([r for r, s in zip(rests, sides, strict=True) if s == side], walls, rng) for side in {*sides}}
    # They stop one after another, and the last just as the time is up.
    stops = [1 - 0.22 * index / len(rests) for index in range(len(rests))]
    rng.shuffle(stops)
    dice = [Flight(rest, hands[side], walls, stop, rng) for rest, side, stop in zip(rests, sides, stops, strict=True)]
    apart = 1.84 * rests[0].radius  # a solid does not fill its circle
    for step in reversed(range(STEPS)):
        progress = step / STEPS
        for die in dice:
            die.rewind(progress)
        moving = sorted((die for die in dice if die.is_moving(progress)), key=lambda die: die.x)
        still = [slide.at(progress)[:2] for slide in lying]
        still += [(die.x, die.y) for die in dice if not die.is_moving(progress)]
        for index, die in enumerate(moving):
            for other in moving[index + 1 :]:
                if other.x - die.x > apart:
                    break
                if -apart < other.y - die.y < apart:
                    die.knock(other, apart)
            for x, y in still:
                if -apart < x - die.x < apart:
                    die.glance_off(x, y, apart)
    return dice


def _hand(rests: Sequence[DiePose], walls: Box, rng: Random) -> float:
    """Return the x at which dice are released: across the middle from where they end, for a long run."""
    x = sum(rest.x for rest in rests) / len(rests)
    way = 1 if x + rng.uniform(-0.1, 0.1) * walls.width < walls.centre[0] else -1
    return x + way * walls.width * rng.uniform(0.32, 0.42)


def _height(time: float) -> float:
    for take_off, landing, height in _HOPS:
        if time < landing:
            part = (time - take_off) / (landing - take_off)
            return height * 4 * part * (1 - part)
    return 0.0


def _rebound(position: float, speed: float, low: float, high: float) -> tuple[float, float]:
    if position < low:
        return min(2 * low - position, high), abs(speed)
    if position > high:
        return max(2 * high - position, low), -abs(speed)
    return position, speed
