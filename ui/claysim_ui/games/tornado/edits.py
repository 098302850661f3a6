"""Turning what is picked on the board into referee actions, and the menus that offer them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from claysim.api import RefereeAction
from claysim.rulesets.tornado import editing
from claysim.rulesets.tornado.grid import Place, Square
from claysim.rulesets.tornado.sheet import KINDS, PieceKind, Wind
from claysim_ui.games.tornado.board import Board
from claysim_ui.kit.dialogs import add_action, popup
from claysim_ui.widgets.stage.stage import Stage

_SENDING_KEYS = {Place.LIMBO: "L", Place.HIDING: "H", Place.REMOVED: "Del"}


class Edits:
    """Sends referee actions for the board. Each does nothing if the rules do not offer it now."""

    def __init__(self, stage: Stage, board: Board) -> None:
        self.acts: tuple[RefereeAction, ...] = ()
        self._stage, self._board = stage, board

    def offered(self, wanted: str, piece: int | None = None) -> RefereeAction | None:
        fitting = (act for act in self.acts if (piece in act.fighters if act.fighters else piece is None))
        return next((act for act in fitting if act.id == wanted), None)

    def do(self, act: str, piece: int | None = None, square: Square | None = None, **cells: str) -> None:
        if self.offered(act, piece) is not None:
            where = {} if square is None else {"x": str(square[0]), "y": str(square[1])}
            self._stage.intervened.emit(act, piece, where | cells)

    def ask(self, wanted: str, piece: int | None = None, **values: object) -> None:
        if (act := self.offered(wanted, piece)) is not None:
            self._stage.referee_action_wanted.emit(replace(act, form=act.form.but(**values)), piece)

    def move(self, piece: int, square: Square) -> None:
        if self._board.grid.fighters[piece].square != square:
            self.do(editing.MOVE, piece, square)

    def send(self, place: Place) -> None:
        if (piece := self._board.piece) is not None:
            self.do(place, piece)

    def place(self, kind: PieceKind | None = None) -> None:
        """Place a piece named after its kind, or open the form if it has no listed kind."""
        x, y = self._board.square or (None, None)
        if kind is None:
            self.ask(editing.PLACE, x=x, y=y)
        elif kind == PieceKind.OTHER:
            self.ask(editing.PLACE, x=x, y=y, kind=kind, name="Thing")
        else:
            self.do(editing.PLACE, square=self._board.square, kind=kind, name=KINDS[kind])

    def open(self) -> None:
        if (piece := self._board.piece) is None:
            self.place()
        else:
            self.ask(editing.EDIT, piece)

    def toggle_tornado(self) -> None:
        if (square := self._board.square) is None:
            self.ask(editing.RAISE)
        else:
            self.do(editing.LIFT if square in self._board.grid.tornadoes else editing.RAISE, square=square)

    def at_the_cursor(self, fill: Callable[[QMenu], None]) -> None:
        board = self._board
        point = board.camera.visible.center() if board.square is None else board.camera.box(board.square).bottomRight()
        self.at(board.mapToGlobal(point.toPoint()), fill)

    def at(self, point: QPoint, fill: Callable[[QMenu], None]) -> None:
        if self._board.editable:
            popup(self._board, point, fill)

    def fill_square(self, menu: QMenu) -> None:
        board = self._board
        if (piece := board.piece) is not None:
            add_action(menu, f"Edit {board.grid.fighters[piece].name}…\tE", self.open)
            for place, label in editing.SENDINGS.items():
                add_action(menu, f"{label}\t{_SENDING_KEYS[place]}", partial(self.send, place))
            menu.addSeparator()
        self.fill_kinds(menu.addMenu("Place\tP"))
        self.fill_away(back := menu.addMenu("Bring back\tB"))
        back.setEnabled(not back.isEmpty())
        act = self.offered(editing.LIFT if board.square in board.grid.tornadoes else editing.RAISE)
        if act is not None:
            add_action(menu, f"{act.label}\tT", self.toggle_tornado)
        add_action(menu, "Resize the grid…\tG", partial(self.ask, editing.RESIZE))

    def fill_kinds(self, menu: QMenu) -> None:
        add_action(menu, "With a name and points…", self.place)
        menu.addSeparator()
        for kind, label in KINDS.items():
            add_action(menu, f"{label}…" if kind == PieceKind.OTHER else label, partial(self.place, kind))

    def fill_away(self, menu: QMenu) -> None:
        board = self._board
        for place in (Place.LIMBO, Place.HIDING, Place.REMOVED):
            for number, piece in enumerate(board.grid.fighters):
                if piece.place == place:
                    back = partial(self.move, number, board.square) if board.square else partial(board.carry, number)
                    add_action(menu, f"{piece.name}\t{place.capitalize()}", back)

    def fill_winds(self, menu: QMenu) -> None:
        weather = self._board.grid.weather
        for wind in Wind:
            add_action(menu, wind.title(), partial(self.do, editing.WEATHER, wind=wind), checked=wind == weather.wind)
        menu.addSeparator()
        for key in ("roll_wind", "single_roll"):
            on = getattr(weather, key)
            toggle = partial(self.do, editing.WEATHER, None, None, **{key: str(not on)})
            add_action(menu, weather.label(key), toggle, checked=on)
