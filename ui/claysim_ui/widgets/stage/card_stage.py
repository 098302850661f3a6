"""The stage of any ruleset that needs no board: a card for each fighter."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from claysim.engine.lines import Cue
from claysim.engine.requests import Choice
from claysim.library.battles.views import Scene
from claysim_ui.kit.layouts import STRETCH, Tiles, column, framed, scrolled
from claysim_ui.theme.look import look
from claysim_ui.widgets.stage.fighter_card import FighterCard
from claysim_ui.widgets.stage.stage import Stage

_GAP, _MOST_ROWS = 10, 2


class CardStage(Stage):
    """A grid of fighters' cards. Clicking one takes the move aimed at it, or else opens its referee's menu."""

    def __init__(self, *, always_compact: bool = False) -> None:
        super().__init__()
        self.cards: list[FighterCard] = []
        self._always_compact = always_compact
        self._aimed: dict[int | None, str] = {}
        self._position = 0
        self._tiles = Tiles(170, gap=_GAP)
        self._area = scrolled(framed(column(self._tiles, STRETCH, gap=0)))
        self.setLayout(column(self._area))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_scene(self, scene: Scene, cues: Sequence[Cue], seconds: float, *, live: bool) -> None:
        forwards = self._position > 0 and scene.action.start <= self._position < scene.position
        moves = scene.asks.moves if live and isinstance(scene.asks, Choice) else ()
        self._aimed = {move.at: move.id for move in reversed(moves) if not move.blocked}
        gone = self.cards[len(scene.cards) :]
        del self.cards[len(scene.cards) :]
        for widget, card in zip(self.cards, scene.cards, strict=False):
            widget.show_card(card, seconds if forwards else None)
        for card in scene.cards[len(self.cards) :]:
            widget = FighterCard(card)
            widget.clicked.connect(partial(self._clicked, len(self.cards)))
            self.cards.append(widget)
        self._position = scene.position
        self._tiles.set_widgets(self.cards)
        for widget in gone:
            widget.deleteLater()
        self._fit()
        if active := next((widget for widget in self.cards if widget.card.active), None):
            self._area.ensureWidgetVisible(active, 0, 0)

    def sizeHint(self) -> QSize:
        columns = max((self.width() + _GAP) // (look.px(self._tiles.narrowest) + _GAP), 1)
        rows = -(-len(self.cards) // columns)
        # Half a row shows that there are more below.
        most = _MOST_ROWS if self.window().height() >= look.px(480) else 1
        shown = most + 0.4 if rows > most else rows
        height = self.cards[0].sizeHint().height() if self.cards else 0
        return QSize(300, max(round(shown * (height + _GAP)) - _GAP, 0))

    def minimumSizeHint(self) -> QSize:
        return QSize(200, self.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.StyleChange, QEvent.Type.Show):
            self._fit()
        return super().event(event)

    def _fit(self) -> None:
        roomy = len(self.cards) * look.px(230) <= self.width() and self.window().height() >= look.px(620)
        for widget in self.cards:
            widget.set_compact(self._always_compact or not roomy)
        self.updateGeometry()

    def _clicked(self, fighter: int, *_: object) -> None:
        if fighter in self._aimed:
            self.chose.emit(self._aimed[fighter], "")
        else:
            widget = self.cards[fighter]
            self.menu_wanted.emit(fighter, widget.mapToGlobal(QPoint(12, widget.height() - 12)))
