"""The panel for the reader's place in the book: the paragraph, the way there, and bookmarks."""

from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu

from claysim.engine.requests import Move
from claysim.library.rosters.edits import AnyEntry
from claysim.rulesets.gamebook.sheet import Bookmark
from claysim_ui.core.context import AppContext
from claysim_ui.core.routes import Route
from claysim_ui.games.gamebook.routes import AdventureRoute, BooksRoute
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.dialogs import add_action, menu_button
from claysim_ui.kit.inputs import LineEdit
from claysim_ui.kit.layouts import STRETCH, Flow, column, row
from claysim_ui.kit.text import Label, set_tip
from claysim_ui.widgets.action_bar.offers import key_name
from claysim_ui.widgets.sheet_panel import SheetPanel

_LAST_FEW = 8


class TrailPanel(SheetPanel):
    owns = ("paragraph",)

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._route: Route = BooksRoute(start=True)
        self.to_the_book = Button("", "book-open", lambda: context.go(self._route), role="link")
        self.turn_to = LineEdit("Turn to paragraph", "Turn to…")
        self.turn_to.returnPressed.connect(self._turn)
        self.trail = Label("", "quiet", wrap=True)
        self.marks: list[Button] = []
        self._flow = Flow()
        self._bookmarks: tuple[Bookmark, ...] | None = None
        turning = row((self.turn_to, 1), (self.trail, 3), gap=12)
        self.setLayout(
            column(row(Label("Paragraph · T", "capitals"), STRETCH, self.to_the_book), turning, self._flow, gap=6)
        )

    def show_sheet(self, entry: AnyEntry, deeds: tuple[Move, ...], *, afresh: bool) -> None:
        sheet, trail = entry.sheet, entry.sheet.trail
        in_a_book = bool(sheet.book or trail)
        self._route = AdventureRoute(hero=entry.id) if in_a_book else BooksRoute(start=True)
        self.to_the_book.relabel("Open the adventure" if in_a_book else "Roll a hero for a book")
        if sheet.paragraph and trail[-1:] != (sheet.paragraph,):
            trail = (*trail, sheet.paragraph)
        long, recent = len(trail) > _LAST_FEW, " → ".join(trail[-_LAST_FEW:])
        self.trail.setText(f"… {recent}" if long else recent or "The way you take is kept here.")
        set_tip(self.trail, " → ".join(trail) if long else "")
        if sheet.bookmarks != self._bookmarks:
            self._bookmarks = sheet.bookmarks
            self.marks = [
                menu_button(Button(_name(mark, place), "bookmark", role="chip"), partial(self._fill, place))
                for place, mark in enumerate(sheet.bookmarks)
            ]
            self._flow.refill(self.marks)

    def take_key(self, event: QKeyEvent) -> bool:
        if key_name(event) == "T":
            self.turn_to.setFocus()
        return key_name(event) == "T"

    def _turn(self) -> None:
        self.sheet_action_wanted.emit("turn", self.turn_to.text())
        self.turn_to.clear()
        self.released.emit()

    def _fill(self, place: int, menu: QMenu) -> None:
        add_action(menu, "Return to this bookmark", partial(self.sheet_action_wanted.emit, "return", str(place)))
        add_action(menu, "Take it out", partial(self.sheet_action_wanted.emit, "forget", str(place)))


def _name(mark: Bookmark, place: int) -> str:
    return f"At {mark.paragraph}" if mark.paragraph else f"Bookmark {place + 1}"
