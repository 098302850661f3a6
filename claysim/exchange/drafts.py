"""Turns a table's rows into drafts: the text of each sheet, by field."""

import re
from collections.abc import Iterator

from claysim.errors import Refused, quoted
from claysim.exchange.columns import Columns
from claysim.exchange.table import CellTable, Nested, TableRow
from claysim.sheets import BadFields, Draft, Field, Recorded, Rows, Text, fold_label

# The line under the header of a Markdown table.
_RULE = re.compile(r"[-:=]{3,}")


def raw_drafts(table: CellTable, columns: Columns) -> Iterator[Draft]:
    rows = table.rows[columns.header + 1 :]
    if _ends_in_totals(rows):
        rows = rows[:-1]
    headings = [heading or f"Column {at + 1}" for at, heading in enumerate(columns.headings)]
    unknown = {at: headings[at] for at in columns.unknown if not _is_row_numbers(columns, at, rows)}
    figures = {fold_label(key): key for key in columns.ruleset.blank_sheet.derived()}
    derived = {figures[fold_label(text)]: at for at, text in enumerate(columns.headings) if fold_label(text) in figures}
    named = {key: heading for key, heading in zip(columns.keys, headings, strict=True) if key is not None}
    header = [heading.casefold() for heading in columns.headings]
    for row in rows:
        texts = [row.text(at) for at in range(len(row.cells))]
        filled = list(filter(None, texts))
        comment = len(filled) == 1 and len(header) > 1 and texts[0].startswith("# ")
        if comment or _RULE.fullmatch("".join(filled)) or [text.casefold() for text in texts[: len(header)]] == header:
            continue
        if error := row.error or _overflow(texts, len(header)):
            yield Draft(row.number, {}, problems={"": error})
            continue
        extras: dict[str, str] = {}
        for at, heading in unknown.items():
            if text := row.words(at):
                extras[heading] = f"{extras[heading]}; {text}" if heading in extras else text
        extras |= {headings[at]: row.words(at) for at in _objects(row, columns)}
        shown = {key: row.text(at) for key, at in derived.items()}
        try:
            yield Draft(row.number, _cells(row, columns), extras, derived=shown, headings=named)
        except BadFields as bad:
            yield Draft(row.number, {}, problems=bad.problems)


def _objects(row: TableRow, columns: Columns) -> Iterator[int]:
    """Yield the columns where a field takes only the main value of an object, so that the rest can be kept."""
    for at, (key, cell) in enumerate(zip(columns.keys, row.cells, strict=False)):
        if key is None or not isinstance(cell, Nested) or cell.main is None or len(cell.value) == 1:
            continue
        if not isinstance(columns.ruleset.sheet.slots()[key].field, Recorded):
            yield at


def _ends_in_totals(rows: tuple[TableRow, ...]) -> bool:
    """Return whether the last row holds totals. Somebody may be called Total, so the numbers must add up too."""
    if len(rows) < 3:
        return False
    label, *figures = [at for at in range(len(rows[-1].cells)) if rows[-1].text(at)] or [0]
    if fold_label(rows[-1].text(label)) not in ("total", "totals", "sum", "grandtotal") or not figures:
        return False
    try:
        return all(sum(float(row.text(at) or 0) for row in rows[:-1]) == float(rows[-1].text(at)) for at in figures)
    except ValueError:
        return False


def _is_row_numbers(columns: Columns, at: int, rows: tuple[TableRow, ...]) -> bool:
    unnamed = at == 0 and fold_label(columns.headings[0]) in ("", "unnamed0")
    return unnamed and all(row.text(0).isdecimal() or not row.text(0) for row in rows)


def _overflow(texts: list[str], width: int) -> str:
    if beyond := next(filter(None, texts[width:]), None):
        return f"{quoted(beyond)} is beyond the last column; put quotation marks round a cell that holds the separator"
    return ""


def _cells(row: TableRow, columns: Columns) -> dict[str, str]:
    slots = columns.ruleset.sheet.slots()
    cells: dict[str, str] = {}
    for key, cell in zip(columns.keys, row.cells, strict=False):
        if key is None or cell is None:
            continue
        try:
            text = _flattened(cell, slots[key].field) if isinstance(cell, Nested) else cell.strip()
        except Refused as refusal:
            raise BadFields({key: "; ".join(str(refusal).splitlines())}) from None
        if text and cells.get(key, "") not in ("", text):
            raise BadFields({key: f"two columns disagree, with {quoted(cells[key])} and {quoted(text)}"})
        cells[key] = text or cells.get(key, "")
    return cells


def _flattened(cell: Nested, kind: Field) -> str:
    if isinstance(kind, Recorded):
        return str(cell)
    if isinstance(cell.value, list) and (isinstance(kind, Rows) or not cell.is_choice):
        entries = (_entry(entry, kind) for entry in cell.value if entry is not None)
        return ("\n" if isinstance(kind, Text) and kind.lines else "; ").join(entries)
    return cell.words if cell.main is None else cell.main


def _entry(entry: object, kind: Field) -> str:
    if isinstance(entry, dict) and isinstance(kind, Rows):
        if strange := [name for name in entry if kind.row.key_for(name) is None]:
            raise Refused(f"an entry has no field called {quoted(strange[0])}")
        cells = {str(kind.row.key_for(name)): str(value) for name, value in entry.items() if value is not None}
        # Through the list's own notation first, so that a bare name gets what it is known to do.
        known = kind.row.from_notation(cells.get("name", ""), "")
        return kind.write((kind.row.from_cells(known.cells() | cells),))
    return Nested(entry).words if isinstance(entry, list | dict) else str(entry)
