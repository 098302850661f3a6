"""Taking sheets out of the roster as files."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from claysim.engine.ruleset import AnyRuleset
from claysim.exchange import writing
from claysim.exchange.writing import RosterFormat
from claysim.library.rosters.edits import AnyEntry
from claysim.library.transfer.export_library import ExportSelection
from claysim.library.transfer.files import save_as
from claysim.text import counted
from claysim_ui.core.context import AppContext
from claysim_ui.dialogs.archive import ExportLibrary, save_archive
from claysim_ui.kit.dialogs import add_action, ask_to_save

_KINDS = {
    RosterFormat.XLSX: "Excel workbook",
    RosterFormat.CSV: "CSV",
    RosterFormat.TSV: "TSV",
    RosterFormat.JSON: "JSON",
}


def fill(menu: QMenu, parent: QWidget, context: AppContext, ruleset: AnyRuleset, picked: Sequence[AnyEntry]) -> None:
    add_action(menu, "The whole roster…", partial(export_roster, parent, context, ruleset, None))
    if picked:
        which = (
            f"The {counted(len(picked), 'sheet')} picked" if len(picked) > 1 else f"Only {picked[0].sheet.name[:40]}"
        )
        add_action(menu, f"{which}…", partial(export_roster, parent, context, ruleset, picked))
    template = partial(writing.template, ruleset)
    add_action(menu, "A blank template…", partial(_ask, parent, context, f"{ruleset.name} template", template))
    menu.addSeparator()
    if picked:
        part = ExportSelection([ruleset.id], sheets={entry.id for entry in picked})
        name = picked[0].sheet.name if len(picked) == 1 else ruleset.name
        add_action(menu, "What is picked, with its battles…", partial(save_archive, parent, context, name, part))
    add_action(menu, "The library, for another computer…", lambda: ExportLibrary(parent, context).open())


def export_roster(parent: QWidget, context: AppContext, ruleset: AnyRuleset, only: Sequence[AnyEntry] | None) -> None:
    async def ask() -> None:
        if not only:
            await context.call(lambda library: library.require_whole([ruleset.id], "The export"))
        entries = only or await context.call(lambda library: library.roster(ruleset.id).entries())
        _ask(parent, context, ruleset.name, partial(writing.written, ruleset, [entry.sheet for entry in entries]))

    context.spawn(ask())


def _ask(parent: QWidget, context: AppContext, name: str, content: Callable[[RosterFormat], bytes]) -> None:
    async def save(path: Path, kind: str) -> None:
        await asyncio.to_thread(lambda: save_as(path, content(RosterFormat(kind))))
        context.toast(f"Saved as {path.name}.")

    kinds = {kind.value: label for kind, label in _KINDS.items()}
    ask_to_save(parent, "Export", name, kinds, lambda path, kind: context.spawn(save(path, kind)))
