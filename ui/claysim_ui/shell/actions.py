"""The window's own actions, such as Import and Help. Each imports its dialog on first use."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from claysim.engine.ruleset import AnyRuleset
from claysim.rulesets import RULESETS
from claysim_ui.core.context import AppContext


class WindowActions:
    def __init__(self, window: QWidget, context: AppContext) -> None:
        self._window, self._context = window, context

    def open_help(self, topic: str) -> None:
        from claysim_ui.shell.help import HelpDialog

        HelpDialog(self._window, topic).open()

    def open_palette(self, actions: Sequence[QAction]) -> None:
        from claysim_ui.shell.palette import CommandPalette

        CommandPalette(self._window, self._context, actions).open()

    def export_library(self) -> None:
        from claysim_ui.dialogs.archive import ExportLibrary

        ExportLibrary(self._window, self._context).open()

    def open_backups(self) -> None:
        from claysim_ui.dialogs.backups.dialog import BackupsDialog

        BackupsDialog(self._window, self._context).open()

    def ask_to_import(self) -> None:
        from claysim_ui.dialogs.importing import sources

        sources.ask_for_file(self._window, self._context, self._default_ruleset())

    def open_file(self, path: Path) -> None:
        from claysim_ui.dialogs.importing import sources

        self._context.spawn(sources.open_file(self._window, self._context, self._default_ruleset(), path))

    def open_dropped(self, dropped: QMimeData) -> None:
        from claysim_ui.dialogs.importing import sources

        files = [Path(url.toLocalFile()) for url in dropped.urls() if url.isLocalFile()]
        if len(files) > 1:
            self._context.toast("Drop one file at a time, so that each can be looked over.")
        elif files:
            self.open_file(files[0])
        else:
            self._context.spawn(sources.open_text(self._window, self._context, self._default_ruleset(), dropped.text()))

    def _default_ruleset(self) -> AnyRuleset:
        return RULESETS.get(self._context.settings.roster) or next(iter(RULESETS.values()))
