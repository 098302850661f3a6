"""The hero's scores as tiles. A click opens what can be done to one."""

from functools import partial

from PySide6.QtCore import QPoint, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from claysim.rulesets.gamebook import tallies
from claysim.rulesets.gamebook.sheet import Adventurer
from claysim.rulesets.gamebook.tallies import SheetNumber
from claysim_ui.games.gamebook.adventure.commands import Commands
from claysim_ui.kit.buttons import ENTER
from claysim_ui.kit.dialogs import popup
from claysim_ui.kit.layouts import Tiles
from claysim_ui.kit.paint import focus_ring, painting, rounded, write
from claysim_ui.kit.text import set_tip
from claysim_ui.theme.fonts import BOLD, SEMIBOLD
from claysim_ui.theme.look import look

_STEPS: dict[int, str] = {Qt.Key.Key_Up: "+1", Qt.Key.Key_Down: "-1"}
_MANY = 6  # with more scores than this, the tiles are small


class ScoreTile(QAbstractButton):
    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self.number, self.small = SheetNumber("", "", 0), False
        self._commands = commands
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._open_menu)

    def show_number(self, number: SheetNumber, *, small: bool) -> None:
        if (number, small) != (self.number, self.small):
            self.number, self.small = number, small
            self.setAccessibleName(
                f"{number.label} {number.value}" + ("" if number.limit is None else f" of {number.limit}")
            )
            set_tip(self, f"{self.accessibleName()}. Click to change or test it.")
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(look.px(90), look.px(44 if self.small else 60))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self._commands.controller.do(f"change:{self.number.key}", _STEPS[event.key()])
        elif event.key() in (*ENTER, Qt.Key.Key_Space):
            self.click()
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        whole, number, px = QRectF(self.rect()), self.number, look.px
        inside = whole.adjusted(px(9), px(4 if self.small else 6), -px(7), -px(3 if self.small else 8))
        with painting(self) as painter:
            rounded(painter, whole, 10, look.colour("raised"))
            if self.hasFocus():
                focus_ring(painter, whole, 10)
            label = QRectF(inside.x(), inside.y(), inside.width() + px(4), px(14))
            write(painter, label, number.label.upper(), look.font(10.5, SEMIBOLD), look.colour("quiet"))
            line = label.adjusted(0, px(13), 0, px(21 if self.small else 27))
            font = look.font(17 if self.small else 22, BOLD, tabular=True)
            line.setLeft(line.left() + write(painter, line, f"{number.value:,}", font, look.colour("text")))
            if number.limit:
                write(painter, line.translated(0, px(2)), f" / {number.limit:,}", look.font(12), look.colour("quiet"))
            if number.limit and not self.small:
                bar, share = (
                    QRectF(inside.x(), inside.bottom() - px(4), inside.width(), px(4)),
                    number.value / number.limit,
                )
                left = 1 - share if number.dreaded else share
                token = "bad" if left <= 0.25 else "warning" if left <= 0.5 or number.dreaded else "good"
                if number.key.startswith("count:") and not number.dreaded:
                    token = "focus"  # only the book knows whether more of it is good
                rounded(painter, bar, 2, look.colour("line"))
                bar.setWidth(bar.width() * min(max(share, 0), 1))
                rounded(painter, bar, 2, look.colour(token))

    def _open_menu(self) -> None:
        popup(self, self.mapToGlobal(QPoint(0, self.height())), partial(self._commands.fill_for_number, self.number))


class ScoreTiles(Tiles):
    def __init__(self, commands: Commands) -> None:
        super().__init__(84, gap=6)
        self._commands = commands
        self._made: list[ScoreTile] = []

    def show_hero(self, hero: Adventurer, *, rolled: bool) -> None:
        numbers = [each if rolled else SheetNumber(each.key, each.label, 0) for each in tallies.scores(hero)]
        self._made += (ScoreTile(self._commands) for _ in range(len(numbers) - len(self._made)))
        small = len(numbers) > _MANY
        for tile, number in zip(self._made, numbers, strict=False):
            tile.show_number(number, small=small)
        self.narrowest = 72 if small else 84
        self.set_widgets(self._made[: len(numbers)])
