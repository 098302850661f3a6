"""The part of the window that holds the pages."""

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QStackedWidget, QWidget

from claysim_ui.theme.look import look

# A page needs this much height for what does not grow with the text, and this much more at the usual text size.
_FIXED, _GROWING = 190, 310


class PageArea(QScrollArea):
    """Shows one page of `stack`. It scrolls only if large text in a low window leaves a page too little room."""

    def __init__(self) -> None:
        super().__init__()
        self.stack = QStackedWidget()
        self.stack.setProperty("role", "scrolled")
        self.setWidget(self.stack)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.stack.currentChanged.connect(lambda: QTimer.singleShot(0, self, self._show_what_matters))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self.widget() is not None:
            self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def _fit(self) -> None:
        room = self.viewport().size()
        self.stack.resize(room.width(), max(room.height(), _FIXED + look.px(_GROWING)))

    def _show_what_matters(self) -> None:
        """Scroll to the top of the page, or to its foot if the moves are there."""
        bars = self.stack.findChildren(QWidget, "action bar")
        scroll = self.verticalScrollBar()
        scroll.setValue(scroll.maximum() if any(bar.isVisible() for bar in bars) else 0)
