"""Drawing a piece and a tornado."""

from functools import lru_cache
from math import cos, degrees, sin, tau

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from claysim.rulesets.tornado import ICONS
from claysim.rulesets.tornado.grid import Piece
from claysim.rulesets.tornado.sheet import PieceKind
from claysim_ui.kit.paint import painting, rounded
from claysim_ui.theme.icons import paint_icon
from claysim_ui.theme.look import look

_PAINTS = {
    PieceKind.PLAYER: "#f09a72",
    PieceKind.TOAD: "#7ccb8a",
    PieceKind.GREMLIN: "#d29be0",
    PieceKind.BIG_ROCK: "#aaa39c",
    PieceKind.MONOLITH: "#9fa6bb",
    PieceKind.SIREN: "#f28585",
    PieceKind.BIG_STICK: "#c9a374",
    PieceKind.AIRSPEEDER: "#8fbdec",
    PieceKind.OTHER: "#e9c878",
}
_INK = "#211b22"
_RINGS = 8
_LEGIBLE = 12  # pixels; a smaller piece is only a spot of colour


def paint_piece(painter: QPainter, box: QRectF, piece: Piece) -> None:
    """Paint a piece: square if it is impassable and else round, with a ring if it must exist."""
    pixels = max(round(box.width() * painter.device().devicePixelRatioF()), 2)
    token = _token(piece.kind, piece.impassable, piece.must_exist, piece.airspeeder, pixels, box.width() >= _LEGIBLE)
    painter.drawPixmap(box, token, QRectF(token.rect()))


@lru_cache(maxsize=256)
def _token(kind: PieceKind, square: bool, ringed: bool, rides: bool, pixels: int, legible: bool) -> QPixmap:
    pixmap = QPixmap(pixels, pixels)
    pixmap.fill(Qt.GlobalColor.transparent)
    paint, ink = QColor(_PAINTS[kind]), QColor(_INK)
    with painting(pixmap) as painter:
        painter.scale(pixels / 100, pixels / 100)
        if not legible:
            rounded(painter, QRectF(0, 0, 100, 100), 10 if square else 50, paint, paint.darker(150), 12)
            return pixmap
        corner = 18 if square else 42
        rounded(painter, QRectF(8, 12, 84, 84), corner, paint.darker(165))
        rounded(painter, QRectF(8, 6, 84, 84), corner, paint)
        if ringed:
            rounded(painter, QRectF(12, 10, 76, 76), corner - 4, None, ink, 3)
        paint_icon(painter, ICONS[kind], QRectF(24, 22, 52, 52), ink)
        if rides:
            rounded(painter, QRectF(56, 56, 44, 44), 22, QColor(_PAINTS[PieceKind.AIRSPEEDER]), ink, 3)
            paint_icon(painter, ICONS[PieceKind.AIRSPEEDER], QRectF(64, 64, 28, 28), ink)
    return pixmap


def paint_tornado(painter: QPainter, box: QRectF, turns: float, grown: float = 1.0) -> None:
    """Paint a tornado on its square and the one above. It looks the same after each whole turn."""
    size, colour = max(box.width(), 16), look.colour("focus")
    rounded(painter, box.adjusted(1, 1, -1, -1), box.width() * 0.16, look.colour("focus", 0.22 * grown))
    foot = box.center() + QPointF(0, box.height() * 0.36)
    for ring in range(_RINGS):
        up = ring / (_RINGS - 1)
        # It reaches down from the cloud, and draws back up into it.
        strength = min(max((grown - (1 - up) * 0.7) / 0.3, 0), 1)
        angle = tau * turns + up * 4.4
        middle = foot + QPointF(sin(angle) * 0.11 * up**0.6, -1.0 * up) * size
        wide = size * (0.05 + 0.5 * up**1.5)
        hoop = QRectF(-wide, -wide * 0.3, 2 * wide, 0.6 * wide).translated(middle)
        painter.setOpacity(strength)
        painter.setPen(QPen(colour.darker(135), max(size * 0.03, 0.7)))
        painter.setBrush(colour.darker(round(112 - 18 * up)))
        painter.drawEllipse(hoop.adjusted(0, -size * 0.05, 0, size * 0.05))
        painter.setPen(QPen(QColor(255, 255, 255, 215), max(size * 0.04, 0.8), c=Qt.PenCapStyle.RoundCap))
        painter.drawArc(hoop.adjusted(wide * 0.12, 0, -wide * 0.12, 0), round(degrees(2 * angle) * 16), 110 * 16)
    painter.setOpacity(grown)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(look.colour("quiet"))
    for speck in range(5):
        angle = tau * (2 * turns + speck / 5)
        at = foot + QPointF(cos(angle) * 0.36, sin(angle) * 0.1 - 0.05 * speck) * size
        painter.drawEllipse(at, size * 0.03, size * 0.03)
    painter.setOpacity(1)
