"""Reads and writes CSV, separated by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from claysim.exchange.table import HEADER_WITHIN, MAX_COLUMNS, CellTable, TableRow, check_columns, check_rows

SEPARATORS = "\t,;|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_LINE = re.compile(r"[^\r\n]*")
_FORMULA = re.compile(r"'*[=+\-@]")
_LINK_OR_BOLD = re.compile(r"\[([^\[\]]+)\]\([^()\s]*\)|^\s*\*\*([^*]+)\*\*\s*$")
_SAMPLE = 200_000


def read(text: str, is_heading: Callable[[str], bool]) -> CellTable:
    """Parse text into a table, with the separator that finds most headings (lists put semicolons in any file)."""
    if declared := _DECLARED.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = max(SEPARATORS, key=lambda candidate: _score(text[:_SAMPLE], candidate, is_heading))
    rows: list[TableRow] = []
    for row in _rows(text, separator):
        rows.append(_without_markup(row) if separator == "|" else row)
        check_rows(len(rows) - HEADER_WITHIN)
        check_columns(len(row.cells))
    return CellTable(tuple(rows))


def written(rows: Iterable[Sequence[str]], separator: str) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    # Without the mark, Excel reads UTF-8 as something else.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def as_text(cell: str) -> str:
    """Escape a cell with an apostrophe if a spreadsheet would run it as a formula. Reading removes it again."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def _without_markup(row: TableRow) -> TableRow:
    """Strip the links and bold type from a row of a Markdown table."""
    return replace(row, cells=tuple(_LINK_OR_BOLD.sub(r"\1\2", str(cell)) for cell in row.cells))


def _unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _score(text: str, separator: str, is_heading: Callable[[str], bool]) -> tuple[int, int]:
    rows = list(islice(_rows(text, separator), HEADER_WITHIN))
    headings = (sum(is_heading(str(cell)) for cell in row.cells[:60]) for row in rows)
    return max(headings, default=0), sum(len(row.cells) > 1 for row in rows)


def _rows(text: str, separator: str) -> Iterator[TableRow]:
    # The csv module either gives up at a stray quotation mark, or lets it swallow the rows that follow.
    mark = re.escape(separator)
    cell = re.compile(rf'(?:[ \xa0]*"((?:[^"]++|"")*+)"[ \xa0]*(?=[{mark}\r\n]|\Z)|([^{mark}\r\n]*))({mark})?')
    # A spreadsheet may save a million rows, or thousands of columns, of nothing but separators.
    empty_lines = re.compile(rf"(?:[{mark} ]*+(?:[\r\n]++|\Z))*+")
    at = number = 0
    while at < len(text):
        number += 1
        line = _matched(_LINE, text, at)
        cells, error = [], ""
        if '"' not in line:
            cells, at = line.split(separator, MAX_COLUMNS), at + len(line)
            if len(cells) > MAX_COLUMNS:
                cells = line.rstrip(separator).split(separator, MAX_COLUMNS)
        else:
            for found in cell.finditer(text, at):
                quoted, bare, more = found.groups()
                cells.append(bare if quoted is None else quoted.replace('""', '"'))
                if quoted is None and bare.lstrip().startswith('"') and bare.count('"') % 2:
                    error = "a quotation mark is opened and never closed"
                at = found.end()
                if more is None or len(cells) > MAX_COLUMNS:
                    break
                if len(cells) == MAX_COLUMNS and not _matched(_LINE, text, at).strip(separator):
                    break
        if "".join(cells).strip():
            yield TableRow(number, tuple(map(_unescaped, cells)), error)
        breaks = _matched(empty_lines, text, at)
        number += max((breaks.count("\n") or breaks.count("\r")) - 1, 0)
        at += len(breaks)


def _matched(pattern: re.Pattern[str], text: str, at: int) -> str:
    found = pattern.match(text, at)
    return found[0] if found else ""
