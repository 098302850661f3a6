"""Where a map's regions lie on the screen. Hexagons are bent into coasts and borders, the same way from both sides."""

from functools import lru_cache
from math import sqrt
from random import Random

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF

from claysim.rulesets.warlord.world.generation import Hexagon

# Corners lie on a lattice of whole numbers, so that neighbours agree on them. They run clockwise from the upper right.
_CORNERS = ((1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1), (0, -2))
_ACROSS, _DOWN = sqrt(3) / 2, 0.5  # one step of that lattice, in radii
_MOST_STRETCH = 1.35
_Point = tuple[float, float]


class MapGeometry:
    def __init__(self, hexagons: tuple[Hexagon, ...], room: QRectF) -> None:
        columns, rows = [2 * column + row % 2 for column, row in hexagons], [3 * row for _, row in hexagons]
        width, height = (max(columns) - min(columns) + 2.6) * _ACROSS, (max(rows) - min(rows) + 4.8) * _DOWN
        across, down = max(room.width(), 1) / width, max(room.height(), 1) / height
        self.radius = min(across, down)
        self._scale = [min(along, self.radius * _MOST_STRETCH) for along in (across, down)]
        self._middle = (max(columns) + min(columns)) / 2, (max(rows) + min(rows)) / 2
        self._room = room
        self.centres = [self._on_screen(point) for point in zip(columns, rows, strict=True)]
        self.edges = [[QPolygonF([*map(self._on_screen, edge)]) for edge in _edges(at)] for at in hexagons]
        self.outlines = [_outline(edges) for edges in self.edges]

    def region_at(self, point: QPointF) -> int | None:
        return next((number for number, outline in enumerate(self.outlines) if outline.contains(point)), None)

    def towards(self, start: int, right: int, down: int) -> int:
        """Return the region that an arrow key leads to: the nearest that way, or else the same one."""

        def distance(number: int) -> float:
            step = self.centres[number] - self.centres[start]
            along, aside = step.x() * right + step.y() * down, abs(step.x() * down + step.y() * right)
            return along + 1.5 * aside if along > 1 else 1e9 - (number == start)

        return min(range(len(self.centres)), key=distance)

    def _on_screen(self, point: _Point) -> QPointF:
        x, y = (point[0] - self._middle[0]) * _ACROSS, (point[1] - self._middle[1]) * _DOWN
        return self._room.center() + QPointF(x * self._scale[0], y * self._scale[1])


@lru_cache(maxsize=256)
def _edges(at: Hexagon) -> list[list[_Point]]:
    """Return a hexagon's six bent edges, in the order in which `around` gives its neighbours."""
    corners = [(2 * at[0] + at[1] % 2 + x, 3 * at[1] + y) for x, y in _CORNERS]
    edges = []
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        low, high = sorted((start, end))
        first, last = _nudged(low, low, 0.3), _nudged(high, high, 0.3)
        between = [
            (first[0] + (last[0] - first[0]) * n / 4, first[1] + (last[1] - first[1]) * n / 4) for n in (1, 2, 3)
        ]
        points = [first, *(_nudged(point, (low, high, n), 0.15) for n, point in enumerate(between)), last]
        edges.append(points if start == low else points[::-1])
    return edges


def _nudged(point: _Point, seed: object, most: float) -> _Point:
    chance = Random(str(seed))
    return point[0] + (chance.random() - 0.5) * most / _ACROSS, point[1] + (chance.random() - 0.5) * most / _DOWN


def _outline(edges: list[QPolygonF]) -> QPainterPath:
    path = QPainterPath()
    path.addPolygon(QPolygonF([point for edge in edges for point in edge.toList()[:-1]]))
    path.closeSubpath()
    return path
