"""Diffs of a sheet, which can be applied or reverted after the sheet has been edited in other ways.

A fight that costs 4 health costs 4, whatever was typed on the sheet while the fight was on.
"""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import msgspec

from claysim.errors import Refused
from claysim.sheets.fields import Number, Recorded
from claysim.sheets.form import Form
from claysim.sheets.rows import Rows

F = TypeVar("F", bound=Form)


class Shift(msgspec.Struct, frozen=True, tag="shift"):
    key: str
    by: int


class Recount(msgspec.Struct, frozen=True, tag="recount"):
    key: str
    row: dict[str, Any]
    by: int
    place: int


class Append(msgspec.Struct, frozen=True, tag="append"):
    key: str
    entries: list[Any]


class Replace(msgspec.Struct, frozen=True, tag="replace"):
    key: str
    old: Any
    new: Any


Difference = tuple[Shift | Recount | Append | Replace, ...]


class DoesNotFit(Refused):
    """A stored difference names a field that the sheet lacks, or gives one a value that it cannot hold."""


def to_plain(value: Any) -> Any:
    """Return a value as JSON holds it, with lists for tuples, so that it equals what is read from a file."""
    return msgspec.json.decode(msgspec.json.encode(value))


def difference(before: F, after: F) -> Difference:
    changes: list[Shift | Recount | Append | Replace] = []
    for key, slot in before.slots().items():
        if getattr(before, key) == getattr(after, key):
            continue
        old, new = to_plain(getattr(before, key)), to_plain(getattr(after, key))
        if isinstance(slot.field, Number) and None not in (old, new):
            changes.append(Shift(key, new - old))
        elif isinstance(slot.field, Recorded) and new[: len(old)] == old:
            changes.append(Append(key, new[len(old) :]))
        elif isinstance(slot.field, Rows) and "count" in slot.field.row.slots():
            recounts = list(_recounts(key, old, new))
            changes.extend(recounts if _recounted(old, recounts) == new else [Replace(key, old, new)])
        else:
            changes.append(Replace(key, old, new))
    return tuple(changes)


def revert(form: F, changes: Difference) -> F:
    return apply(form, changes, sign=-1)


def apply(form: F, changes: Difference, *, sign: int = 1) -> F:
    try:
        return _applied(form, changes, sign)
    except (LookupError, TypeError, AttributeError, msgspec.ValidationError) as error:
        raise DoesNotFit(f"A saved change does not fit its sheet ({error}). Was its file edited by hand?") from error


def _applied(form: F, changes: Difference, sign: int) -> F:
    values = to_plain(form)
    for change in changes:
        value = values[change.key]
        match change:
            case Shift(by=by) if value is not None:
                field = form.slots()[change.key].field
                if not isinstance(field, Number):
                    raise TypeError(f"{change.key} is not a number")
                value = min(max(value + sign * by, field.low), field.high)
            case Recount():
                value = _recounted(value, [change], sign)
            case Append(entries=entries) if sign > 0:
                value = value + entries
            case Append(entries=entries) if value[-len(entries) :] == entries:
                value = value[: -len(entries)]
            case Replace(new=new) if sign > 0:
                value = new
            # What was typed over it since then stays.
            case Replace(old=old, new=new) if value == new:
                value = old
        values[change.key] = value
    for current, initial in form.ceilings().items():
        values[current] = min(values[current], values[initial])
    return msgspec.convert(values, type(form))


def _recounts(key: str, old: list[dict[str, Any]], new: list[dict[str, Any]]) -> Iterator[Recount]:
    was, now = ({row["name"]: row["count"] for row in rows} for rows in (old, new))
    rows = {row["name"]: (place, row) for rows in (old, new) for place, row in enumerate(rows)}
    for name, (place, row) in rows.items():
        if by := now.get(name, 0) - was.get(name, 0):
            yield Recount(key, row, by, place)


def _recounted(rows: list[dict[str, Any]], recounts: Iterable[Recount], sign: int = 1) -> list[dict[str, Any]]:
    rows = [dict(row) for row in rows]
    for recount in recounts:
        row = next((row for row in rows if row["name"].casefold() == recount.row["name"].casefold()), None)
        if row is None:
            row = recount.row | {"count": 0}
            rows.insert(recount.place, row)
        row["count"] += sign * recount.by
    return [row for row in rows if row["count"] > 0]
