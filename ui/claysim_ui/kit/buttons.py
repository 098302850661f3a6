"""Buttons, switches and rows of exclusive choices."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QFrame, QPushButton, QSizePolicy, QStyle, QStyleOptionButton

from claysim_ui.kit.layouts import row
from claysim_ui.kit.paint import focus_ring, painting, rounded
from claysim_ui.kit.text import escape_mnemonics, set_tip
from claysim_ui.theme.icons import icon
from claysim_ui.theme.look import look

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Button(QPushButton):
    """A push button. Roles: plain, accent, flat, link, chip, nav, tab, segment. A `bare` one shows only its icon.

    A click does not take the focus, so the page's keys go on working after it.
    """

    def __init__(
        self,
        text: str,
        icon: str = "",
        does: Callable[[], object] | None = None,
        *,
        role: str = "plain",
        bare: bool = False,
        tip: str = "",
    ) -> None:
        super().__init__()
        self._icon, self._tip, self._label = icon, tip, text
        self.setProperty("role", role)
        self.setProperty("bare", bare)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._show_label()
        self.toggled.connect(self._draw_icon)
        if does is not None:
            self.clicked.connect(lambda: does())

    def relabel(self, text: str, icon: str | None = None) -> None:
        # A new icon lays the page out again, even if it is the same one.
        if (wanted := (text, self._icon if icon is None else icon)) != (self._label, self._icon):
            self._label, self._icon = wanted
            self._show_label()

    def set_bare(self, bare: bool) -> None:
        if bare != self.property("bare"):
            self.setProperty("bare", bare)
            self.style().polish(self)
            self._show_label()

    def _show_label(self) -> None:
        bare = self.property("bare")
        self.setText("" if bare else escape_mnemonics(self._label))
        self.setAccessibleName(self._label)
        set_tip(self, self._tip or (self._label if bare else ""))
        self._draw_icon()

    def paintEvent(self, event: QPaintEvent) -> None:
        # A chip holds the user's words, which may be wider than their panel. Qt would cut off both ends.
        if self.property("role") != "chip" or (lacking := self.sizeHint().width() - self.width()) <= 0:
            super().paintEvent(event)
            return
        option, metrics = QStyleOptionButton(), self.fontMetrics()
        self.initStyleOption(option)
        room = metrics.horizontalAdvance(self._label) - lacking
        option.text = escape_mnemonics(metrics.elidedText(self._label, Qt.TextElideMode.ElideRight, room))
        with painting(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, option, painter, self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # One of a row of choices that is already chosen leaves Enter to its dialog.
        if event.key() in ENTER and not (self.isChecked() and self.group() is not None):
            self.click()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.StyleChange, QEvent.Type.EnabledChange, QEvent.Type.DevicePixelRatioChange):
            self._draw_icon()
        return super().event(event)

    def _draw_icon(self) -> None:
        if not self._icon:
            self.setIcon(QIcon())
            return
        role = self.property("role")
        token = {"accent": "on_accent", "link": "accent"}.get(role, "accent" if self.isChecked() else "quiet")
        colour = look.colour(token) if self.isEnabled() else look.colour("quiet", 0.45)
        size = look.px({"nav": 18, "chip": 13}.get(role, 16))
        gap = 0 if self.property("bare") else {"nav": 8, "chip": 1}.get(role, 4)
        self.setIcon(icon(self._icon, colour.rgba(), size, self.devicePixelRatioF(), gap))
        self.setIconSize(QSize(size + gap, size))


class Toggle(QCheckBox):
    """An on-off switch. Its label stands beside it in the layout."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(look.px(46), look.px(32))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def hitButton(self, point: Any) -> bool:
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        track = QRectF(self.rect()).adjusted(3, look.px(5), -3, -look.px(5))
        radius, on = track.height() / 2, self.isChecked()
        with painting(self) as painter:
            rounded(painter, track, radius, look.colour("accent" if on else "line"))
            painter.setBrush(look.colour("on_accent" if on else "quiet"))
            knob = QPointF(track.right() - radius if on else track.left() + radius, track.center().y())
            painter.drawEllipse(knob, radius - 4, radius - 4)
            if self.hasFocus():
                focus_ring(painter, track.adjusted(-3, -3, 3, 3), radius + 3)


class Choices(QFrame):
    """A row of exclusive buttons: a segmented control, or tabs with the role `tab`. Arrow keys move along it."""

    chosen = Signal(object)

    def __init__(self, name: str, among: Mapping[Any, str], *, role: str = "segment") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.buttons = {value: Button(label, role=role) for value, label in among.items()}
        self._group = QButtonGroup(self)
        for place, button in enumerate(self.buttons.values()):
            button.setCheckable(True)
            self._group.addButton(button, place)
        self._group.idClicked.connect(lambda place: self.chosen.emit(list(self.buttons)[place]))
        tabs = role == "tab"
        self.setProperty("role", "" if tabs else "raised")
        self._row = row(*self.buttons.values(), gap=24 if tabs else 2, margin=0 if tabs else 4)
        self.setLayout(self._row)

    def set_gap(self, gap: int) -> None:
        self._row.setSpacing(gap)

    @property
    def value(self) -> Any:
        return next((value for value, button in self.buttons.items() if button.isChecked()), None)

    def set_value(self, value: Any) -> None:
        if value in self.buttons:
            self.buttons[value].setChecked(True)
