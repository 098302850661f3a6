"""Searching and sorting a roster: `hd>4 poison`, `#caves`, `party:"Red Company"`, `-dragon`, `has:notes`."""

import operator
import re
from collections.abc import Callable, Iterable
from contextlib import suppress

from claysim.errors import Refused, quoted
from claysim.library.rosters.listing import Listed, number_in
from claysim.sheets import Sheet, fold_label
from claysim.sheets.common_fields import Tags

Test = Callable[[Listed], bool]

_TERM = re.compile(
    r"""(?P<without>-(?=\S))?
    (?:(?P<column>[^\W\d]\w*) (?:\s*(?P<compare>[<>!]=|[<>=≤≥])\s*|(?P<holds>:)) | (?P<tag>\#))?
    (?:["“](?P<phrase>[^"”]*)["”]?|(?P<word>\S*))""",
    re.VERBOSE,
)
_ORDERINGS = {
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "≤": operator.le,
    "≥": operator.ge,
}
_LONGEST = 500

FLAGS = "flags"  # the field in which an import says what it had to assume, on sheets that have one
FLAGGED = f"has:{FLAGS}"


def matching(rows: Iterable[Listed], search: str, blank: Sheet) -> list[Listed]:
    """Return the rows that match every term. `blank` is any sheet of their ruleset."""
    if len(search) > _LONGEST:
        raise Refused(f"A search is at most {_LONGEST} characters.")
    rows = list(rows)
    for term in _TERM.finditer(search):
        # A term with no value yet is still being typed.
        if value := (term["phrase"] or term["word"] or "").casefold():
            test = _test(term, value, blank)
            rows = [row for row in rows if not test(row)] if term["without"] else list(filter(test, rows))
    return rows


def sorted_rows(rows: Iterable[Listed], key: str, *, descending: bool = False) -> list[Listed]:
    """Sort rows by a column. Numbers come before words, and empty cells come last either way."""
    numbers: list[Listed] = []
    words: list[Listed] = []
    empty: list[Listed] = []
    for row in rows:
        (numbers if row.measure(key) is not None else words if row.sort_key(key) else empty).append(row)
    numbers.sort(key=lambda row: row.measure(key) or 0, reverse=descending)
    words.sort(key=lambda row: row.sort_key(key), reverse=descending)
    return numbers + words + empty


def term_for(column: str, value: str) -> str:
    """Return the search that finds one tag or party."""
    value = f'"{value}"' if " " in value else value
    return f"#{value}" if column == "tags" else f"party={value}"


def _test(term: re.Match[str], value: str, blank: Sheet) -> Test:
    if term["holds"] and term["column"].casefold() == "has" and (filled := _column(value, blank)) is not None:
        return lambda row: bool(getattr(row.entry.sheet, filled, None) or row.cell(filled) not in ("", "0"))
    key = "tags" if term["tag"] else _column(term["column"] or "", blank)
    if key is None:
        # It may be part of a name, such as "Re:birth" or "a<b>c".
        whole = term[0].removeprefix("-").casefold() if term["column"] else value
        if term["compare"] in _ORDERINGS and number_in(value) is not None:
            raise Refused(f"There is no column called {quoted(term['column'])}.")
        return lambda row: whole in row.words
    slot, compare = blank.slots().get(key), term["compare"]
    number = _number(blank, key, value)
    if compare in _ORDERINGS:
        if number is None:
            raise Refused(f"{quoted(value)} is not a number.")
        ordered = _ORDERINGS[compare]
        return lambda row: (measure := row.measure(key)) is not None and ordered(measure, number)
    if slot is not None and isinstance(slot.field, Tags):
        wanted, held = f"\n{value}\n" if compare else f"\n{value}", compare != "!="
        return lambda row: (wanted in row.labels(key)) is held

    def matches(row: Listed) -> bool:
        if number is not None and row.measure(key) is not None:
            return row.measure(key) == number
        return value == row.cell(key).casefold() if compare else value in row.cell(key).casefold()

    return (lambda row: not matches(row)) if compare == "!=" else matches


def _column(name: str, blank: Sheet) -> str | None:
    if not name:
        return None
    derived = {fold_label(key): key for key in blank.derived()} | {
        fold_label(each.label): each.key for each in blank.figures()
    }
    if name.casefold() in blank.slots():
        return name.casefold()
    begun = (figure.key for figure in blank.figures() if figure.key.startswith(name.casefold()))
    return derived.get(fold_label(name)) or blank.key_for(name) or next(begun, None)


def _number(blank: Sheet, key: str, value: str) -> float | None:
    """Read a number as the field itself would, so that `hd>4+1` works."""
    if (slot := blank.slots().get(key)) is not None:
        with suppress(Refused):
            if (measure := slot.field.measure(slot.field.read(value))) is not None:
                return measure
    return number_in(value)
