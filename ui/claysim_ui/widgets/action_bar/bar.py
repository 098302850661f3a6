"""The action bar widget, which shows the current question and takes its answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from claysim_ui.kit.inputs import LineEdit, set_wrong
from claysim_ui.kit.layouts import STRETCH, Tiles, column, framed, row, scrolled
from claysim_ui.kit.text import Elided, Label, ProblemLabel, announce
from claysim_ui.theme.look import look
from claysim_ui.widgets.action_bar.move_button import GAP, SHORT, TALL, MoveButton
from claysim_ui.widgets.action_bar.offers import Offer, key_name, with_keys

_NARROWEST, _MOST_MINOR = 124, 3
_ALONE, _ANY_WIDTH = 280, 100_000


@dataclass(frozen=True)
class Typing:
    """The text box of a question whose answer is typed: real dice, a ruling, or the detail of a move."""

    name: str
    submit: Callable[[str], object]
    hint: str = ""
    text: str = ""


@dataclass(frozen=True)
class Question:
    prompt: str
    offers: Sequence[Offer] = ()
    default: int | None = 0  # the offer that Space takes; Enter takes it instead if that is its key
    note: str = ""
    typing: Typing | None = None


class ActionBar(QWidget):
    typed = Signal()  # a key went into the box
    released = Signal()  # it had the focus, and has nothing to keep it in

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("action bar")  # for toasts to keep clear of
        self.question = Question("")
        self.buttons: list[MoveButton] = []
        self.prompt, self._note = Elided("", "strong"), Label("", "quiet")
        self.prompt.cut = Qt.TextElideMode.ElideMiddle  # a long name must not push the question out
        self.entry, self.problem = LineEdit("Your answer"), ProblemLabel()
        self.entry.returnPressed.connect(self._submit)
        self.entry.textEdited.connect(self._edited)
        self.entry.installEventFilter(self)
        self._offers: list[Offer] = []
        self._minor = row(gap=2)
        self._tiles = Tiles(_NARROWEST, gap=GAP)
        self._area = scrolled(framed(column(self._tiles, STRETCH, gap=0)))
        self._typing = framed(column(self.entry, self.problem, STRETCH, gap=3))
        self._top = framed(row((self.prompt, 1), self._note, self._minor))
        self.setLayout(column(self._top, row((self._typing, 3), (self._area, 2)), gap=6))
        self._typing.hide()

    def ask(self, question: Question) -> None:
        before, self.question = self.question, question
        self._offers = with_keys(question.offers)
        self.prompt.setText(question.prompt)
        had_focus = any(widget.hasFocus() for widget in (self.entry, *self.buttons))
        self._arrange()
        if (typing := question.typing) is not None:
            self.entry.setAccessibleName(typing.name)
            self.entry.setPlaceholderText(typing.hint)
            # A quick typist has begun the next roll while the last was still in the air.
            if before.typing is None or typing.text or before.typing.text:
                self.entry.setText(typing.text)
                self.entry.selectAll()
            self._typing.show()
            self.entry.setFocus()
        else:
            if had_focus:
                self.released.emit()
            self._typing.hide()
        self.refuse("")
        if question.prompt != before.prompt:
            announce(self, question.prompt)

    def refuse(self, why: str, text: str | None = None) -> None:
        """Show why the typed answer was refused, and put `text` back in the box to be corrected."""
        self.problem.say(why)
        set_wrong(self.entry, bool(why))
        if text is not None:
            self.entry.setText(text)
            self.entry.selectAll()

    def take_key(self, event: QKeyEvent) -> bool:
        name, default = key_name(event), self.question.default
        offer = next((offer for offer in self._offers if name and offer.key == name), None)
        if offer is None and name in ("Space", "Enter") and default is not None and self._offers:
            offer = self._offers[default]
            if offer.key == "Enter":
                return True
        if offer is not None and not offer.blocked:
            offer.does()
        return offer is not None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # No answer begins with a space, so in an empty box it still means "go on".
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            untouched = self.entry.text() == self.entry.selectedText()
            if event.key() == Qt.Key.Key_Space and untouched:
                event.ignore()
                return True
        return False

    def _arrange(self) -> None:
        while len(self.buttons) < len(self._offers):
            self.buttons.append(MoveButton())
        minor = [place for place, offer in enumerate(self._offers) if offer.minor]
        minor = minor[: _MOST_MINOR if self.width() > look.px(700) else 2 if self.width() > look.px(390) else 0]
        room = self.width() * (0.4 if self.question.typing else 1)
        columns = max((room + GAP) // (look.px(_NARROWEST) + GAP), 1)
        short = len(self._offers) - len(minor) > columns
        for button in self.buttons:
            self._minor.removeWidget(button)
        self._tiles.set_widgets(self.buttons[place] for place in range(len(self._offers)) if place not in minor)
        for place, button in enumerate(self.buttons):
            if place >= len(self._offers):
                button.hide()
                continue
            button.show_offer(
                self._offers[place], default=place == self.question.default, short=short, small=place in minor
            )
            if place in minor:
                self._minor.addWidget(button)
                button.show()
        self._note.setText(self.question.note)
        wanted = self.prompt.sizeHint().width() + self._note.sizeHint().width() + self._minor.sizeHint().width()
        self._note.setVisible(bool(self.question.note) and wanted + 16 < self.width())
        self._top.setFixedHeight(look.px(26))
        self._tiles.setMaximumWidth(look.px(_ALONE) if len(self._tiles.widgets) == 1 else _ANY_WIDTH)
        rows = -(-len(self._tiles.widgets) // columns)
        # Two short rows are as high as one tall one, so the tray above seldom has to move.
        self._area.setFixedHeight(look.px(TALL) + 1 + (look.px(SHORT) + GAP) * (rows > 2))

    def _submit(self) -> None:
        if self.question.typing is not None:
            text = self.entry.text()
            self.entry.clear()
            self.question.typing.submit(text)

    def _edited(self) -> None:
        self.refuse("")
        self.typed.emit()
