"""A one-column list whose rows are painted by a function."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from claysim_ui.kit.paint import chip_width, paint_chip, write
from claysim_ui.kit.tables import Index, RowsModel, RowTable
from claysim_ui.kit.text import tip
from claysim_ui.theme.fonts import SEMIBOLD
from claysim_ui.theme.look import look

T = TypeVar("T")


def paint_lines(painter: QPainter, rect: QRectF, title: str, under: str, chip: str = "", token: str = "quiet") -> None:
    """Paint a standard row: a title, a subtitle, and an optional chip at the right."""
    if chip:
        place = QRectF(rect.right() - chip_width(chip), rect.center().y() - look.px(11), chip_width(chip), look.px(22))
        paint_chip(painter, place, chip, look.colour(token))
        rect = rect.adjusted(0, 0, -place.width() - 12, 0)
    upper = rect.adjusted(0, 0, 0, -rect.height() / 2)
    write(painter, upper, title, look.font(14, SEMIBOLD), look.colour("text"))
    write(painter, upper.translated(0, upper.height()), under, look.font(12.5), look.colour("quiet"))


class _ListModel(RowsModel):
    def __init__(self, said: Callable[[Any], str]) -> None:
        super().__init__()
        self.columns, self._said = ("",), said

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.ToolTipRole:
            return tip(self._said(self.rows[index.row()]))
        return self._said(self.rows[index.row()]) if role == Qt.ItemDataRole.DisplayRole else None


class _Rows(QStyledItemDelegate):
    def __init__(self, model: _ListModel, paint: Callable[[QPainter, QRectF, Any], None]) -> None:
        super().__init__(model)
        self._model, self._paint = model, paint

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint(painter, QRectF(option.rect), self._model.rows[index.row()])


class PaintedList(RowTable, Generic[T]):
    def __init__(
        self, name: str, row_height: int, said: Callable[[T], str], paint: Callable[[QPainter, QRectF, T], None]
    ) -> None:
        """Make an empty list. `said` gives a row's text for tooltips and screen readers."""
        super().__init__(name, row_height)
        self._model = _ListModel(said)
        self.setModel(self._model)
        self.setItemDelegate(_Rows(self._model, paint))
        self.setSelectionMode(RowTable.SelectionMode.SingleSelection)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)

    @property
    def rows(self) -> Sequence[T]:
        return self._model.rows

    @property
    def current(self) -> T | None:
        at = self.currentIndex()
        return self.rows[at.row()] if at.isValid() else None

    def show_rows(self, rows: Sequence[T], picked: int = 0) -> None:
        self._model.replace(self._model.columns, rows)
        self.selectRow(picked)
