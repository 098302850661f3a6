"""The Great Hand's animation: it comes down, squeezes a destroyed creature, and takes it away."""

from math import sin

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPolygonF

from claysim_ui.games.clay.figure import WIDTH, ClayFigure, paint_figure, paint_lump, stroke
from claysim_ui.games.clay.timeline import eased
from claysim_ui.kit.paint import CENTRE, write
from claysim_ui.theme.fonts import BOLD, inter

_SKIN, _CREASE, _SHINE = "#ecd9b8", "#a98a63", "#f3e4c8"
_FINGERS = (-96, -32, 32, 96)


def paint_great_hand(painter: QPainter, at: QPointF, radius: float, figure: ClayFigure, progress: float) -> None:
    """Paint one frame. `at` and `radius` are the victim's body, and the hand enters from the painter's top."""
    down, grip, up = eased(progress, 0, 0.3), eased(progress, 0.3, 0.48), eased(progress, 0.74, 1)
    painter.save()
    painter.translate(at)
    radius *= 1 + 0.35 * down
    painter.scale(radius / 100, radius / 100)
    sky = at.y() * 100 / radius + 260
    _beam(painter, sky, down - up)
    tremble = 5 * sin(progress * 150) * (grip - eased(progress, 0.62, 0.74))
    painter.translate(tremble, -sky * up)
    painter.save()
    painter.scale(1 - 0.22 * grip, 1 + 0.22 * grip)
    side = WIDTH * 100
    paint_figure(painter, QRectF(-side / 2, -side / 2, side, side), figure, shadow=False)
    painter.restore()
    painter.translate(0, -sky * (1 - down))
    _hand(painter, sky, grip, figure.colour, eased(progress, 0.42, 0.66))
    if 0.4 < progress < 0.9:
        write(painter, QRectF(-400, 170, 800, 90), "Aaaaargh!", inter(68, BOLD), QColor("#fff3dc"), CENTRE)
    painter.restore()


def _beam(painter: QPainter, sky: float, strength: float) -> None:
    light = QLinearGradient(0, -sky, 0, 170)
    glow = [QColor(255, 240, 200, round(alpha * max(strength, 0))) for alpha in (110, 55, 0)]
    light.setStops(list(zip((0, 0.85, 1), glow, strict=True)))
    beam = QPainterPath()
    beam.addPolygon(QPolygonF([QPointF(-150, -sky), QPointF(150, -sky), QPointF(270, 170), QPointF(-270, 170)]))
    painter.fillPath(beam, light)


def _hand(painter: QPainter, sky: float, grip: float, colour: str, ooze: float) -> None:
    spread = 1.55 - 0.55 * grip
    thumb = QPainterPath(QPointF(-70, -230))
    thumb.quadTo(-190 * spread, -170, -150 * spread + 10 * grip, -40 + 50 * grip)
    _flesh(painter, thumb, 66)
    arm = QPainterPath(QPointF(0, -200))
    arm.lineTo(0, -sky - 400)
    _flesh(painter, arm, 176)
    for x in _FINGERS:
        finger = QPainterPath(QPointF(x * 0.9, -150))
        finger.quadTo(x * spread * 1.16, -50, x * (spread - 0.14 * grip), 10 - abs(x) * 0.36 + 84 * grip)
        _flesh(painter, finger, 60)
    back = QPainterPath()
    back.addRoundedRect(QRectF(-116, -290, 232, 180), 74, 74)
    painter.fillPath(back, QColor(_SKIN))
    for x in _FINGERS:
        painter.setPen(stroke(_SHINE, 12))
        painter.drawLine(QPointF(x * 0.5, -250), QPointF(x * 0.8, -160))
    for x, y, size in ((-66, 14, 21), (0, 40, 26), (66, 4, 22), (0, -18, 15), (-64, 52, 13), (62, 48, 14)):
        paint_lump(painter, QPointF(x, y), size * ooze, size * 1.35 * ooze, colour)


def _flesh(painter: QPainter, path: QPainterPath, width: float) -> None:
    painter.strokePath(path, stroke(_CREASE, width + 9))
    painter.strokePath(path, stroke(_SKIN, width))
    painter.strokePath(path.translated(-width * 0.14, -4), stroke(_SHINE, width * 0.42))
