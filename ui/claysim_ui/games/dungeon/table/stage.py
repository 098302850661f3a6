"""The referee's view of a fight. It keeps what is selected, and sends each typed line to the rules."""

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QSizePolicy

from claysim.campaigns.dungeon import table
from claysim.engine.lines import Cue
from claysim.engine.requests import Roll
from claysim.errors import Refused
from claysim.library.battles.views import Scene, View
from claysim.rulesets.dungeon.fight import Fight
from claysim.rulesets.dungeon.line import picking
from claysim.rulesets.dungeon.line.entry import Selection
from claysim_ui.games.dungeon.clock import Clock, reading
from claysim_ui.games.dungeon.table.blocks import Blocks
from claysim_ui.games.dungeon.table.line import TurnLine
from claysim_ui.games.dungeon.table.odds import OddsPanel
from claysim_ui.games.dungeon.table.order import Marks, TurnOrder
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.inputs import set_wrong
from claysim_ui.kit.layouts import column, framed, row, scrolled
from claysim_ui.kit.text import Elided, Label, announce, with_key
from claysim_ui.theme.look import look
from claysim_ui.widgets.stage.fighter_card import described
from claysim_ui.widgets.stage.stage import Stage


class TableStage(Stage):
    reopened = Signal()  # the fight's end has been undone

    fight: Fight

    def __init__(self) -> None:
        super().__init__()
        self.selection = Selection()
        self._view: View | None = None  # while there is a question to answer
        self._cursor: int | None = None  # where the arrow keys are, among several targets
        self._planned: tuple[tuple[object, ...], table.LinePlan] | None = None
        self._position = self._time_up = 0
        self._over = self._ended = False  # the scene on show has an outcome; the fight itself has
        self.order, self.blocks, self.line = TurnOrder(), Blocks(), TurnLine()
        self.aside = self.odds = OddsPanel(self.task_wanted.emit)
        self.preview, self.clock = Label("", "quiet", wrap=True), Clock("strong", self._tick)
        self.roll = Button("Roll", "dices", partial(self._enter, ""), tip="Claysim rolls it (Enter)")
        tip = with_key("Pass the turn, and log nothing", QKeySequence("Ctrl+Return"))
        self.next = Button("Next", "chevron-right", partial(self._enter, "next"), tip=tip)
        self._area, self.notes = scrolled(self.order), Elided("", "quiet")
        self.notes.setContentsMargins(look.px(8), look.px(4), look.px(4), 0)
        self.notes.hide()
        said = scrolled(framed(column(self.preview)))  # of one height, so that the table does not jump
        self._foot = framed(column(row((self.line, 1), self.roll, self.next), said, gap=4))
        self._foot.setObjectName("action bar")  # for toasts to keep clear of
        said.setFixedHeight(2 * self.preview.fontMetrics().lineSpacing() + look.px(4))
        self.preview.setAlignment(Qt.AlignmentFlag.AlignTop)
        listed = framed(column(self.clock, self.notes, self._area, gap=0, margin=(6, 4, 6, 6)), "card")
        for part in (listed, self.blocks, self.preview):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, part.sizePolicy().verticalPolicy())
        self.setLayout(column((row((listed, 11), (self.blocks, 10), gap=10), 1), self._foot, gap=10))
        self._foot.hide()
        self.setFocusProxy(self.line)
        self.setAccessibleName("The table")
        self._area.viewport().installEventFilter(self)
        self._connect()

    def _connect(self) -> None:
        line, later = self.line, self._later
        line.textChanged.connect(lambda: later(self._show))
        line.entered.connect(self._enter)
        line.target_moved.connect(lambda by, adding: later(partial(self._move_target, by, adding)))
        line.actor_moved.connect(partial(self._pick, picking.with_next_actor))
        line.option_moved.connect(partial(self._pick, picking.with_next_option))
        line.option_chosen.connect(partial(self._pick, picking.with_option))
        line.spaced.connect(lambda: later(self._space))
        line.escaped.connect(lambda: self._select(Selection()))
        line.menu_wanted.connect(self._open_menu)
        self.blocks.option_chosen.connect(partial(self._pick, picking.with_option))
        self.blocks.commanded.connect(self._enter)
        self.order.clicked.connect(self._clicked)
        self.order.menu_wanted.connect(self._open_menu)

    def needs_large_area(self, scene: Scene) -> bool:
        return True

    def show_scene(self, scene: Scene, cues: Sequence[Cue], seconds: float, *, live: bool) -> None:
        self.fight, self._view, self._over = scene.state, None, scene.outcome is not None
        if live:
            if self._ended and not self._over:
                self.reopened.emit()
            self._ended = self._over
        if scene.position != self._position:
            self._position, self.selection, self._cursor = scene.position, Selection(), None
        self._time_up = self.fight.terms.time_up if scene.outcome is None else 0
        self.clock.setVisible(bool(self._time_up))
        self._tick()
        self.order.show_scene(scene)
        self.blocks.setHidden(scene.public or self._over)
        self.odds.follow(self.fight if scene.outcome is None and not scene.public else None)

    def show_notes(self, notes: str) -> None:
        """Show the encounter's notes: their start above the list, and all of them while nobody is the target."""
        self.blocks.notes = notes
        self.notes.setText(" ".join(notes.split()))
        self.notes.setVisible(bool(notes))
        if self._position:
            self._show()

    def take_question(self, view: View | None) -> bool:
        self._view = view if view is not None and table.takes_a_line(view.scene.asks) else None
        self._foot.setVisible(self._view is not None)
        self._show()
        return self._view is not None

    def take_key(self, event: QKeyEvent) -> bool:
        typed = event.text().strip() or event.key() == Qt.Key.Key_Space
        if self._view is None or self.line.hasFocus() or not typed:
            return False
        self.line.setFocus()
        self.line.keyPressEvent(event)
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        for button in (self.roll, self.next):
            button.set_bare(self.width() < look.px(400))
        compact = self.height() < look.px(470) or self.width() < look.px(500)
        if compact != self.order.compact:
            self.order.compact = self.blocks.actor.compact = self.blocks.target.compact = compact
            if self._position:
                self._show()
        self.order.arrange()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:  # the rows share the list's height
            self.order.arrange()
        return False

    def _later(self, then: Callable[[], object]) -> None:
        self.deferred.emit(then)

    def _plan(self, view: View, text: str) -> table.LinePlan:
        """Return what a line does. The last plan is kept, since Enter nearly always follows its preview."""
        key = (view.scene, view.seats, self.selection, text)
        if self._planned is None or self._planned[0][0] is not view.scene or self._planned[0][1:] != key[1:]:
            self._planned = key, table.plan(view, self.selection, text)
        return self._planned[1]

    def _enter(self, text: str) -> None:
        def submit() -> None:
            if self._view is None:
                return
            try:
                plan = self._plan(self._view, text)
            except Refused as refusal:
                if not self.line.text():
                    self.line.setText(text)
                self._say(str(refusal), wrong=True)
                announce(self, str(refusal))
                return
            if plan.joining:
                self.joining_wanted.emit(plan.joining)
            elif plan.action is None:
                self._select(plan.selection)
            else:
                self.acted.emit(plan.action)

        self.line.setFocus()
        self._later(submit)

    def _pick(self, change: Callable[[Fight, Selection, int], Selection], number: int) -> None:
        self.line.setFocus()
        self._later(lambda: self._select(change(self.fight, self.selection, number)))

    def _clicked(self, fighter: int, adding: bool) -> None:
        self._pick((lambda _, selection, at: picking.toggled(selection, at)) if adding else picking.clicked, fighter)

    def _move_target(self, by: int, adding: bool) -> None:
        fight, selection = self.fight, self.selection
        shown = picking.shown_targets(fight, selection)
        start = self._cursor if self._cursor is not None else shown[-1] if shown else None
        if (to := picking.next_target(fight, selection, list(self.order.rows), start, by)) is None:
            return
        if adding:
            self._select(
                replace(selection, targets=tuple(dict.fromkeys((*shown, to if start is None else start, to)))), to
            )
        elif picking.picks_several(fight, selection):
            self._select(selection, to)
        else:
            self._select(replace(selection, targets=(to,)))
        announce(self, described(self.order.cards[to]))

    def _space(self) -> None:
        if self._cursor is None:
            self._enter("")
        else:
            self._select(picking.toggled(self.selection, self._cursor), self._cursor)

    def _select(self, selection: Selection, cursor: int | None = None) -> None:
        self.selection, self._cursor = selection, cursor
        self._show()

    def _open_menu(self, fighter: int | None = None) -> None:
        marks = self.order.marks
        wanted = (fighter, marks.cursor, *self.selection.targets, marks.actor)
        if (fighter := next((each for each in wanted if each is not None), None)) is not None:
            corner = self.order.rows[fighter].bottomLeft().toPoint()
            self.menu_wanted.emit(fighter, self.order.mapToGlobal(corner + QPoint(8, -4)))

    def _show(self) -> None:
        """Show the selection as the line would change it, and what Enter will do."""
        view, shown = self._view, self.selection
        roll = view.scene.asks if view is not None and isinstance(view.scene.asks, Roll) else None
        if view is not None:
            self.line.setPlaceholderText(
                "Type what the dice show" if roll else "17 6, hit 6, miss, pip +4, sleep h i j"
            )
            try:
                plan = self._plan(view, self.line.text())
            except Refused as refusal:
                self._say(str(refusal))
            else:
                shown = plan.selection
                self._say(f"Enter: {plan.words}")
        me = None if self._over or (roll and self.fight.order) else shown.acting(self.fight)
        marks = Marks(
            None if me is None else me.place,
            shown.targets if me is None else picking.shown_targets(self.fight, shown),
            self._cursor,
        )
        if marks != self.order.marks:
            self.order.mark(marks)
            self._reveal([at for at in (marks.actor, *list(marks.targets)[-1:], marks.cursor) if at is not None])
        self.blocks.show_turn(self.fight, marks, shown.option, roll, live=view is not None)

    def _reveal(self, fighters: list[int]) -> None:
        """Bring the last of these fighters into view, with the others if they fit.

        They are centred, so that a long list does not creep by a row at each turn.
        """
        bar, height = self._area.verticalScrollBar(), self._area.viewport().height()
        wanted = QRectF()
        for rect in (self.order.rows[at] for at in reversed(fighters)):
            if wanted.united(rect).height() <= height:
                wanted = wanted.united(rect)
        if fighters and not bar.value() <= wanted.top() <= wanted.bottom() <= bar.value() + height:
            bar.setValue(round(wanted.center().y() - height / 2))

    def _say(self, words: str, *, wrong: bool = False) -> None:
        self.preview.setText(words)
        self.line.setAccessibleDescription(words)
        set_wrong(self.line, wrong)

    def _tick(self) -> None:
        self.clock.setText(f"  {reading(timedelta(seconds=self._time_up - time.time()))}" if self._time_up else "")
