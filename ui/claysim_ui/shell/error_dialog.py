"""Logs an unexpected error and shows it in a dialog."""

import traceback
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from claysim import __version__
from claysim_ui.core.context import AppContext
from claysim_ui.kit.dialogs import Message

LOG = "errors.log"
_LONGEST_LOG = 1_000_000


def log_error(error: BaseException, root: Path) -> str:
    """Append an error to the log. Return a sentence that names the log, or the traceback if it cannot be written."""
    log = root / LOG
    try:
        with log.open("a" if not log.exists() or log.stat().st_size < _LONGEST_LOG else "w", encoding="utf-8") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} Claysim {__version__}\n")
            file.writelines([*traceback.format_exception(error), "\n"])
    except (OSError, UnicodeError):
        return "".join(traceback.format_exception(error, limit=-2))
    return f"The details are in {log}, which will help whoever you report it to."


class ErrorReporter(QObject):
    def __init__(self, window: QWidget, context: AppContext) -> None:
        super().__init__(window)
        self._window, self._context = window, context
        self._showing = False
        context.failed.connect(self._report)

    def _report(self, error: BaseException) -> None:
        details = log_error(error, self._context.root)
        # An error in painting comes again with every frame.
        if not self._showing:
            self._showing = True
            words = (
                f"{type(error).__name__}: {str(error)[:300]}\n\nThat last step may not have been done. "
                f"Everything before it is saved, and you can carry on.\n\n{details}"
            )
            message = Message(self._window, "Something went wrong", words)
            message.finished.connect(self._dismissed)
            message.open()

    def _dismissed(self) -> None:
        self._showing = False
