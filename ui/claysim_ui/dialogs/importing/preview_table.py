"""The rows of an import as they were read, each with what would come of it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QMenu, QStyledItemDelegate, QStyleOptionViewItem

from claysim.exchange.reading import Source
from claysim.exchange.table import TableRow
from claysim.library.transfer.importing import Imported
from claysim.library.transfer.previews import Reading, as_read
from claysim.sheets import Pick
from claysim_ui.kit.dialogs import add_action, popup
from claysim_ui.kit.paint import rounded, width_of, write
from claysim_ui.kit.tables import Index, RowTable
from claysim_ui.kit.text import tip
from claysim_ui.theme.fonts import CAPITALS, MEDIUM, SEMIBOLD
from claysim_ui.theme.look import look

_ROOT = QModelIndex()
_ADDED = 2  # columns before the file's: the row's number and its status
_STATUS_COLOURS = {"Imported": "good", "Flagged": "warning", "Left out": "bad", "Skipped": "quiet"}


class _PreviewModel(QAbstractTableModel):
    retyped = Signal(int, str, str)

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[TableRow] = ()
        self.keys: Sequence[str | None] = ()
        self.headings: list[str] = []
        self.statuses: dict[int, str] = {}
        self.problems: dict[tuple[int, str | None], str] = {}
        self.mended: Mapping[int, Mapping[str, str]] = {}

    def key(self, column: int) -> str | None:
        return self.keys[column - _ADDED] if column >= _ADDED else None

    def text(self, place: int, column: int) -> str:
        number = self.rows[place].number
        own = (str(number), self.statuses.get(number, "Skipped" if self.statuses else ""))
        return own[column] if column < _ADDED else " ".join(self._whole(place, column)[:200].split())

    def _whole(self, place: int, column: int) -> str:
        row = self.rows[place]
        return self.mended.get(row.number, {}).get(self.key(column) or "", row.words(column - _ADDED))

    def first_problem(self) -> QModelIndex:
        places = {row.number: place for place, row in enumerate(self.rows)}
        cells = [(places[row], self.keys.index(key) + _ADDED) for row, key in self.problems if key in self.keys]
        return self.index(*min(cells, default=(0, 0)))

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if value != self._whole(index.row(), index.column()):
            self.retyped.emit(self.rows[index.row()].number, self.key(index.column()), value)
        return True

    def problem(self, index: Index) -> str:
        key = self.keys[index.column() - _ADDED] if index.column() >= _ADDED else ""
        return self.problems.get((self.rows[index.row()].number, key), "")

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.headings)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.EditRole:
            return self._whole(index.row(), index.column())
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(self.problem(index) or self.text(index.row(), index.column()))
        return self.text(index.row(), index.column()) if role == Qt.ItemDataRole.DisplayRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        wanted = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return self.headings[section] if wanted and section < len(self.headings) else None


class _PreviewDelegate(QStyledItemDelegate):
    def __init__(self, model: _PreviewModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        rect, text, column = QRectF(option.rect), self._model.text(index.row(), index.column()), index.column()
        token = (
            _STATUS_COLOURS.get(text, "quiet")
            if column < _ADDED
            else "text"
            if self._model.keys[column - _ADDED]
            else "quiet"
        )
        if self._model.problem(index):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            outline = look.colour(_STATUS_COLOURS[self._model.text(index.row(), 1)])
            rounded(painter, rect.adjusted(2, 2, -2, -2), 6, None, outline)
        font = look.font(13, MEDIUM) if column == 1 else look.font(13)
        write(painter, rect.adjusted(10, 0, -6, 0), text, font, look.colour(token))


class PreviewTable(RowTable):
    """A click on a heading, or Enter in its column, asks what the column holds. F2 or a double click mends a cell."""

    column_set = Signal(int, object)
    mended = Signal(int, str, str)  # the row's number, the field, and its new text

    def __init__(self) -> None:
        super().__init__("The rows to import. Enter sets what a column holds, and F2 mends a cell", 30)
        self.rows = _PreviewModel()
        self._reading: Reading | None = None
        self.setModel(self.rows)
        self.setItemDelegate(_PreviewDelegate(self.rows))
        self.setSelectionMode(RowTable.SelectionMode.NoSelection)
        self.horizontalHeader().sectionClicked.connect(self.ask_about)
        self.entered_row.connect(self._enter)
        self.setEditTriggers(RowTable.EditTrigger.NoEditTriggers)
        self.rows.retyped.connect(self.mended)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F2 and self.state() != RowTable.State.EditingState:
            self.mend(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mend(self.indexAt(event.position().toPoint()))

    def mend(self, index: QModelIndex) -> None:
        """Let the user retype a cell, or pick from its field's choices."""
        if self._reading is None or not index.isValid() or (key := self.rows.key(index.column())) is None:
            return
        self.setCurrentIndex(index)
        field = self._reading.ruleset.sheet.slots()[key].field
        if not isinstance(field, Pick):
            self.edit(index)
            return

        def fill(menu: QMenu) -> None:
            for choice, label in field.among.items():
                add_action(menu, label, partial(self.mended.emit, self.rows.rows[index.row()].number, key, str(choice)))

        popup(self, self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()), fill)

    def _enter(self) -> None:
        if self._reading is not None and self._reading.columns is None:
            self.mend(self.currentIndex())
        else:
            self.ask_about(self.currentIndex().column())

    def show_import(self, source: Source, reading: Reading, imported: Imported) -> None:
        model, columns, slots = self.rows, reading.columns, reading.ruleset.sheet.slots()
        self._reading = reading
        current = self.currentIndex().row(), self.currentIndex().column()
        model.beginResetModel()
        model.mended = reading.mended
        if columns is None:
            forms = as_read(source, reading)
            model.keys = keys = [
                key for key in slots if slots[key].required or any(key in each.cells for each in forms)
            ]
            model.rows = [TableRow(form.row, tuple(form.cells.get(key, "") for key in keys)) for form in forms]
            model.headings = ["FORM", "", *(slots[key].field.label.upper() for key in keys)]
        else:
            model.keys, model.rows = columns.keys, source.tables[reading.worksheet].rows[columns.header + 1 :]
            meanings = (slots[key].field.label.upper() if key else "NO FIELD" for key in columns.keys)
            model.headings = ["ROW", "", *map("{}  ▾\n{:.40}".format, meanings, columns.headings)]
        model.statuses = dict.fromkeys(imported.rows, "Imported") | {flag.row: "Flagged" for flag in imported.flags}
        model.statuses |= {problem.row: "Left out" for problem in imported.problems}
        if imported.skipped:
            model.statuses.setdefault(-1, "Skipped")
        model.problems = {(each.row, each.field): each.message for each in (*imported.flags, *imported.problems)}
        model.endResetModel()
        self.setCurrentIndex(model.index(*current) if model.hasIndex(*current) else model.first_problem())
        for column, heading in enumerate(model.headings):
            widths = [width_of(model.text(at, column), look.font(13)) for at in range(min(len(model.rows), 20))]
            widths += [width_of(part, look.font(CAPITALS, SEMIBOLD)) for part in heading.split("\n")]
            self.setColumnWidth(column, round(min(max(*widths, look.px(62) if column == 1 else 0), look.px(200))) + 22)

    def ask_about(self, column: int) -> None:
        if column >= _ADDED and self._reading is not None and self._reading.columns is not None:
            below = self.viewport().mapToGlobal(QPoint(self.columnViewportPosition(column), 0))
            popup(self, below, partial(self._fill, self._reading, column - _ADDED))

    def _fill(self, reading: Reading, place: int, menu: QMenu) -> None:
        fields = {key: slot.field.label for key, slot in reading.ruleset.sheet.slots().items()}
        for key, label in (*fields.items(), (None, "No field")):
            add_action(menu, label, partial(self.column_set.emit, place, key), checked=key == self.rows.keys[place])
