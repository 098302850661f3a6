"""What an import would do, worked out without doing it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import takewhile

from claysim.engine.ruleset import AnyRuleset
from claysim.errors import Refused, quoted
from claysim.exchange.columns import Columns, NoHeader, columns_at, guess
from claysim.exchange.drafts import raw_drafts
from claysim.exchange.reading import Source
from claysim.exchange.table import CellTable, TableRow, check_rows
from claysim.library import Library
from claysim.library.rosters.roster import Roster, name_key
from claysim.library.transfer.importing import Existing, Imported, Problem, plan_import
from claysim.rulesets import RULESETS
from claysim.sheets import Draft

_MOST_TITLE_ROWS = 2  # above the header of a text that is surely only a table
NOTES = "notes"  # the field that takes what no other is for


class NotARoster(Refused):
    """The text is neither a table nor forms."""

    def __init__(self) -> None:
        super().__init__(
            "This kind of file is not read. Claysim reads tables with a header (CSV, TSV, XLSX), JSON, "
            "stat blocks in text or Markdown, forms from a forum thread, and packed libraries."
        )


@dataclass(frozen=True)
class Reading:
    """How to read a source: its ruleset, worksheet and columns. It is guessed, and the user may change it."""

    ruleset: AnyRuleset
    worksheet: str = ""
    columns: Columns | None = None  # None for forms as people post them
    mended: Mapping[int, Mapping[str, str]] = field(default_factory=dict)  # what the user retyped, by row and field


@contextmanager
def naming(source: str) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(f"{source} was not imported. {refusal}") from None


def guessed(source: Source, ruleset: AnyRuleset | None = None, worksheet: str | None = None) -> Reading:
    """Guess how to read a source, or refuse. Of several worksheets, the one whose columns fit best is taken."""
    fits: list[tuple[str, Columns]] = []
    refusals: list[Refused] = []
    for name in source.tables if worksheet is None else [worksheet]:
        try:
            fits.append((name, guess(source.tables[name], ruleset)))
        except Refused as refusal:
            refusals.append(refusal)
    best = max(fits, key=lambda fit: (not fit[1].missing, len(fit[1].found)), default=None)
    # A form's "Name: Bob, the hero" can pass for a poor header, so only a good table rules forms out.
    if source.text and (best is None or not _is_good(source.tables[best[0]], best[1])):
        readers = RULESETS.values() if ruleset is None else [ruleset]
        understood = {reader: _answers(reader, source.text, chosen=ruleset is not None) for reader in readers}
        reader = max(understood, key=understood.__getitem__)
        if understood[reader] and (best is None or len(_forms(reader, source.text)) >= _whole_rows(source, best[1])):
            return Reading(reader)
    if best is not None:
        return Reading(best[1].ruleset, *best)
    if not isinstance(refusals[0], NoHeader):
        raise refusals[0]
    if ruleset is not None and ruleset.paste_example:
        raise Refused(f"{refusals[0]} Or paste forms, with lines such as {ruleset.paste_example.splitlines()[0]}.")
    if source.text and _is_ragged(source.tables[""].rows):
        raise NotARoster
    raise refusals[0]


def _names_enough(columns: Columns) -> bool:
    return not columns.missing and len(columns.found) > 1


def _is_good(table: CellTable, columns: Columns) -> bool:
    return (
        _names_enough(columns) and columns.header <= _MOST_TITLE_ROWS and not _is_ragged(table.rows[columns.header :])
    )


def _whole_rows(source: Source, columns: Columns) -> int:
    """Count the rows that would be sheets if a text were read as a table, up to the first that is not as wide."""
    rows = source.tables[""].rows[columns.header + 2 :] if _names_enough(columns) else ()
    return sum(1 for _ in takewhile(lambda row: len(row.cells) >= len(columns.headings), rows))


def _is_ragged(rows: Sequence[TableRow]) -> bool:
    """Return whether many rows have a single cell, as lines of prose do."""
    return sum(len(row.cells) < 2 for row in rows) * 5 > len(rows)


def _answers(ruleset: AnyRuleset, text: str, *, chosen: bool) -> int:
    """Count the answers that a ruleset finds in a text. Unless the user chose it, only whole forms count."""
    needed = set() if chosen else {key for key, slot in ruleset.sheet.slots().items() if slot.required}
    return sum(len(form.cells) for form in _forms(ruleset, text) if needed <= form.cells.keys())


@lru_cache(maxsize=len(RULESETS))
def _forms(ruleset: AnyRuleset, text: str) -> list[Draft]:
    return ruleset.read_drafts(text)


def as_read(source: Source, reading: Reading) -> list[Draft]:
    """Return the text of each row or form by field, with what the user mended, before the ruleset tidies it."""
    if reading.columns is None:
        rows = _forms(reading.ruleset, source.text)
        check_rows(len(rows))
    else:
        rows = list(raw_drafts(source.tables[reading.worksheet], reading.columns))
    return [_with_mends(row, reading.mended[row.row]) if row.row in reading.mended else row for row in rows]


def _with_mends(draft: Draft, mends: Mapping[str, str]) -> Draft:
    doubts = {key: why for key, why in draft.doubts.items() if key not in mends}
    return replace(draft, cells={**draft.cells, **mends}, doubts=doubts)


def for_update(library: Library, source: Source, taken: Reading) -> Reading:
    """Choose among the rulesets that a few columns fit equally, by whose roster has most of the names."""
    rivals = [taken]
    for ruleset in RULESETS.values():
        with suppress(Refused):
            columns = guess(source.tables[taken.worksheet], ruleset)
            if taken.columns and ruleset is not taken.ruleset and len(columns.found) >= len(taken.columns.found):
                rivals.append(Reading(ruleset, taken.worksheet, columns))

    def known(reading: Reading) -> int:
        names = library.roster(reading.ruleset.id).by_name()
        return sum(name_key(row.cells.get("name", "")) in names for row in as_read(source, reading))

    return max(rivals, key=known) if len(rivals) > 1 else taken


def best_effort(source: Source, likely: AnyRuleset, worksheet: str | None = None, *, insist: bool = False) -> Reading:
    """Guess how to read a source, for the user to check, refusing only what has no columns at all.

    `insist` forces the ruleset, and never refuses.
    """
    for ruleset in [likely] if insist else [None, likely]:
        with suppress(Refused):
            return guessed(source, ruleset, worksheet)
    if source.text and not insist and all(len(row.cells) < 2 for row in source.tables[""].rows):
        raise NotARoster
    name = next(iter(source.tables)) if worksheet is None else worksheet
    return Reading(likely, name, headed(source.tables[name], likely, -1))


def headed(table: CellTable, ruleset: AnyRuleset, header: int) -> Columns:
    """Return the columns whose headings are in that row, or with -1, columns with no headings."""
    if header >= 0:
        return columns_at(table, header, ruleset)
    width = max((len(row.cells) for row in table.rows), default=0)
    return Columns(ruleset, -1, tuple(f"Column {at + 1}" for at in range(width)), (None,) * width)


def preview(library: Library, source: Source, reading: Reading, existing: Existing = Existing.SKIP) -> Imported:
    """Work out what an import would do. Nothing changes until it is given to `importing.apply_import`."""
    if reading.columns is not None:
        _check(source.tables[reading.worksheet], reading.columns, existing)
    rows = reading.ruleset.sheet.tidied(as_read(source, reading))
    imported = _planned(library.roster(reading.ruleset.id), rows, existing)
    others = [name for name in source.tables if name != reading.worksheet]
    passed_over = [f"Only the worksheet {quoted(reading.worksheet)} is read, not {quoted(', '.join(others), 80)}."]
    if reading.columns is None:
        # Nobody can find "row 6" in a thread, so a form is known by its name.
        names = {row.row: row.cells.get("name", "") for row in rows}
        problems, doubts, flags = (_named(each, names) for each in (imported.problems, imported.doubts, imported.flags))
        imported = replace(imported, problems=problems, doubts=doubts, flags=flags)
    return replace(imported, remarks=(*source.remarks, *(passed_over if others else ()), *imported.remarks))


def _named(problems: Iterable[Problem], names: Mapping[int, str]) -> tuple[Problem, ...]:
    return tuple(
        replace(each, name=names[each.row] or f"Form {each.row}", message=each.message.replace(" in row ", " in form "))
        for each in problems
    )


def _check(table: CellTable, columns: Columns, existing: Existing) -> None:
    check_rows(len(table.rows) - columns.header - 1)
    # An update needs only the columns that it changes.
    if missing := [key for key in columns.missing if existing != Existing.UPDATE or key == "name"]:
        has = quoted(", ".join(filter(None, columns.headings)), 80)
        raise Refused(f"A {columns.ruleset.name} sheet needs a column for {' and '.join(missing)}. It has: {has}.")


def _planned(roster: Roster, rows: Sequence[Draft], existing: Existing) -> Imported:
    has_notes = NOTES in roster.ruleset.sheet.slots()
    updated = roster.by_name() if existing == Existing.UPDATE else {}

    def cells(draft: Draft) -> Mapping[str, str]:
        if not (draft.extras and has_notes):
            return draft.cells
        twin = updated.get(name_key(draft.cells.get("name", "")))
        notes = draft.cells.get(NOTES, "" if twin is None else twin.sheet.cell(NOTES))
        return {**draft.cells, NOTES: _with_extras(notes, draft.extras)}

    imported = plan_import(roster, ((draft.row, cells(draft)) for draft in rows if not draft.problems), existing)
    flaws = (Problem(draft.row, key, why) for draft in rows for key, why in draft.problems.items())
    problems = tuple(sorted((*flaws, *imported.problems), key=lambda problem: problem.row))
    taken = set(imported.rows)
    doubts = (Problem(draft.row, key, why) for draft in rows if draft.row in taken for key, why in draft.doubts.items())
    shared = dict.fromkeys(remark for draft in rows for remark in draft.remarks)
    unknown = dict.fromkeys(heading for draft in rows for heading in draft.extras)
    remarks = (*shared, *_about(unknown, has_notes), *_overruled(rows, imported))
    imported = replace(imported, problems=problems, doubts=tuple(doubts), remarks=remarks)
    return replace(imported, flags=_flags(imported, roster.ruleset))


def _flags(imported: Imported, ruleset: AnyRuleset) -> tuple[Problem, ...]:
    keys = {slot.field.label: key for key, slot in ruleset.sheet.slots().items()}
    flags = []
    for row, entry in zip(imported.rows, imported.entries, strict=True):
        for line in entry.sheet.to_check:
            label, _, why = line.partition(": ")
            flags.append(Problem(row, keys[label], why) if label in keys else Problem(row, "", line))
    told = {(flag.row, flag.field) for flag in flags}
    flags += (doubt for doubt in imported.doubts if (doubt.row, doubt.field) not in told)
    return tuple(sorted(flags, key=lambda flag: flag.row))


def _overruled(rows: Sequence[Draft], imported: Imported) -> Iterator[str]:
    """Yield a remark for each derived column with a typed whole number, since that is not imported."""
    sheets = dict(zip(imported.rows, (entry.sheet for entry in imported.entries), strict=True))
    told = set()
    for draft in rows:
        typed = {key: text for key, text in draft.derived.items() if text.isdecimal() and key not in told}
        figures = sheets[draft.row].derived() if typed and draft.row in sheets else {}
        for key, text in typed.items():
            if figures.get(key, "").isdecimal() and text.lstrip("0") != figures[key].lstrip("0"):
                told.add(key)
                yield (
                    f"The column {quoted(key)} is worked out from the others, and is not read: "
                    f"row {draft.row} has {quoted(text)}, and comes to {figures[key]}."
                )


def _with_extras(notes: str, extras: Mapping[str, str]) -> str:
    lines = (f"{heading}: {text}" for heading, text in extras.items())
    return "\n".join([notes, *(line for line in lines if f"\n{line}\n" not in f"\n{notes}\n")]).strip()


def _about(unknown: Iterable[str], has_notes: bool) -> Iterator[str]:
    fate = "is kept in the notes" if has_notes else "was left out"
    return (f"The sheet has no field for the column {quoted(heading)}, so it {fate}." for heading in unknown)
