"""Soft shadows, which spread and fall further away as a die rises."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF, QRadialGradient

from claysim_ui.widgets.tray.solids import Solid
from claysim_ui.widgets.tray.tumble import DiePose
from claysim_ui.widgets.tray.vectors import hull, rotated

_TINY = 26


def extent(pose: DiePose) -> QRectF:
    """Return the rectangle that a die and its shadow cover."""
    reach = pose.reach + 2
    return _spread(pose).united(QRectF(pose.x - reach, pose.y - reach, 2 * reach, 2 * reach))


def paint_shadow(painter: QPainter, solid: Solid, pose: DiePose, *, fine: bool) -> None:
    """Paint a die's shadow: in its shape if `fine`, and otherwise as a cached round blur."""
    spread = _spread(pose)
    painter.save()
    painter.setOpacity(painter.opacity() * pose.opacity)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, fine)
    if fine:
        painter.drawImage(spread, _shaped(solid, pose))
    else:
        # A few sizes serve for every height, so that nothing is scaled from frame to frame.
        ratio, height = painter.device().devicePixelRatioF(), int(pose.height * 8) / 8
        blur = _blur(int(_spread(pose._replace(height=height)).width() * ratio), _strength(height), ratio)
        painter.drawImage(spread.center() - QPointF(blur.width(), blur.height()) / ratio / 2, blur)
    painter.restore()


def _strength(height: float) -> float:
    return 0.8 - 0.35 * height


def _spread(pose: DiePose) -> QRectF:
    reach = pose.radius * (1.3 + 0.3 * pose.height)
    x, y = pose.x + pose.radius * (0.13 + 0.4 * pose.height), pose.y + pose.radius * (0.2 + 0.65 * pose.height)
    return QRectF(x - reach, y - reach, 2 * reach, 2 * reach)


def _canvas(size: int) -> QImage:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    return image


def _darkness(alpha: float) -> QColor:
    return QColor(4, 10, 9, round(255 * alpha))


@lru_cache(maxsize=32)
def _blur(size: int, strength: float, ratio: float = 1.0) -> QImage:
    image = _canvas(max(1, size))
    gradient = QRadialGradient(size / 2, size / 2, size / 2)
    gradient.setStops([(step / 12, _darkness(strength * (1 - (step / 12) ** 2.4) ** 2)) for step in range(13)])
    with QPainter(image) as painter:
        painter.fillRect(image.rect(), gradient)
    image.setDevicePixelRatio(ratio)
    return image


def _shaped(solid: Solid, pose: DiePose) -> QImage:
    """Return an image of a die's outline, drawn tiny so that enlarging it blurs it."""
    outline = QPolygonF([QPointF(*p) for p in hull([(x, y) for x, y, _ in rotated(pose.rotation, solid.corners)])])
    image = _canvas(_TINY)
    with QPainter(image) as painter:
        painter.setOpacity(_strength(pose.height) * (0.55 + 0.3 * pose.height))
        painter.drawImage(0, 0, _blur(_TINY, 1))
        painter.setOpacity(1 - 0.85 * pose.height)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_darkness(0.13))
        painter.translate(_TINY / 2, _TINY / 2)
        size = _TINY / 2.6 * (1.06 + solid.bevel)
        painter.scale(size, size)
        for _ in range(5):
            painter.drawPolygon(outline)
            painter.scale(0.935, 0.935)
    return image
