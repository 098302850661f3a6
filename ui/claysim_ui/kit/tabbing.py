"""Tab order that follows the layouts. Qt's own follows creation order, and loops inside a widget with a focus proxy."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QFrame,
    QScrollArea,
    QSplitter,
    QWidget,
)

from claysim_ui.kit.layouts import laid_out


def tab(top: QWidget, *, forwards: bool) -> bool:
    """Move the focus to the next or previous tab stop. Return whether there was one."""
    focused = top.focusWidget()
    widgets = list(_in_reading_order(top))
    at = widgets.index(focused) if focused in widgets else 0
    onward = (widgets[at + 1 :] + widgets[: at + 1]) if forwards else (widgets[at:] + widgets[:at])[::-1]
    group = focused.group() if isinstance(focused, QAbstractButton) else None
    left = [] if group is None else group.buttons()
    if (stop := next((each for each in onward if _is_stop(each) and each not in left), None)) is None:
        return False
    stop.setFocus(Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason)
    holder = stop.parentWidget()
    while holder is not None and not holder.isWindow():
        if isinstance(holder, QScrollArea):
            holder.ensureWidgetVisible(stop)
        holder = holder.parentWidget()
    return True


def tab_stops(top: QWidget) -> Iterator[QWidget]:
    """Return the widgets inside `top` that Tab can reach, in layout order."""
    return filter(_is_stop, _in_reading_order(top))


def _is_stop(widget: QWidget) -> bool:
    if not widget.isEnabled() or widget.focusProxy() is not None:
        return False
    if isinstance(widget, QAbstractButton) and (group := widget.group()) is not None:
        # A row of choices is one stop, and the arrow keys move along it.
        return widget is (group.checkedButton() or group.buttons()[0])
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)


def _in_reading_order(widget: QWidget) -> Iterator[QWidget]:
    yield widget
    for part in _parts(widget):
        if part is not None and not part.isHidden() and not part.isWindow():
            yield from _in_reading_order(part)


def _parts(widget: QWidget) -> list[QWidget | None]:
    if isinstance(widget, QAbstractScrollArea):
        if not isinstance(widget, QScrollArea):
            return []
        return [widget.widget(), *(child for child in widget.children() if isinstance(child, QFrame))]  # as a toast is
    if isinstance(widget, QSplitter):
        return list(map(widget.widget, range(widget.count())))
    layout, children = widget.layout(), [child for child in widget.children() if isinstance(child, QWidget)]
    return list(dict.fromkeys([*([] if layout is None else laid_out(layout, children)), *children]))
