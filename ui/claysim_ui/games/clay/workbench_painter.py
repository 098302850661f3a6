"""Where everything lies on the sculptor's bench, and painting it: the can, the figure and the row of missiles."""

from dataclasses import dataclass
from math import dist
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from claysim.rulesets.clay import ClayORama
from claysim.rulesets.clay.sculpture import MOST, PartKind, Sculpture
from claysim_ui.games.clay.figure import WIDTH, ClayFigure, clay, feet, hands, paint_figure, paint_lump
from claysim_ui.kit.paint import CENTRE, rounded, write
from claysim_ui.theme.fonts import BOLD
from claysim_ui.theme.icons import paint_icon
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import CARD_RADIUS, IVORY

_SHOT_RADII = (0.2, 0.32, 0.5, 0.68, 0.84, 1.0)  # of the room for the largest
_ROW = 0.2  # of the height, for the missiles


class Part(NamedTuple):
    kind: PartKind
    place: int


@dataclass(frozen=True)
class Bench:
    rect: QRectF
    sculpture: Sculpture

    @property
    def can(self) -> QRectF:
        width = min(self.rect.width() * 0.17, self.rect.height() * 0.3)
        return QRectF(look.px(14), self.rect.height() * 0.2, width, self.rect.height() * 0.44)

    @property
    def stand(self) -> QRectF:
        """The rectangle that the figure is centred in."""
        left = self.can.right()
        return QRectF(left, 0, self.rect.width() - left * 1.4, self.rect.height() * (1 - _ROW * 0.6))

    @property
    def radius(self) -> float:
        """The radius of the body, in pixels. It shrinks as clay is pulled out of it."""
        return min(self.stand.width(), self.stand.height()) / WIDTH * (0.86 + 0.3 * self.sculpture.left / 100)

    def figure(self, colour: str) -> ClayFigure:
        return ClayFigure(colour, self.sculpture.legs, tuple(limb.size for limb in self.sculpture.limbs))

    def in_radii(self, point: QPointF) -> tuple[float, float]:
        offset = (point - self.stand.center()) / self.radius
        return offset.x(), offset.y()

    def lumps(self) -> dict[Part, tuple[QPointF, float]]:
        """Return the centre and radius of each part, in pixels."""
        figure, scale = self.figure(""), self.radius / 100
        lumps = {
            Part(kind, place): (self.stand.center() + at * scale, size * scale)
            for kind, spots in ((PartKind.LIMB, hands(figure)), (PartKind.LEG, feet(figure)))
            for place, (at, size) in enumerate(spots)
        }
        return lumps | {Part(PartKind.MISSILE, place): lump for place, lump in enumerate(self._row()[:-1])}

    @property
    def new_missile(self) -> tuple[QPointF, float] | None:
        """The circle from which to pull another missile, if there may be one."""
        return self._row()[-1] if len(self.sculpture.shots) < MOST[PartKind.MISSILE] else None

    def parts(self) -> list[Part]:
        return list(self.lumps())

    def part_at(self, point: QPointF) -> Part | None:
        near = {part: _apart(point, at) - size for part, (at, size) in self.lumps().items()}
        return min((part for part in near if near[part] < 6), key=near.__getitem__, default=None)

    def source_at(self, point: QPointF) -> PartKind | None:
        """Return what can be pulled from a point: a missile from its circle, or a limb (or a leg) from the body."""
        if self.new_missile is not None and _apart(point, self.new_missile[0]) < self.new_missile[1] + 4:
            return PartKind.MISSILE
        return PartKind.LIMB if dist(self.in_radii(point), (0, 0)) < 1.05 else None

    def _row(self) -> list[tuple[QPointF, float]]:
        """Lay out the missiles and the circle for a new one, smaller if they would not fit."""
        largest, margin = self.rect.height() * _ROW / 2 - 2, look.px(14)
        radii = [largest * _SHOT_RADII[size - 1] for size in self.sculpture.sizes(PartKind.MISSILE)] + [largest * 0.55]
        squeeze = min((self.rect.width() - 2 * margin) / sum(2 * radius + 10 for radius in radii), 1)
        row, x = [], float(margin)
        for radius in radii:
            row.append((QPointF(x + (radius + 5) * squeeze, self.rect.height() - largest - 8), radius * squeeze))
            x += (2 * radius + 10) * squeeze
        return row


def _apart(one: QPointF, other: QPointF) -> float:
    return dist((one.x(), one.y()), (other.x(), other.y()))


def paint_bench(painter: QPainter, bench: Bench, colour: str, selected: Part | None) -> None:
    rounded(painter, bench.rect, CARD_RADIUS, look.colour(ClayORama.colour))
    _paint_can(painter, bench.can, bench.sculpture.left, colour)
    square = QRectF(0, 0, bench.radius * WIDTH, bench.radius * WIDTH)
    square.moveCenter(bench.stand.center())
    paint_figure(painter, square, bench.figure(colour))
    lumps = bench.lumps()
    for part, (at, radius) in lumps.items():
        if part.kind == PartKind.MISSILE:
            paint_lump(painter, at, radius, radius, colour)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if selected in lumps:
        at, radius = lumps[selected]
        painter.setPen(QPen(QColor(IVORY), 2))
        painter.drawEllipse(at, radius + 5, radius + 5)
    if bench.new_missile is not None:
        at, radius = bench.new_missile
        painter.setPen(QPen(look.colour(IVORY, 0.7), 1.2, Qt.PenStyle.DashLine))
        painter.drawEllipse(at, radius, radius)
        half = QPointF(radius, radius) * 0.6
        paint_icon(painter, "plus", QRectF(at - half, at + half), QColor(IVORY))


def _paint_can(painter: QPainter, can: QRectF, left: int, colour: str) -> None:
    rounded(painter, can, 7, look.colour("#000000", 0.28), look.colour(IVORY, 0.75), 2)
    rounded(painter, QRectF(can.x() - 3, can.y() - 3, can.width() + 6, 7), 3, QColor(IVORY))
    inside = can.adjusted(5, 8, -5, -5)
    inside.setTop(inside.bottom() - inside.height() * left / 100)
    painter.setBrush(clay(colour))
    painter.drawRoundedRect(inside, 4, 4)
    line = QRectF(0, can.y() - look.px(28), can.center().x() * 2, look.px(22))
    write(painter, line, f"{left}%", look.font(17, BOLD, tabular=True), QColor(IVORY), CENTRE)
    line.moveTop(can.bottom() + 2)
    write(painter, line, "for the body", look.font(11), QColor(IVORY), CENTRE)
