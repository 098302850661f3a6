"""Lucide's line icons, in any colour and at any size."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

import claysim_resources

_STAND_IN = "dices"


@lru_cache(maxsize=256)
def _renderer(name: str, colour: str) -> QSvgRenderer:
    try:
        drawing = claysim_resources.read("icons", f"{name}.svg")
    except OSError:
        # An installed ruleset may name an icon that is not bundled.
        drawing = claysim_resources.read("icons", f"{_STAND_IN}.svg")
    return QSvgRenderer(drawing.replace(b"currentColor", colour.encode()))


def paint_icon(painter: QPainter, name: str, rect: QRectF, colour: QColor) -> None:
    """Paint an icon in the largest square that fits in the middle of the rectangle."""
    size = min(rect.width(), rect.height())
    square = QRectF(0, 0, size, size)
    square.moveCenter(rect.center())
    painter.save()
    painter.setOpacity(painter.opacity() * colour.alphaF())
    _renderer(name, colour.name()).render(painter, square)
    painter.restore()


@lru_cache(maxsize=256)
def icon(name: str, rgba: int, size: int, ratio: float, gap: int = 0) -> QIcon:
    """Return an icon with `gap` clear pixels to its right, since a style sheet cannot space it from a button's text."""
    pixmap = QPixmap(round((size + gap) * ratio), round(size * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        paint_icon(painter, name, QRectF(0, 0, size, size), QColor.fromRgba(rgba))
    made = QIcon(pixmap)
    made.addPixmap(pixmap, QIcon.Mode.Disabled)
    return made
