"""Lays out and paints one line of the log: its words, names, dice and changes, wrapped to a width.

`QTextLayout` breaks and orders the text, so any script works. A die is a placeholder letter, stretched to its width.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QGlyphRun, QPainter, QTextCharFormat, QTextLayout

from claysim.dice import Die
from claysim.engine.lines import Change, Faces, Name, Span, Strong
from claysim_ui.kit.bidi import isolated, ordered
from claysim_ui.kit.paint import CENTRE, rounded, width_of, wrap_lines, write
from claysim_ui.theme.fonts import BOLD, REGULAR, SEMIBOLD, inter
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import PIPS, die_colours

SIZE, LEADING, DIE = 13, 21, 17
_MOST_DICE = 40
_SPACES = re.compile(r"[^\S\N{NO-BREAK SPACE}]+")


class LineLayout(NamedTuple):
    """A line that is ready to paint. Positions are from its top left corner."""

    height: int
    glyphs: list[tuple[QGlyphRun, str | int]]  # each with its colour: a token, or a side
    dice: list[tuple[Die, QRectF]]

    def paint(self, painter: QPainter, at: QPointF, side_colours: Mapping[int, str]) -> None:
        for run, ink in self.glyphs:
            painter.setPen(look.colour(ink) if isinstance(ink, str) else look.side(ink, side_colours.get(ink, "")))
            painter.drawGlyphRun(at, run)
        for die, rect in self.dice:
            _paint_face(painter, die, rect.translated(at))


class _Piece(NamedTuple):
    text: str
    content: str | int | Die | None  # the colour of its text, or the die that it stands for, or None for a gap
    weight: QFont.Weight = REGULAR
    width: float = 0  # that a gap or a die is stretched to


def lay_out(spans: Sequence[Span], width: float, scale: float) -> LineLayout:
    """Wrap a line's spans to a width. `scale` is `look.scale`, given so that the result can be cached."""
    pieces = [piece for span in spans for piece in _pieces(span)][1:]  # no gap before the first
    layout = QTextLayout("\u200e" + "".join(piece.text for piece in pieces), inter(SIZE * scale))
    ranges, start = [], 1  # after the mark that makes the line run left to right
    for piece in pieces:
        styled = QTextLayout.FormatRange()
        styled.start, styled.length = start, len(piece.text.encode("utf-16-le")) // 2  # as Qt counts
        styled.format = _format(piece.text if piece.width else "", piece.weight, piece.width, scale)
        ranges.append(styled)
        start += styled.length
    layout.setFormats(ranges)
    metrics, leading, size = QFontMetricsF(layout.font()), look.px(LEADING), look.px(DIE)
    baseline = (leading + metrics.ascent() - metrics.descent()) / 2
    for row, line in enumerate(wrap_lines(layout, width)):
        line.setPosition(QPointF(0, row * leading + baseline - line.ascent()))  # a fallback font may be taller
    result = LineLayout(layout.lineCount() * leading, [], [])
    for piece, styled in zip(pieces, ranges, strict=True):
        if isinstance(piece.content, Die):
            at = layout.glyphRuns(styled.start, 1)[0].positions()[0]
            top = at.y() // leading * leading + (leading - size) / 2
            result.dice.append((piece.content, QRectF(at.x(), top, piece.width, size)))
        elif piece.content is not None:
            result.glyphs.extend((run, piece.content) for run in layout.glyphRuns(styled.start, styled.length))
    return result


@lru_cache(maxsize=64)
def _format(stretched: str, weight: QFont.Weight, width: float, scale: float) -> QTextCharFormat:
    style = QTextCharFormat()
    style.setFontWeight(weight)
    if stretched:
        style.setFontLetterSpacingType(QFont.SpacingType.AbsoluteSpacing)
        style.setFontLetterSpacing(width - width_of(stretched, inter(SIZE * scale)))
    return style


def _pieces(span: Span) -> Iterator[_Piece]:
    """Yield a span's text or dice, each after a gap."""
    if isinstance(span, Faces):
        for place, die in enumerate(span.dice[:_MOST_DICE]):
            yield _Piece(" ", None, width=2 if place else 6)
            yield _Piece("x", die, width=look.px(DIE + 7 * max(len(die.shown) - 1.4, 0)))
        if len(span.dice) > _MOST_DICE:
            yield from _pieces(f"and\N{NO-BREAK SPACE}{len(span.dice) - _MOST_DICE:,}\N{NO-BREAK SPACE}more")
    elif text := _SPACES.sub(" ", str(span)).strip():
        yield _Piece(" ", None, width=1.5 * width_of(" ", look.font(SIZE)))
        match span:
            case Name(side=side):
                yield _Piece(isolated(text), side, SEMIBOLD)
            case Strong():
                yield _Piece(ordered(text), "text", SEMIBOLD)
            case Change(before, after):
                colour = "bad" if after < before else "good" if after > before else "quiet"
                yield _Piece(text.replace(" ", "\N{NO-BREAK SPACE}"), colour, SEMIBOLD)
            case _:
                yield _Piece(ordered(text), "quiet")


def _paint_face(painter: QPainter, die: Die, rect: QRectF) -> None:
    ivory = die_colours(0)
    ink = QColor(ivory.ink) if die.kept else look.colour("quiet")
    rounded(painter, rect, look.px(4), QColor(ivory.body) if die.kept else None, look.colour("quiet", 0.55))
    if die.sides == 6 and die.counts_as is None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink)
        for x, y in PIPS.get(die.face, ()):
            pip = rect.center() + QPointF(x, y) * rect.width() * 0.245
            painter.drawEllipse(pip, rect.width() * 0.098, rect.width() * 0.098)
    else:
        write(painter, rect, die.shown, look.font(10.5, BOLD), ink, CENTRE)
    if not die.kept:
        painter.setPen(ink)
        painter.drawLine(rect.bottomLeft(), rect.topRight())
