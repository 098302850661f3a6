"""The base class for the widget that draws a battle's fighters."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from claysim.engine.lines import Cue
from claysim.engine.requests import Choice, Move
from claysim.library.battles.views import Scene, View


class Stage(QWidget):
    """A widget that shows scenes and emits the player's intents. It gets a scene once its dice have stopped."""

    chose = Signal(str, str)  # a move, and its detail
    intervened = Signal(str, object, object)  # a referee action, its fighter or None, and its cells
    menu_wanted = Signal(int, QPoint)  # the referee's menu for a fighter, at a point on the screen
    referee_action_wanted = Signal(object, object)  # an action whose form is to be filled in, and its fighter or None
    report_wanted = Signal()  # a copy of the round on show
    task_wanted = Signal(object)  # a coroutine for the page to run, which is cancelled if the stage goes
    picked = Signal()  # what `amended` makes of the question has changed
    rested = Signal()  # it has finished acting out its cues
    acted = Signal(object)  # a function of the `Battle`, to run as one action
    joining_wanted = Signal(str)  # opponents to add, by name or typed
    deferred = Signal(object)  # something to call once every earlier action has been shown

    aside: QWidget | None = None  # a panel of its own, for the top of the log's column

    @property
    def moving(self) -> bool:
        """Return whether cues are being animated. Bots wait for `rested`."""
        return False

    def needs_large_area(self, scene: Scene) -> bool:
        """Return whether the stage needs the middle of the page, which moves the tray above the log."""
        return False

    def show_scene(self, scene: Scene, cues: Sequence[Cue], seconds: float, *, live: bool) -> None:
        """Show a scene and animate its cues, each for `seconds` (0 for none). Take input only while `live`."""
        raise NotImplementedError

    def take_question(self, view: View | None) -> bool:
        """Return whether the stage asks this view's question itself, in place of the action bar.

        It gets None while there is nothing to answer. A stage that asks has the keyboard's focus.
        """
        return False

    def skip(self) -> None:
        """Jump to the end of any movement."""

    def take_key(self, event: QKeyEvent) -> bool:
        """Handle a key before the action bar sees it, and return whether it was used."""
        return False

    def amended(self, choice: Choice) -> Choice:
        """Return the choice, reworded for what has been picked on the stage."""
        return choice

    def detail_for(self, move: Move) -> str | None:
        """Return a move's detail as picked on the stage, such as a spot, or None to have the page ask."""
        return None
