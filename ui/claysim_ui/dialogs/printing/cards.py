"""Lays out sheets as playing cards, nine to a page. A long sheet continues on another card."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest

from PySide6.QtCore import QRectF

from claysim.engine.ruleset import AnyRuleset
from claysim_ui.dialogs.printing.fields import FieldShape, PrintedField, PrintedSheet
from claysim_ui.dialogs.printing.paper import Mark, Page, Paper, Strip, height_of, moved, paginate, stacked
from claysim_ui.dialogs.printing.text import RULE, WASH, TextStyle, box, picture, rule
from claysim_ui.theme.fonts import BOLD, MEDIUM, SEMIBOLD
from claysim_ui.theme.tokens import LIGHT

ACROSS = DOWN = 3
TO_A_PAGE = ACROSS * DOWN
WIDTH, HEIGHT = 63 * 72 / 25.4, 88 * 72 / 25.4

_PAD, _PORTRAIT, _LABELS = 11, 34, 54
_INSIDE = WIDTH - 2 * _PAD
_HALF = _INSIDE / 2 - 4
_ROOMY = 6  # fields that fit with a line each
_NAME, _LONG_NAME = TextStyle(12, BOLD, spacing=1.15), TextStyle(8.5, BOLD, spacing=1.15)
_FIGURE, _CAPITALS = TextStyle(12, BOLD), TextStyle(5, SEMIBOLD, LIGHT.quiet)
_LABEL, _VALUE = TextStyle(6.5, MEDIUM, LIGHT.quiet, 1.5), TextStyle(7.5)
_SMALL_PRINT = TextStyle(4.5, colour=LIGHT.quiet)


def cards(ruleset: AnyRuleset, printed_sheets: Iterable[PrintedSheet], paper: Paper) -> Iterator[Page]:
    left, top = (paper.size.width() - ACROSS * WIDTH) / 2, (paper.size.height() - DOWN * HEIGHT) / 2
    deck = (card for sheet in printed_sheets for card in _cards(ruleset, sheet))
    while dealt := list(islice(deck, TO_A_PAGE)):
        yield [moved(left + n % ACROSS * WIDTH, top + n // ACROSS * HEIGHT, card) for n, card in enumerate(dealt)]


def _cards(ruleset: AnyRuleset, sheet: PrintedSheet) -> Iterator[list[Mark]]:
    credit = _SMALL_PRINT.strips(sheet.credit or ruleset.credit or ruleset.name, _INSIDE)
    foot = HEIGHT - _PAD + 3 - height_of(credit)
    again = [*_LONG_NAME.strips(f"{sheet.name or ruleset.name}, continued", _INSIDE), _underline(ruleset)]
    frames = paginate(_strips(ruleset, sheet), foot - _PAD - 3, again)
    for strips in frames if sheet.name else islice(frames, 1):
        outline = box(QRectF(0, 0, WIDTH, HEIGHT), 8, edge=RULE, weight=0.5)
        yield [outline, stacked(_PAD, _PAD, strips), stacked(_PAD, foot, credit)]


def _strips(ruleset: AnyRuleset, sheet: PrintedSheet) -> Iterator[Strip]:
    yield _head(sheet)
    yield _underline(ruleset)
    figures = sheet.figures
    rows = -(-len(figures) // 4)
    for row in range(rows):
        yield _figures(figures[row * len(figures) // rows : (row + 1) * len(figures) // rows])
    told = [
        field
        for field in sheet.fields
        if field.shape not in (FieldShape.FIGURE, FieldShape.TABLE) and not (sheet.name and field.usual)
    ]
    brief = [field for field in told if _is_brief(field) and len(told) > _ROOMY]
    for field in told:
        if field not in brief and field.shape not in (FieldShape.LIST, FieldShape.PROSE):
            yield from _labelled(field)
    yield from (_side_by_side(brief[first : first + 2]) for first in range(0, len(brief), 2))
    for field in sorted(told, key=lambda field: field.shape == FieldShape.PROSE):
        if field.shape == FieldShape.PROSE and field.value:
            yield from (Strip(3, keep=True), *_VALUE.strips(field.value, _INSIDE))
        elif field.shape in (FieldShape.LIST, FieldShape.PROSE):
            yield from _labelled(field)


def _is_brief(field: PrintedField) -> bool:
    """Return whether a field fits in half a line. On a blank card only a number does."""
    if field.shape not in ((FieldShape.NUMBER, FieldShape.WORDS) if field.value else (FieldShape.NUMBER,)):
        return False
    return _LABEL.width(field.label) + max(_VALUE.width(field.value), 14) + 4 <= _HALF


def _side_by_side(fields: Sequence[PrintedField]) -> Strip:
    marks = []
    for x, field in zip((0, _INSIDE - _HALF), fields, strict=False):
        marks += [_LABEL.at(x, 0, field.label), _VALUE.at(x + _HALF - _VALUE.width(field.value), 0, field.value)]
        marks.append(rule(x, _VALUE.leading + 0.5, _HALF, weight=0.3))
    return Strip(_VALUE.leading + 2, marks)


def _head(sheet: PrintedSheet) -> Strip:
    left, frame = _PORTRAIT + 7, QRectF(0, 0, _PORTRAIT, _PORTRAIT)
    if sheet.portrait is None:
        return Strip(_PORTRAIT, [box(frame, 6, edge=RULE), rule(left, _PORTRAIT - 5, _INSIDE - left)])
    face = _NAME if len(_NAME.wrapped(sheet.name, _INSIDE - left)) <= 2 else _LONG_NAME
    lines = face.wrapped(sheet.name, _INSIDE - left)
    spare = _PORTRAIT - len(lines) * face.leading
    name = face.block(left, max(spare, 0) / 2, lines)
    return Strip(_PORTRAIT - min(spare, 0), [picture(frame, sheet.portrait), *name])


def _underline(ruleset: AnyRuleset) -> Strip:
    return Strip(12, [rule(0, 6, _INSIDE, ruleset.colour, 1.2)])


def _figures(figures: Sequence[PrintedField]) -> Strip:
    each = (_INSIDE + 3) / len(figures) - 3
    labels = [_CAPITALS.wrapped(field.label.upper(), each - 2) for field in figures]
    texts = [f"{field.value}/{field.of}" if field.of not in (None, field.value) else field.value for field in figures]
    face = _FIGURE if all(_FIGURE.width(text) <= each - 2 for text in texts) else _LONG_NAME
    values = [face.wrapped(text, each - 2) for text in texts]
    top = 4 + max(map(len, labels)) * _CAPITALS.leading
    height = top + max(max(map(len, values)) * face.leading, _FIGURE.leading) + 2
    marks = []
    for place, (label, value) in enumerate(zip(labels, values, strict=True)):
        x = place * (each + 3)
        marks.append(box(QRectF(x, 0, each, height), 4, fill=WASH if value else "", edge=RULE, weight=0.4))
        marks += [*_CAPITALS.centred(x + each / 2, 4, label), *face.centred(x + each / 2, top, value)]
    return Strip(height + 4, marks)


def _labelled(field: PrintedField) -> Iterator[Strip]:
    texts = field.entries if field.shape == FieldShape.LIST else (field.value,)
    # Long entries take back the room that a short label leaves.
    cramped = any(_VALUE.width(text) > _INSIDE - _LABELS for text in texts)
    left = min(_LABEL.width(field.label) + 6, _LABELS) if cramped else _LABELS
    values = [line for text in texts for line in _VALUE.wrapped(text, _INSIDE - left)]
    lines = zip_longest(_LABEL.wrapped(field.label, left - 4), values, fillvalue="")
    yield from (Strip(_VALUE.leading, [_LABEL.at(0, 0, label), _VALUE.at(left, 0, value)]) for label, value in lines)
    yield Strip(2) if values else Strip(5, [rule(_LABELS, 1, _INSIDE - _LABELS, weight=0.4)])
