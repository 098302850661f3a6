"""A sheet's journal, with a tray for the rolls that are made between battles."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from claysim.engine.requests import Roll
from claysim.library.rosters.edits import Note
from claysim.library.rosters.results import journal_lines
from claysim.sheets import Sheet
from claysim_ui.core.context import AppContext
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.inputs import LineEdit
from claysim_ui.kit.layouts import STRETCH, column, framed, row
from claysim_ui.kit.text import Label, ProblemLabel, announce
from claysim_ui.kit.times import day_name
from claysim_ui.theme.look import look
from claysim_ui.widgets.action_bar.questions import typing_hint
from claysim_ui.widgets.log.view import LogEntry, LogView
from claysim_ui.widgets.tray import DiceTray

_TRAY_HEIGHT = 140


class Journal(QWidget):
    battle_picked = Signal(str)
    answered = Signal()  # the box for real dice has gone

    def __init__(self, context: AppContext, *, rolls: bool) -> None:
        super().__init__()
        self._notes: Sequence[Note] = ()
        self._submit: Callable[[str], object] = lambda text: None
        self.tray, self.log = DiceTray(), LogView("Journal", pickable=True)
        self.tray.set_hint("Tests are rolled here")
        self.log.picked.connect(self._pick)
        self.log.entered.connect(self._open)
        self.my_dice = Button("My dice", "hand", role="flat", tip="Type the rolls of real dice")
        self.my_dice.setCheckable(True)
        self.my_dice.clicked.connect(lambda on: context.change_settings(own_dice=on))
        context.settings_changed.connect(lambda: self.my_dice.setChecked(context.settings.own_dice))
        self.my_dice.setChecked(context.settings.own_dice)
        self._prompt, self.entry, self.problem = Label("", "strong", wrap=True), LineEdit("Your roll"), ProblemLabel()
        self.entry.returnPressed.connect(lambda: self._submit(self.entry.text()))
        self._asking = framed(
            column(STRETCH, self._prompt, self.entry, self.problem, STRETCH, margin=10, gap=6), "raised"
        )
        self._felt = framed(column(self.tray, self._asking))
        heading = row(8, Label("Journal", "capitals"), STRETCH, self.my_dice)
        self._box = column(self._felt, (column(heading, (self.log, 1), gap=0), 1))
        self.setLayout(self._box)
        self._asking.hide()
        if not rolls:
            self._felt.hide()
            self.my_dice.hide()

    def set_upright(self, upright: bool) -> None:
        """Lay the journal out as a column beside the sheet, or as a strip under it."""
        self._box.setDirection(QBoxLayout.Direction.TopToBottom if upright else QBoxLayout.Direction.LeftToRight)
        self._felt.setFixedHeight(look.px(_TRAY_HEIGHT) + 24 if upright else _TRAY_HEIGHT - 10)
        self._felt.setMaximumWidth(10_000 if upright else 200)
        self.tray.setMinimumWidth(160)
        self.setMaximumSize(*((look.px(290), 10_000) if upright else (10_000, _TRAY_HEIGHT - 10)))

    def show_notes(self, notes: Sequence[Note], sheet: Sheet, *, afresh: bool) -> None:
        if notes is self._notes and not afresh:
            return
        if not afresh and len(notes) > len(self._notes):
            announce(self, ". ".join(map(str, notes[-1].lines)))
        self._notes = notes
        days = (day_name(note.when) for note in notes)
        entries = [
            LogEntry(at, day, line)
            for at, (note, day) in enumerate(zip(notes, days, strict=True))
            for line in journal_lines(note, sheet)
        ]
        self.log.show_entries(entries, "Fights, tests and changes are written here.")
        self.log.mark(range(len(notes) - 1, len(notes)))
        self.log.follow()
        if afresh:
            self.stop_asking()
            self.tray.lay([])

    def ask(self, roll: Roll, submit: Callable[[str], object]) -> None:
        self._submit = submit
        self._prompt.setText(f"Roll {roll.dice} for {roll.purpose}")
        self.entry.setPlaceholderText(typing_hint(roll))
        self.entry.clear()
        self.problem.say("")
        self.tray.hide()
        self._asking.show()
        self.entry.setFocus()

    def refuse(self, why: str) -> None:
        self.problem.say(why)
        self.entry.selectAll()

    def stop_asking(self) -> None:
        if not self._asking.isHidden():
            self.answered.emit()
            self._asking.hide()
            self.tray.show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.stop_asking()
        event.ignore()

    def _pick(self, place: int) -> None:
        if not self.log.hasFocus():  # the arrows only pass over a battle
            self._open(place)

    def _open(self, place: int) -> None:
        if (battle := self._notes[place].battle) is not None:
            self.battle_picked.emit(battle)
