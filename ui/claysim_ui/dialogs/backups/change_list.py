"""A list whose rows have a title, a line under it, and perhaps a chip for the kind of change."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from claysim.library.backups.comparing import ChangeKind
from claysim_ui.kit.lists import PaintedList, paint_lines
from claysim_ui.theme.look import look

_COLOURS = {ChangeKind.RETURNS: "good", ChangeKind.REVERTS: "accent", ChangeKind.LEAVES: "warning"}
_COLOURS |= {ChangeKind.NEW: "good", ChangeKind.UPDATED: "accent", ChangeKind.DIFFERS: "warning"}

ChangeRow = tuple[str, str, ChangeKind | None]  # a title, a line under it, and a chip


def _paint(painter: QPainter, rect: QRectF, line: ChangeRow) -> None:
    title, under, kind = line
    rect = rect.adjusted(12, look.px(7), -12, -look.px(7))
    paint_lines(painter, rect, title, under, *(() if kind is None else (kind, _COLOURS[kind])))


class ChangeList(PaintedList[ChangeRow]):
    def __init__(self, name: str) -> None:
        super().__init__(name, 52, lambda line: ". ".join(filter(None, (line[0], line[2], line[1]))), _paint)
