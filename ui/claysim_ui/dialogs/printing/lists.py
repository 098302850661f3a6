"""A roster as a table, with its headings again on each page."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest

from claysim.engine.ruleset import AnyRuleset
from claysim.library.rosters.edits import AnyEntry
from claysim.sheets import Sheet, Text
from claysim.text import counted
from claysim_ui.dialogs.printing.fields import label_of_derived, printable, shown
from claysim_ui.dialogs.printing.header_footer import CAPITALS, PrintArea, header
from claysim_ui.dialogs.printing.paper import Page, Paper, Strip, paginate
from claysim_ui.dialogs.printing.text import RULE, TextStyle, rule
from claysim_ui.kit.paint import shrunk_to_fit
from claysim_ui.kit.pictures import badge
from claysim_ui.theme.fonts import SEMIBOLD
from claysim_ui.theme.tokens import LIGHT

_NAME, _CELL = TextStyle(9, SEMIBOLD), TextStyle(9)
_GAP, _FEWEST_COLUMNS = 10, 8
_MEASURED = 500  # rows that the columns' widths are chosen by; a later, longer cell wraps
_BLANK_ROWS = 26


def table(ruleset: AnyRuleset, entries: Sequence[AnyEntry], paper: Paper) -> Iterator[Page]:
    """Yield the pages of a roster's table. With no entries, the table is blank, to fill in by hand."""
    frame = PrintArea(ruleset, paper)
    sheets: list[Sheet] = [entry.sheet for entry in entries]
    first = sheets[0] if sheets else ruleset.blank_sheet
    keys, derived = _keys(first, sheets[:_MEASURED]), list(first.derived())
    labels = [_label(first, sheets[:_MEASURED], key) for key in keys]
    labels += [label_of_derived(first, key) for key in derived]
    headings = [label.upper() for label in labels]

    def cells(sheet: Sheet) -> list[str]:
        figures = sheet.derived_as_shown()
        stored = [shown(sheet, key) if sheet.shows(key) else "" for key in keys]
        return stored + [figures.get(key, "") for key in derived]

    widths = _widths(headings, [cells(sheet) for sheet in sheets[:_MEASURED]] or [["M" * 12]], frame.width)
    faces = [_NAME, *[_CELL] * (len(widths) - 1)]
    head = [*_row(headings, [CAPITALS] * len(widths), widths), Strip(4, [rule(0, 4, frame.width, LIGHT.quiet)], True)]
    under = Strip(4, [rule(0, 4, frame.width, RULE, 0.4)])
    rows = chain.from_iterable([*_row(cells(sheet), faces, widths), under] for sheet in sheets)
    about = counted(len(sheets), "sheet") if sheets else "blank"
    top = header(ruleset, "Roster", about, badge(ruleset.icon), frame.width)
    strips = chain([top], head, rows if sheets else [Strip(18, keep=True), under] * _BLANK_ROWS)
    yield from (frame.page(page, number) for number, page in enumerate(paginate(strips, frame.height, head), 1))


def _keys(first: Sheet, sheets: Sequence[Sheet]) -> list[str]:
    """Return the keys of the columns: the roster's own, then any that differ among the sheets while there is room."""
    slots = {slot.key: slot.field for sheet in (first, *sheets) for slot in printable(sheet)}
    listed = [key for key, field in slots.items() if field.listed]
    others = [
        key
        for key, field in slots.items()
        if not field.listed and not (isinstance(field, Text) and field.lines)
        if not sheets or len({sheet.cell(key) for sheet in sheets}) > 1
    ]
    chosen = listed + others[: max(_FEWEST_COLUMNS - len(listed) - len(first.derived()), 0)]
    return [key for key in first.slots() if key in chosen]


def _label(first: Sheet, sheets: Sequence[Sheet], key: str) -> str:
    """Return the sheets' label for a field if they agree on one, or else its declared label."""
    labels = {sheet.label(key) for sheet in sheets}
    return labels.pop() if len(labels) == 1 else first.slots()[key].field.label


def _widths(headings: Sequence[str], rows: Sequence[Sequence[str]], width: float) -> list[float]:
    """Return the columns' widths. Narrow columns get all that they need, and the wide ones share the rest."""
    needs = [max(map(CAPITALS.width, heading.split() or [""])) + _GAP for heading in headings]
    for row in rows:
        for place, cell in enumerate(row):
            needs[place] = max(needs[place], _NAME.width(cell) + _GAP)
    widths = shrunk_to_fit(needs, width)
    spare = (width - sum(widths)) / len(widths)
    return [each + spare for each in widths]


def _row(cells: Sequence[str], faces: Sequence[TextStyle], widths: Sequence[float]) -> Iterator[Strip]:
    lefts = [sum(widths[:place]) for place in range(len(widths))]
    wrapped = (face.wrapped(cell, width - _GAP) for cell, face, width in zip(cells, faces, widths, strict=True))
    yield Strip(4, keep=True)
    for lines in zip_longest(*wrapped, fillvalue=""):
        marks = [face.at(x, 0, line) for face, x, line in zip(faces, lefts, lines, strict=True)]
        yield Strip(faces[0].leading, marks, keep=True)
