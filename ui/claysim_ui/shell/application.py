"""Qt's application, to which macOS sends a double-clicked file. Other systems pass it as an argument."""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    def __init__(self) -> None:
        # macOS sends the arguments as files too. Qt passes over those that it has been shown.
        super().__init__(sys.orig_argv if sys.platform == "darwin" else sys.argv[:1])
        self._waiting: list[Path] = []
        self._open_file: Callable[[Path], None] = self._waiting.append

    def open_files_with(self, open_file: Callable[[Path], None]) -> None:
        """Set the function that opens files, and give it any that arrived before there was a window."""
        self._open_file = open_file
        while self._waiting:
            open_file(self._waiting.pop(0))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._open_file(Path(event.file()))
            return True
        return super().event(event)
