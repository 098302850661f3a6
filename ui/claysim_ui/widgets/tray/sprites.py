"""Pictures of the dice that have stopped, so that they are drawn only once."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap


@dataclass(frozen=True)
class Sprite:
    corner: QPointF
    pixmap: QPixmap

    def paint(self, painter: QPainter) -> None:
        painter.drawPixmap(self.corner, self.pixmap)


def sprite(bounds: QRectF, ratio: float, draw: Callable[[QPainter], None]) -> Sprite:
    # On whole device pixels, or it would be blurred when it is put down.
    pixels = QRectF(bounds.topLeft() * ratio, bounds.size() * ratio).toAlignedRect()
    corner = QPointF(pixels.topLeft()) / ratio
    pixmap = QPixmap(pixels.size())
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.translate(-corner)
        draw(painter)
    return Sprite(corner, pixmap)
