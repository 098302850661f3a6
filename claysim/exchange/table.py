"""The raw table of cells read from a file, and the limits on its size."""

import json
from dataclasses import dataclass
from typing import Any

from claysim.errors import Refused

MAX_BYTES = 50 * 1024 * 1024
MAX_ROWS = 100_000
MAX_COLUMNS = 1_000
HEADER_WITHIN = 50  # filled rows from the top

_MAIN_KEYS = ("value", "dice", "descending", "total", "max", "average", "base")
_COUNT_KEYS = ("count", "number", "num", "quantity", "qty", "times", "n")
_SIDES_KEYS = ("die", "sides", "faces")
_PLUS_KEYS = ("modifier", "mod", "bonus", "plus")
_PROSE_KEYS = ("description", "desc", "text", "prose")
_UNSAID_KEYS = ("damage", "dmg", "fixed_damage", "effect", "effects", *_PROSE_KEYS)


@dataclass(frozen=True)
class Nested:
    """A JSON list or object in the place of a cell."""

    value: list[Any] | dict[str, Any]

    def __str__(self) -> str:
        return json.dumps(self.value, ensure_ascii=False)

    @property
    def main(self) -> str | None:
        """The value that an object such as `{"value": 13, "note": "leather"}` stands for, if it has one."""
        named = {key.casefold(): value for key, value in self.value.items()} if isinstance(self.value, dict) else {}
        if named.keys() == {"min", "max"} and named["min"] != named["max"]:
            return f"{named['min']}-{named['max']}"
        given = (str(named[key]) for key in _MAIN_KEYS if isinstance(named.get(key), str | int | float))
        return _dice(named) or next(given, None)

    @property
    def is_choice(self) -> bool:
        """Whether it is a list of alternatives: objects that each hold only a list, as ways of attacking do."""
        lists = (each.values() if isinstance(each, dict) else () for each in self.value)
        return all([type(member) for member in members] == [list] for members in lists)

    @property
    def words(self) -> str:
        """The value as a person would write it: `{"name": "claw", "count": 2, "damage": "1d4"}` is `2 × claw (1d4)`."""
        if isinstance(self.value, list) and self.is_choice:
            return " or ".join(_words(*each.values()) for each in self.value)
        return _words(self.value)


def _dice(named: dict[str, Any]) -> str:
    """Return the dice that an object such as `{"count": 2, "sides": 8, "modifier": 1}` spells out, or ""."""
    count, sides, plus = (
        next((named[key] for key in keys if named.get(key) is not None), 0)
        for keys in (_COUNT_KEYS, _SIDES_KEYS, _PLUS_KEYS)
    )
    if not (count and sides and all(type(each) is int for each in (count, sides, plus))):
        return ""
    return f"{count}d{sides}{plus:+}" if plus else f"{count}d{sides}"


def _words(value: object) -> str:
    if isinstance(value, list):
        return "; ".join(filter(None, map(_words, value)))
    if not isinstance(value, dict):
        return "" if value is None else str(value).strip()
    said = {key.casefold(): each for key, each in value.items() if each is not False}
    if said.keys() <= {*_COUNT_KEYS, *_SIDES_KEYS, *_PLUS_KEYS} and (dice := _dice(said)):
        return dice
    parts = {key: text for key, each in said.items() if (text := _words(each))}
    parts = {key: text for key, text in parts.items() if text != "0" or not key.endswith("modifier")}
    name = parts.pop("name", "")
    if count := next((key for key in _COUNT_KEYS if name and parts.get(key, "").isdecimal()), None):
        name = f"{parts.pop(count)} × {name}"
    rest = ", ".join(
        key.replace("_", " ") if said[key] is True else text if key in _UNSAID_KEYS else f"{key} {text}"
        for key, text in sorted(parts.items(), key=lambda part: part[0] in _PROSE_KEYS)  # a sentence goes last
    )
    return f"{name} ({rest})" if name and rest else name or rest


Cell = str | Nested | None  # None where the row says nothing, which is not the same as an empty cell


@dataclass(frozen=True, slots=True)
class TableRow:
    number: int  # as a spreadsheet shows it
    cells: tuple[Cell, ...]
    error: str = ""  # why its cells cannot be trusted

    def text(self, column: int) -> str:
        cell = self.cells[column] if column < len(self.cells) else None
        return "" if cell is None else str(cell).strip()

    def words(self, column: int) -> str:
        """Return a cell's text, with a list or an object written out in words."""
        cell = self.cells[column] if column < len(self.cells) else None
        return cell.words if isinstance(cell, Nested) else self.text(column)


@dataclass(frozen=True)
class CellTable:
    rows: tuple[TableRow, ...]  # those with something in them
    ruleset: str | None = None  # if the file says
    structured: bool = False  # the file can only be a table, where plain text might be anything
    remarks: tuple[str, ...] = ()  # on what had to be passed over


def check_bytes(count: int) -> None:
    if count > MAX_BYTES:
        raise Refused(f"It is larger than {MAX_BYTES // 2**20} MB. Split it, and import the parts.")


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise Refused(f"It has more than {MAX_ROWS:,} rows. Split it, and import the parts.")


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise Refused(f"It has more than {MAX_COLUMNS:,} columns.")
