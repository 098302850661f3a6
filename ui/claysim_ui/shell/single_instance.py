"""Hands over from a second Claysim to the one that has the library open, by a request file in the folder.

The request holds the path of the file that the second was asked to open, or nothing.
"""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, Qt
from PySide6.QtWidgets import QWidget

from claysim.errors import Refused

_ENDING = ".knock"
_TIMEOUT = 5.0  # seconds
_ANY_PROCESS = -1


def ask_running_instance(root: Path, file: Path | None = None) -> bool:
    """Ask the running window to come forward and open a file. Return whether one answered in time."""
    from claysim.library.transfer.files import save_as

    if sys.platform == "win32":
        import ctypes

        # Windows lets only the program that the user has just started bring a window forward, or pass that right on.
        ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
    request = root / f"claysim-{os.getpid()}{_ENDING}"
    with suppress(OSError, Refused):
        save_as(request, b"" if file is None else os.fsencode(file.absolute()))
        until = time.monotonic() + _TIMEOUT
        while time.monotonic() < until:
            if not request.exists():
                return True
            time.sleep(0.05)
        request.unlink()
    return False


def answer_other_instances(window: QWidget, root: Path, open_file: Callable[[Path], None]) -> None:
    def answer() -> None:
        for request in sorted(root.glob(f"*{_ENDING}")):
            with suppress(OSError, UnicodeError):
                file = request.read_bytes()
                request.unlink()
                bring_to_front(window)
                if file:
                    open_file(Path(os.fsdecode(file)))

    if root.is_dir():
        QFileSystemWatcher([str(root)], window).directoryChanged.connect(answer)
        answer()


def bring_to_front(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.raise_()
    window.activateWindow()
