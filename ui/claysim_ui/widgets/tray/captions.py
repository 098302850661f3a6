"""Lays out the tray's line of captions."""

from dataclasses import dataclass
from itertools import pairwise

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from claysim_ui.kit.bidi import ordered
from claysim_ui.kit.paint import shrunk_to_fit
from claysim_ui.theme.fonts import BOLD, MEDIUM, inter
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import FELT, IVORY, die_colours
from claysim_ui.widgets.tray.layout import Box
from claysim_ui.widgets.tray.pieces import TrayCaption
from claysim_ui.widgets.tray.scene import TrayScene
from claysim_ui.widgets.tray.shading import mix

_MARGIN, _GAP = 8, 12
_SMALLEST = 12


@dataclass(frozen=True)
class FeltLabel:
    text: str
    font: QFont
    colour: QColor
    rect: QRectF

    def paint(self, painter: QPainter) -> None:
        painter.setFont(self.font)
        painter.setPen(self.colour)
        painter.drawText(self.rect, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, ordered(self.text))


def labels(scene: TrayScene, hint: str) -> list[FeltLabel]:
    """Lay out the captions under their dice, or in the middle if there are no dice. With neither, lay out the hint."""
    anchors = _anchors(scene)
    if scene.dice:
        return _lay_out_line(anchors, scene.caption_band, scene.text_size)
    middle = scene.walls.centre[0]
    if anchors:
        return _lay_out_line([(middle, caption) for _, caption in anchors], scene.walls, scene.text_size * 1.4)
    return _lay_out_line([(middle, TrayCaption(hint))], scene.walls, scene.text_size) if hint else []


def _anchors(scene: TrayScene) -> list[tuple[float, TrayCaption]]:
    """Return each caption with the preferred x of its centre, from left to right."""
    zones = scene.layout.zones
    gaps = [(left.right + right.left) / 2 for left, right in pairwise(zones.values())] or [scene.walls.centre[0]]
    anchors, quiet = [], 0
    for caption in scene.captions:
        if caption.side is None:
            lone = all(other.side is None for other in scene.captions)
            anchors.append((scene.walls.centre[0] if lone else gaps[min(quiet, len(gaps) - 1)], caption))
            quiet += 1
        else:
            anchors.append((zones[caption.side].centre[0] if len(zones) > 1 else gaps[0], caption))
    if scene.more:
        anchors.append((scene.walls.right, TrayCaption(f"+ {scene.more:,} more")))
    return sorted((anchor for anchor in anchors if anchor[1].text.strip()), key=lambda anchor: anchor[0])


def _lay_out_line(anchors: list[tuple[float, TrayCaption]], band: Box, size: float) -> list[FeltLabel]:
    if not anchors:
        return []
    texts = [" ".join(caption.text.split()) for _, caption in anchors]
    gap = min(_GAP, band.width / len(anchors) / 4)
    room = band.width - 2 * _MARGIN - gap * (len(anchors) - 1)
    for scale in (1, 0.9, 0.8, 0.7):  # smaller type is better than lost words, up to a point
        fonts = [_font(caption, size * scale) for _, caption in anchors]
        widths = [QFontMetricsF(font).horizontalAdvance(text) + 1 for font, text in zip(fonts, texts, strict=True)]
        if sum(widths) <= room:
            break
    widths = shrunk_to_fit(widths, room)
    lefts = _spaced([middle for middle, _ in anchors], widths, gap, band.left + _MARGIN, band.right - _MARGIN)
    return [
        FeltLabel(
            QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, width),
            font,
            mix(QColor(IVORY), QColor(FELT), 0.28)
            if caption.side is None
            else QColor(die_colours(caption.side, caption.colour).on_felt),
            QRectF(left, band.top, width, band.height),
        )
        for (_, caption), text, font, left, width in zip(anchors, texts, fonts, lefts, widths, strict=True)
    ]


def _font(caption: TrayCaption, size: float) -> QFont:
    if caption.side is None:
        return inter(max(look.px(_SMALLEST), size * 0.4 + 6.5), MEDIUM)
    return inter(max(look.px(_SMALLEST), size), BOLD)


def _spaced(middles: list[float], widths: list[float], gap: float, low: float, high: float) -> list[float]:
    """Return left edges that put each caption as near its preferred centre as it can be without overlap."""
    lefts = []
    for middle in middles:  # those with the same anchor are centred on it together
        run = sum(width + gap for other, width in zip(middles, widths, strict=True) if other == middle) - gap
        lefts.append(max(low, middle - run / 2))
    for index in range(1, len(lefts)):
        lefts[index] = max(lefts[index], lefts[index - 1] + widths[index - 1] + gap)
    edge = high
    for index in reversed(range(len(lefts))):
        lefts[index] = min(lefts[index], edge - widths[index])
        edge = lefts[index] - gap
    return lefts
