"""Paints the empty tray: a wooden rim around green cloth."""

from functools import cache
from random import Random

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QLinearGradient, QPainter, QPen, QPixmap, QRadialGradient, QTransform

from claysim_ui.theme.tokens import CARD_RADIUS, FELT, FELT_EDGE, RIM
from claysim_ui.widgets.tray.scene import RIM_WIDTH
from claysim_ui.widgets.tray.shading import mix


def felt(size: QSize, ratio: float) -> QPixmap:
    pixmap = QPixmap(size * ratio)
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    whole = QRectF(0, 0, size.width(), size.height())
    cloth, corner = _inset(whole, RIM_WIDTH), CARD_RADIUS - 4
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        wood = QLinearGradient(whole.topLeft(), whole.bottomLeft())
        wood.setStops([(0, QColor(RIM).lighter(122)), (1, QColor(RIM).darker(104))])
        painter.setBrush(wood)
        painter.drawRoundedRect(whole, CARD_RADIUS + 2, CARD_RADIUS + 2)

        lit, edge = QColor(FELT), QColor(FELT_EDGE)
        pool = QRadialGradient(0.5, 0.44, 0.78)
        pool.setCoordinateMode(QRadialGradient.CoordinateMode.ObjectMode)
        pool.setStops([(0, lit), (0.25, mix(lit, edge, 0.14)), (0.6, mix(lit, edge, 0.58)), (1, edge)])
        grain = QBrush(_grain())
        grain.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        for brush in (QBrush(pool), grain):
            painter.setBrush(brush)
            painter.drawRoundedRect(cloth, corner, corner)

        painter.setBrush(Qt.BrushStyle.NoBrush)
        for depth, alpha in enumerate((140, 70, 44, 28, 17, 9, 4)):  # the shade of the walls
            painter.setPen(QPen(QColor(0, 0, 0, alpha), 1))
            painter.drawRoundedRect(_inset(cloth, depth + 0.5), max(2, corner - depth), max(2, corner - depth))
        painter.setPen(QPen(QColor(255, 220, 190, 20), 1))
        painter.drawRoundedRect(_inset(whole, 0.5), CARD_RADIUS + 1.5, CARD_RADIUS + 1.5)
    return pixmap


def _inset(rect: QRectF, by: float) -> QRectF:
    return rect.adjusted(by, by, -by, -by)


@cache
def _grain() -> QImage:
    """Return a faint noise texture, which also hides the banding in a dark gradient."""
    size = 128
    noise = Random(0).randbytes(size * size)
    image = QImage(noise, size, size, size, QImage.Format.Format_Indexed8)
    image.setColorTable(
        [QColor(0, 0, 0, n % 14).rgba() if n < 128 else QColor(190, 255, 225, n % 5).rgba() for n in range(256)]
    )
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
