"""Exports sheets to a file that imports back unchanged."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from claysim.engine.ruleset import AnyRuleset
from claysim.exchange import delimited, json_file
from claysim.sheets import Number, Pick, Recorded, Rows, Sheet, Switch
from claysim.sheets.common_fields import Photo
from claysim.sheets.difference import to_plain


class RosterFormat(StrEnum):
    """A format for exporting a roster. Each value is also the file extension."""

    CSV = "csv"
    TSV = "tsv"
    JSON = "json"
    XLSX = "xlsx"


def written(ruleset: AnyRuleset, sheets: Sequence[Sheet], format: RosterFormat) -> bytes:
    if format == RosterFormat.JSON:
        return json_file.written(ruleset.id, [_values(sheet) for sheet in sheets])
    header = [*ruleset.sheet.slots(), *ruleset.blank_sheet.derived()]
    return _table(ruleset, header, sheets, format)


def template(ruleset: AnyRuleset, format: RosterFormat) -> bytes:
    """Return a file with the headings that a person would fill in, and no rows."""
    header = [key for key, slot in ruleset.sheet.slots().items() if not isinstance(slot.field, Recorded | Photo)]
    if format == RosterFormat.JSON:
        return json_file.written(ruleset.id, [dict.fromkeys(header, "")])
    return _table(ruleset, header, (), format)


def _table(ruleset: AnyRuleset, header: list[str], sheets: Sequence[Sheet], format: RosterFormat) -> bytes:
    if format != RosterFormat.XLSX:
        return delimited.written([header, *map(_cells, sheets)], "\t" if format == RosterFormat.TSV else ",")
    from claysim.exchange import workbook

    picks = ((key, slot.field) for key, slot in ruleset.sheet.slots().items())
    choices = {key: list(field.among) for key, field in picks if isinstance(field, Pick)}
    return workbook.written(ruleset.name, header, map(_workbook_cells, sheets), choices)


def _workbook_cells(sheet: Sheet) -> list[str | int]:
    pairs = ((getattr(sheet, key), cell) for key, cell in sheet.cells().items())
    values = (value if type(value) is int and cell == str(value) else cell for value, cell in pairs)
    return list((dict(zip(sheet.slots(), values, strict=True)) | _worked_out(sheet)).values())


def _worked_out(sheet: Sheet) -> dict[str, str | int]:
    return {key: int(cell) if cell.isdecimal() else cell for key, cell in (sheet.implied() | sheet.derived()).items()}


def _cells(sheet: Sheet) -> list[str]:
    numbers = {key for key, slot in sheet.slots().items() if isinstance(slot.field, Number)}
    cells = sheet.cells() | sheet.implied() | sheet.derived()
    return [cell if key in numbers else delimited.as_text(cell) for key, cell in cells.items()]


def _values(sheet: Sheet) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, slot in sheet.slots().items():
        value, cell = getattr(sheet, key), sheet.cell(key)
        if isinstance(slot.field, Rows):
            values[key] = [slot.field.write((row,)) for row in value]
        elif isinstance(slot.field, Recorded | Switch) or (isinstance(slot.field, Number) and cell == str(value)):
            values[key] = to_plain(value)
        else:
            values[key] = cell
    return values | _worked_out(sheet)
