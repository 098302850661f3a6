"""What keys mean, whatever the platform."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent


def is_delete(event: QKeyEvent) -> bool:
    """Return whether a key deletes the selected thing: Delete, or ⌘Backspace on a Mac. Backspace alone never does."""
    command = sys.platform == "darwin" and event.modifiers() & Qt.KeyboardModifier.ControlModifier
    return event.key() == Qt.Key.Key_Delete or bool(command and event.key() == Qt.Key.Key_Backspace)
