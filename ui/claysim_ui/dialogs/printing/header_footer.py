"""The header of the first page and the footer of every page, for sheets and lists."""

from PySide6.QtCore import QRectF

from claysim.engine.ruleset import AnyRuleset
from claysim_ui.dialogs.printing.paper import MARGIN, Mark, Paper, Strip, height_of, stacked
from claysim_ui.dialogs.printing.text import RULE, TextStyle, box, picture, rule
from claysim_ui.kit.pictures import Drawing
from claysim_ui.theme.fonts import BOLD, SEMIBOLD
from claysim_ui.theme.tokens import LIGHT

CAPITALS = TextStyle(7, SEMIBOLD, LIGHT.quiet)
_TITLE, _SMALL_PRINT = TextStyle(24, BOLD, spacing=1.15), TextStyle(7, colour=LIGHT.quiet)
_PORTRAIT = 64


def header(ruleset: AnyRuleset, title: str, about: str, portrait: Drawing | None, width: float) -> Strip:
    """Return the first page's header. A missing title leaves a line to write on, and a missing portrait a frame."""
    left, frame = _PORTRAIT + 16, QRectF(0, 0, _PORTRAIT, _PORTRAIT)
    lines = _TITLE.wrapped(title, width - left)
    height = max(_PORTRAIT, 26 + len(lines) * _TITLE.leading)
    marks = [
        box(frame, 10, edge=RULE) if portrait is None else picture(frame, portrait),
        CAPITALS.at(left, 9, " · ".join(filter(None, (ruleset.name, about))).upper()),
        *(_TITLE.block(left, 22, lines) or [rule(left, 56, width - left)]),
        rule(0, height + 12, width, ruleset.colour, 2),
    ]
    return Strip(height + 26, marks)


class PrintArea:
    """The part of a page inside its margins and above its footer."""

    def __init__(self, ruleset: AnyRuleset, paper: Paper, credit: str = "") -> None:
        self.width = paper.size.width() - 2 * MARGIN
        self._credit = _SMALL_PRINT.strips(credit or ruleset.credit or ruleset.name, self.width - 80)
        self._foot = paper.size.height() - MARGIN - height_of(self._credit) + 8
        self.height = self._foot - MARGIN - 12

    def page(self, strips: list[Strip], number: int) -> list[Mark]:
        words = "Claysim" if number == 1 else f"Claysim · page {number}"
        return [
            stacked(MARGIN, MARGIN, strips),
            stacked(MARGIN, self._foot, self._credit),
            _SMALL_PRINT.at(MARGIN + self.width - _SMALL_PRINT.width(words), self._foot, words),
        ]
