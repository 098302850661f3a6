"""The dialog that asks before quitting with changes that could not be saved."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from claysim.errors import Refused
from claysim.library.transfer import export_library
from claysim_ui.core.context import AppContext
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.dialogs import Message, ask_to_save


class QuitDialog(Message):
    """Enter, Space and Escape all keep the app open."""

    def __init__(self, parent: QWidget, context: AppContext, quit_anyway: Callable[[], object]) -> None:
        words = f"{context.save_status.trouble} What you did since then will be lost if you quit now. "
        words += "Make room on the disk, or save the library somewhere else."
        super().__init__(parent, "Some changes are not saved", words, yes="Keep Claysim open", no="Quit anyway")
        self._context = context
        self.elsewhere = Button("Save elsewhere…", "upload", self._ask_where)
        self.footer.insertWidget(self.footer.count() - 1, self.elsewhere)
        self.no.clicked.connect(lambda: quit_anyway())
        self.yes.setFocus()

    def _ask_where(self) -> None:
        def save(path: Path, _: str) -> None:
            self._context.spawn(self._save(path), owner=self)

        ask_to_save(self, "Save the library", "Claysim library", {export_library.EXTENSION: "Claysim library"}, save)

    async def _save(self, path: Path) -> None:
        try:
            await self._context.call(lambda library: export_library.pack_as_it_is(library, path))
        except Refused as refusal:
            self.problem.say(str(refusal))
            return
        self.problem.say("")
        self.heading.setText("The library is saved elsewhere")
        self.text.setText(f"Everything is in {path}. To get these changes back, import it, with “Are updated”.")
        self.no.relabel("Quit")
