"""Putting battles' results on a sheet, and taking them off.

A score stops at its limits, so a result cannot simply be subtracted again: two fights that cost 10 each take a health
of 14 to 0, and undoing either must leave 4. So each sheet keeps a timeline of its results and of the edits between
them, and undo replays it without one result. The order of undoing then makes no difference.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import msgspec
from msgspec.structs import replace

from claysim.engine.lines import Line, Strong, line
from claysim.library.rosters.edits import AnyEntry
from claysim.sheets import Sheet
from claysim.sheets.difference import Difference, DoesNotFit, Shift, apply, difference, revert, to_plain
from claysim.store.battles import Summary
from claysim.store.rosters import Note, SheetEvent, Timeline


@dataclass(frozen=True)
class BattleResult:
    changes: Difference
    told: Line  # for the journal

    def is_in(self, note: Note) -> bool:
        # The first span is the battle's title, which a later version may word differently.
        return note.owed == self.changes and note.lines[0].spans[1:] == self.told.spans[1:]


def result_in(summary: Summary, sheet_id: str) -> BattleResult | None:
    changes = summary.results[sheet_id]
    return None if changes is None else BattleResult(changes, line(f"{summary.title}:", Strong(summary.standing)))


def journal_lines(note: Note, sheet: Sheet) -> tuple[Line, ...]:
    """Return a note as a journal shows it. A battle's result is followed by what it did to each score."""
    shifts = (change for change in note.owed if isinstance(change, Shift) and change.key in sheet.slots())
    told = ", ".join(f"{sheet.label(shift.key)} {shift.by:+,}".replace("-", "−") for shift in shifts)
    return (*note.lines, line(told)) if told else note.lines


def with_summaries(entry: AnyEntry, summaries: Iterable[Summary]) -> AnyEntry:
    """Return an entry that has exactly the results of these battles, or the same object if it had them."""
    notes = _results(entry)
    for summary in summaries:
        result, note = result_in(summary, entry.id), notes.get(summary.id)
        if not _agree(result, note):
            entry = with_result(entry, summary.id, result, summary.played)
    return entry


def with_result(entry: AnyEntry, battle: str, result: BattleResult | None, when: datetime | None = None) -> AnyEntry:
    """Return an entry with a battle's result on it exactly once, or with None without it."""
    note = _results(entry).get(battle)
    if _agree(result, note):
        return entry
    if note is not None:
        journal = tuple(each for each in entry.journal if each is not note)
        entry = _replayed(entry, battle, undone=True).but(journal=journal, withdrawn=(*entry.withdrawn, note))
    return entry if result is None else _with_new_result(entry, battle, result, when or datetime.now(UTC))


def with_results_of(present: AnyEntry, past: AnyEntry) -> AnyEntry:
    """Return a past state of a sheet with the battle results of its present state, each exactly once.

    A result that the present state has never heard of stays: only its battle can say that it was undone.
    """
    for note in present.withdrawn:
        past = with_result(past, str(note.battle), None)
    for battle, note in _results(present).items():
        past = with_result(past, battle, BattleResult(note.owed, note.lines[0]), note.when)
    return past


def with_play_of(ours: AnyEntry, theirs: AnyEntry) -> AnyEntry:
    """Return another library's version of a sheet, with the play that only ours has had added to it.

    That is our own battles and sheet actions, and any edits of their fields since the first of those battles.
    """
    known = {note.battle or (note.when, note.lines) for note in (*theirs.journal, *theirs.withdrawn)}
    own = [note for note in ours.journal if (note.battle or (note.when, note.lines)) not in known]
    battles, timeline = {note.battle: note for note in own if note.battle is not None}, _timeline(ours)
    for at, note in enumerate(own):
        if note.battle is None:
            # After one of our battles, the timeline holds what the action did to the timeline's fields.
            recorded = timeline.start if any(each.battle for each in own[:at]) else {}
            changes = tuple(change for change in note.changes if change.key not in recorded)
            theirs = theirs.but(sheet=apply(theirs.sheet, changes), journal=(*theirs.journal, note))
    begun = False
    for event in timeline.events:
        if event.battle in battles:
            begun, note = True, battles[str(event.battle)]
            theirs = with_result(theirs, str(event.battle), BattleResult(note.owed, note.lines[0]), note.when)
        elif begun and event.battle is None:
            theirs = theirs.but(sheet=apply(theirs.sheet, event.changes))
    return theirs.but(journal=tuple(sorted(theirs.journal, key=lambda note: note.when))) if own else theirs


def _results(entry: AnyEntry) -> dict[str, Note]:
    return {note.battle: note for note in entry.journal if note.battle is not None}


def _agree(result: BattleResult | None, note: Note | None) -> bool:
    return note is None if result is None else note is not None and result.is_in(note)


def _with_new_result(entry: AnyEntry, battle: str, result: BattleResult, when: datetime) -> AnyEntry:
    redone = next((note for note in entry.withdrawn if note.battle == battle and result.is_in(note)), None)
    timeline = _timeline(entry)
    if redone is not None and any(event.battle == battle for event in timeline.events):
        after = _replayed(entry, battle, undone=False)
    else:
        # Format 1 had no timeline, and kept in a withdrawn note what a redo must change.
        changes = result.changes if redone is None else redone.changes
        sheet, start = apply(entry.sheet, changes), _values(entry.sheet, [result.changes]) | timeline.start
        events = (*(event for event in timeline.events if event.battle != battle), SheetEvent(changes, battle))
        after = entry.but(sheet=sheet, timeline=Timeline(start, events, _picked(sheet, start)))
    note = Note(when, (result.told,), difference(entry.sheet, after.sheet), battle, result.changes)
    withdrawn = tuple(each for each in entry.withdrawn if each.battle != battle)
    journal = (*entry.journal, note) if redone is None else _inserted(entry.journal, redone)
    return after.but(journal=journal, withdrawn=withdrawn)


def _inserted(journal: tuple[Note, ...], note: Note) -> tuple[Note, ...]:
    """Add a note to a journal, before any later ones at its end."""
    at = len(journal)
    while at and journal[at - 1].when > note.when:
        at -= 1
    return (*journal[:at], note, *journal[at:])


def _replayed(entry: AnyEntry, battle: str, *, undone: bool) -> AnyEntry:
    timeline = _timeline(entry)
    events = tuple(replace(event, undone=undone) if event.battle == battle else event for event in timeline.events)
    sheet = _with_values(entry.sheet, timeline.start)
    for event in events:
        sheet = sheet if event.undone else apply(sheet, event.changes)
    return entry.but(sheet=sheet, timeline=Timeline(timeline.start, events, _picked(sheet, timeline.start)))


def _timeline(entry: AnyEntry) -> Timeline:
    """Return a sheet's timeline, up to and including the owner's latest edits."""
    timeline, results = entry.timeline, _results(entry)
    if timeline is not None and {event.battle for event in timeline.events if not event.undone} - {None} == {*results}:
        with suppress(msgspec.ValidationError, DoesNotFit):  # it was edited by hand
            start = _with_values(entry.sheet, timeline.start)
            apply(start, tuple(change for event in timeline.events for change in event.changes))
            edits = _edits(_with_values(entry.sheet, timeline.end), entry.sheet)
            return Timeline(timeline.start, (*timeline.events, *edits), _picked(entry.sheet, timeline.start))
    return _rebuilt(entry.sheet, list(results.values()))


def _rebuilt(sheet: Sheet, results: Sequence[Note]) -> Timeline:
    """Work a timeline out from the journal, backwards, for a sheet that has none."""
    events: list[SheetEvent] = []
    after = sheet
    for note in reversed(results):
        before = revert(after, note.changes)
        events[:0] = SheetEvent(note.owed, note.battle), *_edits(apply(before, note.owed), after)
        after = before
    start = _values(after, [note.owed for note in results])
    return Timeline(start, tuple(events), _picked(sheet, start))


def _edits(before: Sheet, after: Sheet) -> list[SheetEvent]:
    return [SheetEvent(changes)] if (changes := difference(before, after)) else []


def _values(sheet: Sheet, differences: Iterable[Difference]) -> dict[str, Any]:
    """Return the values of the fields that these differences change, and of the scores that limit or follow them."""
    keys = {change.key for changes in differences for change in changes}
    return _picked(sheet, keys.union(*(pair for pair in sheet.ceilings().items() if keys.intersection(pair))))


def _picked(sheet: Sheet, keys: Iterable[str]) -> dict[str, Any]:
    return {key: to_plain(getattr(sheet, key)) for key in sorted(keys) if key in sheet.slots()}


def _with_values(sheet: Sheet, values: dict[str, Any]) -> Sheet:
    return msgspec.convert(to_plain(sheet) | values, type(sheet))
