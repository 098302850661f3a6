"""Exporting the library, or part of it, as one file."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from claysim.library.transfer import export_library
from claysim.library.transfer.export_library import ExportSelection
from claysim.rulesets import RULESETS
from claysim_ui.core.context import AppContext
from claysim_ui.kit.buttons import Toggle
from claysim_ui.kit.dialogs import Dialog, ask_to_save
from claysim_ui.kit.layouts import Tiles, framed, row
from claysim_ui.kit.text import Elided, Label


def save_archive(parent: QWidget, context: AppContext, name: str, part: ExportSelection | None) -> None:
    async def save(path: Path) -> None:
        await context.call(lambda library: export_library.pack(library, path, part))
        context.toast(f"Saved as {path.name}. Open it with Claysim on the other computer.")

    kinds = {export_library.EXTENSION: "Claysim library"}
    ask_to_save(parent, "Save a library file", name, kinds, lambda path, _: context.spawn(save(path)))


class ExportLibrary(Dialog):
    def __init__(self, parent: QWidget, context: AppContext) -> None:
        super().__init__(parent, "Export the library", yes="Save as…", width=520)
        self._window, self._context = parent, context
        self.rulesets = {key: Toggle(ruleset.name) for key, ruleset in RULESETS.items()}
        self.battles = Toggle("Their battles and tournaments")
        tiles = Tiles(200, gap=2, most=2, fill=False)
        tiles.set_widgets(map(_switch, self.rulesets.values()))
        advice = Label("One file for another computer, or for a friend. Choose what goes in it.", "quiet", wrap=True)
        self.set_body(advice, tiles, _switch(self.battles))
        self.yes.setFocus()

    def confirm(self) -> None:
        chosen = [key for key, toggle in self.rulesets.items() if toggle.isChecked()]
        if not chosen:
            self.problem.say("Choose at least one ruleset.")
            return
        whole = len(chosen) == len(RULESETS) and self.battles.isChecked()
        part = None if whole else ExportSelection(chosen, self.battles.isChecked())
        self.accept()
        save_archive(self._window, self._context, "Claysim library", part)


def _switch(toggle: Toggle) -> QWidget:
    toggle.setChecked(True)
    return framed(row(toggle, (Elided(toggle.accessibleName()), 1)))
