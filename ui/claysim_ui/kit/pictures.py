"""Widgets that take no input: a picture, and the placeholder for an empty list."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QSizePolicy, QWidget

from claysim_ui.kit.buttons import Button
from claysim_ui.kit.layouts import STRETCH, column, row
from claysim_ui.kit.paint import paint_badge, painting
from claysim_ui.kit.text import Label
from claysim_ui.theme.look import look

Drawing = Callable[[QPainter, QRectF], None]


def badge(icon: str, token: str = "accent") -> Drawing:
    return lambda painter, rect: paint_badge(painter, rect, icon, look.colour(token))


class Picture(QWidget):
    """A square widget that a function paints."""

    def __init__(self, size: int, drawing: Drawing) -> None:
        super().__init__()
        self._size, self._drawing = size, drawing
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def draw(self, drawing: Drawing) -> None:
        self._drawing = drawing
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(look.px(self._size), look.px(self._size))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            self._drawing(painter, QRectF(self.rect()))


class EmptyState(QWidget):
    """The placeholder for an empty list, which says why it is empty and what to do next."""

    def __init__(self, icon: str, *buttons: Button) -> None:
        super().__init__()
        self._title, self._advice = Label("", "heading", wrap=True), Label("", "quiet", wrap=True)
        for label in (self._title, self._advice):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        picture = row(STRETCH, Picture(56, badge(icon, "quiet")), STRETCH)
        self._buttons, self._line = buttons, row(*buttons)
        below = row(STRETCH, self._line, STRETCH)
        self.setLayout(column(STRETCH, picture, 4, self._title, self._advice, 4, below, STRETCH, margin=16))

    def resizeEvent(self, event: QResizeEvent) -> None:
        in_a_row = sum(button.sizeHint().width() + 8 for button in self._buttons) + 24 <= self.width()
        self._line.setDirection(QBoxLayout.Direction.LeftToRight if in_a_row else QBoxLayout.Direction.TopToBottom)

    def say(self, title: str, advice: str) -> None:
        self._title.setText(title)
        self._advice.setText(advice)
