"""What a screen reader gets from a window, through the same interfaces that Qt gives to each system's."""

import re

from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

Role, Text = QAccessible.Role, QAccessible.Text
SKIPPED_BY_VOICEOVER = (Role.Client, Role.Border, Role.Pane, Role.NoRole)


def seen(widget):
    return QAccessible.queryAccessibleInterface(widget)


def items(widget):
    whole = seen(widget)
    return [whole.child(index) for index in range(whole.childCount())]


def activate(interface):
    """Its default action, which is its first."""
    actions = interface.actionInterface()
    actions.doAction(actions.actionNames()[0])
    QApplication.processEvents()


def faults(widget):
    interface = seen(widget)
    if re.match("<p[ >]", interface.text(Text.Description)):
        yield "has HTML for its description"
    if widget.accessibleName() and _paints_itself(widget) and interface.role() in SKIPPED_BY_VOICEOVER:
        yield "has no role"
    if interface.role() == Role.List and _paints_itself(widget) and not hasattr(widget, "model"):
        for index in {0, interface.childCount() - 1} if interface.childCount() else ():
            item = interface.child(index)
            if item.role() == Role.ListItem and not (item.text(Text.Name) and interface.indexOfChild(item) == index):
                yield f"has a faulty item {index}"
            item.rect()
    if isinstance(widget, QAbstractButton) and widget.isEnabled() and _is_ours(widget) and not _clicks(widget):
        yield "is not clicked by its accessible action"


def _is_ours(widget):
    return type(widget).__module__.startswith("claysim_ui")


def _paints_itself(widget):
    return _is_ours(widget) and type(widget).paintEvent is not QWidget.paintEvent


def _clicks(button):
    """The click is caught before it happens, so that the tour can go on."""
    clicks = []
    button.click = lambda: clicks.append(button)
    try:
        activate(seen(button))
    finally:
        del button.click
    return clicks == [button]
