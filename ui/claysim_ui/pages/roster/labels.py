"""The tags and parties of one sheet or several, as chips."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QWidget

from claysim.library.rosters.edits import AnyEntry
from claysim.library.rosters.listing import labels
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.inputs import LineEdit
from claysim_ui.kit.layouts import Flow, column

KINDS = {"tags": ("tag", "tag"), "parties": ("party", "users")}  # each with its noun and its icon
_MOST_SHOWN = 24


class LabelsRow(QWidget):
    """A row of chips, with buttons to add more. A click on a chip removes it."""

    labelled = Signal(str, str, bool)  # `tags` or `parties`, the name, and whether it goes on or comes off
    released = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.known: dict[str, Sequence[str]] = {}  # those in the roster, to complete from
        self._held: list[tuple[str, str, str]] | None = None
        self._adding = "tags"
        self._flow, self.entry = Flow(4), LineEdit("", own_undo=True)
        self.entry.returnPressed.connect(self._add)
        self.setLayout(column(self._flow, self.entry, gap=4))
        self.entry.hide()

    def show_entries(self, entries: Sequence[AnyEntry]) -> None:
        held = [
            (key, name, name if count == len(entries) else f"{name} ({count:,})")
            for key in KINDS
            for name, count in labels(entries, key).items()
        ][:_MOST_SHOWN]
        if held != self._held:
            self._held = held
            chips = [
                Button(text, KINDS[key][1], partial(self._remove, key, name), role="chip", tip="Click to take it off")
                for key, name, text in held
            ]
            adders = [Button(f"+ {noun}", does=partial(self.ask, key), role="chip") for key, (noun, _) in KINDS.items()]
            self._flow.refill([*chips, *adders])

    def ask(self, key: str) -> None:
        self._adding, noun = key, KINDS[key][0]
        completer = QCompleter(list(self.known.get(key, ())), self.entry)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self.entry.setCompleter(completer)
        self.entry.setAccessibleName(f"The {noun} to add")
        self.entry.setPlaceholderText(f"The name of a {noun}, then Enter")
        self.entry.show()
        self.entry.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._stop_asking()
        event.ignore()

    def _add(self) -> None:
        if self.entry.text().strip():
            self.labelled.emit(self._adding, self.entry.text(), True)
        self._stop_asking()

    def _remove(self, key: str, name: str) -> None:
        self.released.emit()
        self.labelled.emit(key, name, False)

    def _stop_asking(self) -> None:
        self.released.emit()
        self.entry.clear()
        self.entry.hide()
