"""What can be wrong with a window that is showing. Each check yields its faults, in words."""

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QSpacerItem,
    QWidget,
    QWidgetItem,
)
from shiboken6 import Shiboken

from claysim_ui.kit.text import Elided
from claysim_ui.shell.frame import BESIDE, SMALLEST
from claysim_ui.shell.notifications import ToastView
from claysim_ui.shell.page_area import PageArea
from tests.ui import screen_reader

CONTROLS = (QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QPlainTextEdit)


def showing(window):
    return [each for each in window.findChildren(QWidget) if each.isVisible() and each.window() is window]


def called(widget):
    words = widget.accessibleName() or (widget.text() if isinstance(widget, QLabel | QAbstractButton) else "")
    return f"{type(widget).__name__} {words[:30]!r} in {type(widget.parentWidget()).__name__}"


def place(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def takes_tab(widget):
    return bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus) and widget.focusProxy() is None


def controls(window):
    return [
        each
        for each in showing(window)
        if (takes_tab(each) or isinstance(each, CONTROLS)) and not isinstance(each, QHeaderView)
    ]


def nameless(window):
    for control in controls(window):
        if not (control.accessibleName() and QAccessible.queryAccessibleInterface(control).isValid()):
            yield f"{called(control)} has no name"


def unreadable(window):
    for widget in showing(window):
        yield from (f"{called(widget)} {fault}" for fault in screen_reader.faults(widget))


def clipped(window):
    fits = any(window.width() <= width and window.height() <= height for width, height in (SMALLEST, BESIDE))
    if not fits and not isinstance(window, QMenu):  # a menu scrolls when it is higher than the screen
        yield f"it is {window.width()} × {window.height()}"
    for widget in showing(window):
        parent, room = widget.parentWidget(), widget.parentWidget().rect()
        if isinstance(parent.parentWidget(), QAbstractScrollArea):
            room = QRect(0, widget.y(), room.width(), widget.height())  # it scrolls, but only up and down
        if not widget.size().isEmpty() and not room.contains(widget.geometry()):
            yield f"{called(widget)} sticks out: it is {widget.size().toTuple()} in {room.size().toTuple()}"
        wanted = _needs(widget)
        if widget.width() < wanted[0] or widget.height() < wanted[1]:
            yield f"{called(widget)} is {widget.size().toTuple()} and needs {wanted}"


def _needs(widget):
    if isinstance(widget, QLabel) and widget.wordWrap():
        return 0, widget.heightForWidth(widget.width()) if widget.text() else 0
    if isinstance(widget, QPushButton | QLabel) and not isinstance(widget, Elided):
        return widget.minimumSizeHint().toTuple()
    return (0, widget.minimumSizeHint().height()) if isinstance(widget, Elided | QLineEdit | QComboBox) else (0, 0)


def overlapping(window):
    seen = {}
    for widget in showing(window):
        parent = widget.parentWidget()
        if parent.layout() is not None and not isinstance(widget, ToastView):
            for other in seen.setdefault(parent, []):
                if other.geometry().intersects(widget.geometry()):
                    yield f"{called(widget)} overlaps {called(other)}"
            seen[parent].append(widget)


def accents(window):
    loud = [
        each for each in showing(window) if each.property("role") == "accent" or getattr(each, "default", 0) is True
    ]
    if len(loud) > 1:
        yield f"it has {len(loud)} accent buttons"


def tab_round(window):
    """Each control that Tab stops at, once round. Arrow keys do the rest of a row of choices."""
    window.activateWindow()
    QApplication.processEvents()
    stops = []
    while True:
        QTest.keyClick(window.focusWidget() or window, Qt.Key.Key_Tab)
        if (focused := window.focusWidget()) is None or focused in stops:
            return
        stops.append(focused)
        yield focused


def keyboard(window, looked_at):
    """`looked_at` holds the kinds of control whose focus has been seen to show, and is added to."""
    before, stops = window.focusWidget(), []
    for stop in tab_round(window):
        stops.append(stop)
        if stop.visibleRegion().isEmpty():
            yield f"{called(stop)} has the focus out of sight"
        elif (kind := _kind(stop)) not in looked_at:
            looked_at.add(kind)
            if not _shows_focus(stop):
                yield f"{called(stop)} does not show its focus"
    groups = {stop.group() for stop in stops if isinstance(stop, QAbstractButton)} - {None}
    for control in filter(takes_tab, controls(window)):
        grouped = isinstance(control, QAbstractButton) and control.group() in groups
        if control.isEnabled() and control not in stops and not grouped:
            yield f"Tab does not reach {called(control)}"
    for area in window.findChildren(QScrollArea):
        area.verticalScrollBar().setValue(0)
    laid = [stop for stop in stops if not isinstance(stop.parentWidget(), ToastView)]
    backwards = [(one, two) for one, two in zip(laid, laid[1:] + laid[:1], strict=True) if _goes_back(one, two)]
    if len(backwards) > 1:  # once is the way round to the start
        yield "Tab goes back: " + "; ".join(f"{called(one)} to {called(two)}" for one, two in backwards)
    if before is not None:
        before.setFocus()


def _kind(widget):
    checked = isinstance(widget, QAbstractButton) and widget.isChecked()
    return type(widget), widget.property("role"), widget.property("wrong"), checked


def _shows_focus(widget):
    focused = widget.grab().toImage()
    widget.clearFocus()
    plain = widget.grab().toImage()
    widget.setFocus(Qt.FocusReason.TabFocusReason)
    return focused != plain


def _goes_back(one, two):
    """Reading goes along, down, or up to the top of the next column."""
    if _scroller(one) not in (None, _scroller(two)):
        one = _scroller(one)
    first, second = place(one), place(two)
    return second.left() < first.right() and second.top() < first.bottom() - 4


def _scroller(widget):
    while widget is not None and not isinstance(widget, QScrollArea):
        widget = widget.parentWidget()
    return None if isinstance(widget, PageArea) else widget


def kept_layout_items():
    """The layout items whose wrappers PySide holds on to. Each can later be mistaken for another object."""
    items = (each for each in Shiboken.getAllValidWrappers() if type(each) in (QWidgetItem, QSpacerItem))
    return [each for each in items if "parent.." in Shiboken.dump(each)]


def faults(window, looked_at=None):
    """With `looked_at`, those of the keyboard and the screen reader too."""
    QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    found = [*nameless(window), *clipped(window), *overlapping(window), *accents(window)]
    if looked_at is not None and not isinstance(window, QMenu):
        found += [*keyboard(window, looked_at), *unreadable(window)]
    return found
