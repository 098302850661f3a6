"""The stage of a game on a map: the players, the board, and a line that describes what is pointed at."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent

from claysim.api import Choice, Cue, Move
from claysim.library.battles.views import Scene
from claysim.rulesets.warlord.sheet import Ground
from claysim.rulesets.warlord.world import moves
from claysim.rulesets.warlord.world.board import War, World
from claysim_ui.games.warlord.die import HiddenDie
from claysim_ui.games.warlord.stage import AssaultStage
from claysim_ui.games.warlord.world.board import WorldBoard
from claysim_ui.games.warlord.world.picks import Picks
from claysim_ui.games.warlord.world.scores import Scores
from claysim_ui.kit.layouts import column, framed, row
from claysim_ui.kit.text import Elided, announce
from claysim_ui.widgets.action_bar.offers import key_name

_STEPS = {"←": (-1, 0), "→": (1, 0), "Up": (0, -1), "Down": (0, 1)}


class WorldStage(AssaultStage):
    def __init__(self) -> None:
        super().__init__(HiddenDie())
        self.scores, self.board, self.status = Scores(), WorldBoard(), Elided("", "quiet")
        self.picks = Picks(War([], Ground()), World(0), None, None)
        self._die_card = framed(column(self.die), "card")
        self._die_card.setParent(self.board)
        self._die_card.hide()
        inside = column(self.scores, (self.board, 1), row(4, (self.status, 1), gap=0), gap=6, margin=(8, 8, 8, 6))
        self.setLayout(column(framed(inside, "card")))
        self.board.clicked.connect(self._activate)
        self.board.hovered.connect(self._show_picks)
        self.board.clock.finished.connect(self.rested)

    @property
    def moving(self) -> bool:
        return self.board.moving

    def show_scene(self, scene: Scene, cues: Sequence[Cue], seconds: float, *, live: bool) -> None:
        self.skip()
        world: World = scene.state.world
        choice = scene.asks if live and not scene.public and isinstance(scene.asks, Choice) else None
        self.picks = Picks(scene.state, world, choice, self.picks.cursor if world.regions else None)
        self.scores.show_cards(scene.cards, [world.score(card.side)[0] for card in scene.cards])
        self.board.show_world(world, scene.colours, cues, seconds)
        self.show_die(scene, scene.state if world.attack is None else world.attack.front, live=live)
        self._place_die(world)
        self._show_picks()

    def skip(self) -> None:
        self.board.skip()

    def take_key(self, event: QKeyEvent) -> bool:
        key, picks, shapes = key_name(event), self.picks, self.board.shapes
        if shapes is None or picks.world.attack is not None or not picks.offered:
            return super().take_key(event)
        if key in _STEPS:
            start = next(each for each in (picks.cursor, picks.world.aiming, 0) if each is not None)
            picks.cursor = shapes.towards(start, *_STEPS[key])
        elif key == "N":
            picks.step_on()
        elif key == "Esc" and picks.source is not None:
            picks.source = None
        elif key == "Enter" and moves.FIRE not in picks.offered:
            if picks.cursor is not None:
                self._activate(picks.cursor, False)
            return True
        else:
            return False
        self.board.hover = None
        self._picks_changed()
        return True

    def amended(self, choice: Choice) -> Choice:
        return self.picks.amended(super().amended(choice))

    def detail_for(self, move: Move) -> str | None:
        return super().detail_for(move) or self.picks.detail_for(move.id)

    def _activate(self, number: int, fill: bool) -> None:
        self.skip()
        if self.picks.offered and self.picks.world.attack is None:
            made = self.picks.activate(number, fill=fill)
            self._picks_changed()
            if made is not None:
                self.chose.emit(*made)

    def _picks_changed(self) -> None:
        self._show_picks()
        chance = self.board.highlights.chances.get(-1 if self.picks.cursor is None else self.picks.cursor)
        announce(self, self.status.text() + (f". {chance} to take it" if chance else ""))
        self.picked.emit()

    def _show_picks(self) -> None:
        picks, hover = self.picks, self.board.hover
        cursor = picks.cursor if picks.offered and picks.world.attack is None else None
        self.board.show_picks(picks.highlights(hover), cursor)
        self.status.setText(picks.status(hover))
        self.board.setAccessibleDescription(self.status.text())

    def _place_die(self, world: World) -> None:
        """Put the die, while a number is picked, at the side of the board that is away from the assault."""
        card, board = self._die_card, self.board
        card.setVisible(self.picking)
        board.setFocusPolicy(Qt.FocusPolicy.NoFocus if self.picking else Qt.FocusPolicy.TabFocus)
        if self.picking and world.attack is not None and board.shapes is not None:
            card.resize(self.die.sizeHint().boundedTo(QSize(board.width(), board.height() * 2 // 5)))
            on_the_left = board.shapes.centres[world.attack.target].x() > board.width() / 2
            room = board.size() - card.size()
            card.move(8 if on_the_left else room.width() - 8, max(room.height() - 8, 0))
