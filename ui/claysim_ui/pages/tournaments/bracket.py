"""The drawn bracket, or a round robin's rounds side by side."""

from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QToolTip

from claysim.library.tournaments import Bout, TournamentView
from claysim_ui.kit.accessibility import AccessibleItem
from claysim_ui.kit.paint import RIGHT, focus_ring, painting, rounded, write
from claysim_ui.kit.text import announce, tip
from claysim_ui.pages.tournaments.bracket_layout import BracketLayout, lay_out_bracket
from claysim_ui.theme.fonts import CAPITALS, MEDIUM, REGULAR, SEMIBOLD
from claysim_ui.theme.icons import paint_icon
from claysim_ui.theme.look import look
from claysim_ui.theme.tokens import CONTROL_RADIUS

_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_EDGE = 6  # room round it all, for the focus ring


class Bracket(QAbstractScrollArea):
    """Draws the bouts. A click or the arrow keys pick one."""

    picked = Signal()
    entered = Signal()  # by a double click

    def __init__(self) -> None:
        super().__init__()
        self.view: TournamentView | None = None
        self.places, self.at = BracketLayout(), 0
        self.setProperty("role", "clear")
        self.setAccessibleName("Bouts")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        for bar in (self.horizontalScrollBar(), self.verticalScrollBar()):
            bar.setSingleStep(24)

    def show_view(self, view: TournamentView) -> None:
        self.view = view
        self._arrange()

    def pick(self, number: int) -> None:
        self.at, words = number, self._words(number)
        self.setAccessibleDescription(words)
        announce(self, words)
        self._reveal()
        self.viewport().update()
        self.picked.emit()

    def box(self, number: int) -> QRectF:
        """Return a bout's rectangle, in the viewport's coordinates."""
        return self.places.boxes[number].translated(self._origin)

    def accessible_count(self) -> int:
        return len(self.places.boxes)

    def accessible_item(self, index: int) -> AccessibleItem:
        number = list(self.places.boxes)[index]
        return AccessibleItem(self._words(number), self.box(number), partial(self.pick, number))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        self._reveal()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._arrange()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self.view is not None:
            under = self._under(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), "" if under is None else tip(self.view.told(self.view.bouts[under])))
            return True
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (number := self._under(event.position())) is not None:
            self.pick(number)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._under(event.position()) == self.at:
            self.entered.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _ARROWS or self.at not in self.places.boxes:
            super().keyPressEvent(event)
            return
        (right, down), here = _ARROWS[event.key()], self.places.boxes[self.at].center()
        ways = {number: box.center() - here for number, box in self.places.boxes.items()}
        ahead = {n: way for n, way in ways.items() if way.x() * right + way.y() * down > 1 and (right or not way.x())}
        if ahead:
            self.pick(min(ahead, key=lambda number: abs(ahead[number].x()) * 10 + abs(ahead[number].y())))

    def paintEvent(self, event: QPaintEvent) -> None:
        if (view := self.view) is None:
            return
        seen = QRectF(self.viewport().rect()).translated(-self._origin)
        with painting(self.viewport()) as painter:
            painter.translate(self._origin)
            for round, rect in self.places.headings.items():
                heading = view.round_name(round).upper()
                write(painter, rect.adjusted(2, 0, 0, 0), heading, look.font(CAPITALS, SEMIBOLD), look.colour("quiet"))
            for number, box in self.places.boxes.items():
                for feeder in view.bouts[number].feeders:
                    if feeder in self.places.boxes:
                        _link(painter, self.places.boxes[feeder], box, lit=view.bouts[feeder].decided)
            for number, box in self.places.boxes.items():
                if box.intersects(seen):
                    _paint_bout(painter, box, view, view.bouts[number], picked=number == self.at)
            if self.hasFocus() and self.at in self.places.boxes:
                focus_ring(painter, self.places.boxes[self.at].adjusted(-3, -3, 3, 3), CONTROL_RADIUS + 3)

    @property
    def _origin(self) -> QPointF:
        return QPointF(_EDGE - self.horizontalScrollBar().value(), _EDGE - self.verticalScrollBar().value())

    def _under(self, point: QPointF) -> int | None:
        return next((number for number in self.places.boxes if self.box(number).contains(point)), None)

    def _words(self, number: int) -> str:
        assert self.view is not None
        bout = self.view.bouts[number]
        return f"{self.view.bout_name(bout)}: {self.view.told(bout)}"

    def _arrange(self) -> None:
        if self.view is not None:
            # The room for scroll bars is always left, or their coming and going would move the boxes.
            self.places = lay_out_bracket(self.view, self.width() - 2 * _EDGE - 12, self.height() - 2 * _EDGE - 12)
            bounds, port = self.places.bounds, self.viewport()
            for bar, length, shown in (
                (self.horizontalScrollBar(), bounds.right(), port.width()),
                (self.verticalScrollBar(), bounds.bottom(), port.height()),
            ):
                bar.setRange(0, max(round(length) + 2 * _EDGE - shown, 0))
                bar.setPageStep(shown)
            port.update()

    def _reveal(self) -> None:
        if self.at in self.places.boxes:
            box = self.places.boxes[self.at].toRect().adjusted(0, -look.px(28), 2 * _EDGE, 2 * _EDGE)
            across, down = self.horizontalScrollBar(), self.verticalScrollBar()
            across.setValue(min(max(across.value(), box.right() - self.viewport().width()), box.left()))
            down.setValue(min(max(down.value(), box.bottom() - self.viewport().height()), box.top()))


def _link(painter: QPainter, start: QRectF, end: QRectF, *, lit: bool) -> None:
    x, middle = (start.right() + end.left()) / 2, end.center().y()
    path = QPainterPath(QPointF(start.right(), start.center().y()))
    path.lineTo(x, start.center().y())
    path.lineTo(x, middle)
    path.lineTo(end.left(), middle)
    painter.strokePath(path, QPen(look.colour("quiet" if lit else "line"), 1.5, j=Qt.PenJoinStyle.RoundJoin))


def _paint_bout(painter: QPainter, box: QRectF, view: TournamentView, bout: Bout, *, picked: bool) -> None:
    edge = look.colour(
        "accent" if picked else "quiet" if bout.ready else "line", 0.5 if bout.ready and not picked else 1
    )
    rounded(painter, box, CONTROL_RADIUS, look.colour("raised" if bout.sides else "card"), edge)
    if picked:
        rounded(painter, box, CONTROL_RADIUS, look.colour("accent", 0.1))
    px, half = look.px, box.height() / 2
    for place, entrant in enumerate(bout.pair):
        row = QRectF(box.x() + px(8), box.y() + place * (half - 2) + 2, box.width() - px(16), half - 2)
        if view.knockout and entrant is not None:
            seed = QRectF(row.x() - 2, row.y(), px(22 if len(view.entrants) > 99 else 16), row.height())
            write(painter, seed, str(entrant + 1), look.font(11, tabular=True), look.colour("quiet"), RIGHT)
            row.setLeft(seed.right() + px(7))
        won = entrant is not None and entrant == bout.winner
        if mark := _mark(view, bout, won, place):
            paint_icon(
                painter, mark[0], QRectF(row.right() - px(14), row.y(), px(14), row.height()), look.colour(mark[1])
            )
            row.setRight(row.right() - px(18))
        quiet = entrant is None or entrant == bout.loser or entrant in bout.absent
        name = "To be decided" if entrant is None else view.names[entrant]
        font = look.font(12 if entrant is None else 13, SEMIBOLD if won else REGULAR if quiet else MEDIUM)
        write(painter, row, name, font, look.colour("quiet" if quiet else "text"))


def _mark(view: TournamentView, bout: Bout, won: bool, place: int) -> tuple[str, str] | None:
    """Return the icon and colour to draw beside an entrant, if any."""
    if bout.pair[place] in bout.absent:
        return "x", "quiet"
    if won:
        return ("trophy", "warning") if view.knockout and bout is view.bouts[-1] else ("check", "good")
    if bout.under_way and place == 0:
        return "clock", "warning"
    return ("equal", "quiet") if bout.draws and bout.winner is None else None
