"""The board with its tools, Limbo and Hiding, and the forecast."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from claysim.api import Cue
from claysim.library.battles.views import Scene
from claysim.rulesets.tornado import editing
from claysim.rulesets.tornado.diagram import described
from claysim.rulesets.tornado.grid import Grid, Place, Square, named
from claysim_ui.games.tornado.board import ZOOM_STEP, Board
from claysim_ui.games.tornado.edits import Edits
from claysim_ui.games.tornado.forecast_panel import ForecastPanel
from claysim_ui.games.tornado.off_grid_list import OffGridList
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.dialogs import menu_button
from claysim_ui.kit.layouts import STRETCH, column, framed, row
from claysim_ui.kit.text import Elided, announce
from claysim_ui.theme.look import look
from claysim_ui.widgets.action_bar.offers import key_name
from claysim_ui.widgets.stage.stage import Stage

_STEPS = {"←": (-1, 0), "→": (1, 0), "Up": (0, 1), "Down": (0, -1)}
_STRIDE = 5  # with Shift


class GridStage(Stage):
    def __init__(self) -> None:
        super().__init__()
        self.board, self.forecast, self.status = Board(), ForecastPanel(), Elided("", "quiet")
        self.edits = edits = Edits(self, self.board)
        self.off_grid_lists = [OffGridList(place, self.board) for place in (Place.LIMBO, Place.HIDING)]
        self.wind = menu_button(Button("Wind", "wind", tip="Set the wind (W)"), edits.fill_winds)
        self.place = menu_button(Button("Place", "plus", tip="Place a piece on the square (P)"), edits.fill_kinds)
        self.forecast_button = Button(
            "Forecast", "cloud-lightning", self._toggle_forecast, tip="The odds of the next days (F)"
        )
        self.forecast_button.setCheckable(True)
        self.report = Button("Report", "copy", self.report_wanted.emit, tip="Copy the day and the grid as text (C)")
        zooms = (
            Button("Zoom out (−)", "zoom-out", partial(self.board.zoom, 1 / ZOOM_STEP), role="flat", bare=True),
            Button("Zoom in (+)", "zoom-in", partial(self.board.zoom, ZOOM_STEP), role="flat", bare=True),
        )
        self._lists = column(*((off_grid, 1) for off_grid in self.off_grid_lists))
        self._aside = framed(column((self.forecast, 4), (self._lists, 1)))
        self._tools = framed(row(self.wind, self.place, STRETCH, self.forecast_button, self.report, gap=6))
        self._zooms = framed(row(*zooms, gap=0))
        foot = row(4, (self.status, 1), self._zooms, gap=0)
        middle = row((self.board, 1), self._aside)
        self.setLayout(column(framed(column(self._tools, (middle, 1), foot, gap=6, margin=(10, 10, 10, 4)), "card")))
        self.forecast.hide()
        self.forecast.changed.connect(self._describe)
        self.forecast.task_wanted.connect(self.task_wanted)
        self.forecast.entry.returnPressed.connect(self.board.setFocus)
        self.board.clock.finished.connect(self.rested)
        self.board.picked.connect(self._describe)
        self.board.dropped.connect(self._dropped)
        self.board.opened.connect(edits.open)
        self.board.menu_wanted.connect(lambda point: edits.at(point, edits.fill_square))
        self.board.bring_back_wanted.connect(self._bring_back)
        self._keys = self._key_table()

    @property
    def moving(self) -> bool:
        return self.board.moving

    def needs_large_area(self, scene: Scene) -> bool:
        return True

    def show_scene(self, scene: Scene, cues: Sequence[Cue], seconds: float, *, live: bool) -> None:
        grid: Grid = scene.state
        board, self.edits.acts = self.board, scene.acts if live else ()
        board.editable = self.edits.offered(editing.PLACE) is not None
        board.show_grid(grid, cues, seconds)
        board.carrying = False
        for tools in (self._tools, self._zooms):
            tools.setVisible(not scene.public)
        board.pick(board.square if board.square and grid.holds(board.square) else None)
        for off_grid in self.off_grid_lists:
            off_grid.show_grid(grid)
        self.wind.relabel(grid.weather.wind.title(), "dices" if grid.weather.roll_wind else "wind")
        for button in (self.wind, self.place):
            button.setEnabled(board.editable)

    def skip(self) -> None:
        self.board.skip()

    def take_key(self, event: QKeyEvent) -> bool:
        key, board = key_name(event), self.board
        if key in _STEPS:
            stride = _STRIDE if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            board.step(*(along * stride for along in _STEPS[key]))
        elif key == "Esc" and board.carrying:
            board.let_go()
        elif key == "Esc" and board.square is not None:
            board.pick(None)
        elif key == "Enter" and board.editable and board.square is not None:
            self._enter()
        elif key in self._keys and (board.editable or key not in ("C", "W")):
            self._keys[key]()
        else:
            return False
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _key_table(self) -> dict[str, Callable[[], object]]:
        edits, board = self.edits, self.board
        menus = {"P": edits.fill_kinds, "B": edits.fill_away, "Menu": edits.fill_square}
        sendings = {"L": Place.LIMBO, "H": Place.HIDING, "Del": Place.REMOVED, "X": Place.REMOVED}
        zooms = {"+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP, "0": 0}
        return {
            **{key: partial(edits.at_the_cursor, fill) for key, fill in menus.items()},
            **{key: partial(edits.send, place) for key, place in sendings.items()},
            **{key: partial(board.zoom, by) for key, by in zooms.items()},
            "E": edits.open,
            "T": edits.toggle_tornado,
            "G": partial(edits.ask, editing.RESIZE),
            "S": board.pick_next,
            "F": self.forecast_button.click,
            "C": self.report.click,
            "W": self.wind.click,
        }

    def _enter(self) -> None:
        board = self.board
        if board.carrying:
            board.drop()
        elif board.piece is None:
            self.edits.at_the_cursor(self.edits.fill_square)
        else:
            board.carry(board.piece)
            announce(self, self.status.text())

    def _bring_back(self, piece: int) -> None:
        if self.board.editable:
            self.board.carry(piece)
            self.board.setFocus()
            announce(self, self.status.text())

    def _dropped(self, piece: int, square: Square | None, point: QPoint) -> None:
        if square is not None:
            self.edits.move(piece, square)
        for off_grid in self.off_grid_lists:
            if square is None and off_grid.rect().contains(off_grid.mapFromGlobal(point)):
                self.edits.do(off_grid.place, piece)

    def _toggle_forecast(self) -> None:
        self.forecast.setVisible(self.forecast_button.isChecked())
        ways = QBoxLayout.Direction
        self._lists.setDirection(ways.LeftToRight if self.forecast_button.isChecked() else ways.TopToBottom)
        self._fit()
        self._describe()

    def _fit(self) -> None:
        narrow = self.width() < look.px(600)
        self._aside.setFixedWidth(look.px(214 if self.forecast_button.isChecked() else 112 if narrow else 140))
        for button in (self.forecast_button, self.report):
            button.set_bare(self.width() < look.px(470))

    def _describe(self) -> None:
        board, heat = self.board, ""
        piece = None if board.piece is None else board.grid.fighters[board.piece]
        board.heat = {}
        if self.forecast_button.isChecked() and (found := self.forecast.show_grid(board.grid, board.piece)):
            own = next((fate.lands for number, fate in found.fates.items() if number == board.piece), {})
            board.heat = own or found.heat
            heat = f"Shaded: where {piece.name if piece and own else 'flung pieces'} would land" if board.heat else ""
        if board.carrying and piece is not None:
            words = f"Put {piece.name} down with a click or Enter. Esc lets go"
        elif board.square is None:
            hint = "Drag a piece, or right-click a square to call a tornado down"
            words = heat or (hint if board.editable else f"Wind: {board.grid.weather.wind.title()}")
        else:
            others = len(board.stack(board.square)) - 1
            words = board.words(board.square) if piece is None else f"{named(board.square)} {described(piece)}"
            words = " · ".join(filter(None, (words, f"{others} more here (S)" if others > 0 else "", heat)))
        self.status.setText(words)
        board.update()
