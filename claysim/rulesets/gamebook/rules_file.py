"""Reads and writes a book's rules as a text file of `key: value` lines."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from claysim.api import BadFields, Refused, Row, Rows, quoted
from claysim.rulesets.gamebook.book_rules import BookRules, read_options

FORMAT = 1
LONGEST = 200_000  # characters
ENDING = "gamebook"

_LISTS = {"score": "scores", "item": "items", "spell": "spells", "choice": "choices", "companion": "companions"}
_SINGLES = ("title", "system", "paragraphs", "credit")
_KEYS = ("format", *_SINGLES, *_LISTS, "option")


def read(text: str) -> BookRules:
    """Read a file of rules, or raise `Refused` with the line and the cause."""
    if len(text) > LONGEST:
        raise Refused(f"It is longer than {LONGEST:,} characters, which is too long for a book's rules.")
    rules, given = BookRules(title=""), set[str]()
    rows: list[tuple[int, Row]] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        with _at_line(number):
            key, value = _split(line)
            if key in given:
                raise Refused(f"{key} is given twice")
            if key in _LISTS:
                rules, added = _with_rows(rules, _LISTS[key], value)
                rows += [(number, row) for row in added]
            elif key == "option":
                read_options(value)
                rules = rules.edited("options", ", ".join(filter(None, (rules.options, value))))
            elif key == "format":
                _check_format(value)
            else:
                rules = rules.edited(key, value)
                given.add(key)
    if not rules.title:
        raise Refused("It has no title. A book's rules need a line such as “title: The Drowned Tower”.")
    for number, row in rows:
        with _at_line(number):
            rules.check(row)
    return rules


def written(rules: BookRules) -> str:
    lines = ["# A book's rules, for Claysim.", f"format: {FORMAT}"]
    lines += [f"{key}: {rules.cell(key)}" for key in _SINGLES if rules.cell(key)]
    for key, plural in _LISTS.items():
        lines += [f"{key}: {rules.slots()[plural].field.write((row,))}" for row in getattr(rules, plural)]
    lines += [f"option: {key}={value}" for key, value in read_options(rules.options).items()]
    return "\n".join(lines) + "\n"


@contextmanager
def _at_line(number: int) -> Iterator[None]:
    try:
        yield
    except BadFields as bad:
        raise Refused(f"Line {number}: {'; '.join(str(bad).splitlines()).rstrip('.')}.") from None
    except Refused as refusal:
        raise Refused(f"Line {number}: {str(refusal).rstrip('.')}.") from None


def _split(line: str) -> tuple[str, str]:
    key, colon, value = line.partition(":")
    if not colon:
        raise Refused(f"{quoted(line.strip())} is not written as “key: value”")
    if (key := key.strip().casefold()) not in _KEYS:
        raise Refused(f"{quoted(key)} is not one of {', '.join(_KEYS)}")
    if not value.strip():
        raise Refused(f"{key} has nothing after it")
    return key, value.strip()


def _check_format(value: str) -> None:
    if value != str(FORMAT):
        raise Refused(f"this Claysim reads format {FORMAT}, not {quoted(value)}. A newer Claysim may read it")


def _with_rows(rules: BookRules, key: str, text: str) -> tuple[BookRules, tuple[Row, ...]]:
    field = rules.slots()[key].field
    assert isinstance(field, Rows)
    added, rows = field.read(text), getattr(rules, key)
    if twice := next((new for new in added for old in rows if new.name.casefold() == old.name.casefold()), None):
        raise Refused(f"{quoted(twice.name)} is listed twice")
    if len(rows) + len(added) > field.most:
        raise Refused(f"there are more than {field.most} {key}")
    return rules.but(**{key: (*rows, *added)}), added
