"""The battle log in its card, with search."""

from bisect import bisect_left
from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from claysim.library.battles.folding import folded
from claysim.library.battles.views import LogLine
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.inputs import SearchBox
from claysim_ui.kit.layouts import STRETCH, column, framed, row
from claysim_ui.kit.text import Label, announce
from claysim_ui.widgets.log.view import LogEntry, LogView

_MOST_ANNOUNCED = 12


class LogPanel(QFrame):
    copy_wanted = Signal()

    def __init__(self, title: str = "Battle log", empty: str = "Each roll will be written here.") -> None:
        super().__init__()
        self._empty = empty
        self.setProperty("role", "card")
        self.view = LogView(title, pickable=True)
        self.search = SearchBox("Search the log")
        self._entries: list[LogEntry] = []
        self._lines: list[LogLine] = []  # one for each entry
        self._any_quiet = False
        self._words: list[str] = []  # of the first entries, made as a search needs them
        self._until: int | None = None
        self._finder = Button("Search the log", "search", self._toggle_search, role="flat", bare=True)
        self._newest = Button("Go to the newest line", "arrow-down", self.view.follow, role="flat", bare=True)
        self.copier = Button("Copy the log", "copy", self.copy_wanted.emit, role="flat", bare=True)
        self.search.textChanged.connect(self._show)
        self.search.left.connect(self.view.setFocus)
        self.search.returnPressed.connect(self.view.setFocus)
        self.view.verticalScrollBar().valueChanged.connect(lambda: self._newest.setHidden(self.view.following))
        top = row(8, Label(title, "strong"), STRETCH, self._newest, self._finder, self.copier, 6, gap=2)
        top.addStrut(30)  # as high without its buttons, which the player view hides
        self.heading = framed(top)
        self.setLayout(
            column(self.heading, row(4, self.search, 8, gap=0), (self.view, 1), gap=4, margin=(8, 10, 2, 10))
        )
        self.search.hide()
        self._newest.hide()

    def splice(self, since: int, lines: Sequence[LogLine]) -> None:
        """Replace every line of step `since` and later."""
        cut = self._cut(since)
        self._entries[cut:] = map(_entry, lines)
        self._lines[cut:] = lines
        self._any_quiet = (self._any_quiet and cut > 0) or any(logged.line.quiet for logged in lines)
        del self._words[cut:]
        self._until = None
        self._show()
        if since:
            announce(self, ". ".join(str(entry.line) for entry in lines[-_MOST_ANNOUNCED:]))

    def hide_from(self, step: int | None) -> None:
        """Hide the lines from a step onwards, as during a replay. None shows them all."""
        if step != self._until:
            self._until = step
            self._show()

    def start_search(self) -> None:
        self.search.show()
        self.search.setFocus()
        self.search.selectAll()

    def end_search(self) -> None:
        self.search.clear()
        self.search.hide()

    def _toggle_search(self) -> None:
        if self.search.isHidden():
            self.start_search()
        else:
            self.end_search()

    def _cut(self, step: int) -> int:
        return bisect_left(self._entries, step, key=lambda entry: entry.step)

    def _show(self) -> None:
        entries = self._entries if self._until is None else self._entries[: self._cut(self._until)]
        if wanted := " ".join(self.search.text().casefold().split()):
            self._words += (f"{entry.heading} {entry.line}".casefold() for entry in self._entries[len(self._words) :])
            entries = [entry for entry, words in zip(entries, self._words, strict=False) if wanted in words]
        elif self._any_quiet:
            entries = list(map(_entry, folded(self._lines[: len(entries)], keep_latest=True)))
        self.search.set_count(f"{len(entries):,}" if wanted else "")
        self.view.show_entries(entries, "No line has those words." if wanted else self._empty)


def _entry(logged: LogLine) -> LogEntry:
    return LogEntry(logged.step, logged.heading, logged.line)
