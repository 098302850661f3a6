"""The import preview: what was guessed, which can be changed, and what would come of each row."""

import asyncio
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from claysim.errors import Refused
from claysim.exchange.encoding import ENCODINGS
from claysim.exchange.reading import Source, bytes_source
from claysim.exchange.table import HEADER_WITHIN
from claysim.library import Library
from claysim.library.backups import Reason
from claysim.library.transfer import importing, previews
from claysim.library.transfer.importing import Existing, Imported
from claysim.library.transfer.previews import Reading
from claysim.rulesets import RULESETS
from claysim.text import counted
from claysim_ui.core.backup_scheduler import back_up_gradually
from claysim_ui.core.context import AppContext
from claysim_ui.core.job_slot import JobSlot
from claysim_ui.core.routes import RosterAction, RosterRoute
from claysim_ui.dialogs.importing.preview_table import PreviewTable
from claysim_ui.dialogs.prompts import Attempt, labelled
from claysim_ui.kit.inputs import Picker, TextBox
from claysim_ui.kit.layouts import column, framed, row
from claysim_ui.kit.text import Label
from claysim_ui.theme.look import look

EXISTING = {Existing.SKIP: "Are skipped", Existing.UPDATE: "Are updated", Existing.KEEP: "Are kept as well"}
_HOW_TO_MEND = ". To mend a cell, double-click it or press F2."
_MOST_LISTED, _MOST_PICKED = 500, 64


class ImportPreview(Attempt):
    def __init__(self, parent: QWidget, context: AppContext, source: Source, reading: Reading, name: str) -> None:
        super().__init__(parent, context, f"Import {name}", yes="Import")
        self._source = source
        self._previewing = JobSlot(context, self)
        self.ruleset = Picker("Ruleset", {key: ruleset.name for key, ruleset in RULESETS.items()})
        self.worksheet = Picker("Worksheet", {title: title for title in source.tables})
        self.header, self.existing = Picker("Headings are in", {}), Picker("Names already in the roster", EXISTING)
        self.encoding = Picker("Encoding", {source.encoding: source.encoding} | ENCODINGS)
        self.encoding.set_value(source.encoding)
        self.encoding.chosen.connect(lambda: self._previewing.start(self._decode_again()))
        self.ruleset.chosen.connect(self._guess_again)
        self.worksheet.chosen.connect(partial(self._guess_again, insist=False))
        self.header.chosen.connect(self._move_header)
        self.existing.chosen.connect(lambda: self._read(self.reading))
        self.table, self.summary = PreviewTable(), Label("", "strong", wrap=True)
        self.table.column_set.connect(self._set_column)
        self.table.mended.connect(self._mend)
        self.notes = TextBox("What needs a look", lines=3)
        self.notes.setReadOnly(True)
        self.notes.setMaximumHeight(look.px(84))
        worksheets = [self.worksheet] if len(source.tables) > 1 else []
        encodings = [self.encoding] if source.content else []
        pickers = (self.ruleset, *worksheets, *encodings, self.header, self.existing)
        card = framed(column(self.table, margin=6), "card")
        self.set_body(row(*((labelled(each), 1) for each in pickers)), (card, 1), self.summary, self.notes)
        self.resize(min(look.px(1100), parent.width() - 60), parent.height() - 50)
        self.yes.setFocus()
        self._read(reading)

    async def attempt(self) -> None:
        source, reading, existing = self._source, self.reading, self.existing.value

        def do_import(library: Library) -> Imported:
            imported = previews.preview(library, source, reading, existing)
            if imported.entries:
                library.backups.make(Reason.IMPORT)
            importing.apply_import(library.roster(reading.ruleset.id), imported)
            return imported

        await back_up_gradually(self.context)
        imported = await self.context.call(do_import)
        entries = [*imported.entries, *imported.skipped]
        # Sheets that need mending come first. Otherwise a few are ready to fight, and many are only a list.
        if imported.doubts:
            rows = {doubt.row for doubt in imported.doubts}
            entries = [entry for entry, at in zip(imported.entries, imported.rows, strict=True) if at in rows][:1]
        picked = tuple(entry.id for entry in (entries if len(entries) <= _MOST_PICKED else entries[:1]))
        self.context.go(RosterRoute(reading.ruleset.id, picked, RosterAction.SHOW_FLAGGED if imported.doubts else None))

    def _guess_again(self, _: object = None, *, insist: bool = True) -> None:
        self._read(
            previews.best_effort(self._source, RULESETS[self.ruleset.value], self.worksheet.value, insist=insist)
        )

    async def _decode_again(self) -> None:
        try:
            self._source = await asyncio.to_thread(bytes_source, self._source.content, self.encoding.value)
        except Refused as refusal:
            self.encoding.set_value(self._source.encoding)
            self.problem.say(str(refusal))
            return
        self._guess_again()

    def _mend(self, number: int, key: str, text: str) -> None:
        mended = self.reading.mended
        self._read(replace(self.reading, mended={**mended, number: {**mended.get(number, {}), key: text}}))

    def _move_header(self) -> None:
        table = self._source.tables[self.reading.worksheet]
        self._read(replace(self.reading, columns=previews.headed(table, self.reading.ruleset, self.header.value)))

    def _set_column(self, place: int, key: str | None) -> None:
        columns = self.reading.columns
        assert columns is not None
        keys = tuple(key if at == place else None if old == key else old for at, old in enumerate(columns.keys))
        self._read(replace(self.reading, columns=replace(columns, keys=keys)))

    def _read(self, reading: Reading) -> None:
        self.reading, columns = reading, reading.columns
        self.ruleset.set_value(reading.ruleset.id)
        self.worksheet.set_value(reading.worksheet)
        self.header.setEnabled(columns is not None)
        if columns is None:
            self.header.offer({0: "Each form"})
        else:
            rows = self._source.tables[reading.worksheet].rows[:HEADER_WITHIN]
            self.header.offer(
                {-1: "No row"}
                | {at: f"Row {each.number}" if each.number else "The keys" for at, each in enumerate(rows)}
            )
            self.header.set_value(columns.header)
        self.summary.setText("Reading…")
        self.problem.say("")
        self._previewing.start(self._preview(reading, self.existing.value))

    async def _preview(self, reading: Reading, existing: Existing) -> None:
        source = self._source
        try:
            imported = await self.context.call(lambda library: previews.preview(library, source, reading, existing))
        except Refused as refusal:
            imported = Imported((), (), ())
            self.problem.say(f"{refusal} Click a heading to say what its column holds.")
        self.table.show_import(source, reading, imported)
        counts = {
            "to import": len(imported.entries),
            "of them flagged": len({flag.row for flag in imported.flags}),
            "already there": len(imported.skipped),
            "left out": len({problem.row for problem in imported.problems}),
        }
        summary = " · ".join(f"{count:,} {what}" for what, count in counts.items() if count)
        self.summary.setText(summary + (_HOW_TO_MEND if imported.problems or imported.flags else ""))
        self.yes.relabel(f"Import {counted(len(imported.entries), 'sheet')}" if imported.entries else "Done")
        lines = [*map(str, (*imported.problems, *imported.flags)[:_MOST_LISTED]), *imported.remarks]
        self.notes.setPlainText("\n".join(lines))
        self.notes.setVisible(bool(lines))
