"""Computes the shades of a die's surface under a single light."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from PySide6.QtGui import QBrush, QColor, QImage, QLinearGradient

from claysim_ui.theme.tokens import FELT_EDGE, DieColours
from claysim_ui.widgets.tray.vectors import Vector, dot, unit

BALL_SIZE = 32
FULL = 200  # the level of a face turned square to the light; the levels above it are glints

_LIGHT = unit((-0.17, -0.3, 1.0))
_GLINT = unit((-0.5, -0.72, 0.62))


def level(normal: Vector) -> int:
    """Return the brightness of a flat face."""
    lit = (dot(normal, _LIGHT) + 0.4) / 1.4
    return int(FULL * lit * (0.45 + 0.55 * lit * lit)) if lit > 0 else 0


def glossy_level(normal: Vector) -> int:
    """Return the brightness of a rounded edge. Only edges glint, so that no face can outshine the top one."""
    matt, glint = level(normal), dot(normal, _GLINT)
    return matt + int((255 - matt) * 0.95 * glint**9) if glint > 0.5 else matt


@dataclass(frozen=True)
class Finish:
    shades: tuple[QColor, ...]  # by level
    ink: QColor
    ball: QImage  # a lit sphere, from which corners are cut
    sheen: QBrush  # all the edges at once, for a die of radius 1


@cache
def finish(colours: DieColours, dimmed: bool) -> Finish:
    body, ink, white = QColor(colours.body), QColor(colours.ink), QColor("#fffdf6")
    # Shade is made richer as well as darker, or ivory would turn a dead grey.
    dark = QColor.fromHsvF((body.hsvHueF() - 0.015) % 1, min(1, body.hsvSaturationF() + 0.14), body.valueF() * 0.42)
    stops = [(0, dark), (FULL - 14, body), (FULL, mix(body, white, 0.08)), (256, mix(body, white, 0.7))]
    if dimmed:
        stops = [(at, mix(colour, QColor(FELT_EDGE), 0.62)) for at, colour in stops]
        ink = mix(ink, QColor(FELT_EDGE), 0.5)
    shades = tuple(
        mix(first, last, (at - start) / (end - start))
        for (start, first), (end, last) in pairwise(stops)
        for at in range(start, end)
    )
    ball = QImage(_ball_levels(), BALL_SIZE, BALL_SIZE, BALL_SIZE, QImage.Format.Format_Indexed8)
    ball.setColorTable([shade.rgb() for shade in shades])
    sheen = QLinearGradient(-0.45, -0.8, 0.45, 0.8)
    sheen.setStops([(0, shades[FULL + 10]), (0.4, shades[FULL - 25]), (1, shades[35])])
    return Finish(shades, ink, ball.convertToFormat(QImage.Format.Format_RGB32), QBrush(sheen))


def mix(first: QColor, second: QColor, part: float) -> QColor:
    return QColor(
        round(first.red() + (second.red() - first.red()) * part),
        round(first.green() + (second.green() - first.green()) * part),
        round(first.blue() + (second.blue() - first.blue()) * part),
    )


@cache
def _ball_levels() -> bytes:
    across = [(pixel + 0.5) * 2 / BALL_SIZE - 1 for pixel in range(BALL_SIZE)]
    return bytes(glossy_level(unit((x, y, max(0.0, 1 - x * x - y * y) ** 0.5))) for y in across for x in across)
