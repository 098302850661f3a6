"""A read-only table of text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from claysim_ui.kit.paint import LEFT, RIGHT, rounded, write
from claysim_ui.kit.tables import Index, RowsModel, RowTable
from claysim_ui.kit.text import tip
from claysim_ui.theme.fonts import REGULAR, SEMIBOLD
from claysim_ui.theme.look import look

_ROOM_FOR_NAMES, _NUMBER_WIDTH = 130, 68


@dataclass(frozen=True)
class TextColumn:
    heading: str
    width: int = 0  # those with none share what is left
    optional: bool = False  # it is hidden when those would be cramped


@dataclass(frozen=True)
class TextCell:
    text: str
    colour: str = "text"
    strong: bool = False
    bar: float | None = None  # how much of a bar before the text is filled
    tabular: bool = True  # digits of equal width, unless it is strong


class _Model(RowsModel):
    columns: Sequence[TextColumn]
    rows: Sequence[Sequence[TextCell]]

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        wanted = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return self.columns[section].heading.upper() if wanted else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        text = self.rows[index.row()][index.column()].text
        if role == Qt.ItemDataRole.ToolTipRole and not self.columns[index.column()].width:
            return tip(text)
        return text if role == Qt.ItemDataRole.DisplayRole else None


class _Cells(QStyledItemDelegate):
    def __init__(self, model: _Model) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cell, rect = self._model.rows[index.row()][index.column()], QRectF(option.rect).adjusted(10, 0, -8, 0)
        font = look.font(13.5, SEMIBOLD if cell.strong else REGULAR, tabular=cell.tabular and not cell.strong)
        write(painter, rect, cell.text, font, look.colour(cell.colour), LEFT if cell.bar is None else RIGHT)
        if cell.bar is not None:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            track = QRectF(rect.x(), rect.center().y() - 4, rect.width() - look.px(50), 8)
            rounded(painter, track, 4, look.colour("line"))
            track.setWidth(track.width() * cell.bar)
            rounded(painter, track, 4, look.colour("accent"))


class TextTable(RowTable):
    row_picked = Signal(int)  # by the user, not by `fill_plain`

    def __init__(self, name: str, row_height: int) -> None:
        super().__init__(name, row_height)
        self._model, self._filling = _Model(), False
        self.setModel(self._model)
        self.setItemDelegate(_Cells(self._model))
        self.setSelectionMode(RowTable.SelectionMode.SingleSelection)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setMinimumSectionSize(20)
        self.selectionModel().currentRowChanged.connect(self._current_changed)

    @property
    def texts(self) -> list[list[str]]:
        return [[cell.text for cell in row] for row in self._model.rows]

    def fill(self, columns: Sequence[TextColumn], rows: Sequence[Sequence[TextCell]]) -> None:
        if (columns, rows) != (self._model.columns, self._model.rows):
            scrolled = self.verticalScrollBar().value()
            self._model.replace(columns, rows)
            self.verticalScrollBar().setValue(scrolled)
            self._fit()

    def fill_plain(self, headings: Sequence[str], rows: Sequence[Sequence[str]], current: int) -> None:
        """Show a column of names and narrow columns of numbers, and select a row."""
        columns = [TextColumn(heading, _NUMBER_WIDTH if at else 0) for at, heading in enumerate(headings)]
        self._filling = True
        self.fill(columns, [[TextCell(text, tabular=at > 0) for at, text in enumerate(row)] for row in rows])
        self.selectRow(current)
        self._filling = False

    def _current_changed(self, index: QModelIndex) -> None:
        if not self._filling and index.isValid():
            self.row_picked.emit(index.row())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        widths = [look.px(column.width) for column in self._model.columns]
        cramped = self.width() - sum(widths) < look.px(_ROOM_FOR_NAMES)
        for place, column in enumerate(self._model.columns):
            self.setColumnHidden(place, cramped and column.optional)
        taken = sum(width for place, width in enumerate(widths) if not self.isColumnHidden(place))
        share = max((self.viewport().width() - taken - 2) // max(widths.count(0), 1), 70)
        for place, width in enumerate(widths):
            self.setColumnWidth(place, width or share)
