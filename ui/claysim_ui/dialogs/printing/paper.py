"""Paper sizes, and pagination of horizontal strips. Every measure is in points."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from PySide6.QtCore import QLocale, QSizeF
from PySide6.QtGui import QPageSize, QPainter

Mark = Callable[[QPainter], object]
Page = Sequence[Mark]

MARGIN = 42
_LETTER_COUNTRIES = {"US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PR"}


class Paper(StrEnum):
    A4 = "A4"
    LETTER = "Letter"

    @classmethod
    def local(cls) -> "Paper":
        return cls.LETTER if QLocale.territoryToCode(QLocale.system().territory()) in _LETTER_COUNTRIES else cls.A4

    @property
    def page_size(self) -> QPageSize:
        return QPageSize(QPageSize.PageSizeId.A4 if self == Paper.A4 else QPageSize.PageSizeId.Letter)

    @property
    def size(self) -> QSizeF:
        return self.page_size.size(QPageSize.Unit.Point)


@dataclass(frozen=True)
class Strip:
    """A horizontal band that is never split between pages. Its marks are relative to its top left corner."""

    height: float
    marks: Sequence[Mark] = ()
    keep: bool = False  # with the next strip, as a heading is


def moved(x: float, y: float, marks: Iterable[Mark]) -> Mark:
    return partial(_moved, x, y, tuple(marks))


def _moved(x: float, y: float, marks: Sequence[Mark], painter: QPainter) -> None:
    painter.save()
    painter.translate(x, y)
    for mark in marks:
        mark(painter)
    painter.restore()


def height_of(strips: Iterable[Strip]) -> float:
    return sum(strip.height for strip in strips)


def stacked(x: float, y: float, strips: Iterable[Strip]) -> Mark:
    marks, top = [], 0.0
    for strip in strips:
        marks.append(moved(0, top, strip.marks))
        top += strip.height
    return moved(x, y, marks)


def paginate(strips: Iterable[Strip], room: float, again: Sequence[Strip]) -> Iterator[list[Strip]]:
    """Split strips into pages no taller than `room`. Each page after the first begins with `again`."""
    frame: list[Strip] = []
    used = 0.0
    for group in _groups(strips, (room - height_of(again)) / 2):
        if frame and used + height_of(group) > room:
            yield frame
            frame, used = list(again), height_of(again)
        frame += group
        used += height_of(group)
    yield frame


def _groups(strips: Iterable[Strip], tallest: float) -> Iterator[list[Strip]]:
    group: list[Strip] = []
    for strip in strips:
        if group and height_of(group) + strip.height > tallest:
            yield group
            group = []
        group.append(strip)
        if not strip.keep:
            yield group
            group = []
    if height_of(strip for strip in group if strip.marks):
        yield group
