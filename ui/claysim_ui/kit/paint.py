"""Painting helpers: rounded boxes, text, chips and badges."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPaintDevice,
    QPainter,
    QPen,
    QTextLayout,
    QTextLine,
    QTextOption,
)

from claysim_ui.kit.bidi import ordered
from claysim_ui.theme.fonts import MEDIUM
from claysim_ui.theme.icons import paint_icon
from claysim_ui.theme.look import faded, look

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_ON_ONE_LINE = (Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine).value


@contextmanager
def painting(device: QPaintDevice) -> Iterator[QPainter]:
    with QPainter(device) as painter:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        yield painter


def rounded(
    painter: QPainter, rect: QRectF, radius: float, fill: QColor | None, edge: QColor | None = None, width: float = 1
) -> None:
    """Paint a rounded rectangle, with its edge inside `rect`."""
    inset = 0 if edge is None else width / 2
    painter.setPen(Qt.PenStyle.NoPen if edge is None else QPen(edge, width))
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
    painter.drawRoundedRect(rect.adjusted(inset, inset, -inset, -inset), radius, radius)


def focus_ring(painter: QPainter, rect: QRectF, radius: float) -> None:
    rounded(painter, rect, radius, None, look.colour("focus"), 2)


def width_of(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


def fitting_font(text: str, width: float, sizes: Sequence[float]) -> QFont:
    """Return the font of the first size at which a text fits a width, or else that of the last."""
    fonts = [look.font(size) for size in sizes]
    return next((font for font in fonts if width_of(text, font) <= width), fonts[-1])


def write(
    painter: QPainter, rect: QRectF, text: str, font: QFont, colour: QColor, align: Qt.AlignmentFlag = LEFT
) -> float:
    """Paint one line of text, elided to fit, and return its width."""
    metrics = QFontMetricsF(font)
    if (width := metrics.horizontalAdvance(text)) > rect.width() + 0.5:
        text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
        width = metrics.horizontalAdvance(text)
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(rect, align.value | _ON_ONE_LINE, ordered(text))
    return width


def wrap_lines(layout: QTextLayout, width: float) -> list[QTextLine]:
    """Break a layout into lines by Unicode's rules, splitting any word that is wider than a line."""
    option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)  # or the text is shaped again whenever its glyphs are asked for
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
    layout.endLayout()
    return [layout.lineAt(row) for row in range(layout.lineCount())]


def shrunk_to_fit(widths: list[float], room: float) -> list[float]:
    """Shrink the largest widths until their sum fits the room."""
    for done, width in enumerate(sorted(widths)):
        share = room / (len(widths) - done)
        if width > share:
            return [min(each, share) for each in widths]
        room -= width
    return widths


def chip_width(text: str) -> float:
    return width_of(text, look.font(12, MEDIUM)) + look.px(18)


def paint_chip(painter: QPainter, rect: QRectF, text: str, colour: QColor) -> None:
    rounded(painter, rect, rect.height() / 2, faded(colour, 0.13))
    write(painter, rect.adjusted(6, 0, -6, 0), text, look.font(12, MEDIUM), colour, CENTRE)


def paint_badge(painter: QPainter, rect: QRectF, icon: str, colour: QColor) -> None:
    """Paint an icon on a tinted disc."""
    inset = rect.width() * 0.24
    rounded(painter, rect, rect.width() / 2, faded(colour, 0.15))
    paint_icon(painter, icon, rect.adjusted(inset, inset, -inset, -inset), colour)
