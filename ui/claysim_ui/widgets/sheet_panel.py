"""The base class for the panels that a game adds to its sheet editor."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from claysim.engine.requests import Move
from claysim.library.rosters.edits import AnyEntry
from claysim.sheets import BadFields


class SheetPanel(QWidget):
    """A panel that shows part of a sheet and emits requests to change it."""

    edited = Signal(str, str, object)  # a key, its text, and an undo merge key or None
    sheet_action_wanted = Signal(str, str)  # one of the ruleset's sheet actions, and its detail
    released = Signal()  # it has done with the focus, so the page's keys can work again

    owns: tuple[str, ...] = ()  # the fields that it edits, which the form then leaves out
    below = False  # it goes under the form, not above it
    pinned = False  # it stays in sight while the form scrolls

    def show_sheet(self, entry: AnyEntry, deeds: tuple[Move, ...], *, afresh: bool) -> None:
        """Show a sheet. `afresh` drops anything half typed, as after an undo or a change of sheet."""
        raise NotImplementedError

    def show_validation(self, key: str, bad: BadFields | None) -> None:
        """Show what was wrong with the text last sent for a field, or clear the error if `bad` is None."""

    def fit(self, height: int) -> None:
        """Adapt to how much of the scrolling form is in sight at once."""

    def start_own_fight(self) -> bool:
        """Start the panel's own line-up for the page's Fight button. Return whether it had one."""
        return False

    def take_focus(self) -> bool:
        """Put the focus where work on the panel starts, and return whether it has such a place."""
        return False

    def take_key(self, event: QKeyEvent) -> bool:
        """Handle a key that no text box took, and return whether it was used."""
        return False
