"""Fitting the window beside a book: how small each page lets it be, and whether it stays on top."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QWidget

from claysim_ui.core.context import AppContext
from claysim_ui.shell.frame import BESIDE, SMALLEST, first_size
from claysim_ui.theme.look import look

_TALL = 720  # beside a book, where the screen allows


class WindowFit:
    def __init__(self, window: QWidget, context: AppContext) -> None:
        self._window, self._context = window, context
        self._before_beside: QRect | None = None
        self._before_growing: QRect | None = None
        context.beside_wanted.connect(self._go_beside)
        context.settings_changed.connect(self._keep_on_top)
        self._keep_on_top()

    def fit_page(self, fits_beside: bool) -> None:
        """Grow a small window for a page that needs the room, and shrink it again for the next that does not."""
        window = self._window
        least = QSize(*SMALLEST).boundedTo(first_size(window.screen().availableSize()))
        if fits_beside:
            window.setMinimumSize(QSize(look.px(BESIDE[0]), look.px(BESIDE[1])).boundedTo(least))
            if self._before_growing is not None and window.size() == self._before_growing.size().expandedTo(least):
                window.setGeometry(self._before_growing)
            self._before_growing = None
            return
        if window.width() < least.width():
            self._before_growing = window.geometry()
            self._resize(window.size().expandedTo(least))
        window.setMinimumSize(least)

    def _go_beside(self, beside: bool) -> None:
        window, screen = self._window, self._window.screen().availableSize()
        self._context.change_settings(on_top=beside)
        if beside:
            self._before_beside = window.normalGeometry() if window.isMaximized() else window.geometry()
            window.showNormal()
            self._resize(QSize(window.minimumWidth(), min(_TALL, first_size(screen).height())))
        elif self._before_beside is not None:
            window.setGeometry(self._before_beside)
        else:
            self._resize(first_size(screen))

    def _resize(self, size: QSize) -> None:
        """Resize the window, keeping its right edge where it is as far as the screen allows."""
        place = QRect(self._window.geometry().topLeft(), size)
        place.moveRight(self._window.geometry().right())
        place.moveLeft(max(place.left(), self._window.screen().availableGeometry().left()))
        self._window.setGeometry(place)

    def _keep_on_top(self) -> None:
        # Set on the widget, the flag would hide the window and make it anew.
        if (handle := self._window.windowHandle()) is not None:
            on_top = self._context.settings.on_top
            if bool(handle.flags() & Qt.WindowType.WindowStaysOnTopHint) != on_top:
                handle.setFlag(Qt.WindowType.WindowStaysOnTopHint, on_top)
