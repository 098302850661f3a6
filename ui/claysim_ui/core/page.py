"""The base class of pages."""

from collections.abc import Collection
from typing import Generic, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from claysim.library.undo import UndoLabels
from claysim_ui.core.context import AppContext
from claysim_ui.core.routes import Route
from claysim_ui.kit.layouts import Part, column
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import NARROW_WIDTH

R = TypeVar("R", bound=Route)


class Page(QWidget, Generic[R]):
    """One page of the window, built when it is first opened. The Edit menu acts on the page that is showing."""

    changed = Signal()  # what can be undone
    topics: Collection[str] = ()  # the parts of the library that it shows
    undo_topic = ""  # the topic whose edits its Undo takes back
    fits_beside = False  # it works in a window that is small enough to stand beside a book

    def __init__(self, context: AppContext, name: str) -> None:
        super().__init__()
        self.context, self._undo_labels = context, UndoLabels()
        self.setAccessibleName(name)
        context.library_changed.connect(self._library_changed)

    def lay_out(self, *parts: Part) -> None:
        self.setLayout(column(*parts, gap=14, margin=(24, 18, 24, 20)))

    def fit_margins(self) -> bool:
        """Shrink the margins if the page is as narrow as one beside a book, and return whether it is."""
        narrow, layout = self.width() < look.px(NARROW_WIDTH), self.layout()
        if layout is not None:
            layout.setContentsMargins(*((12, 8, 12, 10) if narrow else (24, 18, 24, 20)))
            layout.setSpacing(8 if narrow else 14)
        return narrow

    async def enter(self, route: R) -> None:
        """Load what the route asks for. If it raises `Refused`, the page that was showing stays."""

    def arrive(self, route: R) -> None:
        """Set the focus, now that the page is showing."""
        self.setFocus()

    @property
    def ruleset(self) -> str:
        """The id of the ruleset that it shows, if any."""
        return ""

    async def refresh(self) -> None:
        """Read the library again. It is called when one of `topics` changes while the page is showing."""

    def show_undo(self, labels: UndoLabels) -> None:
        self._undo_labels = labels
        self.changed.emit()

    def undoable(self) -> str | None:
        """Return the name of what Undo would take back, or None if there is nothing."""
        return self._undo_labels.undo

    def redoable(self) -> str | None:
        return self._undo_labels.redo

    def undo(self) -> None:
        self.context.run(lambda library: library.undo.undo(self.undo_topic))

    def redo(self) -> None:
        self.context.run(lambda library: library.undo.redo(self.undo_topic))

    def search(self) -> None:
        """Put the focus in the page's search box, if it has one."""

    def _library_changed(self, topics: set[str]) -> None:
        if self.isVisible() and not topics.isdisjoint(self.topics):
            self.context.spawn(self.refresh())
