"""The editor of a book's rules, and saving them as a file."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from claysim.errors import Refused
from claysim.library.transfer.files import save_as
from claysim.rulesets.gamebook import rules_file
from claysim.rulesets.gamebook.book_rules import BookRules
from claysim_ui.core.context import AppContext
from claysim_ui.dialogs.prompts import Attempt
from claysim_ui.kit.dialogs import ask_to_save
from claysim_ui.kit.layouts import STRETCH, column, framed, scrolled
from claysim_ui.kit.text import Label
from claysim_ui.widgets.forms.editor import DraftEditor
from claysim_ui.widgets.forms.rows import RowsCell

_ADVICE = (
    "The combat system brings its usual scores. List only what this book adds or changes, "
    "such as Stamina 2d6+24, Provisions 10 or Fear 0/1d6+6. A rolled score cannot rise above its roll, "
    "unless you give it a higher limit."
)


class RulesDialog(Attempt):
    def __init__(
        self, parent: QWidget, context: AppContext, rules: BookRules, then: Callable[[BookRules], Awaitable[object]]
    ) -> None:
        super().__init__(parent, context, "The book's rules", yes="Save the rules", width=780)
        self.editor, self._then = DraftEditor(rules, narrowest=160), then
        area = scrolled(framed(column(Label(_ADVICE, "quiet", wrap=True), self.editor, STRETCH, margin=(0, 0, 4, 0))))
        area.setMinimumHeight(260)
        self.set_body((area, 1))
        self.grow_for(area)
        self.editor.cells["title"].setFocus()

    async def attempt(self) -> None:
        for cell in self.editor.cells.values():
            if isinstance(cell, RowsCell) and cell.adder.text().strip():
                cell.adder.returnPressed.emit()  # it was typed to be kept
        if (wrong := self.editor.first_problem()) is not None:
            wrong.setFocus()
            raise Refused("Mend the marked field first.")
        rules = self.editor.form
        assert isinstance(rules, BookRules)
        if not rules.title:
            raise Refused("Give the book a title.")
        await self._then(rules.checked())


def export_rules(parent: QWidget, context: AppContext, rules: BookRules) -> None:
    async def save(path: Path) -> None:
        await asyncio.to_thread(save_as, path, rules_file.written(rules).encode())
        context.toast(f"The rules are in {path.name}. The file has none of your notes, and no map.")

    kinds = {rules_file.ENDING: "A book's rules"}
    ask_to_save(parent, "Export the rules", rules.title, kinds, lambda path, _: context.spawn(save(path)))
