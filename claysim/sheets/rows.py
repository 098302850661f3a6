"""A field that holds a list, such as spells or items. In a cell its entries are split by semicolons."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Self

from claysim.errors import Refused, quoted
from claysim.sheets.fields import Field, Text
from claysim.sheets.form import BadFields, Form

_IN_QUOTES = r'"((?:[^"]|"")+)"'
_ENTRY = re.compile(rf"[^\S\n]*(?:{_IN_QUOTES})?[^;\n]*")
_LONGEST = 50_000


class Row(Form, frozen=True, kw_only=True):
    """One entry of a list. A row with a field called `count` can be spent and gained."""

    name: Annotated[str, Text("Name")]

    @classmethod
    def split(cls, text: str) -> tuple[str, str]:
        """Split an entry into its name and whatever follows the name."""
        return text, ""

    @classmethod
    def from_notation(cls, name: str, suffix: str) -> Self:
        return cls.from_cells({"name": name + suffix})

    def suffix(self) -> str:
        """Return what `from_notation` needs after the name to make this row again."""
        return ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Rows(Field):
    row: type[Row]
    example: str
    known: tuple[Row, ...] = ()  # offered with one click
    most: int = 200

    def read(self, text: str) -> tuple[Row, ...]:
        if len(text) > _LONGEST:
            raise Refused(f"is longer than {_LONGEST:,} characters")
        rows: dict[str, Row] = {}
        for name, suffix in self._entries(text):
            try:
                row = self.row.from_notation(name, suffix)
                if (twin := rows.get(row.name.casefold())) is not None:
                    row = _merged(twin, row)
            except BadFields as bad:
                raise Refused(f"in {quoted(name + suffix)}, {'; '.join(str(bad).splitlines())}") from None
            rows[row.name.casefold()] = row
        if len(rows) > self.most:
            raise Refused(f"has {len(rows):,} entries, and the most is {self.most}")
        return tuple(rows.values())

    def write(self, value: tuple[Row, ...]) -> str:
        return "; ".join(self._written(row) for row in value)

    def _written(self, row: Row) -> str:
        plain = row.name + row.suffix()
        try:
            if not plain.startswith('"') and self.read(plain) == (row,):
                return plain
        except Refused:
            pass
        return '"' + row.name.replace('"', '""') + '"' + row.suffix()

    def _entries(self, text: str) -> Iterator[tuple[str, str]]:
        for entry in _ENTRY.finditer(text):
            if entry[1] is not None:
                yield entry[1].replace('""', '"'), text[entry.end(1) + 1 : entry.end()].rstrip()
                continue
            parts = [self.row.split(" ".join(part.split())) for part in entry[0].split(",") if part.strip()]
            known = {row.name.casefold() for row in self.known}
            # "Goose Juice x2, Rope" is two entries, but "Rope, frayed" is one.
            if any(name.casefold() in known for name, _ in parts) or any(suffix for _, suffix in parts[:-1]):
                yield from parts
            elif parts:
                yield self.row.split(" ".join(entry[0].split()))


def _merged(first: Row, second: Row) -> Row:
    if "count" in first.slots() and first.but(count=0) == second.but(name=first.name, count=0):
        return first.edited("count", str(int(first.cell("count")) + int(second.cell("count"))))
    raise Refused(f"{quoted(second.name)} is listed twice")
