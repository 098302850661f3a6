"""Reads and writes Excel workbooks. openpyxl is slow to import, so this module is imported only when needed."""

import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any
from xml.etree.ElementTree import fromstring

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.xml.constants import SHARED_STRINGS

from claysim.errors import Refused, quoted
from claysim.exchange.table import HEADER_WITHIN, MAX_BYTES, MAX_ROWS, CellTable, TableRow, check_columns, check_rows

_LONGEST_CELL = 32_767
_TEXT = "@"
_NO_VALUE = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_TYPED_AS_TEXT = re.compile(rb'<c [^>]*t="str"[^>]*><f[^<]*</f><v')
# A workbook spells a character that XML cannot hold as _xFFFE_, and so must escape text that looks like that.
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_NEEDS_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4})|[\ufffe\uffff]")


class _BookReader(ExcelReader):
    def read_strings(self) -> None:
        """Read the shared strings as they are. openpyxl undoes one escape, after which the others are ambiguous."""
        for part in (part for part in self.package.Override if part.ContentType == SHARED_STRINGS):
            strings = fromstring(self.archive.read(part.PartName[1:]))
            texts = ([*each.findall("{*}t"), *each.findall("{*}r/{*}t")] for each in strings.findall("{*}si"))
            self.shared_strings = ["".join(run.text or "" for run in runs) for runs in texts]


def read(content: bytes) -> dict[str, CellTable]:
    """Return each visible, non-empty worksheet as a table, by its name."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            _check(archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError) as error:
        raise Refused(f"It is damaged, cut short or locked with a password ({error}).") from None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            reader = _BookReader(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
            reader.read()
            book = reader.wb
            tables = {sheet.title: _table(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"}
    except Refused:
        raise
    except Exception as error:  # openpyxl has no error of its own for a broken file
        raise Refused(f"The workbook is damaged ({quoted(str(error), 80)}). Open it and save it again.") from None
    if not (filled := {name: table for name, table in tables.items() if table.rows}):
        raise Refused("It is empty.")
    return filled


def written(
    title: str, header: Sequence[str], rows: Iterable[Sequence[str | int]], choices: Mapping[str, Sequence[str]]
) -> bytes:
    """Return a workbook's bytes. Text is marked as text, so `=A1` and `1-8` stay as they are even when edited."""
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet(re.sub(r"[\\/*?:\[\]]", " ", title)[:31])
    sheet.freeze_panes = "B2"
    for place, heading in enumerate(header, 1):
        letter = get_column_letter(place)
        sheet.column_dimensions[letter].width = 24 if place == 1 else max(len(heading) + 3, 12)
        sheet.column_dimensions[letter].number_format = _TEXT
        if heading in choices and len(listed := ",".join(choices[heading])) < 250:
            rule = DataValidation(type="list", formula1=f'"{listed}"', sqref=f"{letter}2:{letter}{MAX_ROWS + 1}")
            sheet.data_validations.append(rule)
    headings = [_cell(sheet, heading) for heading in header]
    for cell in headings:
        cell.font = Font(bold=True)
    rows = list(rows)
    for row in rows:
        for heading, value in zip(header, row, strict=True):
            if len(_escaped(str(value))) > _LONGEST_CELL:
                raise Refused(f"{row[0]}, {heading}: too long for a workbook's cell. Export as CSV or JSON.")
    sheet.append(headings)
    for row in rows:
        sheet.append([value if isinstance(value, int) else _cell(sheet, value) if value else None for value in row])
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def _escaped(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _cell(sheet: Any, text: str) -> Any:
    cell = WriteOnlyCell(sheet, _escaped(text))
    cell.data_type, cell.number_format = "s", _TEXT
    if text[0] in "=+-@":
        cell.quotePrefix = True
    return cell


def _check(archive: zipfile.ZipFile) -> None:
    """Refuse a bad workbook from its raw XML, which is much faster than waiting for openpyxl."""
    # No member unpacks to more than its stated size, so the sum of those is a true bound.
    if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
        raise Refused(f"Unpacked, it is larger than {MAX_BYTES // 2**20:,} MB. Split it, and import the parts.")
    names = archive.namelist()
    if not any(name.startswith("xl/") and name.endswith(".xml") for name in names):
        raise Refused("It is not an Excel workbook. Save the table as XLSX or CSV, and import that.")
    for name in names:
        if name.startswith("xl/worksheets/") and name.endswith(".xml"):
            xml = archive.read(name)
            check_rows(sum(b"v>" in row or b"is>" in row for row in xml.split(b"row>")) - HEADER_WITHIN)
            if _NO_VALUE.search(_TYPED_AS_TEXT.sub(b"", xml)):
                raise Refused("Its formulas have never been worked out. Open it in a spreadsheet and save it again.")


def _table(sheet: Any) -> CellTable:
    sheet.reset_dimensions()  # some programs write the wrong size
    rows = []
    for number, cells in enumerate(sheet.iter_rows(), 1):
        texts = [_text(cell) for cell in cells]
        while texts and not texts[-1].strip():
            texts.pop()
        check_columns(len(texts))
        if texts:
            rows.append(TableRow(number, tuple(texts)))
    return CellTable(tuple(rows), structured=True)


def _text(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case bool() as value:
            return str(value).lower()
        case int() | float() as value:
            return f"{value * 100:.13g}%" if "%" in cell.number_format else f"{value:.15g}"
        case datetime() as value:
            return value.isoformat(" ").removesuffix(" 00:00:00")
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), str(cell.value))
