"""The base class of the charts: a cursor that moves among the marks, and a text reading for each mark."""

from functools import partial

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from claysim_ui.kit.accessibility import AccessibleItem
from claysim_ui.kit.paint import focus_ring, painting
from claysim_ui.kit.text import announce

_MOST_DESCRIBED = 60


class Chart(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.readings: list[str] = []  # one for each mark
        self.at: int | None = None
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)

    def set_readings(self, readings: list[str]) -> None:
        self.readings, self.at = readings, None
        self.setAccessibleDescription(". ".join(readings[:_MOST_DESCRIBED]))
        self.updateGeometry()
        self.update()

    @property
    def reading(self) -> str:
        return "" if self.at is None else self.readings[self.at]

    @property
    def inside(self) -> QRectF:
        """Return the widget's rectangle, less a margin for the focus ring."""
        return QRectF(self.rect()).adjusted(6, 4, -6, -4)

    def zone(self, mark: int) -> QRectF:
        """Return the rectangle in which the pointer selects a mark."""
        raise NotImplementedError

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def stride(self) -> int:
        """Return how many marks the Up and Down keys move by."""
        return 1

    def accessible_count(self) -> int:
        return len(self.readings)

    def accessible_item(self, index: int) -> AccessibleItem:
        return AccessibleItem(self.readings[index], self.zone(index), partial(self.click, index))

    def click(self, mark: int) -> None:
        """Do what a click on a mark does."""
        self._point(mark)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if self.at is None:
            event.ignore()
        else:
            self.click(self.at)

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            self.draw(painter)
            if self.hasFocus():
                focus_ring(painter, QRectF(self.rect()), 8)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys, count = Qt.Key, len(self.readings)
        steps: dict[int, int] = {keys.Key_Left: -1, keys.Key_Right: 1}
        steps |= {keys.Key_Up: -self.stride(), keys.Key_Down: self.stride()}
        ends: dict[int, int] = {keys.Key_Home: 0, keys.Key_End: count - 1}
        if not count or event.key() not in steps | ends:
            event.ignore()
            return
        to = ends.get(event.key(), 0 if self.at is None else self.at + steps.get(event.key(), 0))
        if 0 <= to < count:
            self._point(to)
            announce(self, self.reading)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        marks = range(len(self.readings))
        self._point(next((mark for mark in marks if self.zone(mark).contains(event.position())), None))

    def leaveEvent(self, event: QEvent) -> None:
        self._point(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point(None)
        super().focusOutEvent(event)

    def _point(self, mark: int | None) -> None:
        if mark != self.at:
            self.at = mark
            self.update()
