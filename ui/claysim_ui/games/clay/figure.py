"""Drawing a Claydonian, as lumps of shaded clay around a body whose radius is 1."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from math import cos, radians, sin
from typing import Self

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPagedPaintDevice, QPainter, QPainterPath, QPen, QPixmap, QRadialGradient

from claysim.rulesets.clay.colours import colour_of
from claysim.rulesets.clay.melee import Creature, Melee
from claysim.rulesets.clay.parts import Size, limbs_of
from claysim.rulesets.clay.sheet import Claydonian
from claysim_ui.kit.paint import painting
from claysim_ui.kit.photos import paint_photo
from claysim_ui.theme.contrast import blend

WIDTH = 4.3  # of the square that holds any figure, in radii of its body
_INK = QColor("#24161a")
_MOST_LEGS = 10  # that can be told apart
_FISTS = {Size.NORMAL: 0.23, Size.LARGE: 0.35, Size.VERY_LARGE: 0.47, Size.KILLER: 0.42}


class Mood(Enum):
    HAPPY = auto()
    WORRIED = auto()
    DAZED = auto()
    AGHAST = auto()


@dataclass(frozen=True)
class ClayFigure:
    colour: str
    legs: int
    limbs: tuple[Size, ...]
    photo: str = ""
    mood: Mood = Mood.HAPPY

    @classmethod
    def of_sheet(cls, sheet: Claydonian) -> Self:
        return cls(colour_of(sheet.colour), sheet.legs, tuple(limb.size for limb in limbs_of(sheet.limbs)), sheet.photo)

    @classmethod
    def of_creature(cls, melee: Melee, creature: Creature) -> Self:
        body, sculptor = creature.body, melee.players[creature.body.model]
        hurt = Mood.WORRIED if 3 * body.hit_points <= body.total else Mood.HAPPY
        mood = Mood.AGHAST if not creature.present else Mood.DAZED if body.idle else hurt
        return cls(sculptor.colour, body.legs, tuple(limb.size for limb in body.limbs), sculptor.photo, mood)


def paint_figure(
    painter: QPainter, rect: QRectF, figure: ClayFigure, *, shadow: bool = True, width: float = WIDTH
) -> None:
    """Paint a figure in the largest centred square that fits the rectangle, with the body in the middle."""
    scale = min(rect.width(), rect.height()) / width
    if scale <= 0:
        return
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.translate(rect.center())
    # Qt draws curves and thin lines badly in units as large as a whole body.
    painter.scale(scale / 100, scale / 100)
    if shadow:
        paint_shadow(painter, QPointF(0, 128 if figure.legs else 98), 125)
    if figure.photo:
        middle = QPointF(0, -8)
        paint_lump(painter, middle, 134, 134, figure.colour)
        paint_photo(painter, QRectF(middle - QPointF(122, 122), middle + QPointF(122, 122)), figure.photo)
    else:
        _legs(painter, figure)
        _arms(painter, figure)
        _body(painter, figure)
        _face(painter, figure.mood)
    painter.restore()


def paint_portrait(painter: QPainter, rect: QRectF, figure: ClayFigure) -> None:
    """Paint a figure as large as its limbs allow."""
    photo = bool(figure.photo)
    reach = 2.9 if photo or not figure.limbs else 3 + 2.4 * max(_FISTS[size] for size in figure.limbs)
    paint_figure(painter, rect, figure, width=reach, shadow=not photo)


@lru_cache(maxsize=96)
def sprite(figure: ClayFigure, pixels: int) -> QPixmap:
    """Return a cached image of a figure without its shadow, for drawing in every frame."""
    pixmap = QPixmap(pixels, pixels)
    pixmap.fill(Qt.GlobalColor.transparent)
    with painting(pixmap) as painter:
        paint_figure(painter, QRectF(pixmap.rect()), figure, shadow=False)
    return pixmap


def paint_shadow(painter: QPainter, centre: QPointF, radius: float) -> None:
    if isinstance(painter.device(), QPagedPaintDevice):
        return  # a gradient that fades away prints as solid black
    gradient = QRadialGradient(0.5, 0.5, 0.5)
    gradient.setCoordinateMode(QRadialGradient.CoordinateMode.ObjectMode)
    gradient.setStops([(0, QColor(0, 0, 0, 105)), (0.6, QColor(0, 0, 0, 60)), (1, QColor(0, 0, 0, 0))])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(gradient)
    painter.drawEllipse(centre, radius, radius * 0.3)


@lru_cache(maxsize=512)
def clay(colour: str, shade: float = 0) -> QRadialGradient:
    """Return a gradient of clay lit from the upper left. `shade` darkens what lies behind the body."""
    base = blend(colour, "#1c0f14", shade)
    tones = blend(base, "#fffbee", 0.42), base, blend(base, "#1c0f14", 0.22), blend(base, "#1c0f14", 0.5)
    gradient = QRadialGradient(0.36, 0.26, 0.86)
    gradient.setCoordinateMode(QRadialGradient.CoordinateMode.ObjectMode)
    gradient.setStops([(at, QColor(tone)) for at, tone in zip((0, 0.4, 0.72, 1), tones, strict=True)])
    return gradient


def paint_lump(painter: QPainter, centre: QPointF, across: float, down: float, colour: str, shade: float = 0) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(clay(colour, shade))
    painter.drawEllipse(centre, across, down)


def stroke(colour: QColor | str, width: float) -> QPen:
    return QPen(QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def feet(figure: ClayFigure) -> list[tuple[QPointF, float]]:
    """Return the centre and half-width of each leg, from the left, in hundredths of the body's radius."""
    legs = min(figure.legs, _MOST_LEGS)
    pitch = min(78, 150 / max(legs - 1, 1), 50 if legs > 2 else 78)
    across = [(leg - (legs - 1) / 2) * pitch for leg in range(legs)]
    return [(QPointF(x, 98 - x * x / 330), min(pitch * 0.56, 29)) for x in across]


def hands(figure: ClayFigure) -> list[tuple[QPointF, float]]:
    """Return the centre and radius of each limb's fist, as `feet` does. Limbs go on the left and right in turn."""
    spots = []
    for number, size in enumerate(figure.limbs):
        (place, right), fist = divmod(number, 2), _FISTS[size] * 100
        others = len(figure.limbs[right::2]) - 1
        angle = radians(16 + (others / 2 - place) * min(36, 100 / max(others, 1)))
        spots.append((QPointF(cos(angle) if right else -cos(angle), -sin(angle)) * (122 + fist * 0.8), fist))
    return spots


def _legs(painter: QPainter, figure: ClayFigure) -> None:
    if not figure.legs:
        paint_lump(painter, QPointF(0, 74), 108, 28, figure.colour, 0.12)
    # From the outside in, so that the front legs overlap those behind.
    for foot, across in sorted(feet(figure), key=lambda foot: -abs(foot[0].x())):
        paint_lump(painter, foot, across, 37, figure.colour, 0.1 + abs(foot.x()) / 700)


def _arms(painter: QPainter, figure: ClayFigure) -> None:
    for size, (hand, fist) in zip(figure.limbs, hands(figure), strict=True):
        out = hand / (122 + fist * 0.8)
        arm = QPainterPath(out * 80)
        arm.quadTo(out * 116 + QPointF(0, 14), hand)
        painter.strokePath(arm, stroke(blend(figure.colour, "#1c0f14", 0.34), 13 + fist * 0.42))
        painter.strokePath(arm.translated(0, -3), stroke(blend(figure.colour, "#1c0f14", 0.12), 6 + fist * 0.32))
        if size == Size.KILLER:
            _spikes(painter, hand, fist, figure.colour)
        paint_lump(painter, hand, fist, fist, figure.colour)


def _spikes(painter: QPainter, hand: QPointF, fist: float, colour: str) -> None:
    spikes = QPainterPath(hand + QPointF(fist * 1.4, 0))
    for point in range(1, 19):
        angle = radians(point * 20)
        spikes.lineTo(hand + QPointF(cos(angle), sin(angle)) * fist * (0.85 if point % 2 else 1.4))
    painter.fillPath(spikes, clay(colour, 0.15))


def _body(painter: QPainter, figure: ClayFigure) -> None:
    # A little heavier at the bottom and not quite even, as clay sits.
    body = QPainterPath(QPointF(-4, -94))
    body.cubicTo(54, -97, 99, -52, 101, 6)
    body.cubicTo(103, 62, 58, 91, 0, 91)
    body.cubicTo(-60, 91, -103, 60, -100, 2)
    body.cubicTo(-97, -52, -56, -92, -4, -94)
    painter.fillPath(body, clay(figure.colour))
    thumb = stroke(QColor(28, 15, 20, 20), 2.5)
    painter.setPen(thumb)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for whorl in (7, 13, 19):
        painter.drawArc(QRectF(62 - whorl, 36 - whorl, 2 * whorl, 2.3 * whorl), -70 * 16, 250 * 16)


def _face(painter: QPainter, mood: Mood) -> None:
    for way in (-1, 1):
        eye = QPointF(31 * way, -22)
        paint_lump(painter, eye + QPointF(0, 1), 22, 25, "#ffffff")
        painter.setBrush(QColor(255, 255, 255, 190))
        painter.drawEllipse(eye, 19, 22)
        if mood == Mood.DAZED:
            painter.setPen(stroke(_INK, 6))
            for slant in (-10, 10):
                painter.drawLine(eye + QPointF(-10, slant), eye + QPointF(10, -slant))
            continue
        pupil = 6.5 if mood == Mood.AGHAST else 11
        painter.setBrush(_INK)
        painter.drawEllipse(eye + QPointF(-2 * way, 3), pupil, pupil * 1.1)
        painter.setBrush(Qt.GlobalColor.white)
        painter.drawEllipse(eye + QPointF(-2 * way - pupil / 3, 3 - pupil / 2.4), pupil * 0.3, pupil * 0.3)
    if mood == Mood.AGHAST:
        painter.setBrush(_INK)
        painter.drawEllipse(QPointF(0, 40), 17, 22)
        return
    sag = {Mood.HAPPY: 22, Mood.WORRIED: -14, Mood.DAZED: 0}[mood]
    mouth = QPainterPath(QPointF(-30, 38 - sag / 2))
    mouth.cubicTo(-16, 38 + sag / 2, 16, 38 + sag / 2, 30, 38 - sag / 2)
    painter.strokePath(mouth, stroke(_INK, 7.5))
