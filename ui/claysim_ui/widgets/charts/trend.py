"""A line chart of the chance to win through a battle."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QKeyEvent, QPainter, QPen, QPolygonF

from claysim.analysis.forecast import percent
from claysim_ui.kit.buttons import ENTER
from claysim_ui.kit.paint import RIGHT, write
from claysim_ui.theme.fonts import BOLD, SEMIBOLD
from claysim_ui.theme.look import faded, look
from claysim_ui.widgets.charts.chart import Chart

_LEAST_STEPS = 4  # so that the first roll does not stretch across the whole chart


@dataclass(frozen=True)
class Point:
    key: int
    label: str
    chance: float
    rough: bool = False

    @property
    def figure(self) -> str:
        return percent(self.chance, rough=self.rough)


class Trend(Chart):
    picked = Signal(int)  # the key of a point

    def __init__(self) -> None:
        super().__init__("Chance to win")
        self.points: Sequence[Point] = ()
        self.now: Point | None = None
        self._title = ""
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_points(self, title: str, points: Sequence[Point], now: Point | None) -> None:
        """Plot the points, dimming those after `now`."""
        self._title, self.points, self.now = title, points, now
        self.setAccessibleName(title if now is None else f"{title}: {now.figure}")
        self.set_readings([f"{point.label}: {point.figure}" for point in points])

    def sizeHint(self) -> QSize:
        return QSize(look.px(200), look.px(132))

    def zone(self, mark: int) -> QRectF:
        width = self._plot().width() / max(len(self.points) - 1, _LEAST_STEPS)
        return QRectF(self._plot().x() + (mark - 0.5) * width, 0, width, self.height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.at is not None:
            self.click(self.at)
        else:
            super().keyPressEvent(event)

    def click(self, mark: int) -> None:
        self.picked.emit(self.points[mark].key)

    def draw(self, painter: QPainter) -> None:
        plot, shown = self._plot(), self.now if self.at is None else self.points[self.at]
        head = QRectF(self.inside.x() + 4, self.inside.y(), self.inside.width() - 8, look.px(28))
        figure, colour = ("…", look.colour("quiet")) if shown is None else (shown.figure, _colour(shown.chance))
        used = write(painter, head, figure, look.font(23, BOLD, tabular=True), colour, RIGHT)
        title = self._title if self.at is None else self.points[self.at].label
        font, room = look.font(13, SEMIBOLD), head.adjusted(0, 0, -used - 8, 0)
        title = QFontMetricsF(font).elidedText(title, Qt.TextElideMode.ElideMiddle, room.width())
        write(painter, room, title, font, look.colour("quiet"))
        if plot.height() <= 0:
            return
        for chance in (0, 0.5, 1):
            line = QRectF(plot.x(), round(plot.bottom() - chance * plot.height()), plot.width(), 1)
            painter.fillRect(line, look.colour("line", 0.9 if chance == 0.5 else 0.45))
        if not self.points:
            return
        step, last = self.zone(0).width(), self.points[-1] if self.now is None else self.now
        spots = [
            QPointF(plot.x() + n * step, plot.bottom() - p.chance * plot.height()) for n, p in enumerate(self.points)
        ]
        reached = max(sum(point.key <= last.key for point in self.points), 1)
        colour = _colour(last.chance)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(faded(colour, 0.12))
        painter.drawPolygon(
            QPolygonF([plot.bottomLeft(), *spots[:reached], QPointF(spots[reached - 1].x(), plot.bottom())])
        )
        for part, ink in ((spots[reached - 1 :], look.colour("quiet", 0.5)), (spots[:reached], colour)):
            pen = QPen(ink, 2)
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            painter.setPen(pen)
            painter.drawPolyline(part)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour if self.at is None else look.colour("text"))
        painter.drawEllipse(spots[reached - 1 if self.at is None else self.at], 4, 4)

    def _plot(self) -> QRectF:
        return self.inside.adjusted(4, look.px(36), -4, -5)


def _colour(chance: float) -> QColor:
    return look.colour("good" if chance >= 0.6 else "warning" if chance >= 0.3 else "bad")
