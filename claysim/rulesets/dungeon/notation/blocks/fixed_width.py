"""Reads text that is laid out with spaces or tabs: pages in two columns, and tables whose cells line up."""

import re
from collections.abc import Callable, Iterator, Sequence

from claysim.rulesets.dungeon.notation.blocks.labels import key_of

_ARMOUR = r"(?:Armou?r Class|AC)\b"
_ON_THE_LEFT = re.compile(rf"\s*{_ARMOUR}", re.IGNORECASE)
_ON_THE_RIGHT = re.compile(rf"(?<=  ){_ARMOUR}", re.IGNORECASE)
_CELL = re.compile(r"\S+(?: \S+)*")
_NARROWEST_COLUMN = 20

# Given the lines, the place of one and the first place that is still free: a span round it, and what replaces that.
_Finder = Callable[[Sequence[str], int, int], tuple[range, Sequence[str]] | None]


def rearranged(lines: Sequence[str]) -> list[str]:
    """Return the lines with a page's right column after its left, and with `|` between a table's cells."""
    in_order = [line.lstrip("\f") for line in _replaced(lines, _two_columns)]
    return list(_replaced(list(_replaced(in_order, _tabbed_table)), _table))


def _replaced(lines: Sequence[str], find: _Finder) -> Iterator[str]:
    done = 0
    for at, line in enumerate(lines):
        if at >= done and ("  " in line or "\t" in line) and (found := find(lines, at, done)):
            yield from lines[done : found[0].start]
            yield from found[1]
            done = found[0].stop
    yield from lines[done:]


def _span(lines: Sequence[str], at: int, first: int, fits: Callable[[str], bool]) -> range:
    """Return the places of the lines round one, on its page, that all fit."""
    start, stop = at, at + 1
    while start > first and not lines[start].startswith("\f") and fits(lines[start - 1].lstrip("\f")):
        start -= 1
    while stop < len(lines) and not lines[stop].startswith("\f") and fits(lines[stop]):
        stop += 1
    return range(start, stop)


def _two_columns(lines: Sequence[str], at: int, first: int) -> tuple[range, Sequence[str]] | None:
    if not (right := _ON_THE_RIGHT.search(lines[at].lstrip("\f"), _NARROWEST_COLUMN)):
        return None
    edge = right.start()
    span = _span(lines, at, first, lambda line: not line[edge - 2 : edge].strip())
    page = [lines[place].lstrip("\f") for place in span]
    left = [line[:edge].rstrip() for line in page]
    if not any(map(_ON_THE_LEFT.match, left)):
        return span, page
    return span, [*left, *(line[edge:] for line in page)]


def _tabbed_table(lines: Sequence[str], at: int, first: int) -> tuple[range, Sequence[str]] | None:
    """Find a table with one tab after each cell, where an empty cell still holds its column's place."""
    cells = lines[at].split("\t")
    if len(cells) < 3 or not all(cells) or key_of(cells[0]) != "ac":
        return None
    span = _span(lines, at, first, lambda line: line.count("\t") == len(cells) - 1 and "|" not in line)
    rows = [lines[place].split("\t") for place in span]
    return span, _as_table(rows) or lines[span.start : span.stop]


def _as_table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Return rows with `|` between their cells, or nothing unless hit dice are among their labels."""
    return [f"|{'|'.join(row)}|" for row in rows] if any(key_of(row[0]) == "hd" for row in rows) else []


def _table(lines: Sequence[str], at: int, first: int) -> tuple[range, Sequence[str]] | None:
    cells = list(_CELL.finditer(lines[at])) if _ON_THE_LEFT.match(lines[at]) else []
    if len(cells) < 3 or key_of(cells[0][0]) != "ac" or "|" in lines[at] or "\t" in lines[at]:
        return None
    starts = [cell.start() for cell in cells]
    edges = set(starts)

    def fits(line: str) -> bool:
        own = {cell.start() for cell in _CELL.finditer(line)}
        return own <= edges and bool(own - {starts[0]}) and not any(line[at - 1 : at].strip() for at in starts[1:])

    span = _span(lines, at, first, fits)
    rows = [[lines[place][a:b].strip() for a, b in zip(starts, [*starts[1:], None], strict=True)] for place in span]
    return span, _as_table(rows) or lines[span.start : span.stop]
