"""Finding which widget has the keyboard's focus."""

from PySide6.QtWidgets import QWidget


def holds_focus(widget: QWidget) -> bool:
    """Return whether something inside a widget has the focus, or will when its window is active."""
    focused = widget.window().focusWidget()
    return focused is not None and widget.isAncestorOf(focused)
