"""Reads and writes rosters as JSON. It reads any list of objects, as well as Claysim's own exports."""

import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from claysim.errors import Refused, quoted
from claysim.exchange.table import Cell, CellTable, Nested, TableRow, check_columns, check_rows

FORMAT = 1
_SPACE = re.compile(r"(?:\s++|(?://|#)[^\n]*+|/\*(?s:.*?)\*/)*+")  # and comments, outside a value
_START = re.compile(_SPACE.pattern + r"""(?:\{\s*(?:["'}/]|\w++ ?:)|\[\s*[\[{\]/])""")
_ASSIGNED = re.compile(r"\s*+(?:export )?(?:var |let |const )?\w++ ?= ?(?=[\[{])")  # as a script holds its data
_STRING = r'("(?:[^"\\]++|\\.)*+"?)'
_COMMENT = re.compile(rf"{_STRING}|(?://|#)[^\n]*+|/\*.*?(?:\*/|\Z)", re.DOTALL)
_LAST_COMMA = re.compile(rf"{_STRING}|,(?=\s*+[\]}}])", re.DOTALL)
_BARE_KEY = re.compile(rf"{_STRING}|(?<=[{{,])(\s*+)(\w++)(?= ?:)", re.DOTALL)
_LOOSE = "The file has comments or trailing commas, which JSON does not allow. They were passed over."
_GROUPS = ("stats", "statistics", "statblock", "stat_block", "attributes", "combat", "system", "data", "scores")
_KINDS = ("variants", "subtypes", "kinds")  # keys of a list of sheets that inherit from the one that holds them
_DEEPEST = 30


def is_json(text: str) -> bool:
    return _START.match(_unassigned(text)) is not None


def _unassigned(text: str) -> str:
    found = _ASSIGNED.match(text)
    return text if found is None else re.sub(r"\S", " ", found[0]) + text[found.end() :].rstrip().removesuffix(";")


def read(text: str, is_heading: Callable[[str], bool]) -> CellTable:
    """Parse JSON into a table, whose rows are numbered from 1 by their place in the list."""
    text = _unassigned(text)
    try:
        return _table(_values(text), is_heading)
    except Refused:
        plain = _blanked(_LAST_COMMA, _blanked(_COMMENT, text))
        strict = _BARE_KEY.sub(lambda found: found[1] or f'{found[2]}"{found[3]}"', plain)
        if strict == text:
            raise
    return replace(_table(_values(strict), is_heading), remarks=() if plain == text else (_LOOSE,))


def _blanked(unwanted: re.Pattern[str], text: str) -> str:
    """Replace matches outside strings with spaces, so that an error still names the right line and column."""
    return unwanted.sub(lambda found: found[1] or re.sub(r"[^\n]", " ", found[0]), text)


def _table(values: list[Any], is_heading: Callable[[str], bool]) -> CellTable:
    _check_depth(values)
    document, ruleset = values[0] if len(values) == 1 else values, None
    if isinstance(document, dict):
        version = document.get("claysim")
        if isinstance(version, dict):
            raise Refused("It is one of a library's own files. Export the roster from that library, and import that.")
        if isinstance(version, int | float) and version > FORMAT:
            raise Refused(f"It was exported by a newer Claysim (format {version}). Update Claysim to import it.")
        ruleset = document["ruleset"] if isinstance(document.get("ruleset"), str) else None
        document = _sheets_in(document)
    if not isinstance(document, list):
        raise Refused("It holds no list of sheets.")
    if document and all(isinstance(row, list) for row in document):
        check_rows(len(document) - 1)
        listed = tuple(TableRow(number, tuple(map(_cell, row))) for number, row in enumerate(document, 1))
        return CellTable(listed, ruleset, structured=True)
    check_rows(len(document))
    document = [
        each for sheet in document for each in (_with_kinds(sheet, is_heading) if isinstance(sheet, dict) else [sheet])
    ]
    keys = tuple(dict.fromkeys(key for sheet in document if isinstance(sheet, dict) for key in sheet))
    check_columns(len(keys))
    rows = (
        TableRow(number, tuple(_cell(sheet[key]) if key in sheet else None for key in keys))
        if isinstance(sheet, dict)
        else TableRow(number, (), f"{quoted(str(sheet))} is not an object with named fields")
        for number, sheet in enumerate(document, 1)
        if sheet not in (None, {})
    )
    return CellTable((TableRow(0, keys), *rows) if document else (), ruleset, structured=True)


def written(ruleset: str, sheets: Sequence[dict[str, Any]]) -> bytes:
    document = {"claysim": FORMAT, "ruleset": ruleset, "sheets": sheets}
    return (json.dumps(document, ensure_ascii=False, indent=2) + "\n").encode()


def _values(text: str) -> list[Any]:
    """Parse one JSON value, or a series of them as in JSON Lines."""
    decoder = json.JSONDecoder(object_pairs_hook=_object, parse_constant=lambda _: None, strict=False)
    values: list[Any] = []
    at = 0
    try:
        while (space := _SPACE.match(text, at)) and space.end() < len(text):
            value, at = decoder.raw_decode(text, space.end())
            values.append(value)
            check_rows(len(values))
    except json.JSONDecodeError as error:
        raise Refused(f"It is not valid JSON at line {error.lineno}, column {error.colno} ({error.msg}).") from None
    except (RecursionError, ValueError):
        raise Refused("Its JSON is nested too deeply, or holds a number too long to read.") from None
    return values


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        key, _ = Counter(key for key, _ in pairs).most_common(1)[0]
        raise Refused(f"An object in it has the key {quoted(key)} twice.")
    return found


def _check_depth(values: list[Any]) -> None:
    for _ in range(_DEEPEST):
        inner = (each.values() if isinstance(each, dict) else each for each in values if isinstance(each, dict | list))
        values = [value for each in inner for value in each]
    if values:
        raise Refused(f"Its JSON is nested too deeply: more than {_DEEPEST} levels.")


def _with_kinds(sheet: dict[str, Any], is_heading: Callable[[str], bool]) -> list[dict[str, Any]]:
    """Return a sheet, and each of its variants that has figures of its own. A mere family of them is left out."""
    key = next((key for key in _KINDS if isinstance(sheet.get(key), list)), None)
    kinds = [] if key is None else [_flat(each, is_heading) for each in sheet[key] if isinstance(each, dict)]
    if not kinds or not all("name" in each and sum(map(is_heading, each)) > 2 for each in kinds):
        return [_flat(sheet, is_heading)]
    family = _flat({name: value for name, value in sheet.items() if name != key}, is_heading)
    title = str(family.get("name", ""))
    for each in kinds:
        each["name"] = each["name"] if title in str(each["name"]) else f"{title}, {each['name']}"
    own = [family] if sum(map(is_heading, family)) > 3 and all(each["name"] != title for each in kinds) else []
    return [*own, *(family | each for each in kinds)]


def _flat(sheet: dict[str, Any], is_heading: Callable[[str], bool]) -> dict[str, Any]:
    """Lift the members of nested objects into a sheet: `{"stats": {"ac": 5}}` has an `ac`."""
    flat: dict[str, Any] = {}
    for key, value in sheet.items():
        if isinstance(value, dict) and isinstance(value.get("raw"), str):
            flat[key] = value["raw"]  # as it was printed; the rest is another program's parse of it
            continue
        # An object of `flags` is another program's settings, and not the sheet's field of that name.
        if not isinstance(value, dict) or (is_heading(key) and key != "flags"):
            flat[key] = value
            continue
        members = _flat(value, is_heading)
        # An object with a name of its own, such as a mount or a source, is something else.
        own = key.casefold() in _GROUPS or (sum(map(is_heading, members)) > 1 and not _is_named(members))
        for name, member in members.items():
            lifted = own and name not in sheet and name not in flat and not is_heading(f"{key} {name}")
            flat[name if lifted else f"{key} {name}"] = member
    return flat


def _is_named(value: dict[str, Any]) -> bool:
    return "name" in map(str.casefold, value)


def _sheets_in(document: dict[str, Any]) -> Any:
    if "sheets" in document:
        return document["sheets"]
    lists = [key for key, value in document.items() if isinstance(value, list) and value and isinstance(value[0], dict)]
    objects = {key: value for key, value in document.items() if isinstance(value, dict)}
    # A single sheet may hold lists of its own, such as its items.
    if _is_named(document) and (len(document) - len(lists) > 2 or not lists):
        return [document]
    if len(lists) > 1:
        raise Refused(f"It holds several lists ({quoted(', '.join(lists))}). Keep one, or call it “sheets”.")
    if lists:
        return document[lists[0]]
    wrappers = [value for key, value in objects.items() if key.casefold() not in _GROUPS and _only_wraps(value)]
    if len(wrappers) == 1:
        return _sheets_in(wrappers[0])
    if len(objects) == len(document):
        return [sheet if _is_named(sheet) else {"name": key} | sheet for key, sheet in objects.items()]
    return [document]


def _only_wraps(value: dict[str, Any]) -> bool:
    """Return whether an object holds sheets, as the `monsters` of `{"monsters": {"Orc": {…}}}` does, and is not one."""
    nested = all(isinstance(member, dict | list) for member in value.values())
    return bool(value) and nested and not any(key.casefold() in _GROUPS for key in value)


def _cell(value: Any) -> Cell:
    if isinstance(value, list | dict):
        return Nested(value) if value else ""
    if isinstance(value, str):
        return value
    return "" if value is None else json.dumps(value)
