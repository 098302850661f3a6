"""The attacker's die. It is turned where it lies, so the pointer tells nothing about the number."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractButton

from claysim.rulesets.warlord.front import Front
from claysim_ui.kit.buttons import ENTER
from claysim_ui.kit.paint import CENTRE, focus_ring, paint_badge, painting, rounded, write
from claysim_ui.theme.fonts import BOLD, SEMIBOLD
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import die_colours
from claysim_ui.widgets.tray import TrayDie, paint_die


def guesses(front: Front) -> str:
    return f"Guessed {' and '.join(map(str, front.guessed))}" if front.guessed else ""


class HiddenDie(QAbstractButton):
    turned = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.face = 0  # that it has been turned to
        self._numbers = range(0)
        self._covered = False
        self._colour = self._guesses = ""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: self._turn(1))

    def show_front(self, front: Front, colour: str, *, picking: bool) -> None:
        """Show the die for this state, forgetting the face that it was turned to."""
        self._numbers, self._covered, self._colour = front.numbers if picking else range(0), front.hidden, colour
        self._guesses = guesses(front)
        self.face = self._numbers[0] if len(self._numbers) == 1 else 0
        self.setVisible(picking or front.hidden)
        self.setEnabled(picking)
        self.setCursor(Qt.CursorShape.PointingHandCursor if picking else Qt.CursorShape.ArrowCursor)
        self._describe()

    def sizeHint(self) -> QSize:
        return QSize(look.px(120), look.px(124))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.angleDelta().y():
            self._turn(1 if event.angleDelta().y() > 0 else -1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            event.ignore()

    def paintEvent(self, event: QPaintEvent) -> None:
        whole = QRectF(self.rect())
        radius = min(whole.width(), whole.height() - look.px(30)) * 0.4
        centre = QPointF(whole.center().x(), whole.center().y() - look.px(13))
        square = QRectF(-radius, -radius, 2 * radius, 2 * radius).translated(centre)
        with painting(self) as painter:
            if self._covered:
                paint_badge(painter, square, "hand", look.side(0, self._colour))
            elif self.face:
                paint_die(painter, centre, radius * 1.1, TrayDie(6, self.face, 0, True, self._colour), turn=-8)
            else:
                paints, blank = die_colours(0, self._colour), square.adjusted(2, 2, -2, -2)
                rounded(painter, blank, radius * 0.3, QColor(paints.body), look.colour("text", 0.25))
                write(painter, blank, "?", look.font(radius / look.scale, BOLD), QColor(paints.ink), CENTRE)
            advice = "Now hide it" if self.face else "Click to turn it"
            words = self._guesses or "Hidden" if self._covered else advice
            below = QRectF(0, whole.bottom() - look.px(24), whole.width(), look.px(20))
            write(painter, below, words, look.font(12, SEMIBOLD), look.colour("quiet"), CENTRE)
            if self.hasFocus():
                focus_ring(painter, whole, 12)

    def _turn(self, by: int) -> None:
        if numbers := self._numbers:
            self.face = numbers[(numbers.index(self.face) + by) % len(numbers) if self.face else min(by, 0)]
            self._describe()
            self.turned.emit()

    def _describe(self) -> None:
        self.setAccessibleName(
            "The hidden die" if self._covered else f"Turn the die. It shows {self.face or 'nothing'}"
        )
        self.update()
