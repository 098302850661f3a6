"""Which part of the grid is in view, and how large."""

from math import floor

from PySide6.QtCore import QPointF, QRectF

from claysim.api import Spot
from claysim.rulesets.tornado.grid import Square

_LARGEST = 96  # pixels to a square


class Camera:
    """Maps squares to pixels, with zoom and pan. A square's middle has whole numbers, and y runs upwards."""

    def __init__(self) -> None:
        self.viewport = QRectF(0, 0, 1, 1)
        self.columns = self.rows = 1
        self._zoom = 1.0
        self._middle = QPointF(1, 1)

    @property
    def zoomed(self) -> bool:
        return self._zoom > 1

    @property
    def cell(self) -> float:
        return self._fitting() * self._zoom

    @property
    def visible(self) -> QRectF:
        """The rectangle of the grid that is in view, in pixels."""
        return QRectF(self.point((0.5, self.rows + 0.5)), self.point((self.columns + 0.5, 0.5))) & self.viewport

    def frame(self, viewport: QRectF, columns: int, rows: int) -> None:
        self.viewport, self.columns, self.rows = viewport, columns, rows
        self.zoom(1)

    def point(self, spot: Spot) -> QPointF:
        return self.viewport.center() + QPointF(spot[0] - self._middle.x(), self._middle.y() - spot[1]) * self.cell

    def box(self, spot: Spot) -> QRectF:
        return QRectF(-self.cell / 2, -self.cell / 2, self.cell, self.cell).translated(self.point(spot))

    def square(self, point: QPointF) -> Square | None:
        spot = self._spot(point)
        x, y = floor(spot.x() + 0.5), floor(spot.y() + 0.5)
        return (x, y) if self.viewport.contains(point) and 1 <= x <= self.columns and 1 <= y <= self.rows else None

    def zoom(self, by: float, about: QPointF | None = None) -> None:
        """Zoom by a factor, keeping what is under `about` in place."""
        about = self.viewport.center() if about is None else about
        held = self._spot(about)
        self._zoom = min(max(self._zoom * by, 1), _LARGEST / self._fitting())
        self.pan(about - self.point((held.x(), held.y())))

    def pan(self, by: QPointF) -> None:
        self._middle = QPointF(
            _within(self._middle.x() - by.x() / self.cell, self.columns, self.viewport.width() / self.cell),
            _within(self._middle.y() + by.y() / self.cell, self.rows, self.viewport.height() / self.cell),
        )

    def reveal(self, spot: Spot) -> None:
        box, viewport = self.box(spot).adjusted(-self.cell, -self.cell, self.cell, self.cell), self.viewport
        across = max(viewport.left() - box.left(), 0) + min(viewport.right() - box.right(), 0)
        self.pan(QPointF(across, max(viewport.top() - box.top(), 0) + min(viewport.bottom() - box.bottom(), 0)))

    def _fitting(self) -> float:
        return min(max(min(self.viewport.width() / self.columns, self.viewport.height() / self.rows), 0.5), _LARGEST)

    def _spot(self, point: QPointF) -> QPointF:
        away = (point - self.viewport.center()) / self.cell
        return self._middle + QPointF(away.x(), -away.y())


def _within(middle: float, squares: int, shown: float) -> float:
    return (squares + 1) / 2 if shown >= squares else min(max(middle, 0.5 + shown / 2), squares + 0.5 - shown / 2)
