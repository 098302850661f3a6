"""A chart of every side's chance through a battle, as stacked bands under a legend of the present figures."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPen, QPolygonF

from claysim.analysis.forecast import percent
from claysim_ui.kit.buttons import ENTER
from claysim_ui.kit.paint import RIGHT, fitting_font, rounded, write
from claysim_ui.theme.fonts import BOLD
from claysim_ui.theme.look import look
from claysim_ui.widgets.charts.chart import Chart

_LEAST_STEPS = 4
_LINE = 19


@dataclass(frozen=True)
class SharesPoint:
    key: int
    label: str
    shares: tuple[float, ...]
    rough: bool

    def figure(self, side: int) -> str:
        return percent(self.shares[side], rough=self.rough)


class SideTrend(Chart):
    """The bands are stacked in the legend's order, from the top."""

    picked = Signal(int)  # the key of a point

    def __init__(self) -> None:
        super().__init__("Chances to win")
        self.points: Sequence[SharesPoint] = ()
        self.now: SharesPoint | None = None
        self._sides: Sequence[tuple[str, QColor]] = ()
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_points(
        self, sides: Sequence[tuple[str, QColor]], points: Sequence[SharesPoint], now: SharesPoint | None
    ) -> None:
        self._sides, self.points, self.now = sides, points, now
        self.setAccessibleName("Chances to win" if now is None else f"Chances to win: {self._reading(now)}")
        self.set_readings([f"{point.label}: {self._reading(point)}" for point in points])

    @property
    def legend_height(self) -> int:
        return ceil(len(self._sides) / self._columns) * look.px(_LINE) + 10

    def zone(self, mark: int) -> QRectF:
        width = self._plot().width() / max(len(self.points) - 1, _LEAST_STEPS)
        return QRectF(self._plot().x() + (mark - 0.5) * width, 0, width, self.height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self.at is not None:
            self.picked.emit(self.points[self.at].key)
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if self.at is not None:
            self.picked.emit(self.points[self.at].key)

    def draw(self, painter: QPainter) -> None:
        shown = self.now if self.at is None else self.points[self.at]
        self._draw_legend(painter, shown)
        plot, step = self._plot(), self.zone(0).width()
        if plot.height() < 12:
            return
        rounded(painter, plot, 0, look.colour("line", 0.35))
        # One point alone is drawn as a narrow column.
        columns = [(n * step, point) for n, point in enumerate(self.points)] + [
            (6, p) for p in self.points[:1] if len(self.points) == 1
        ]
        edges = [
            [QPointF(plot.x() + x, plot.y() + depth * plot.height()) for depth in accumulate(point.shares, initial=0.0)]
            for x, point in columns
        ]
        painter.setPen(QPen(look.colour("card"), 1))
        for side, (_, colour) in enumerate(self._sides):
            painter.setBrush(colour)
            painter.drawPolygon(QPolygonF([edge[side] for edge in edges] + [edge[side + 1] for edge in edges[::-1]]))
        if shown is not None and self.points and shown.key != self.points[-1].key:
            x = plot.x() + step * max(sum(point.key <= shown.key for point in self.points) - 1, 0)
            painter.fillRect(QRectF(x - 1, plot.y() - 2, 2, plot.height() + 4), look.colour("text"))

    def _draw_legend(self, painter: QPainter, shown: SharesPoint | None) -> None:
        width, line = self.inside.width() / self._columns, look.px(_LINE)
        for side, (name, colour) in enumerate(self._sides):
            down, across = divmod(side, self._columns)
            cell = QRectF(self.inside.x() + across * width + 4, self.inside.y() + down * line, width - 10, line)
            rounded(painter, QRectF(cell.x(), cell.center().y() - 4, 8, 8), 2, colour)
            figure = "…" if shown is None else shown.figure(side)
            used = write(painter, cell, figure, look.font(13, BOLD, tabular=True), look.colour("text"), RIGHT)
            room = cell.adjusted(12, 0, -used - 2, 0)
            write(painter, room, name, fitting_font(name, room.width(), (12, 11, 10)), look.colour("quiet"))

    @property
    def _columns(self) -> int:
        return 3 if len(self._sides) > 6 and self.width() > look.px(330) else 2

    def _reading(self, point: SharesPoint) -> str:
        return ", ".join(f"{name} {point.figure(side)}" for side, (name, _) in enumerate(self._sides))

    def _plot(self) -> QRectF:
        return self.inside.adjusted(4, self.legend_height - 4, -4, -2)
