"""Pips and numbers, as outlines in the plane of their face."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QTransform

from claysim.dice import FATE
from claysim_ui.theme.fonts import BOLD, inter
from claysim_ui.theme.tokens import PIPS
from claysim_ui.widgets.tray.solids import Face, Solid

# By sides: the height of a number, the most it may be wide, and how far it is moved down from the middle of the face.
_LETTERING = {
    4: (0.52, 0.5, -0.02),
    8: (0.46, 0.5, -0.03),
    10: (0.39, 0.52, 0.0),
    12: (0.42, 0.6, 0.0),
    20: (0.34, 0.45, 0.02),
}


@lru_cache(maxsize=256)
def marks(solid: Solid, face: Face) -> QPainterPath:
    if solid.is_token:
        path = _number(face.number, 0.5, 1.0, 0, -0.1 if face.number in (6, 9) else -0.07)
        path.addPath(_lettering(f"d{solid.sides}", 0.13, 0.56).translated(0, 0.42))
        return path
    if solid.sides == FATE:
        path = QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        bars = (QRectF(-0.34, -0.075, 0.68, 0.15), QRectF(-0.075, -0.34, 0.15, 0.68))
        for bar in bars[: {0: 0, -1: 1, 1: 2}[face.number]]:
            path.addRoundedRect(bar, 0.04, 0.04)
        return path
    if solid.sides == 6:
        path = QPainterPath()
        size = 0.155 if face.number == 1 else 0.108
        for x, y in PIPS[face.number]:
            path.addEllipse(QPointF(x * 0.29, y * 0.29), size, size)
        return path
    height, width, drop = _LETTERING[solid.sides]
    return _number(face.number, height, width, face.middle[0], face.middle[1] + drop)


def _number(number: int, height: float, width: float, x: float, y: float) -> QPainterPath:
    if number not in (6, 9):
        return _lettering(str(number).replace("-", "−"), height, width).translated(x, y)
    path = _lettering(str(number), height * 0.9, width).translated(0, -height * 0.1)
    path.addRect(QRectF(-height * 0.3, height * 0.44, height * 0.6, height * 0.11))
    return path.translated(x, y)


def _lettering(text: str, height: float, width: float) -> QPainterPath:
    """Return the text's outline, centred on the origin and scaled to fit."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    path.addText(0, 0, inter(100, BOLD), text)
    bounds = path.boundingRect()
    scale = min(height / bounds.height(), width / bounds.width())
    return QTransform.fromScale(scale, scale).map(path.translated(-bounds.center()))
