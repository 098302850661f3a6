"""The dialog that merges a library file into this library."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from claysim.errors import Refused
from claysim.library import Library
from claysim.library.transfer import merging
from claysim.library.transfer.importing import Existing
from claysim.library.transfer.merge_plan import MergeItem
from claysim.library.transfer.previews import naming
from claysim_ui.core.backup_scheduler import back_up_gradually
from claysim_ui.core.context import AppContext
from claysim_ui.core.routes import BattlesRoute, RosterRoute
from claysim_ui.dialogs.backups.change_list import ChangeList, ChangeRow
from claysim_ui.dialogs.backups.restoring import restore_all
from claysim_ui.dialogs.importing.preview import EXISTING
from claysim_ui.dialogs.prompts import Attempt, labelled
from claysim_ui.kit.inputs import Picker
from claysim_ui.kit.layouts import column, framed
from claysim_ui.kit.text import Label
from claysim_ui.theme.look import look

_REPLACES = "What you typed on an updated sheet is replaced, so check each figure."


def _row(item: MergeItem) -> ChangeRow:
    return item.name, " · ".join((item.kind.capitalize(), *item.details)), item.change_kind


class ImportLibrary(Attempt):
    def __init__(self, parent: QWidget, context: AppContext, path: Path) -> None:
        super().__init__(parent, context, f"Import {path.name}", yes="Import", width=520)
        self._path = path
        self.summary, self.existing = (
            Label("Reading…", wrap=True),
            Picker("Sheets and battles that are already here", EXISTING),
        )
        self.existing.chosen.connect(self._preview)
        self.items = ChangeList("What is new, and what differs")
        self._card = framed(column(self.items, margin=8), "card")
        self.set_body(self.summary, (self._card, 1), labelled(self.existing))
        self.resize(min(look.px(680), parent.window().width() - 48), min(look.px(520), parent.window().height() - 48))
        self.yes.setFocus()
        self._preview()

    async def attempt(self) -> None:
        await back_up_gradually(self.context)
        merged = await self._merge(dry_run=False)
        ruleset = next((key for key, imported in merged.sheets.items() if imported.entries), "")
        self.context.go(RosterRoute(ruleset) if ruleset else BattlesRoute())
        if (before := merged.before) is not None:
            context = self.context
            context.toast(f"The import brought {merged}.", "Undo", lambda: context.spawn(restore_all(context, before)))

    def _preview(self) -> None:
        async def preview() -> None:
            try:
                merged = await self._merge(dry_run=True)
            except Refused as refusal:
                self.summary.hide()
                self._card.hide()
                self.problem.say(str(refusal))
                self.yes.setEnabled(False)
                return
            kept = f" {merged.skipped:,} of its sheets are here already." if merged.skipped else ""
            replaces = self.existing.value == Existing.UPDATE and any(not item.is_new for item in merged.items)
            safety = (
                "What you typed on an updated sheet is replaced: check each figure."
                if replaces
                else "Nothing here is removed."
            )
            brings = f"It brings {merged}.{kept} {safety}"
            self.summary.setText("\n".join([brings, *merged.remarks[:5]]))
            # What differs comes first, since that is what there is to decide.
            self.items.show_rows([_row(item) for item in sorted(merged.items, key=lambda item: item.is_new)])

        self.context.spawn(preview(), owner=self)

    async def _merge(self, *, dry_run: bool) -> merging.Merged:
        path, existing = self._path, Existing(self.existing.value)

        def merge(library: Library) -> merging.Merged:
            with naming(path.name):
                return merging.merge(library, path, existing, dry_run=dry_run)

        return await self.context.call(merge)
