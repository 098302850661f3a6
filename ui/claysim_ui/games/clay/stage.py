"""Clay-O-Rama's stage: the arena under a strip of cards, or the overview of a real table."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QTimer, QVariantAnimation
from PySide6.QtGui import QKeyEvent, QResizeEvent

from claysim.campaigns.clay.results import results
from claysim.engine.cards import Card
from claysim.engine.lines import Cue
from claysim.engine.requests import Choice, Move
from claysim.engine.spots import spot_text
from claysim.library.battles.views import Scene
from claysim.rulesets.clay.log import CueKind
from claysim.rulesets.clay.melee import Creature, Melee
from claysim.rulesets.clay.power_names import PowerName
from claysim.rulesets.clay.powers import power_of
from claysim.rulesets.clay.terms import Mode
from claysim_ui.games.clay.arena_view import ArenaView
from claysim_ui.games.clay.creature_cards import CreatureCard, CreatureRow, CreatureTab
from claysim_ui.games.clay.overview import Overview
from claysim_ui.games.clay.results_panel import ResultsPanel
from claysim_ui.games.clay.timeline import CueTimeline
from claysim_ui.kit.layouts import STRETCH, Tiles, column, framed, row, scrolled
from claysim_ui.theme.look import look
from claysim_ui.widgets.stage.stage import Stage

_ROOMY = 4  # seats
_NARROWEST = 600  # for a row of tabs
_BESIDE_RESULTS = 640  # the least width for the arena too


class ClayStage(Stage):
    def __init__(self) -> None:
        super().__init__()
        self.cards: list[CreatureCard] = []
        self.arena, self.overview, self.results = ArenaView(), Overview(), ResultsPanel()
        # A few tabs go above the arena. More would squeeze it flat, and go beside it.
        self._above, self._beside = Tiles(104, gap=6), Tiles(104, gap=4, most=1)
        self._side = scrolled(framed(column(self._beside, STRETCH, gap=0)))
        self._tabs: list[CreatureCard] = []
        self._crowded = False
        self._board: ArenaView | Overview = self.arena
        self._selected: int | None = None
        self._over = False
        self._timeline, self._position = CueTimeline(), 0
        self._clock = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._clock.valueChanged.connect(lambda part: self._board.play(self._timeline, part * self._timeline.length))
        self._clock.finished.connect(self._rest)
        self.arena.chose.connect(self.chose)
        self.arena.picked.connect(self.picked)
        self.arena.menu_wanted.connect(self.menu_wanted)
        self.setLayout(
            column(self._above, (row(self._side, (self.results, 1), (self.arena, 1), (self.overview, 1)), 1), gap=10)
        )
        for part in (self._above, self._side, self.arena, self.overview, self.results):
            part.hide()

    @property
    def moving(self) -> bool:
        return bool(self._timeline.cues)

    def needs_large_area(self, scene: Scene) -> bool:
        return True

    def show_scene(self, scene: Scene, cues: Sequence[Cue], seconds: float, *, live: bool) -> None:
        self.skip()
        melee: Melee = scene.state
        in_arena, asks = melee.terms.mode == Mode.ARENA, scene.asks if live else None
        # The players all watch the arena, so it keeps their secrets. The overview is the referee's.
        public = in_arena or scene.public
        acting = melee.go if scene.outcome is None else None
        reminder = ("", "") if acting is None else _reminder(melee, melee.fighters[acting.who], public)
        forwards = self._position > 0 and scene.action.start <= self._position < scene.position
        self._position = scene.position
        self._selected = None
        cards = [card.for_players() if public else card for card in scene.cards]
        self._show_cards(melee, cards, seconds if forwards else None, CreatureTab if in_arena else CreatureRow)
        for widget in self.cards:
            widget.explain(*_reminder(melee, widget.creature, public))
        ordered = sorted([self.cards[place] for place in melee.order] or self.cards, key=lambda each: each.card.out)
        if in_arena:
            self._tabs, self._crowded = ordered, len(melee.players) > _ROOMY
            self.arena.outcome = scene.outcome
            self.arena.show_melee(melee, asks, reminder)
        else:
            self._board = self.overview
            self.overview.show_melee(melee, ordered, reminder)
        self._over = scene.outcome is not None
        if scene.outcome is not None:
            self.results.show_results(results(melee, scene.entrants, scene.outcome.winner))
        timeline = CueTimeline([cue for cue in cues if in_arena or cue.kind == CueKind.HAND])
        if seconds and timeline.cues:
            self._timeline = timeline
            self._board.play(timeline, 0)
            self._clock.setDuration(round(1000 * seconds * timeline.length))
            self._clock.start()
        self._lay_out()

    def skip(self) -> None:
        if self.moving:
            self._clock.stop()
            self._rest()

    def take_key(self, event: QKeyEvent) -> bool:
        return self.arena.take_key(event)

    def detail_for(self, move: Move) -> str | None:
        picker = self.arena.picker
        return spot_text(picker.spot) if picker is not None and picker.move.id == move.id else None

    def amended(self, choice: Choice) -> Choice:
        aimed = (move.id for move in choice.moves if move.at == self._selected and not move.blocked)
        if self._selected is not None and (target := next(aimed, "")):
            return replace(choice, default=target)
        if (picker := self.arena.picker) is None or not picker.touched:
            return choice
        moved = replace(picker.move, label=picker.move.label.replace("here", "there"), detail=picker.reach_text)
        moves = tuple(moved if move == picker.move else move for move in choice.moves)
        return replace(choice, moves=moves, default=picker.move.id) if picker.move in choice.moves else choice

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.cards:
            QTimer.singleShot(0, self, self._lay_out)  # Qt ignores changes to a layout during a resize

    def _show_cards(self, melee: Melee, cards: list[Card], seconds: float | None, shape: type[CreatureCard]) -> None:
        for gone in self.cards[len(cards) :]:
            gone.deleteLater()
        del self.cards[len(cards) :]
        for card in cards[len(self.cards) :]:
            widget = shape(card)
            widget.clicked.connect(partial(self._select, len(self.cards)))
            widget.menu_wanted.connect(partial(self.menu_wanted.emit, len(self.cards)))
            self.cards.append(widget)
        for widget, creature, card in zip(self.cards, melee.fighters, cards, strict=True):
            widget.show_creature(melee, creature, card, seconds)

    def _lay_out(self) -> None:
        """Show the board and its cards, or the results once the last blow has been acted out."""
        ended = self._over and not self.moving
        self.results.setVisible(ended)
        self._board.setVisible(not ended or (self._board is self.arena and self.width() >= look.px(_BESIDE_RESULTS)))
        if ended:
            self._above.hide()
            self._side.hide()
        elif self._tabs:
            self._lay_tabs()

    def _lay_tabs(self) -> None:
        tabs, crowded = self._tabs, self._crowded or self.width() < look.px(_NARROWEST)
        holder, other = (self._beside, self._above) if crowded else (self._above, self._beside)
        other.set_widgets(())
        for tab in tabs:
            tab.set_compact(crowded)
        holder.set_widgets(tabs)
        self._above.setVisible(not crowded)
        self._side.setVisible(crowded)
        self._side.setFixedWidth(look.px(150))
        if crowded and (active := next((tab for tab in tabs if tab.card.active), None)):
            self._side.ensureWidgetVisible(active, 0, active.height())

    def _select(self, fighter: int, *_: object) -> None:
        """Select a creature, or deselect it. Space then takes the move that is aimed at it, if there is one."""
        self._selected = None if fighter == self._selected else fighter
        for place, card in enumerate(self.cards):
            card.set_selected(place == self._selected)
        self.arena.show_selected(self._selected)
        self.picked.emit()

    def _rest(self) -> None:
        self._timeline = CueTimeline()
        self._board.play(self._timeline, 0)
        self._lay_out()
        self.rested.emit()


def _reminder(melee: Melee, creature: Creature, public: bool) -> tuple[str, str]:
    """Return the name, and the summary and price, of a creature's power, unless it is secret."""
    talent = melee.own_talent(creature)
    if talent is None or talent.name == PowerName.ROLLED or (public and not melee.player(creature).revealed):
        return "", ""
    power = power_of(talent)
    return str(talent), f"{power.summary} {power.price.capitalize()}." if power.price else power.summary
