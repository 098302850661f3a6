"""Limbo or Hiding: a list of pieces that can be carried back."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from claysim.rulesets.tornado import ICONS
from claysim.rulesets.tornado.diagram import described
from claysim.rulesets.tornado.grid import Grid, Piece, Place
from claysim_ui.games.tornado.board import Board
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.layouts import STRETCH, Flow, column, framed, scrolled
from claysim_ui.kit.text import Label


class _PieceChip(Button):
    """A button for a piece off the grid, which is clicked or dragged to bring it back."""

    def __init__(self, board: Board, number: int, piece: Piece) -> None:
        name = piece.name if len(piece.name) <= 14 else f"{piece.name[:13]}…"
        super().__init__(name, ICONS[piece.kind], role="chip", tip=f"{described(piece)}. Click to bring back")
        self._board, self._number, self._dragged = board, number, False
        self.setAccessibleName(f"Bring back {piece.name}")
        self.clicked.connect(lambda: board.bring_back_wanted.emit(number))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        pulled = event.buttons() == Qt.MouseButton.LeftButton and not self.rect().contains(event.position().toPoint())
        if pulled and self._board.editable:
            if not self._dragged:
                self._board.carry(self._number)
            self._dragged = True
            self._board.carry_to(QPointF(self._board.mapFromGlobal(event.globalPosition())))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, self._dragged = self._dragged, False
        if dragged and self._board.carrying:
            self._board.drop(event.globalPosition().toPoint())
        super().mouseReleaseEvent(event)


class OffGridList(QFrame):
    def __init__(self, place: Place, board: Board) -> None:
        super().__init__()
        self.place, self._board = place, board
        self._there: dict[int, Piece] = {}
        self._heading, self._empty = Label(place, "capitals"), Label("Nobody", "quiet")
        self._flow = Flow(gap=4)
        self.setProperty("role", "raised")
        self.setAccessibleName(place.capitalize())
        area = scrolled(framed(column(self._empty, framed(self._flow), STRETCH, gap=0)))
        area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        area.setMinimumHeight(26)
        self.setLayout(column(self._heading, (area, 1), gap=4, margin=(10, 8, 6, 6)))

    def show_grid(self, grid: Grid) -> None:
        there = {number: piece for number, piece in enumerate(grid.fighters) if piece.place == self.place}
        if there != self._there:
            self._there = there
            self._flow.refill([_PieceChip(self._board, number, piece) for number, piece in there.items()])
        self._heading.setText(f"{self.place} · {len(there):,}" if there else self.place)
        self._empty.setVisible(not there)
