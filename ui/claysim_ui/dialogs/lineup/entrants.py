"""The part of a dialog that takes a tournament's entrants: names, or pasted forms."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, Signal
from PySide6.QtWidgets import QWidget

from claysim.engine.ruleset import AnyRuleset
from claysim.errors import Refused
from claysim.library.rosters.roster import name_key
from claysim.library.transfer import files
from claysim.library.transfer.importing import Existing
from claysim.text import counted, first_lines
from claysim_ui.core.context import AppContext
from claysim_ui.dialogs.lineup.editor import known_names
from claysim_ui.dialogs.lineup.names import NamesEntry
from claysim_ui.dialogs.prompts import Attempt
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.inputs import TextBox
from claysim_ui.kit.layouts import column, row
from claysim_ui.kit.text import Label, ProblemLabel

MOST_PROBLEMS = 4


class _EntrantsBox(TextBox):
    """Names, one to a line. Forms or a table pasted into it are passed on to be read."""

    sheets_pasted = Signal(str)

    def __init__(self, ruleset: AnyRuleset) -> None:
        what = "the forms from a thread" if ruleset.paste_example else "rows from a spreadsheet"
        super().__init__("Entrants", f"One name on each line, or paste {what} here", lines=4, own_undo=True)
        self._ruleset = ruleset

    @property
    def names(self) -> list[str]:
        return [line.strip() for line in self.toPlainText().splitlines() if line.strip()]

    def add(self, names: Sequence[str]) -> None:
        there = set(map(name_key, self.names))
        if new := [name for name in names if name_key(name) not in there]:
            self.selectAll()
            self.insertPlainText("\n".join([*self.names, *new]))

    def insertFromMimeData(self, source: QMimeData) -> None:
        text = source.text()
        if "\t" in text.strip() or self._ruleset.read_pasted(text):
            self.sheets_pasted.emit(text)
        else:
            self.insertPlainText(text)


class EntrantsDialog(Attempt):
    """A dialog with a box of entrants. A subclass puts `entrants` in its body."""

    def __init__(
        self, parent: QWidget, context: AppContext, ruleset: AnyRuleset, title: str, *, yes: str, width: int
    ) -> None:
        super().__init__(parent, context, title, yes=yes, width=width)
        self.ruleset = ruleset
        self.field, self.adder = _EntrantsBox(ruleset), NamesEntry("Add a name", "Add a name from the roster")
        self.pasted_note = Label("", "quiet", wrap=True)
        paste = Button("Paste", "clipboard-paste", self.field.paste)
        self.unread = ProblemLabel()  # stays while the dialog's own problem comes and goes
        self.entrants = column((self.field, 1), row((self.adder, 1), paste), self.pasted_note, self.unread, gap=6)
        self.pasted_note.hide()
        self.field.sheets_pasted.connect(self.read_pasted)
        self.adder.returnPressed.connect(self._add_typed)
        context.spawn(self._load_names(), owner=self)

    def names(self) -> list[str]:
        """Return the names entered, with any that is still being typed."""
        self._add_typed()
        return self.field.names

    def read_pasted(self, text: str) -> None:
        async def read() -> None:
            try:
                _, imported = await self.context.call(
                    lambda library: files.import_text(library, text, ruleset, Existing.UPDATE)
                )
            except Refused as refusal:
                self.problem.say(str(refusal))
                return
            self.field.add([entry.sheet.name for entry in imported.entries])
            self.pasted_note.setText(f"{counted(len(imported.entries), 'sheet')} read, and kept in the roster too.")
            self.pasted_note.show()
            problems = [
                *(f"Left out: {each}" for each in imported.problems),
                *(f"Check {each}" for each in imported.doubts),
            ]
            self.unread.say(first_lines(problems, MOST_PROBLEMS))
            self.yes.setFocus()

        ruleset = self.ruleset.id
        self.context.spawn(read(), owner=self)

    def _add_typed(self) -> None:
        self.field.add(self.adder.names)
        self.adder.clear()

    async def _load_names(self) -> None:
        self.adder.set_suggestions(await known_names(self.context, self.ruleset))
