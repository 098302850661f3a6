"""The Qt table model of a roster query's result."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal

from claysim.engine.ruleset import AnyRuleset
from claysim.library.rosters.listing import Column, Listed, columns
from claysim.library.rosters.query import QueryResult
from claysim.rulesets import RULESETS
from claysim_ui.kit.tables import Index
from claysim_ui.kit.text import tip

_TOP = QModelIndex()
_FIXED = Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEnabled
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable


class SheetModel(QAbstractTableModel):
    cell_edited = Signal(str, str, str)  # the sheet, the key, the text

    result: QueryResult
    ruleset: AnyRuleset

    def __init__(self) -> None:
        super().__init__()
        self.columns: Sequence[Column] = ()
        self.rows: list[Listed] = []

    def show_result(self, result: QueryResult) -> None:
        self.beginResetModel()
        self.result, self.rows, self.ruleset = result, list(result.rows), RULESETS[result.query.ruleset]
        self.columns = [each for each in columns(self.ruleset) if each.key != "tags" or result.labels["tags"]]
        self.endResetModel()

    def show_row(self, row: Listed, near: int) -> None:
        """Update one row. It keeps its place, even if it no longer fits the search or the order."""
        places = (near, *range(len(self.rows))) if 0 <= near < len(self.rows) else range(len(self.rows))
        if (place := next((at for at in places if self.rows[at].id == row.id), None)) is not None:
            self.rows[place] = row
            self.dataChanged.emit(self.index(place, 0), self.index(place, len(self.columns) - 1))

    def heading(self, place: int) -> str:
        column, query = self.columns[place], self.result.query
        return column.short.upper() + ((" ↓" if query.descending else " ↑") if column.key == query.sort else "")

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid() or self.result.query.bin or (column := self.columns[index.column()]).derived:
            return _FIXED
        return _EDITABLE if self.rows[index.row()].entry.sheet.shows(column.key) else _FIXED

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        text = self.rows[index.row()].cell(self.columns[index.column()].key)
        return text if role == Qt.ItemDataRole.DisplayRole else tip(text) if len(text) > 12 else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        wanted = orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole
        return self.heading(section) if wanted and section < len(self.columns) else None
