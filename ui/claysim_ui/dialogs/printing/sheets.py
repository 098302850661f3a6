"""A character sheet: a page for each, with room to write on, and more pages if it needs them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from PySide6.QtCore import QRectF

from claysim.engine.ruleset import AnyRuleset
from claysim_ui.dialogs.printing.fields import FieldShape, PrintedField, PrintedSheet
from claysim_ui.dialogs.printing.header_footer import CAPITALS, PrintArea, header
from claysim_ui.dialogs.printing.paper import Mark, Page, Paper, Strip, height_of, moved, paginate
from claysim_ui.dialogs.printing.text import RULE, WASH, TextStyle, box, rule
from claysim_ui.theme.fonts import BOLD, MEDIUM
from claysim_ui.theme.tokens import LIGHT

_FIGURE, _HEADING = TextStyle(24, BOLD), TextStyle(9, BOLD, spacing=1.7)
_LABEL, _VALUE, _RULED = TextStyle(8, MEDIUM, LIGHT.quiet), TextStyle(10.5), TextStyle(10.5, spacing=1.75)
_GAP, _COLUMNS, _MOST_FIGURES = 8, 4, 6
_FEWEST_LINES = 2


def sheets(ruleset: AnyRuleset, printed_sheets: Iterable[PrintedSheet], paper: Paper) -> Iterator[Page]:
    for sheet in printed_sheets:
        frame = PrintArea(ruleset, paper, sheet.credit)
        again = [*_HEADING.strips(f"{sheet.name or ruleset.name}, continued", frame.width), Strip(_GAP)]
        pages = list(paginate(_strips(ruleset, sheet, frame.width), frame.height, again))
        pages[-1] += [_ruled([""], frame.width)] * int((frame.height - height_of(pages[-1])) / _RULED.leading)
        yield from (frame.page(strips, number) for number, strips in enumerate(pages, 1))


def _strips(ruleset: AnyRuleset, sheet: PrintedSheet, width: float) -> Iterator[Strip]:
    yield header(ruleset, sheet.name, sheet.series, sheet.portrait, width)
    figures = sheet.figures
    for first in range(0, len(figures), _MOST_FIGURES):
        yield _figures(figures[first : first + _MOST_FIGURES], width)
    sections: dict[str, list[PrintedField]] = {"": []}
    for field in sheet.fields:
        if field.shape not in (FieldShape.FIGURE, FieldShape.PROSE):
            sections.setdefault(field.section, []).append(field)
    for title, fields in sections.items():
        yield from _heading(title, width)
        yield from _fields([field for field in fields if field.shape not in (FieldShape.LIST, FieldShape.TABLE)], width)
        yield from (_table(field, width) for field in fields if field.shape == FieldShape.TABLE)
        for field in (field for field in fields if field.shape == FieldShape.LIST):
            if field.label != title:
                yield from _LABEL.strips(field.label, width, keep=True)
            yield from _list(field, width)
    # Whatever is left of the page is ruled, so the notes come last.
    prose = [field for field in sheet.fields if field.shape == FieldShape.PROSE]
    notes, *others = prose or [PrintedField("Notes", FieldShape.PROSE)]
    for field in (*(field for field in others if field.value), notes):
        yield from _heading(field.label, width)
        yield from (_ruled([line], width) for line in _RULED.wrapped(field.value, width) or [""])


def _heading(title: str, width: float) -> list[Strip]:
    return [Strip(4, keep=True), *_HEADING.strips(title.upper(), width, keep=True)] if title else []


def _figures(figures: Sequence[PrintedField], width: float) -> Strip:
    each = (width + _GAP) / max(len(figures), 3) - _GAP
    labels = [CAPITALS.wrapped(field.label.upper(), each - 16) for field in figures]
    values = [_FIGURE.wrapped(field.value, each - 12) for field in figures]
    top = 10 + max(map(len, labels)) * CAPITALS.leading
    height = top + max(*map(len, values), 1) * _FIGURE.leading + 5
    marks = []
    for place, field in enumerate(figures):
        inside = [
            box(QRectF(0, 0, each, height), 8, fill=WASH if field.value else "", edge=RULE),
            *CAPITALS.block(9, 8, labels[place]),
            *_FIGURE.block(8, top, values[place]),
        ]
        if field.of is not None:
            words = f"Initial {field.of}"
            inside.append(_LABEL.at(each - max(_LABEL.width(words) + 9, 0 if field.of else 56), 7.5, words))
        marks.append(moved(place * (each + _GAP), 0, inside))
    return Strip(height + _GAP, marks)


def _fields(fields: Sequence[PrintedField], width: float) -> Iterator[Strip]:
    """Lay out fields as rows of boxes, each as many columns wide as its value needs."""
    six_numbers = len(fields) == _MOST_FIGURES and all(field.shape == FieldShape.NUMBER for field in fields)
    columns = _MOST_FIGURES if six_numbers else _COLUMNS
    step = (width + _GAP) / columns
    row: list[tuple[PrintedField, int]] = []
    for field in fields:
        needs = max(_VALUE.width(field.value), sum(_VALUE.width(choice) + 24 for choice in field.entries)) + 16 + _GAP
        span = columns if needs > 2 * step else 1 if field.shape == FieldShape.NUMBER and needs <= step else 2
        if sum(span for _, span in row) + span > columns:
            yield _row(row, step)
            row = []
        row.append((field, span))
    if row:
        yield _row(row, step)


def _row(row: Sequence[tuple[PrintedField, int]], step: float) -> Strip:
    widths = [span * step - _GAP for _, span in row]
    labels = [
        _LABEL.wrapped(field.label, width) if field.label != field.section else []
        for (field, _), width in zip(row, widths, strict=True)
    ]
    insides = [_inside(field, width - 16) for (field, _), width in zip(row, widths, strict=True)]
    top, height = max(map(len, labels)) * _LABEL.leading + 2, max(lines for lines, _ in insides) * _VALUE.leading + 9
    marks, x = [], 0.0
    for width, label, (_, inside) in zip(widths, labels, insides, strict=True):
        marks += [*_LABEL.block(x, 0, label), box(QRectF(x, top, width, height), 5, edge=RULE)]
        marks.append(moved(x + 8, top + 4.5, inside))
        x += width + _GAP
    return Strip(top + height + 6, marks)


def _inside(field: PrintedField, width: float) -> tuple[int, list[Mark]]:
    """Return the line count and the marks for a box's content: its value, or a ring to tick for each choice."""
    if not field.entries:
        lines = _VALUE.wrapped(field.value, width)
        return max(len(lines), 1), _VALUE.block(0, 0, lines)
    marks: list[Mark] = []
    x, line = 0.0, 0
    for choice in field.entries:
        if x and x + 12 + _VALUE.width(choice) > width:
            x, line = 0, line + 1
        y = line * _VALUE.leading
        fill = LIGHT.text if choice in field.ticked else ""
        marks += [box(QRectF(x, y + 2.8, 8, 8), 4, fill=fill, edge=LIGHT.quiet), _VALUE.at(x + 12, y, choice)]
        x += _VALUE.width(choice) + 24
    return line + 1, marks


def _table(field: PrintedField, width: float) -> Strip:
    each, top = width / len(field.entries), _LABEL.leading + 2
    height = field.room * _RULED.leading
    marks = [box(QRectF(0, top, width, height), 5, edge=RULE)]
    marks += (rule(0, top + row * _RULED.leading, width) for row in range(1, field.room))
    marks += (_LABEL.at(place * each, 0, heading) for place, heading in enumerate(field.entries))
    marks += (box(QRectF(place * each, top, 0.5, height), 0, fill=RULE) for place in range(1, len(field.entries)))
    return Strip(top + height + 6, marks)


def _list(field: PrintedField, width: float) -> Iterator[Strip]:
    """Lay out entries on two columns of ruled lines. Unless they are numbered, at least one line is left free."""
    each, entries = (width - 2 * _GAP) / 2, list(field.entries)
    count = max(field.room or 2 * _FEWEST_LINES, len(entries) + (not field.numbered))
    entries += [""] * (count + count % 2 - len(entries))
    if field.numbered:
        entries = [f"{n}. {entry}" if n <= field.room else entry for n, entry in enumerate(entries, 1)]
    wrapped = [_RULED.wrapped(entry, each) or [""] for entry in entries]
    for left, right in zip(wrapped[::2], wrapped[1::2], strict=True):
        yield from (_ruled(lines, each) for lines in zip_longest(left, right, fillvalue=""))
    yield Strip(6)


def _ruled(lines: Sequence[str], each: float) -> Strip:
    places = [(place * (each + 2 * _GAP), line) for place, line in enumerate(lines)]
    marks = [mark for x, line in places for mark in (_RULED.at(x, 1, line), rule(x, _RULED.leading - 1, each))]
    return Strip(_RULED.leading, marks)
