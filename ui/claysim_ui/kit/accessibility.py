"""What screen readers see of buttons and painted widgets, where Qt's own accessible objects fall short.

Any widget gets this with no code of its own. Qt asks for these objects only while a screen reader is running.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Protocol, runtime_checkable

from PySide6.QtCore import QObject, QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleActionInterface, QAccessibleInterface, QWindow
from PySide6.QtWidgets import QAbstractButton, QAbstractScrollArea, QAccessibleWidget, QFrame, QWidget

Role = QAccessible.Role
Text = QAccessible.Text

_PLAIN = (QWidget, QFrame, QAbstractScrollArea)


@dataclass(frozen=True)
class AccessibleItem:
    """One thing that a widget paints, such as a line of the log."""

    text: str
    rect: QRectF = field(default_factory=QRectF)  # in the widget; empty while it is scrolled out of sight
    press: Callable[[], object] | None = None  # what a click on it does


@runtime_checkable
class Itemised(Protocol):
    """A painted widget with these two methods is read as a list."""

    def accessible_count(self) -> int: ...
    def accessible_item(self, index: int) -> AccessibleItem: ...


@cache
def install_accessibility() -> None:
    QAccessible.installFactory(_interface_for)


def _interface_for(class_name: str, thing: QObject) -> QAccessibleInterface | None:
    """Choose by class alone: Qt keeps the answer, and may ask while a widget is half built and has no parent."""
    if type(thing).__module__.startswith("PySide6") or not isinstance(thing, QWidget):
        return None
    if isinstance(thing, _ItemHandle):
        return _ItemInterface(thing)
    if isinstance(thing, QAbstractButton):
        return _ButtonInterface(thing)
    if isinstance(thing, Itemised):
        return _ListInterface(thing)
    qt_class = next(each for each in type(thing).__mro__ if each.__module__.startswith("PySide6"))
    return _PaintedInterface(thing) if qt_class in _PLAIN else None


class _ButtonInterface(QAccessibleWidget):
    """A button whose every action is a click. Qt's own toggles a checkable button without emitting `clicked`."""

    def __init__(self, button: QAbstractButton) -> None:
        super().__init__(button)
        self._button = button

    def role(self) -> Role:
        if not self._button.isCheckable():
            return Role.Button
        group = self._button.group()
        return Role.RadioButton if group is not None and group.exclusive() else Role.CheckBox

    def state(self) -> QAccessible.State:
        state = super().state()
        state.checkable, state.checked = self._button.isCheckable(), self._button.isChecked()
        return state

    def text(self, kind: Text) -> str:
        words = super().text(kind)
        if kind == Text.Name:
            return words or self._button.text().replace("&&", "&")
        return "" if kind == Text.Description and words == self._button.accessibleName() else words

    def actionNames(self) -> list[str]:
        return [*(self._clicks() if self._button.isEnabled() else ()), *super().actionNames()]

    def doAction(self, name: str) -> None:
        if name in self._clicks():
            # Afterwards, since a click may delete the button while the screen reader's call is still using it.
            QTimer.singleShot(0, self._button, self._button.click)
        else:
            super().doAction(name)

    def _clicks(self) -> list[str]:
        press, toggle = QAccessibleActionInterface.pressAction(), QAccessibleActionInterface.toggleAction()
        return [toggle, press] if self._button.isCheckable() else [press]


class _PaintedInterface(QAccessibleWidget):
    """A plain widget, which is a picture or a group if it has a name. VoiceOver skips Qt's roles for it."""

    def role(self) -> Role:
        widget = self.widget()
        if widget.isWindow():
            return Role.Window
        if not widget.accessibleName():
            return Role.Client
        return Role.Grouping if widget.layout() is not None or self.childCount() else Role.Graphic


class _ListInterface(QAccessibleWidget):
    """An `Itemised` widget. Its items follow any real children."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget, Role.List)
        assert isinstance(widget, Itemised)
        self._items = widget
        self._handles: dict[int, _ItemHandle] = {}

    def childCount(self) -> int:
        return len(self._widgets()) + self._items.accessible_count()

    def child(self, index: int) -> QAccessibleInterface | None:  # type: ignore[override]
        widgets = self._widgets()
        if 0 <= index < len(widgets):
            return QAccessible.queryAccessibleInterface(widgets[index])
        if not 0 <= (index := index - len(widgets)) < self._items.accessible_count():
            return None
        if index not in self._handles:
            self._handles[index] = _ItemHandle(self.widget(), index)
        return QAccessible.queryAccessibleInterface(self._handles[index])

    def indexOfChild(self, child: QAccessibleInterface) -> int:
        thing, widgets = child.object(), self._widgets()
        if isinstance(thing, _ItemHandle):
            return len(widgets) + thing.index if thing.index < self._items.accessible_count() else -1
        return next((index for index, widget in enumerate(widgets) if widget is thing), -1)

    def _widgets(self) -> list[QWidget]:
        if isinstance(self._items, QAbstractScrollArea):
            return []
        inside = self.widget().findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        return [each for each in inside if not each.isWindow()]


class _ItemHandle(QWidget):
    """A widget that is never shown, and stands for an item, so that Qt deletes the item's interface with its owner."""

    def __init__(self, owner: QWidget, index: int) -> None:
        # Inside a window of their own, the handles are not among the owner's children.
        holder = owner.findChild(QWidget, "accessible items", Qt.FindChildOption.FindDirectChildrenOnly)
        if holder is None:
            holder = QWidget(owner, Qt.WindowType.Tool)
            holder.setObjectName("accessible items")
        super().__init__(holder)
        self.owner, self.index = owner, index

    @property
    def item(self) -> AccessibleItem:
        assert isinstance(self.owner, Itemised)
        there = self.index < self.owner.accessible_count()
        return self.owner.accessible_item(self.index) if there else AccessibleItem("")


class _ItemInterface(QAccessibleWidget):
    def __init__(self, handle: _ItemHandle) -> None:
        super().__init__(handle, Role.ListItem)
        self._handle = handle

    def parent(self) -> QAccessibleInterface:
        return QAccessible.queryAccessibleInterface(self._handle.owner)

    def window(self) -> QWindow:
        return self._handle.owner.window().windowHandle()

    def text(self, kind: Text) -> str:
        return self._handle.item.text if kind == Text.Name else ""

    def rect(self) -> QRect:
        return self._handle.item.rect.toRect().translated(self._handle.owner.mapToGlobal(QPoint()))

    def state(self) -> QAccessible.State:
        # Never "offscreen": VoiceOver would skip the lines that are scrolled away.
        state = QAccessible.State()
        state.invisible = not self._handle.owner.isVisible()
        return state

    def actionNames(self) -> list[str]:
        return [] if self._handle.item.press is None else [QAccessibleActionInterface.pressAction()]

    def doAction(self, name: str) -> None:
        if name in self.actionNames():
            QTimer.singleShot(0, self._handle, self._press)

    def _press(self) -> None:
        if (press := self._handle.item.press) is not None:
            press()
