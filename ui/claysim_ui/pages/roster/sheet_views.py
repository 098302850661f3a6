"""The two ways to see a roster: a table whose cells can be edited, and cards."""

from dataclasses import replace
from functools import lru_cache

from PySide6.QtCore import QAbstractItemModel, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetricsF, QKeyEvent, QKeySequence, QPainter, QResizeEvent, QStaticText
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from claysim.sheets import Pick
from claysim_ui.kit.bidi import ordered
from claysim_ui.kit.buttons import ENTER
from claysim_ui.kit.inputs import LineEdit, Picker
from claysim_ui.kit.paint import CENTRE, RIGHT, focus_ring, rounded, width_of, write
from claysim_ui.kit.tables import OWN_KEYS, Index, RowTable
from claysim_ui.pages.roster.sheet_model import SheetModel
from claysim_ui.theme.fonts import CAPITALS, REGULAR, SEMIBOLD
from claysim_ui.theme.look import look
from claysim_ui.widgets.portrait import paint_portrait

_ROOM_FOR_NAMES, _WIDEST_COLUMN, _BAR, _FEWEST_TAGS, _CARD = 120, 150, 148, 80, (132, 128)


@lru_cache(maxsize=1024)
def _shaped(text: str, width: float, is_name: bool, scale: float) -> tuple[QFont, QStaticText, float]:
    """Return a cell's font, its elided text ready to paint, and half its height. A search repaints them all."""
    font = look.font(13.5, SEMIBOLD if is_name else REGULAR, tabular=not is_name)
    metrics = QFontMetricsF(font)
    shaped = QStaticText(ordered(metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, width + 0.5)))
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    return font, shaped, metrics.height() / 2


class _SheetDelegate(QStyledItemDelegate):
    def __init__(self, model: SheetModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column = self._model.rows[index.row()], self._model.columns[index.column()]
        rect, text = QRectF(option.rect).adjusted(10, 0, -6, 0), row.cell(column.key)
        if not column.bar:
            font, shaped, down = _shaped(text, rect.width(), not index.column(), look.scale)
            painter.setFont(font)
            painter.setPen(look.palette.quiet if column.key == "tags" else look.palette.text)
            painter.drawStaticText(QPointF(rect.x(), rect.center().y() - down), shaped)
            return
        write(painter, rect, text, look.font(13.5, SEMIBOLD, tabular=True), look.colour("text"), RIGHT)
        if not text:
            return
        track = QRectF(rect.x(), rect.center().y() - 4, rect.width() - look.px(58), 8)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        rounded(painter, track, 4, look.colour("line"))
        if (measure := row.measure(column.key) or 0) > 0:
            track.setWidth(max(track.width() * measure / max(self._model.result.longest_bars[column.key], measure), 8))
            rounded(painter, track, 4, look.colour("accent"))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        field = self._model.ruleset.sheet.slots()[self._model.columns[index.column()].key].field
        editor: QWidget = LineEdit(field.label, own_undo=True)
        if isinstance(field, Pick):
            editor = Picker(field.label, {str(member): label for member, label in field.among.items()})
        editor.setParent(parent)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, Picker):
            editor.set_value(self._text(index))
        elif isinstance(editor, QLineEdit) and not editor.isModified():
            editor.setText(self._text(index))
            editor.selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, Picker | QLineEdit)
        if (text := (editor.value or "") if isinstance(editor, Picker) else editor.text()) != self._text(index):
            sheet_id = self._model.rows[index.row()].entry.id
            self._model.cell_edited.emit(sheet_id, self._model.columns[index.column()].key, text)

    def _text(self, index: Index) -> str:
        return str(self._model.rows[index.row()].entry.sheet.cell(self._model.columns[index.column()].key))


class SheetTable(RowTable):
    """The roster as a table. F2 or a double click edits a cell."""

    def __init__(self, model: SheetModel) -> None:
        super().__init__("Sheets", 36)
        self._model = model
        self.setModel(model)
        self.setItemDelegate(_SheetDelegate(model))
        self.setEditTriggers(RowTable.EditTrigger.DoubleClicked | RowTable.EditTrigger.EditKeyPressed)
        self._fitted_for: object = None
        model.modelReset.connect(self._rows_changed)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _rows_changed(self) -> None:
        """Fit the columns again, unless only the search has changed: they should not jump about under the typing."""
        result, header = self._model.result, self.horizontalHeader()
        shown = replace(result.query, search=""), self._model.columns, result.total
        if result.query.search and shown == self._fitted_for:
            header.restoreState(self._fitted)
        else:
            self._fit_columns()
        self._fitted_for = shown

    def _fit_columns(self) -> None:
        """Size the columns, and hide those that do not fit. Bars and the sort column get room first."""
        model, header = self._model, self.horizontalHeader()
        room = self.width() - 10 - look.px(_ROOM_FOR_NAMES)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        others, font = list(enumerate(model.columns))[1:], look.font(13.5, tabular=True)
        for place, column in sorted(
            others, key=lambda each: not (each[1].bar or each[1].key == model.result.query.sort)
        ):
            widths = [width_of(text, font) for text in {row.cell(column.key) for row in model.rows[:30]}]
            widths += [width_of(model.heading(place), look.font(CAPITALS, SEMIBOLD))]
            width = round(min(max(widths), look.px(_WIDEST_COLUMN))) + 18
            if column.bar:
                width = max(width, min(look.px(_BAR), room))
            elif column.key == "tags":
                # They take nothing from the names, which matter more.
                room -= look.px(_ROOM_FOR_NAMES) // 2
                width = max(min(width, room), look.px(_FEWEST_TAGS))
            header.setSectionHidden(place, width > room)
            header.resizeSection(place, width)
            room -= width if width <= room else 0
        if model.columns:
            header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._fitted = header.saveState()


class _Cards(QStyledItemDelegate):
    def __init__(self, model: SheetModel, view: QListView) -> None:
        super().__init__(view)
        self._model, self._view = model, view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return self._view.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, px = self._model.rows[index.row()], look.px
        rect = QRectF(option.rect).adjusted(3, 3, -3, -3)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & QStyle.StateFlag.State_Selected:
            rounded(painter, rect, 10, look.colour("accent", 0.14), look.colour("accent"))
        else:
            rounded(painter, rect, 10, look.colour("raised"))
        if option.state & QStyle.StateFlag.State_HasFocus:
            focus_ring(painter, rect, 10)
        disc = QRectF(rect.center().x() - px(30), rect.y() + px(10), px(60), px(60))
        paint_portrait(painter, disc, self._model.ruleset, row.entry.sheet)
        line = QRectF(rect.x() + 8, disc.bottom() + px(5), rect.width() - 16, px(20))
        write(painter, line, row.entry.sheet.name, look.font(13.5, SEMIBOLD), look.colour("text"), CENTRE)
        cells = [
            text if row.measure(column.key) is None else f"{column.short} {text}"
            for column in self._model.columns[1:]
            if (text := row.cell(column.key))
        ]
        while len(cells) > 1 and width_of(" · ".join(cells), look.font(12)) > line.width():
            cells.pop()
        write(painter, line.translated(0, px(19)), " · ".join(cells), look.font(12), look.colour("quiet"), CENTRE)


class SheetCards(QListView):
    entered_row = Signal()

    def __init__(self, model: SheetModel) -> None:
        super().__init__()
        self.setProperty("role", "clear")
        self.setAccessibleName("Sheets")
        self.setModel(model)
        self.setItemDelegate(_Cards(model, self))
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setBatchSize(500)
        self.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.setSelectionBehavior(QListView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.doubleClicked.connect(self.entered_row)

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.viewport().width() - 2
        self.setGridSize(QSize(room // max(room // look.px(_CARD[0]), 1), look.px(_CARD[1])))
        super().resizeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.entered_row.emit()
        elif event.key() in OWN_KEYS or event.matches(QKeySequence.StandardKey.SelectAll):
            super().keyPressEvent(event)
        else:
            event.ignore()
