"""Text boxes, the search box and the drop-down list."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QEvent, QMetaMethod, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionFrame,
    QWidget,
)

from claysim_ui.kit.buttons import ENTER
from claysim_ui.kit.paint import RIGHT, painting, width_of, write
from claysim_ui.theme.icons import paint_icon
from claysim_ui.theme.look import look


def set_wrong(widget: QWidget, wrong: bool) -> None:
    if bool(widget.property("wrong")) != wrong:
        widget.setProperty("wrong", wrong)
        widget.style().polish(widget)


def _claims_undo(event: QEvent) -> bool:
    """Return whether the event offers a text box the undo or redo shortcut."""
    return (
        isinstance(event, QKeyEvent)
        and event.type() == QEvent.Type.ShortcutOverride
        and (event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo))
    )


class LineEdit(QLineEdit):
    """A one-line text box. Roles: plain, search, name, score, tally, inline.

    Undo goes to the page, which has one history for typing and rolling alike, unless `own_undo`.
    """

    def __init__(self, name: str, hint: str = "", *, role: str = "plain", own_undo: bool = False) -> None:
        super().__init__(placeholderText=hint)
        self._own_undo = own_undo
        self.setProperty("role", role)
        self.setAccessibleName(name)

    def minimumSizeHint(self) -> QSize:
        return QSize(36, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the box, eliding text that is too long unless it is being edited."""
        option = QStyleOptionFrame()
        self.initStyleOption(option)
        inside = self.style().subElementRect(QStyle.SubElement.SE_LineEditContents, option, self)
        inside = inside.marginsRemoved(self.textMargins()).adjusted(2, 0, 0, 0)
        if self.hasFocus() or width_of(self.text(), self.font()) <= inside.width():
            super().paintEvent(event)
            return
        with QPainter(self) as painter:
            self.style().drawPrimitive(QStyle.PrimitiveElement.PE_PanelLineEdit, option, painter, self)
            write(painter, QRectF(inside), self.text(), self.font(), self.palette().text().color())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        # Qt passes Enter on even when it has been used, and the page would then take it as well.
        if event.key() in ENTER and self.isSignalConnected(QMetaMethod.fromSignal(self.returnPressed)):
            event.accept()

    def event(self, event: QEvent) -> bool:
        if not self._own_undo and _claims_undo(event):
            event.ignore()
            return False
        return super().event(event)


class TextBox(QPlainTextEdit):
    def __init__(self, name: str, hint: str = "", *, lines: int = 3, own_undo: bool = False) -> None:
        super().__init__(placeholderText=hint, tabChangesFocus=True)
        self._lines, self._own_undo = lines, own_undo
        self.setAccessibleName(name)

    def sizeHint(self) -> QSize:
        return QSize(200, self.fontMetrics().lineSpacing() * self._lines + 24)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, self.sizeHint().height())

    def event(self, event: QEvent) -> bool:
        if _claims_undo(event) and not self._own_undo:
            event.ignore()
            return False
        return super().event(event)


class SearchBox(LineEdit):
    """A search box that shows a count of results. Escape clears it, and Down emits `left`."""

    left = Signal()

    def __init__(self, name: str, hint: str = "Search") -> None:
        super().__init__(name, hint, role="search", own_undo=True)
        self._count = ""
        self.set_count("")

    def set_count(self, text: str) -> None:
        self._count = text
        self.setTextMargins(look.px(22), 0, round(width_of(text, look.font(12))) + 4, 0)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        elif event.key() == Qt.Key.Key_Down:
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        inside = QRectF(self.rect()).adjusted(10, 0, -10, 0)
        with painting(self) as painter:
            paint_icon(painter, "search", QRectF(10, 0, look.px(16), self.height()), look.colour("quiet"))
            write(painter, inside, self._count, look.font(12), look.colour("quiet"), RIGHT)


class Picker(QComboBox):
    """A drop-down list of values. Only the user's choice emits `chosen`."""

    chosen = Signal(object)

    def __init__(self, name: str, among: Mapping[Any, str]) -> None:
        super().__init__()
        self._values: list[Any] = []
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setItemDelegate(QStyledItemDelegate(self))  # the default one ignores the style sheet
        self.setMaxVisibleItems(14)
        self.offer(among)
        self.activated.connect(lambda: self.chosen.emit(self.value))

    @property
    def value(self) -> Any:
        return self._values[self.currentIndex()] if self.currentIndex() >= 0 else None

    def set_value(self, value: Any) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def offer(self, among: Mapping[Any, str]) -> None:
        """Replace the list of values, keeping the chosen one if it is still there."""
        chosen, self._values = self.value, list(among)
        self.clear()
        self.addItems(list(among.values()))
        if chosen in self._values:
            self.set_value(chosen)

    def minimumSizeHint(self) -> QSize:
        return QSize(look.px(60), super().minimumSizeHint().height())

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 24, 480))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a sheet must not change whatever passes under the pointer.
        event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with painting(self) as painter:
            place = QRectF(self.width() - look.px(24), 0, look.px(15), self.height())
            paint_icon(painter, "chevron-down", place, look.colour("quiet"))
