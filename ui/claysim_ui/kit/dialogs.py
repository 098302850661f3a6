"""Dialogs and menus. They open without blocking, since a nested event loop would stall the window's coroutines."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QPoint, QSize, QStandardPaths, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QDialog, QFileDialog, QMenu, QScrollArea, QToolButton, QWidget

from claysim_ui.kit.buttons import ENTER, Button
from claysim_ui.kit.layouts import STRETCH, Part, column, framed, row, scrolled
from claysim_ui.kit.tabbing import tab, tab_stops
from claysim_ui.kit.text import Label, ProblemLabel, escape_mnemonics
from claysim_ui.theme.icons import icon
from claysim_ui.theme.look import look

_CLEARANCE = 40
_MARGIN = 24
_WIDEST = 900  # a dialog may add 60, and must still fit the smallest window
_FILE_ICONS = {
    "backButton": "arrow-left",
    "forwardButton": "arrow-right",
    "toParentButton": "arrow-up",
    "newFolderButton": "folder-plus",
    "listModeButton": "layout-grid",
    "detailModeButton": "list",
}


class Dialog(QDialog):
    """A dialog with a title, a body, an error line and buttons. Enter or the accent button calls `confirm`."""

    def __init__(self, parent: QWidget | None, title: str, *, yes: str = "", no: str = "Cancel", width: int = 460):
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAccessibleName(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.heading = Label(title, "title", wrap=True)
        self.problem = ProblemLabel()
        self.yes = Button(yes, does=self.confirm, role="accent")
        self.no = Button(no, does=self.reject)
        self.footer = row(STRETCH, self.no, self.yes, margin=(0, 6, 0, 0))
        # It is no wider than a window that stands beside a book.
        room = _WIDEST if parent is None else max(parent.window().width(), 420)
        self.setMinimumWidth(min(look.px(width), _WIDEST, room))
        self._has_yes = bool(yes)
        self._unscrolled: tuple[Part, ...] = ()  # the body, until it has to scroll

    def set_body(self, *body: Part) -> None:
        self._unscrolled = body
        self.setLayout(column(self.heading, *body, self.problem, self.footer, gap=12, margin=_MARGIN))
        self.yes.setVisible(self._has_yes)

    def grow_for(self, area: QScrollArea) -> None:
        """Grow the dialog to show a scroll area's content, up to the parent window's height. Waits for layout."""
        QTimer.singleShot(0, self, partial(QTimer.singleShot, 0, self, partial(self._grow, area)))

    def confirm(self) -> None:
        self.accept()

    def showEvent(self, event: QShowEvent) -> None:
        if self.focusWidget() is None:
            next(tab_stops(self)).setFocus(Qt.FocusReason.TabFocusReason)
        super().showEvent(event)

    def focusNextPrevChild(self, next: bool) -> bool:
        return tab(self, forwards=next)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize) and self.layout() is not None:
            self._fit()
        return super().event(event)

    def _fit(self) -> None:
        """Keep room for the buttons and for text that wraps. If the dialog outgrows the window, its body scrolls."""
        layout, parent = self.layout(), self.parentWidget()
        assert isinstance(layout, QBoxLayout)
        self.setMinimumWidth(max(self.minimumWidth(), self.footer.minimumSize().width() + 2 * _MARGIN))
        room = (self.screen().availableSize() if parent is None else parent.window().size()).height()
        needed = max(layout.minimumHeightForWidth(self.width()), layout.minimumSize().height())
        if needed <= room or not self._unscrolled:
            self.setMinimumHeight(needed)
            return
        parts, self._unscrolled, focused = self._unscrolled, (), self.focusWidget()
        for _ in parts:
            layout.takeAt(1)
        body = column(*parts, gap=12)
        layout.insertWidget(1, area := scrolled(framed(body)), 1)
        area.setMinimumWidth(body.minimumSize().width() + area.verticalScrollBar().sizeHint().width())
        self.setMinimumHeight(layout.minimumSize().height())
        self.resize(self.width(), room - _CLEARANCE)
        if focused is not None:
            focused.setFocus()

    def _grow(self, area: QScrollArea) -> None:
        if (parent := self.parentWidget()) is not None:
            frame = parent.window().geometry().adjusted(0, _CLEARANCE, 0, -_CLEARANCE)
            more = max(min(area.verticalScrollBar().maximum(), frame.height() - self.height()), 0)
            self.setGeometry(self.geometry().adjusted(0, -(more // 2), 0, more - more // 2))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and self._has_yes:
            self.yes.click()
        else:
            super().keyPressEvent(event)


class Message(Dialog):
    def __init__(self, parent: QWidget | None, title: str, text: str, *, yes: str = "", no: str = "Close") -> None:
        super().__init__(parent, title, yes=yes, no=no)
        self.text = Label(text, wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setAccessibleDescription(text)
        self.set_body(self.text)


def add_action(
    menu: QMenu, label: str, does: Callable[[], object], *, checked: bool | None = None, enabled: bool = True
) -> QAction:
    """Add an item to a menu. Text after a tab in the label is shown as its shortcut."""
    action = menu.addAction(escape_mnemonics(label))
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.setEnabled(enabled)
    action.triggered.connect(lambda: does())
    return action


def menu_button(button: Button, fill: Callable[[QMenu], None]) -> Button:
    """Make a button open a menu, which `fill` builds at each click."""

    def drop() -> None:
        popup(button, button.mapToGlobal(QPoint(button.width(), button.height() + 4)), fill, leftwards=True)

    button.clicked.connect(drop)
    return button


def popup(parent: QWidget, at: QPoint, fill: Callable[[QMenu], None], *, leftwards: bool = False) -> None:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu)
    if menu.isEmpty():
        menu.deleteLater()
    else:
        menu.popup(at - QPoint(menu.sizeHint().width() * leftwards, 0))


def ask_to_open(parent: QWidget, title: str, kinds: str, then: Callable[[Path], object]) -> None:
    dialog = _file_dialog(parent, title)
    dialog.setNameFilters([kinds, "All files (*)"])
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    dialog.open()


def ask_to_save(
    parent: QWidget, title: str, name: str, kinds: Mapping[str, str], then: Callable[[Path, str], object]
) -> None:
    """Open a save dialog, and call `then` with the chosen path and its file ending.

    `kinds` maps endings to labels. A typed ending wins over the selected filter.
    """
    filters = {f"{label} (*.{ending})": ending for ending, label in kinds.items()}
    dialog = _file_dialog(parent, title)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(filters))
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(filters[chosen]))
    dialog.selectFile("".join(letter for letter in name if letter not in '<>:"/\\|?*.')[:80])

    def chosen(file: str) -> None:
        ending = Path(file).suffix.lower().removeprefix(".")
        then(Path(file), ending if ending in kinds else dialog.defaultSuffix())

    dialog.fileSelected.connect(chosen)
    dialog.open()


def _file_dialog(parent: QWidget, title: str) -> QFileDialog:
    dialog = QFileDialog(parent.window(), title)
    if Path(dialog.directory().path()) == Path.cwd():
        # An installed app starts in its own folder, which is no place for somebody's files.
        dialog.setDirectory(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # Where the system has no file dialog Qt shows its own, whose black arrows cannot be seen in the dark.
    for button in dialog.findChildren(QToolButton):
        if name := _FILE_ICONS.get(button.objectName()):
            button.setIcon(icon(name, look.colour("quiet").rgba(), look.px(16), dialog.devicePixelRatioF()))
    dialog.resize(QSize(look.px(780), look.px(500)).boundedTo(parent.window().size()))
    return dialog
