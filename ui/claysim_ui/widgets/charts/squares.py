"""A heat map of a board's squares."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from claysim.engine.event_forecast import Heat
from claysim_ui.kit.paint import CENTRE, rounded, write
from claysim_ui.theme.look import look
from claysim_ui.widgets.charts.chart import Chart


class Squares(Chart):
    def __init__(self, heat: Heat) -> None:
        super().__init__(heat.title)
        self._heat, self._most = heat, max(heat.at.values(), default=0) or 1
        self._squares = [(x, y) for y in range(heat.height, 0, -1) for x in range(1, heat.width + 1)]
        self.set_readings([f"({x}, {y}): {heat.at.get((x, y), 0):.3%}" for x, y in self._squares])

    def minimumSizeHint(self) -> QSize:
        return QSize(look.px(200), look.px(230))

    def stride(self) -> int:
        return self._heat.width

    def zone(self, mark: int) -> QRectF:
        heat, room = self._heat, self.inside.adjusted(0, 0, 0, -look.px(22))
        cell, (row, column) = min(room.width() / heat.width, room.height() / heat.height), divmod(mark, heat.width)
        return QRectF(room.center().x() + (column - heat.width / 2) * cell, room.y() + row * cell, cell, cell)

    def draw(self, painter: QPainter) -> None:
        gap = 0.5 if self.zone(0).width() > 6 else 0
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, bool(gap))
        for mark, square in enumerate(self._squares):
            share = self._heat.at.get(square, 0) / self._most
            colour = look.colour("accent", 0.12 + 0.8 * share) if share else look.colour("raised")
            painter.fillRect(self.zone(mark).adjusted(gap, gap, -gap, -gap), colour)
        if self.at is not None:
            rounded(painter, self.zone(self.at).adjusted(-1, -1, 1, 1), 2, None, look.colour("text"), 2)
        key = f"Strongest shade: {self._most:.3%}" if self._heat.at else "Nothing would land anywhere"
        foot = QRectF(self.inside.x(), self.inside.bottom() - look.px(18), self.inside.width(), look.px(18))
        ink = look.colour("text" if self.reading else "quiet")
        write(painter, foot, self.reading or key, look.font(12), ink, CENTRE)
