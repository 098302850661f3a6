"""Text, lines, boxes and pictures for a printed page. Text is wrapped, and never cut short."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QTextLayout

from claysim_ui.dialogs.printing.paper import Mark, Strip
from claysim_ui.kit.bidi import line_of
from claysim_ui.kit.paint import rounded, wrap_lines
from claysim_ui.kit.pictures import Drawing
from claysim_ui.theme.fonts import REGULAR, inter
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import LIGHT

RULE, WASH = "#c4bab0", LIGHT.page

# Fonts come in whole pixels, so type is set this many times too large and scaled down.
_FINE = 8


@dataclass(frozen=True)
class TextStyle:
    size: float
    weight: QFont.Weight = REGULAR
    colour: str = LIGHT.text
    spacing: float = 1.3

    @property
    def leading(self) -> float:
        return self.size * self.spacing

    @cached_property
    def _font(self) -> QFont:
        font = inter(self.size * _FINE, self.weight)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        font.setFeature(QFont.Tag("calt"), 0)  # its swapped glyphs cannot be searched for or copied in a PDF
        return font

    @cached_property
    def _metrics(self) -> QFontMetricsF:
        return QFontMetricsF(self._font)

    def width(self, text: str) -> float:
        return self._metrics.horizontalAdvance(text) / _FINE

    def wrapped(self, text: str, width: float) -> list[str]:
        paragraphs = text.expandtabs(4).splitlines()
        return [line_of(paragraph, line) for paragraph in paragraphs for line in self._broken(paragraph, width)]

    def at(self, x: float, y: float, line: str) -> Mark:
        """Return a mark that paints one line with its top left corner at (x, y)."""

        def mark(painter: QPainter) -> None:
            painter.save()
            painter.scale(1 / _FINE, 1 / _FINE)
            painter.setFont(self._font)
            painter.setPen(QColor(self.colour))
            painter.drawText(QPointF(x, y + self.leading / 2 + self.size * 0.36) * _FINE, line)
            painter.restore()

        return mark

    def block(self, x: float, y: float, lines: Sequence[str]) -> list[Mark]:
        return [self.at(x, y + number * self.leading, line) for number, line in enumerate(lines)]

    def centred(self, middle: float, y: float, lines: Sequence[str]) -> list[Mark]:
        return [self.at(middle - self.width(line) / 2, y + n * self.leading, line) for n, line in enumerate(lines)]

    def strips(self, text: str, width: float, *, keep: bool = False) -> list[Strip]:
        return [Strip(self.leading, [self.at(0, 0, line)], keep) for line in self.wrapped(text, width)]

    def _broken(self, paragraph: str, width: float) -> Iterator[str]:
        if self.width(paragraph) <= width + 0.01:
            yield paragraph
            return
        layout, units = QTextLayout(paragraph, self._font), paragraph.encode("utf-16-le")  # as Qt counts them
        for line in wrap_lines(layout, width * _FINE):
            yield units[2 * line.textStart() : 2 * (line.textStart() + line.textLength())].decode("utf-16-le").rstrip()


def rule(x: float, y: float, width: float, colour: str = RULE, weight: float = 0.5) -> Mark:
    def mark(painter: QPainter) -> None:
        painter.setPen(QPen(QColor(colour), weight, c=Qt.PenCapStyle.FlatCap))
        painter.drawLine(QLineF(x, y, x + width, y))

    return mark


def box(rect: QRectF, radius: float, *, fill: str = "", edge: str = "", weight: float = 0.6) -> Mark:
    inside, outline = QColor(fill) if fill else None, QColor(edge) if edge else None
    return lambda painter: rounded(painter, rect, radius, inside, outline, weight)


def picture(rect: QRectF, drawing: Drawing) -> Mark:
    def mark(painter: QPainter) -> None:
        painter.save()
        with _light_palette():
            drawing(painter, rect)
        painter.restore()

    return mark


@contextmanager
def _light_palette() -> Iterator[None]:
    """Switch to the light palette for a while, since portraits take the theme's colours and paper is white."""
    palette, look.palette = look.palette, LIGHT
    try:
        yield
    finally:
        look.palette = palette
