"""The shelf of statues."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QWidget

from claysim.library.rosters.edits import AnyEntry
from claysim.rulesets.clay.sheet import Claydonian
from claysim.text import counted
from claysim_ui.games.clay.figure import ClayFigure, paint_figure
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.layouts import STRETCH, Flow, column, framed, row, scrolled
from claysim_ui.kit.paint import rounded
from claysim_ui.kit.pictures import Picture
from claysim_ui.kit.text import Label
from claysim_ui.theme.contrast import blend
from claysim_ui.theme.look import look

_DRY = "#cdbfae"
_WOOD = "#7a5a3c"


class Shelf(QWidget):
    soften_wanted = Signal(str)  # a sheet's id

    def __init__(self) -> None:
        super().__init__()
        self._statues = Flow(gap=8)
        self._shown: list[AnyEntry] = []
        self._empty = Label(
            "No statues yet. Select a fallen creature and dry it, to retire it here.", "quiet", wrap=True
        )
        self.setAccessibleName("Shelf of statues")
        area = scrolled(framed(column(self._empty, self._statues, STRETCH)))
        self.setLayout(column(Label("The shelf", "capitals"), (area, 1)))

    def show_statues(self, entries: Sequence[AnyEntry]) -> None:
        if list(entries) != self._shown:
            self._shown = list(entries)
            self._statues.refill(map(self._statue, entries))
        self._empty.setVisible(not entries)

    def _statue(self, entry: AnyEntry) -> QFrame:
        sheet: Claydonian = entry.sheet
        record = f"Level {sheet.level} · {counted(sheet.kills, 'kill')}\nWon {sheet.wins} of {sheet.games}"
        soften = Button(
            "Soften", does=partial(self.soften_wanted.emit, entry.id), role="link", tip="Let it fight again"
        )
        soften.setAccessibleName(f"Soften {sheet.name}")
        picture = row(STRETCH, Picture(104, partial(_paint_statue, ClayFigure.of_sheet(sheet))), STRETCH)
        words = Label(sheet.name, "strong", wrap=True), Label(record, "quiet")
        frame = framed(column(picture, *words, row(soften, STRETCH), gap=2, margin=(10, 6, 10, 4)), "card")
        frame.setFixedWidth(look.px(136))
        frame.setAccessibleName(f"The statue of {sheet.name}. {record}")
        return frame


def _paint_statue(figure: ClayFigure, painter: QPainter, rect: QRectF) -> None:
    plank = QRectF(rect.x(), rect.y() + rect.height() * 0.84, rect.width(), rect.height() * 0.09)
    rounded(painter, plank, 3, look.colour(_WOOD))
    paint_figure(
        painter,
        rect.translated(0, rect.height() * (0.04 if figure.legs else 0.11)),
        replace(figure, colour=blend(figure.colour, _DRY, 0.68)),
    )
