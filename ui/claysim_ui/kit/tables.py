"""A table of rounded rows, as the roster and the list of battles use."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
    Signal,
)
from PySide6.QtGui import QAccessible, QFocusEvent, QKeyEvent, QKeySequence, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from claysim_ui.kit.buttons import ENTER
from claysim_ui.kit.paint import LEFT, focus_ring, painting, rounded
from claysim_ui.theme.look import look

Index = QModelIndex | QPersistentModelIndex

_TOP = QModelIndex()
OWN_KEYS = (
    Qt.Key.Key_Left,
    Qt.Key.Key_Right,
    Qt.Key.Key_Up,
    Qt.Key.Key_Down,
    Qt.Key.Key_PageUp,
    Qt.Key.Key_PageDown,
    Qt.Key.Key_Home,
    Qt.Key.Key_End,
)


class RowsModel(QAbstractTableModel):
    """A read-only model of a sequence of rows. A subclass supplies `data`."""

    rows: Sequence[Any] = ()
    columns: Sequence[Any] = ()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def replace(self, columns: Sequence[Any], rows: Sequence[Any]) -> None:
        self.beginResetModel()
        self.columns, self.rows = columns, rows
        self.endResetModel()


class RowTable(QTableView):
    """A table that handles only navigation keys, and passes letters on to the page."""

    entered_row = Signal()  # by Enter, or a double click on a cell that cannot be edited

    def __init__(self, name: str, row_height: int) -> None:
        super().__init__()
        self._row_height = row_height
        self.setProperty("role", "clear")
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(look.px(row_height))
        self.horizontalHeader().setDefaultAlignment(LEFT)
        self.horizontalHeader().setHighlightSections(False)
        self.doubleClicked.connect(self._double_clicked)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.state() == QTableView.State.EditingState:
            event.accept()
        elif event.key() in ENTER:
            self.entered_row.emit()
        elif event.key() == Qt.Key.Key_F2:
            # Qt's own edit key is Return on macOS, which here opens the row.
            event.setAccepted(self.edit(self.currentIndex(), QTableView.EditTrigger.EditKeyPressed, event))
        elif event.key() in OWN_KEYS or event.matches(QKeySequence.StandardKey.SelectAll):
            super().keyPressEvent(event)
        else:
            event.ignore()

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        # A screen reader selects a row without moving the cursor to it.
        model = self.selectionModel()
        if QAccessible.isActive() and not selected.isEmpty() and not model.isSelected(self.currentIndex()):
            model.setCurrentIndex(selected.first().topLeft(), QItemSelectionModel.SelectionFlag.NoUpdate)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self.verticalHeader().setDefaultSectionSize(look.px(self._row_height))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.viewport().update()  # the focus ring spans a row, and Qt repaints only a cell

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        last = self.rowAt(self.viewport().height())
        rows = range(max(self.rowAt(0), 0), last + 1 if last >= 0 else self.model().rowCount())
        with painting(self.viewport()) as painter:
            if self.hasFocus() and not self.currentIndex().isValid():
                focus_ring(painter, QRectF(self.viewport().rect()), 8)
            for place in rows:
                top, height = self.rowViewportPosition(place), self.rowHeight(place)
                rect = QRectF(0, top + 1, self.viewport().width(), height - 2)
                if self.selectionModel().isSelected(self.model().index(place, 0)):
                    rounded(painter, rect, 8, look.colour("accent", 0.14))
                if self.hasFocus() and place == self.currentIndex().row():
                    cell = self.visualRect(self.currentIndex())
                    whole = self.currentIndex().column() == 0
                    focus_ring(painter, rect if whole else QRectF(cell.x(), rect.y(), cell.width(), rect.height()), 8)
        super().paintEvent(event)

    def _double_clicked(self, index: QModelIndex) -> None:
        if not index.flags() & Qt.ItemFlag.ItemIsEditable:
            self.entered_row.emit()
