"""Acting out a map's cues: arrivals, marches, and a missile's flight and explosions."""

from collections.abc import Iterator, Sequence
from math import atan2, degrees
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QRadialGradient

from claysim.api import Cue
from claysim.rulesets.warlord.world import log
from claysim.rulesets.warlord.world.board import World
from claysim_ui.games.warlord.map import paint_missile
from claysim_ui.games.warlord.world.geometry import MapGeometry
from claysim_ui.games.warlord.world.painting import INK, pen, square
from claysim_ui.theme.look import faded
from claysim_ui.theme.tokens import IVORY

_LENGTHS = {log.ARRIVE: 0.35, log.MARCH: 0.45, log.LAUNCH: 1.2, log.EXPLODE: 1.6}  # in casts of the dice
_NEXT_EXPLOSION = 0.45  # how far through one explosion the next in a chain begins
_DESTROYS_AT = 0.2  # how far through an explosion the land changes


class MapEvent(NamedTuple):
    kind: str
    regions: list[int]
    start: float
    length: float


class MapTimeline:
    """The events of one action, one after another."""

    def __init__(self, world: World, cues: Sequence[Cue]) -> None:
        numbers: dict[object, int] = {region.at: number for number, region in enumerate(world.regions)}
        self._world, self.events, start = world, list[MapEvent](), 0.0
        for cue in cues:
            self.events.append(MapEvent(cue.kind, [numbers[spot] for spot in cue.spots], start, _LENGTHS[cue.kind]))
            start += _LENGTHS[cue.kind] * (_NEXT_EXPLOSION if cue.kind == log.EXPLODE else 1)
        self.length = max((event.start + event.length for event in self.events), default=0.0)

    def waiting(self, now: float) -> list[int]:
        """Return the regions that an explosion has yet to reach, which still look as they did."""
        hit, spared = set[int](), set[int]()
        for event in self.events:
            if event.kind == log.EXPLODE:
                [crater] = event.regions
                borders = self._world.regions[crater].borders
                if now < event.start + event.length * _DESTROYS_AT:
                    spared.update(borders)
                    hit.discard(crater)
                    spared.add(crater)
                else:
                    hit.update((crater, *borders))
        return sorted(spared - hit)

    def shake(self, now: float, radius: float) -> QPointF:
        """Return how far the board is jolted."""
        force = max((1 - 2 * done for event, done in self._under_way(now) if event.kind == log.EXPLODE), default=0)
        return QPointF((now * 37 % 2) - 1, (now * 53 % 2) - 1) * max(force, 0) * radius * 0.09

    def paint(self, painter: QPainter, shapes: MapGeometry, now: float) -> None:
        for event, done in self._under_way(now):
            points, radius = [shapes.centres[number] for number in event.regions], shapes.radius
            painter.save()
            if event.kind == log.LAUNCH:
                _paint_flight(painter, flight(points[0], points[1], radius), radius, done**1.5)
            elif event.kind == log.EXPLODE:
                _paint_explosion(painter, points[0], radius, done)
            else:
                painter.setPen(pen(faded(IVORY, 1 - done), radius * 0.12))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                for point in [QLineF(*points).pointAt(done**0.5)] if event.kind == log.MARCH else points:
                    painter.drawEllipse(square(point, radius * (0.4 + 0.5 * done)))
            painter.restore()

    def _under_way(self, now: float) -> Iterator[tuple[MapEvent, float]]:
        for event in self.events:
            if 0 <= (done := (now - event.start) / event.length) < 1:
                yield event, done


def flight(start: QPointF, end: QPointF, radius: float) -> QPainterPath:
    path = QPainterPath(start)
    path.quadTo((start + end) / 2 - QPointF(0, QLineF(start, end).length() * 0.45 + radius), end)
    return path


def _paint_flight(painter: QPainter, path: QPainterPath, radius: float, done: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    for puff in range(24, 0, -1):
        if (then := done - puff * 0.02) > 0:
            painter.setBrush(faded("#ffb347" if puff < 4 else IVORY, 0.8 - puff / 32))
            painter.drawEllipse(square(path.pointAtPercent(then), radius * (0.09 + puff * 0.007)))
    at = path.pointAtPercent(done)
    heading = path.pointAtPercent(min(done + 0.01, 1)) - path.pointAtPercent(max(done - 0.01, 0))
    painter.translate(at)
    painter.rotate(degrees(atan2(heading.y(), heading.x())))
    paint_missile(painter, QPointF(), 3, radius * 0.24, QColor(INK))


def _paint_explosion(painter: QPainter, centre: QPointF, radius: float, done: float) -> None:
    grown, left = 1 - (1 - done) ** 4, min(1.6 * (1 - done), 1)
    fire = QRadialGradient(centre, radius * (0.5 + 2.6 * grown))
    for place, colour, alpha in ((0, "#ffffff", 1), (0.35, "#ffe27a", 1), (0.7, "#f0642a", 0.9), (1, "#7a1d10", 0)):
        fire.setColorAt(place * (1 - done * 0.6) if place < 1 else 1, faded(colour, alpha * left))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(fire)
    painter.drawEllipse(square(centre, fire.radius()))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(pen(faded("#ffffff", (1 - done) ** 2), radius * 0.16))
    painter.drawEllipse(square(centre, radius * (0.6 + 6 * done)))
