"""A line for the names on one side, which completes them from the roster."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QStyledItemDelegate

from claysim_ui.kit.buttons import ENTER
from claysim_ui.kit.inputs import LineEdit

_BEFORE_THE_LAST = re.compile(r"(?:.*[;,])?\s*", re.DOTALL)


class NamesEntry(LineEdit):
    """Down lists the whole roster."""

    completed = Signal()  # a name was picked from the list

    def __init__(self, name: str, hint: str) -> None:
        super().__init__(name, hint, own_undo=True)
        self._known = QStringListModel(self)
        self._completer = QCompleter(self._known, self)
        self._completer.setWidget(self)
        self._completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self._completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self._completer.activated.connect(self._complete)
        popup = self._completer.popup()
        assert popup is not None
        self._popup = popup
        popup.setProperty("role", "popup")
        popup.setAccessibleName("Names in the roster")
        popup.setItemDelegate(QStyledItemDelegate(popup))
        self.textEdited.connect(self._suggest)

    @property
    def names(self) -> list[str]:
        """A part may still be a list with commas: only the roster knows if a comma is part of a name."""
        return [part.strip() for part in self.text().split(";") if part.strip()]

    @property
    def suggesting(self) -> bool:
        return self._popup.isVisible()

    def set_suggestions(self, names: Sequence[str]) -> None:
        self._known.setStringList(sorted(names, key=str.casefold))

    def list_all(self) -> None:
        self.setFocus()
        if self._last() in self._known.stringList():
            self.setText(f"{self.text()}; ")
        self._completer.setCompletionPrefix("")
        self._completer.complete()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._popup.isVisible() and event.key() in ENTER and self._popup.currentIndex().isValid():
            event.ignore()  # the completer takes the name that is picked
        elif event.key() == Qt.Key.Key_Down and not self._popup.isVisible():
            self.list_all()
        else:
            if event.key() in ENTER:
                self._popup.hide()
            super().keyPressEvent(event)

    def _start(self) -> int:
        before = _BEFORE_THE_LAST.match(self.text())
        return before.end() if before else 0

    def _last(self) -> str:
        return self.text()[self._start() :]

    def _suggest(self) -> None:
        self._completer.setCompletionPrefix(self._last())
        only_itself = self._completer.completionCount() == 1 and self._completer.currentCompletion() == self._last()
        if self._last() and self._completer.completionCount() and not only_itself:
            self._completer.complete()
        else:
            self._popup.hide()

    def _complete(self, name: str) -> None:
        self.setText(self.text()[: self._start()] + name)
        self.completed.emit()
