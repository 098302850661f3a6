"""A few large figures side by side, each with what it means and how it was reached."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from claysim_ui.kit.paint import RIGHT, painting, rounded, write
from claysim_ui.kit.text import set_tip
from claysim_ui.theme.fonts import BOLD, CAPITALS, MEDIUM, SEMIBOLD
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import CARD_RADIUS


class Stat(NamedTuple):
    value: str
    meaning: str
    working: str = ""
    colour: str = "text"


class StatTiles(QWidget):
    def __init__(self, name: str, *, named: bool = False) -> None:
        """With `named`, the title is a user's text, and keeps its letter case."""
        super().__init__()
        self._named = named
        self.figures: Sequence[Stat] = ()
        self.title, self.note = name, ""
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_figures(self, title: str, figures: Sequence[Stat], note: str = "") -> None:
        self.title, self.figures, self.note = title, figures, note
        lines = [f"{each.meaning}: {each.value}" + (f" ({each.working})" if each.working else "") for each in figures]
        self.setAccessibleDescription(". ".join(filter(None, (*lines, note))))
        set_tip(self, "\n".join(filter(None, (*lines, note))))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(300, look.px(128))

    def paintEvent(self, event: QPaintEvent) -> None:
        px, quiet = look.px, look.colour("quiet")
        inside = QRectF(self.rect()).adjusted(px(16), px(12), -px(16), 0)
        with painting(self) as painter:
            rounded(painter, QRectF(self.rect()), CARD_RADIUS, look.colour("raised"))
            top = QRectF(inside.x(), inside.y(), inside.width(), px(18))
            title, size = (self.title, 13) if self._named else (self.title.upper(), CAPITALS)
            taken = write(painter, top, title, look.font(size, SEMIBOLD), quiet)
            write(painter, top.adjusted(taken + 12, 0, 0, 0), self.note, look.font(12, MEDIUM), quiet, RIGHT)
            width = inside.width() / max(len(self.figures), 1)
            large = look.font(28 if width > px(118) else 22, BOLD, tabular=True)
            for place, each in enumerate(self.figures):
                cell = QRectF(inside.x() + place * width, inside.y() + px(24), width - 6, px(38))
                write(painter, cell, each.value, large, look.colour(each.colour))
                cell = QRectF(cell.x(), cell.bottom() + px(2), cell.width(), px(20))
                write(painter, cell, each.meaning, look.font(12, MEDIUM), look.colour("text"))
                write(painter, cell.translated(0, px(20)), each.working, look.font(12), quiet)
