"""Sends a sheet editor's edits and sheet actions to the library, and shows the results in order."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from claysim.engine.requests import Move, Roll
from claysim.engine.ruleset import AnyRuleset
from claysim.errors import Refused
from claysim.library import Library
from claysim.library.battles.taking_back import latest_battle
from claysim.library.battles.views import TrayContents
from claysim.library.battles.win_loss import SheetRecord
from claysim.library.rosters import sheet_actions
from claysim.library.rosters.listing import Listed
from claysim.library.rosters.roster import Roster
from claysim.library.undo import UndoLabels
from claysim.sheets import BadFields
from claysim_ui.core.context import AppContext
from claysim_ui.pages.roster.sheet_editor import SheetEditor
from claysim_ui.widgets.tray.casting import throw_dice

T = TypeVar("T")


@dataclass(frozen=True)
class SheetSnapshot:
    """A sheet as it is now, and what undo and redo would do."""

    row: Listed | None
    deeds: tuple[Move, ...]
    record: SheetRecord
    undo_labels: UndoLabels


def _snapshot(library: Library, roster: Roster, sheet_id: str | None) -> SheetSnapshot:
    labels = roster.undo_labels(sheet_id)
    if sheet_id is None:
        return SheetSnapshot(None, (), SheetRecord(), labels)
    if (battle := latest_battle(library, roster, sheet_id)) is not None:
        labels = UndoLabels(battle.label, labels.redo)
    entry = roster.entry(sheet_id)
    record = library.win_loss(sheet_id)
    return SheetSnapshot(roster.listing.row(entry), roster.ruleset.deeds(entry.sheet), record, labels)


class SheetController(QObject):
    changed = Signal(SheetSnapshot)

    def __init__(self, context: AppContext, ruleset: AnyRuleset) -> None:
        super().__init__()
        self.editor = SheetEditor(context, ruleset)
        self.sheet_id: str | None = None
        self._context, self._ruleset = context, ruleset.id
        self._in_order = asyncio.Lock()
        self.editor.edited.connect(self._edit)
        self.editor.sheet_action_wanted.connect(self._do)

    async def show(self, sheet_id: str | None, *, afresh: bool = False) -> None:
        self.sheet_id = sheet_id
        await self._after(sheet_id, lambda roster: None, afresh=afresh)

    def _edit(self, key: str, text: str, merge_key: object) -> None:
        if (entry := self.editor.entry) is None:
            return

        def edit(roster: Roster) -> BadFields | None:
            try:
                roster.edit(entry.id, key, text, merge_key)
            except BadFields as bad:
                return bad
            return None

        def show_validation(bad: BadFields | None) -> None:
            self.editor.show_validation(key, bad)

        self._context.spawn(self._after(entry.id, edit, first=show_validation))

    def _do(self, deed: str, detail: str, typed: tuple[str, ...] = ()) -> None:
        if (entry := self.editor.entry) is None:
            return
        own_dice, journal = self._context.settings.own_dice or bool(typed), self.editor.journal

        async def do() -> None:
            try:
                done = await self._after(
                    entry.id,
                    lambda roster: sheet_actions.do(roster, entry.id, deed, detail, typed if own_dice else None),
                )
            except Refused as refusal:
                if not typed:
                    raise
                journal.refuse(str(refusal))
                return
            if isinstance(done, Roll):
                journal.ask(done, lambda text: self._do(deed, detail, (*typed, text)))

        self._context.spawn(do())

    def _after(
        self,
        sheet_id: str | None,
        work: Callable[[Roster], T],
        *,
        afresh: bool = False,
        first: Callable[[T], None] | None = None,
    ) -> Awaitable[T]:
        """Send work at once, and show the sheet that results once all earlier results have been shown."""

        def worked(library: Library) -> tuple[T, SheetSnapshot]:
            roster = library.roster(self._ruleset)
            return work(roster), _snapshot(library, roster, sheet_id)

        async def shown() -> T:
            async with self._in_order:
                result, now = await sent
                if isinstance(result, sheet_actions.Done) and sheet_id == self.sheet_id:
                    await self._throw(result)
                if sheet_id == self.sheet_id and now.row is not None:
                    if first is not None:
                        first(result)
                    self.editor.show_sheet(now.row.entry, now.deeds, afresh=afresh)
                    self.editor.record.show_record(now.row.entry.id, now.record)
                self.changed.emit(now)
                return result

        self.editor.journal.tray.skip()
        sent = self._context.call(worked, displayed=True)
        return shown()

    async def _throw(self, done: sheet_actions.Done) -> None:
        journal = self.editor.journal
        journal.stop_asking()
        captions = tuple(caption for line in done.entry.journal[-1].lines for caption in line.captions)
        cast = TrayContents(tuple((0, die) for die in done.thrown), captions, len(done.thrown))
        await throw_dice(journal.tray, cast, self._context.cast_seconds)
