"""The attempt's journal, under the paragraphs where each thing happened."""

from collections.abc import Sequence

from PySide6.QtCore import Signal

from claysim.campaigns.gamebook.adventure import arrival
from claysim.library.battles.views import LogLine
from claysim.library.rosters.edits import Note
from claysim.library.rosters.results import journal_lines
from claysim.rulesets.gamebook.sheet import Adventurer
from claysim_ui.widgets.log.panel import LogPanel


class JournalPanel(LogPanel):
    battle_picked = Signal(str)

    def __init__(self) -> None:
        super().__init__("Journal", "Each paragraph, roll and fight is written here.")
        self._notes: Sequence[Note] = ()
        self._headings: list[str] = []
        self.view.entered.connect(self._open)
        self.view.picked.connect(self._pick)

    def show_notes(self, notes: Sequence[Note], hero: Adventurer) -> None:
        """Show a journal, wording only the entries that are new."""
        kept = min(len(notes), len(self._notes))
        if notes[:kept] != self._notes[:kept]:
            kept = 0
        if kept and _is_a_heading(notes, kept - 1) != _is_a_heading(self._notes, kept - 1):
            kept -= 1
        del self._headings[kept:]
        lines = []
        for place, note in enumerate(notes[kept:], kept):
            paragraph = arrival(note)
            self._headings.append(f"Paragraph {paragraph}" if paragraph else self._headings[-1] if place else "")
            if not _is_a_heading(notes, place):
                heading = "" if paragraph else self._headings[-1]
                lines += [LogLine(place, 0, line, heading) for line in journal_lines(note, hero)]
        if lines or not notes or len(notes) != len(self._notes):
            self.view.following = True
            self.splice(kept, lines)
            self.view.mark(range(len(notes) - 1, len(notes)))
        self._notes = notes

    @property
    def text(self) -> str:
        return "\n".join(str(line) for note in self._notes for line in note.lines)

    def _pick(self, place: int) -> None:
        if not self.view.hasFocus():  # the arrows only pass over a battle
            self._open(place)

    def _open(self, place: int) -> None:
        if (battle := self._notes[place].battle) is not None:
            self.battle_picked.emit(battle)


def _is_a_heading(notes: Sequence[Note], place: int) -> bool:
    """Return whether an entry only turns to a paragraph where something then happens, which a heading says."""
    happens = place + 1 < len(notes) and arrival(notes[place + 1]) is None
    return happens and len(lines := notes[place].lines) == 1 and str(lines[0]).startswith("Turns ")
