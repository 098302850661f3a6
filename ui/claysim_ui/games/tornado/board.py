"""Picking squares, and carrying pieces, with the pointer or the keys."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QToolTip

from claysim.rulesets.tornado.diagram import described
from claysim.rulesets.tornado.grid import Square, named
from claysim_ui.games.tornado.picture import GridPicture
from claysim_ui.kit.accessibility import AccessibleItem
from claysim_ui.kit.text import announce, tip

ZOOM_STEP = 1.5
_MOST_NAMED = 12


class Board(GridPicture):
    picked = Signal()
    dropped = Signal(int, object, QPoint)  # a piece, its square or None, and the point on the screen
    opened = Signal()  # by a double click
    menu_wanted = Signal(QPoint)
    bring_back_wanted = Signal(int)  # a piece that is off the grid

    def __init__(self) -> None:
        super().__init__()
        self.editable = False
        self._pressed: QPointF | None = None
        self._dragged = self._again = False
        self.setAccessibleName("The grid")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)

    def stack(self, square: Square | None) -> list[int]:
        """Return the numbers of the pieces on a square, with the top one last."""
        return [number for number, piece in enumerate(self.grid.fighters) if square and piece.square == square]

    def words(self, square: Square) -> str:
        stack = self.stack(square)[::-1]
        things = ["Tornado"] * self.grid.tornadoes.count(square)
        things += [described(self.grid.fighters[number]) for number in stack[:_MOST_NAMED]]
        if len(stack) > _MOST_NAMED:
            things.append(f"and {len(stack) - _MOST_NAMED} more")
        return f"{named(square)} {'; '.join(things) or 'Empty'}"

    def accessible_count(self) -> int:
        return len(self._occupied())

    def accessible_item(self, index: int) -> AccessibleItem:
        square = self._occupied()[index]
        return AccessibleItem(self.words(square), self.camera.box(square), partial(self.pick, square))

    def _occupied(self) -> list[Square]:
        return sorted({*self.grid.tornadoes, *(piece.square for piece in self.grid.fighters if piece.square)})

    def pick(self, square: Square | None) -> None:
        self.square = square
        if not self.carrying and self.piece not in (stack := self.stack(square)):
            self.piece = stack[-1] if stack else None
        self.setAccessibleDescription("" if square is None else self.words(square))
        self.update()
        self.picked.emit()

    def step(self, across: int, up: int) -> None:
        """Move the cursor. The first step only shows it."""
        width, height = self.grid.width, self.grid.height
        if self.square is None:
            square = self.camera.square(self.camera.viewport.center()) or (1, 1)
        else:
            square = min(max(self.square[0] + across, 1), width), min(max(self.square[1] + up, 1), height)
        self.hand = None
        self.camera.reveal(square)
        self.pick(square)
        announce(self, self.words(square))

    def pick_next(self) -> None:
        """Pick the next piece on the same square."""
        if not self.carrying and self.piece in (stack := self.stack(self.square)):
            self.piece = stack[stack.index(self.piece) - 1]
            self.pick(self.square)

    def carry(self, piece: int) -> None:
        self.piece, self.carrying, self.hand = piece, True, None
        self.camera.reveal(square := self.square or self.grid.fighters[piece].at)
        self.pick(square if self.grid.holds(square) else (1, 1))

    def carry_to(self, point: QPointF) -> None:
        self.hand = point
        self.pick(self.camera.square(point))

    def drop(self, at: QPoint | None = None) -> None:
        piece, square = self.piece, self.square
        self.let_go()
        self.dropped.emit(piece, square, QPoint() if at is None else at)

    def let_go(self) -> None:
        self.carrying, self.hand = False, None
        self.pick(self.square)

    def zoom(self, by: float, about: QPointF | None = None) -> None:
        if about is None and self.square is not None:
            about = self.camera.point(self.square)
        self.camera.zoom(by, about)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.ignore()  # the page stops the dice, and keeps the keys
        if event.button() == Qt.MouseButton.RightButton:
            return
        event.accept()
        self.skip()
        square = self.camera.square(event.position())
        self._pressed, self._dragged, self._again = event.position(), False, square == self.square
        self.pick(square)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._pressed is not None:
            self._dragged |= (point - self._pressed).manhattanLength() > QApplication.startDragDistance() / 2
            if self._dragged and self.piece is not None and self.editable:
                self.carrying |= event.buttons() == Qt.MouseButton.LeftButton
        if self.carrying:
            self.carry_to(point)
        elif self._pressed is not None and self._dragged:
            self.camera.pan(point - self._pressed)
            self._pressed = point
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed is not None and self.carrying:
            self.drop(event.globalPosition().toPoint())
        elif pressed is not None and self._again and not self._dragged:
            self.pick_next()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.pick(self.camera.square(event.position()))
            self.opened.emit()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            self.let_go()
            self.pick(self.camera.square(QPointF(event.pos())))
            self.menu_wanted.emit(event.globalPos())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(ZOOM_STEP ** (event.angleDelta().y() / 240), event.position())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            square = self.camera.square(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), "" if square is None else tip(self.words(square)), self)
            return True
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom(1 + event.value(), event.position())
            return True
        return super().event(event)
