"""The clay figure in the sidebar and on the app's icon."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap, QRadialGradient

_CLAY = ("#ffb088", "#e8845c", "#c4613b", "#8a3f24")
_FEET = ("#f0946a", "#d9744b", "#b45634", "#7c381f")
_WHITES = ("#ffffff", "#ffffff", "#ece6e0", "#bfb2aa")
_INK = "#2e1710"
_ICON_SIZES = (16, 24, 32, 48, 64, 128, 256)


def paint_mascot(painter: QPainter, rect: QRectF) -> None:
    """Draw the figure in the largest square that fits in the middle of the rectangle."""
    size = min(rect.width(), rect.height())
    if size <= 0:
        return
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.translate(rect.center())
    painter.scale(size / 100, size / 100)
    for way in (-1, 1):
        _paint_lump(painter, QPointF(18 * way, 35), 11.5, 14, _FEET)
    _paint_lump(painter, QPointF(0, -7), 45, 41.5, _CLAY)
    for way in (-1, 1):
        _paint_lump(painter, QPointF(14.5 * way, -16), 10, 11, _WHITES)
        painter.setBrush(QColor(_INK))
        painter.drawEllipse(QPointF(13.5 * way, -14.5), 5, 5.4)
        painter.setBrush(QColor(_WHITES[0]))
        painter.drawEllipse(QPointF(13.5 * way - 1.7, -16.6), 1.5, 1.5)
    smile = QPainterPath(QPointF(-14, 6))
    smile.cubicTo(-8, 15, 8, 15, 14, 6)
    # Never thinner than a pixel, so that the smallest icon still smiles.
    painter.strokePath(smile, QPen(QColor(_INK), max(3.8, 100 / size), Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
    painter.restore()


def app_icon() -> QIcon:
    icon = QIcon()
    for size in _ICON_SIZES:
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            paint_mascot(painter, QRectF(pixmap.rect()))
        icon.addPixmap(pixmap)
    return icon


def _paint_lump(painter: QPainter, centre: QPointF, across: float, down: float, shades: tuple[str, ...]) -> None:
    """Paint an ellipse lit from the upper left. `shades` run from light to dark."""
    gradient = QRadialGradient(0.36, 0.27, 0.82)
    gradient.setCoordinateMode(QRadialGradient.CoordinateMode.ObjectMode)
    gradient.setStops([(at, QColor(shade)) for at, shade in zip((0, 0.42, 0.74, 1), shades, strict=True)])
    painter.setBrush(gradient)
    painter.drawEllipse(centre, across, down)
