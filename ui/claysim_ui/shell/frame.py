"""The empty window, with its saved size and colours, which shows while the rest loads."""

import asyncio

from PySide6.QtCore import QByteArray, QRectF, QSize
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QMainWindow

from claysim_ui.theme.tokens import DARK, LIGHT, SIDEBAR_WIDTH

SMALLEST, USUAL = (960, 540), (1280, 800)
BESIDE = (420, 560)  # the smallest for the pages that a reader keeps beside a book

_LONGEST_WAIT = 0.25  # a window that opens minimised is never painted
_TITLE_BAR = 40


def first_size(screen: QSize) -> QSize:
    """Return the size of a first window. It leaves room for the title bar, whose height is not known yet."""
    return (screen - QSize(0, _TITLE_BAR)).boundedTo(QSize(*USUAL))


class Frame(QMainWindow):
    def __init__(self, theme: str, geometry: str) -> None:
        super().__init__()
        system = QGuiApplication.styleHints().colorScheme().name.lower() if theme not in ("dark", "light") else theme
        self._palette = LIGHT if system == "light" else DARK
        self._painted = asyncio.Event()
        self.setWindowTitle("Claysim")
        if not self.restoreGeometry(QByteArray.fromBase64(geometry.encode(errors="replace"))):
            self.resize(first_size(self.screen().availableSize()))
        self.setMinimumSize(QSize(*BESIDE).boundedTo(QSize(*SMALLEST)))

    @property
    def built(self) -> bool:
        return self.centralWidget() is not None

    async def appear(self) -> None:
        self.show()
        asyncio.get_running_loop().call_later(_LONGEST_WAIT, self._painted.set)
        await self._painted.wait()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.built:
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), QColor(self._palette.page))
                painter.fillRect(QRectF(0, 0, SIDEBAR_WIDTH, self.height()), QColor(self._palette.sidebar))
            self._painted.set()
