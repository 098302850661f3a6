"""The one line, with what Enter will do under it, and buttons for the ways on above it."""

from collections.abc import Awaitable, Callable
from functools import partial

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from claysim.campaigns.gamebook.intents import Intent
from claysim.campaigns.gamebook.line import example_foe, read_line
from claysim.errors import Refused
from claysim_ui.games.gamebook.adventure.commands import Commands
from claysim_ui.games.gamebook.adventure.ways_on import WayOn, ways_on
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.inputs import LineEdit, set_wrong
from claysim_ui.kit.layouts import STRETCH, Flow, column, framed
from claysim_ui.kit.text import Label, announce, set_role
from claysim_ui.widgets.action_bar.questions import typing_hint

_MOST_BUTTONS = 8


class LineEntry(QWidget):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.setObjectName("action bar")  # for toasts to keep clear of
        self._commands, self._controller = commands, commands.controller
        self.box, self.preview = LineEdit("The one line"), Label("", "quiet", wrap=True)
        self.preview.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.buttons: list[Button] = []
        self._ways: list[WayOn] = []
        self._roomy = False
        self._flow = Flow(4)
        self._offers_layout = column(STRETCH, self._flow, gap=0)
        self._offers = framed(self._offers_layout)
        self.setLayout(column(self._offers, self.box, self.preview, gap=5))
        self.setFocusProxy(self.box)
        self.box.textChanged.connect(self.show_line)
        self.box.returnPressed.connect(self._enter)
        self._controller.asked.connect(self._ask)

    def set_roomy(self, roomy: bool) -> None:
        """Keep room for a row of buttons and two lines of words, so that typing never moves or repaints the map."""
        self._roomy = roomy
        self.preview.setMinimumHeight(self.preview.fontMetrics().lineSpacing() * (1 + roomy) + 2)
        self._offers.setMinimumHeight(self.box.sizeHint().height() if roomy else 0)
        self._offers.setVisible(roomy or bool(self._ways))

    def show_line(self) -> None:
        """Show what Enter will do, or why the line cannot be read."""
        view, awaited, text = self._controller.view, self._controller.awaited, self.box.text()
        intent: Intent | None = None
        role = "quiet"
        if awaited is not None:
            way_out = "" if awaited.typed else " Enter alone lets Claysim roll."
            self.box.setPlaceholderText(typing_hint(awaited.roll))
            words, role = f"Roll {awaited.roll.dice} for {awaited.roll.purpose}.{way_out}", "strong"
        elif not text.strip():
            self.box.setPlaceholderText(
                "A paragraph, a change, a foe or dice" if view.hero.paragraph else "Type 1 to begin"
            )
            words = f"112 cellar > 47, 203 · -2 {view.hero.label('health').lower()} · +Rope · {example_foe(view.hero)}"
        else:
            try:
                intent = read_line(text, view.book, view.hero)
                words = f"Enter: {intent.preview}"
            except Refused as refusal:
                words = str(refusal)
        self._show_ways([] if awaited else ways_on(self._commands, intent)[:_MOST_BUTTONS])
        self._say(words, role)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            QTimer.singleShot(0, self, lambda: self.set_roomy(self._roomy))  # once its parts have their new font

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            event.ignore()
        elif self.box.text():
            self.box.clear()
        else:
            self._controller.stop_asking()

    def _say(self, words: str, role: str = "quiet") -> None:
        set_wrong(self.box, role == "problem")
        set_role(self.preview, role)
        if words != self.preview.text():
            self.preview.setText(words)
            self.box.setAccessibleDescription(words)
            if role != "quiet":
                announce(self, words)

    def _show_ways(self, ways: list[WayOn]) -> None:
        """Relabel the buttons that there are, since making new ones would cost a turn its frame."""
        self._ways = ways
        while len(self.buttons) < len(ways):
            self.buttons.append(Button("", does=partial(self._take, len(self.buttons)), role="chip"))
            self._flow.addWidget(self.buttons[-1])
        self._offers_layout.setEnabled(False)  # or each button that is shown would lay the page out again
        for place, button in enumerate(self.buttons):
            if place < len(ways):
                button.relabel(ways[place].label, ways[place].icon)
                set_role(button, "accent" if ways[place].urgent else "plain" if ways[0].urgent else "chip")
            button.setVisible(place < len(ways))
        self._offers_layout.setEnabled(True)
        self._offers.setVisible(self._roomy or bool(ways))

    def _take(self, place: int) -> None:
        way = self._ways[place]
        if way.uses_line:
            self.box.clear()
        self.box.setFocus()
        way.does()

    def _ask(self) -> None:
        self.box.setFocus()
        self.show_line()

    def _enter(self) -> None:
        text = self.box.text()
        if self._controller.awaited is not None:
            self._send(self._controller.answer, text)
        elif text.strip():
            self._send(self._controller.enter, text)
        elif self._ways and self._ways[0].urgent:
            self._take(0)

    def _send(self, send: Callable[[str], Awaitable[None]], text: str) -> None:
        async def wait() -> None:
            try:
                await sent
            except Refused as refusal:
                if self.box.text():  # the next line has been begun
                    raise
                self.box.setText(text)
                self.box.selectAll()
                self._say(str(refusal), "problem")

        # The words and buttons stay until the result replaces them, rather than flash those of the old paragraph.
        self.box.textChanged.disconnect(self.show_line)
        self.box.clear()
        self.box.textChanged.connect(self.show_line)
        sent = send(text)
        self._controller.context.spawn(wait())
