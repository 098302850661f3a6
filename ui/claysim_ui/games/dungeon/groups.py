"""One kind of monster in an encounter, and how many of it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from claysim.campaigns.dungeon.notebook import Group
from claysim.errors import Refused
from claysim.rulesets.dungeon.fight import MOST_FIGHTERS
from claysim.rulesets.dungeon.sheet import StatBlock
from claysim.rulesets.dungeon.tables import Edition
from claysim.sheets import Number
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.layouts import column, row
from claysim_ui.kit.text import Elided, Label
from claysim_ui.theme.look import look
from claysim_ui.widgets.forms.inputs import Input

_COUNT = Number("How many", low=1, high=MOST_FIGHTERS - 1, help="Up and Down change it")


class GroupLine(QWidget):
    recounted = Signal(str, int, object)  # the monster, how many, and the merge key
    balance_wanted = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.group = Group("")
        self._name, self._stats, self._mark = Elided("", "strong"), Elided("", "quiet"), Label("", "strong")
        self.count = Input(_COUNT)
        self.count.widget.setFixedWidth(look.px(52))
        self.count.typed.connect(self._typed)
        steps = [
            Button("One fewer", "minus", partial(self._step, -1), role="flat", bare=True),
            Button("One more", "plus", partial(self._step, 1), role="flat", bare=True),
        ]
        for button in steps:
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        tip = "How many of these make a fair fight? (Ctrl+L)"
        self.fair = Button("Fair fight", "scale", lambda: self.balance_wanted.emit(self.group.name), tip=tip)
        self.remove = Button(
            "Remove", "x", lambda: self.recounted.emit(self.group.name, 0, None), role="flat", bare=True
        )
        about = column(self._name, self._stats, gap=0)
        self.setLayout(
            row((about, 1), self._mark, 6, steps[0], self.count.widget, steps[1], 4, self.fair, self.remove, gap=2)
        )

    def show_group(self, group: Group, sheet: StatBlock | None, edition: Edition, *, afresh: bool) -> None:
        afresh, self.group = afresh or group.name != self.group.name, group
        mark = None if sheet is None else sheet.mark
        self._name.setText(group.name)
        if sheet is None or mark is None:
            self._stats.setText("Not in the roster" if sheet is None else f"Needs {' and '.join(sheet.lacks)}")
        else:
            points = ", ".join(str(each or "rolled") for each in group.hit_points[: group.count])
            older = "1977 figures" if edition == Edition.BASIC and not sheet.is_basic else ""
            stats = f"AC {sheet.ac}", f"HD {sheet.hd}", points and f"hp {points}", sheet.damage, sheet.specials, older
            self._stats.setText(" · ".join(filter(None, stats)))
        self._mark.setText("" if mark is None else "M ?" if mark.needs_judging else f"M {mark.m * group.count:,.1f}")
        self.count.show(str(group.count), afresh=afresh)
        self.count.widget.setAccessibleName(f"How many: {group.name}")
        self.remove.relabel(f"Remove {group.name}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._step(1 if event.key() == Qt.Key.Key_Up else -1)
        else:
            event.ignore()

    def _step(self, by: int) -> None:
        count = min(max(self.group.count + by, _COUNT.low), _COUNT.high)
        self.count.show(str(count), afresh=True)
        self.recounted.emit(self.group.name, count, None)

    def _typed(self, text: str, merge_key: object) -> None:
        try:
            count = _COUNT.read(text) or 1
        except Refused as refusal:
            self.count.mark(str(refusal))
        else:
            self.count.mark("")
            self.recounted.emit(self.group.name, count, merge_key)
