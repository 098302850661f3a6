"""The stage of a single front, and what it shares with that of a map."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QVariantAnimation
from PySide6.QtGui import QKeyEvent

from claysim.api import Choice, Cue, Move
from claysim.library.battles.views import Scene
from claysim.rulesets.warlord.front import Front
from claysim.rulesets.warlord.rules import HIDE, STOP
from claysim_ui.games.warlord.die import HiddenDie
from claysim_ui.games.warlord.map import FrontMap
from claysim_ui.kit.layouts import column
from claysim_ui.widgets.action_bar.offers import key_name
from claysim_ui.widgets.stage.card_stage import CardStage
from claysim_ui.widgets.stage.stage import Stage


class AssaultStage(Stage):
    """A stage on which a number is picked. Its key hides the die at once, and nothing on the screen shows which."""

    def __init__(self, die: HiddenDie) -> None:
        super().__init__()
        self.die, self.picking = die, False
        self._hopeless = False
        die.turned.connect(self.picked)

    def needs_large_area(self, scene: Scene) -> bool:
        return True

    def show_die(self, scene: Scene, front: Front, *, live: bool) -> None:
        self.picking = live and isinstance(scene.asks, Choice) and scene.asks.secret
        self._hopeless = self.picking and front.hopeless
        self.die.show_front(front, scene.cards[front.fighters[0].side].colour, picking=self.picking)

    def take_key(self, event: QKeyEvent) -> bool:
        key = key_name(event)
        # A key that is held down must not go on to guess its own number.
        if self.picking and key.isdecimal() and not event.isAutoRepeat():
            self.chose.emit(HIDE, key)
        return key.isdecimal() and (self.picking or event.isAutoRepeat())

    def amended(self, choice: Choice) -> Choice:
        if self._hopeless:
            return replace(choice, default=STOP)
        return replace(choice, default=HIDE) if self.picking and self.die.face else choice

    def detail_for(self, move: Move) -> str | None:
        return str(self.die.face) if move.id == HIDE and self.die.face else None


class FrontStage(AssaultStage):
    """The cards above the front."""

    def __init__(self) -> None:
        front = FrontMap()
        super().__init__(front.die)
        self.cards, self.map = CardStage(always_compact=True), front
        self.setLayout(column(self.cards, (self.map, 1), gap=12))
        self.cards.menu_wanted.connect(self.menu_wanted)
        self.map.march.finished.connect(self.rested)

    @property
    def moving(self) -> bool:
        return self.map.march.state() == QVariantAnimation.State.Running

    def show_scene(self, scene: Scene, cues: Sequence[Cue], seconds: float, *, live: bool) -> None:
        self.skip()
        self.cards.show_scene(scene, cues, seconds, live=live)
        self.show_die(scene, scene.state, live=live)
        self.map.show_scene(scene, seconds)

    def skip(self) -> None:
        if self.moving:
            self.map.march.setCurrentTime(self.map.march.duration())
