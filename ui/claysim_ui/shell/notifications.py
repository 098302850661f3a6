"""The toast, which shows for a moment, and the warning bar, which stays."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from claysim.library.problems import ProblemKind
from claysim.text import first_lines
from claysim_ui.core.context import AppContext, Toast
from claysim_ui.core.library_thread import SaveStatus
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.layouts import row
from claysim_ui.kit.pictures import Picture, badge
from claysim_ui.kit.text import Label, announce
from claysim_ui.theme.look import look

if TYPE_CHECKING:
    from claysim.library.backups.restoring import Remedy

_RETRY_MILLISECONDS = 3_000
_MOST_LINES = 3


class ToastView(QFrame):
    """Shows a toast at the foot of its parent, clear of any action bar."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setProperty("role", "toast")
        self._toast = Toast("")
        self._sign, self.words = Picture(26, badge("check")), Label(wrap=True)
        self.offer = Button("", does=self._accept, role="link")
        closer = Button("Dismiss", "x", self.hide, role="flat", bare=True)
        self.setLayout(row(self._sign, (self.words, 1), self.offer, closer, gap=10, margin=(12, 10, 8, 10)))
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def show_toast(self, toast: Toast) -> None:
        self._toast = toast
        self.words.setText(first_lines(toast.text.splitlines(), _MOST_LINES))
        self._sign.draw(badge("circle-alert", "bad") if toast.bad else badge("check", "good"))
        self.offer.relabel(toast.offer)
        self.offer.setVisible(bool(toast.offer))
        self.show()
        self.reposition()
        self.raise_()
        announce(self, toast.text)
        self._timer.start((6_000 if toast.offer or toast.bad else 3_000) + 50 * len(toast.text))

    def reposition(self) -> None:
        parent = self.parentWidget()
        assert parent is not None
        text = max(map(self.words.fontMetrics().horizontalAdvance, self.words.text().split("\n")))
        offer = self.offer.sizeHint().width() + 10 if self._toast.offer else 0
        width = min(text + offer + look.px(56) + 50, parent.width() - 48, look.px(680))
        bars = (bar for bar in parent.findChildren(QWidget, "action bar") if bar.isVisible())
        foot = min((bar.mapTo(parent, QPoint()).y() for bar in bars), default=parent.height() - 20) - 20
        height = self.heightForWidth(width)
        self.setGeometry((parent.width() - width) // 2, foot - height, width, height)

    def _accept(self) -> None:
        self.hide()
        if self._toast.then is not None:
            self._toast.then()


class WarningBar(QFrame):
    """Warns of unreadable files and of a failed save, which it retries until it works."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.setProperty("role", "warning")
        self._context = context
        self.words = Label(wrap=True)
        self._dismiss = Button("Understood", does=self._understood)
        self._damaged: tuple[str, ...] = ()
        self._remedies: list[Remedy] = []
        self.restore_button = Button("", "history", self._restore)
        self.compare_button = Button("Compare…", "copy", self._compare)
        sign, buttons = Picture(26, badge("circle-alert", "warning")), (self.restore_button, self.compare_button)
        self.setLayout(row(sign, (self.words, 1), *buttons, self._dismiss, gap=12, margin=(24, 8, 24, 8)))
        self._retry = QTimer(self, interval=_RETRY_MILLISECONDS)
        self._retry.timeout.connect(self.retry)
        context.save_status_changed.connect(self._show)
        self.hide()

    def retry(self) -> None:
        self._context.spawn(self._context.call(lambda library: library.folder.flush()))

    def _show(self, save_status: SaveStatus) -> None:
        if save_status.trouble:
            self._retry.start()
            words = f"{save_status.trouble} Play on: it is all kept in memory, and will be saved as soon as it can be."
        else:
            self._retry.stop()
            words = first_lines(list(map(str, save_status.problems)), _MOST_LINES)
        self.words.setText(words)
        self._dismiss.setHidden(bool(save_status.trouble))
        self.restore_button.setHidden(bool(save_status.trouble) or not self._remedies)
        copies = any(problem.kind == ProblemKind.CONFLICT_COPY for problem in save_status.problems)
        self.compare_button.setHidden(bool(save_status.trouble) or not copies)
        self.setVisible(bool(words))
        announce(self, words)
        if save_status.damaged != self._damaged:
            self._damaged = save_status.damaged
            self._context.spawn(self._find_remedies(save_status.damaged))

    async def _find_remedies(self, damaged: tuple[str, ...]) -> None:
        from claysim_ui.dialogs.backups.restoring import backup_time, remedies_for

        self._remedies = await self._context.call(lambda library: remedies_for(library, damaged))
        if self._remedies:
            self.restore_button.relabel(f"Restore from {backup_time(min(each.backup for each in self._remedies))}")
        self._show(self._context.save_status)

    def _restore(self) -> None:
        from claysim_ui.dialogs.backups.restoring import restore_files

        self._context.spawn(restore_files(self._context, self._remedies))

    def _compare(self) -> None:
        from claysim_ui.dialogs.backups.conflict_dialog import ConflictDialog

        ConflictDialog(self.window(), self._context).open()

    def _understood(self) -> None:
        shown = [problem.name for problem in self._context.save_status.problems[:_MOST_LINES]]
        self._context.run(lambda library: library.dismiss(shown))
