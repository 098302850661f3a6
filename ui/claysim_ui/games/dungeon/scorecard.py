"""The competition scorecard: each party's clock, tally and score."""

from datetime import UTC, datetime
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from claysim.campaigns.dungeon import encounters
from claysim.campaigns.dungeon.notebook import Expedition, ScoreSheet
from claysim_ui.games.dungeon.clock import Clock, reading
from claysim_ui.games.dungeon.notebook_model import NotebookModel
from claysim_ui.games.dungeon.stat_tiles import Stat, StatTiles
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.layouts import STRETCH, column, framed, row
from claysim_ui.kit.pictures import EmptyState
from claysim_ui.kit.pinned import Pinned
from claysim_ui.kit.text import Label
from claysim_ui.theme.look import look
from claysim_ui.widgets.forms.editor import DraftEditor
from claysim_ui.widgets.text_table import TextTable

_ADVICE = "Fights begun while its clock runs count here, if Competition is on in their house rules."


class Scorecard(QWidget):
    def __init__(self, model: NotebookModel) -> None:
        super().__init__()
        self._model, self._at = model, 0
        self._kills: dict[tuple[str, ...], int] = {}  # by an expedition's battles
        self.list, self.figures = TextTable("Parties", 34), StatTiles("Scorecard", named=True)
        self.tally, self.weights = DraftEditor(ScoreSheet(name="Party")), DraftEditor(model.book.weights)
        self.clock = Clock("quiet", self._tick)
        self.go = Button("Start the clock", "timer", self._go)
        add = Button("Add a party", "plus", self._add)
        remove = Button("Remove this party", "trash", self._remove, bare=True)
        side = framed(column((self.list, 1), row((add, 1), remove), margin=10), "card")
        side.setFixedWidth(min(look.px(230), 300))
        forms = column(
            *(row(self.go, self.clock, STRETCH), 4),
            *(self.tally, Label(_ADVICE, "quiet", wrap=True), 8),
            *(Label("Points for", "capitals"), self.weights, STRETCH),
            margin=(0, 0, 6, 0),
        )
        card = column(Pinned([self.figures], forms), margin=16)
        self._cards = framed(row(side, (framed(card, "card"), 1), gap=16))
        self.empty = EmptyState("trophy", Button("Add a party", "plus", self._add))
        self.empty.say("No competition yet", "Parties score for depth, treasure, kills and magic, against the clock.")
        self._vacant = framed(column(self.empty), "card")
        self.setLayout(column(self._cards, self._vacant))
        self.list.row_picked.connect(self._pick)
        self.tally.changed.connect(self._save_tally)
        self.weights.changed.connect(self._save_weights)
        model.changed.connect(self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._show(True)
        self._model.context.spawn(self._count_kills(), owner=self)

    async def _count_kills(self) -> None:
        for run in self._model.book.expeditions:
            self._kills[run.battles] = await self._model.context.call(partial(encounters.kills, run=run))
        self._tick()

    def _show(self, afresh: bool) -> None:
        book = self._model.book
        self._at = max(min(self._at, len(book.expeditions) - 1), 0)
        self._cards.setVisible(bool(book.expeditions))
        self._vacant.setVisible(not book.expeditions)
        if book.expeditions and afresh:
            self.tally.start_from(book.expeditions[self._at].tally)
            self.weights.start_from(book.weights)
        self._tick()

    def _tick(self) -> None:
        book, now = self._model.book, datetime.now(UTC)
        if not book.expeditions:
            return
        scores = [run.score(book.weights, now, self._kills.get(run.battles, 0)) for run in book.expeditions]
        rows = [(run.tally.name, f"{score:,}") for run, score in zip(book.expeditions, scores, strict=True)]
        self.list.fill_plain(("Party", "Score"), rows, self._at)
        run, score = book.expeditions[self._at], scores[self._at]
        left, kills = run.time_left(book.weights, now), self._kills.get(run.battles, 0)
        colour = "bad" if left.total_seconds() < 0 else "text"
        place = f"Place {sum(other > score for other in scores) + 1} of {len(scores)}"
        figures = [
            Stat(f"{score:,}", "Score", place, "accent"),
            Stat(reading(left).removesuffix(" left"), "On the clock", run.status(book.weights, now), colour),
            Stat(f"{kills + run.tally.kills:,}", "Kills", f"{kills:,} in fights run here"),
        ]
        self.figures.show_figures(run.tally.name, figures)
        self.go.relabel("They are out" if run.inside else "Send them back in" if run.out else "Start the clock")
        self.clock.setText("The score stands only if they are out in time" if run.inside else "")

    def _pick(self, at: int) -> None:
        self._at = at
        self._show(True)

    def _change(self, label: str, run: Expedition | None, merge_key: object = None) -> None:
        self._model.change(label, self._model.book.with_expedition(self._at, run), merge_key)

    def _save_tally(self) -> None:
        run = replace(self._model.book.expeditions[self._at], tally=self.tally.form)
        self._change("Change the tally", run, self.tally.focusWidget())

    def _save_weights(self) -> None:
        book = replace(self._model.book, weights=self.weights.form)
        self._model.change("Change the points", book, self.weights.focusWidget())

    def _go(self) -> None:
        run = self._model.book.expeditions[self._at]
        self._change("Stop the clock" if run.inside else "Start the clock", run.with_clock_toggled(datetime.now(UTC)))

    def _add(self) -> None:
        self._at = len(self._model.book.expeditions)
        self._change("Add a party", Expedition(ScoreSheet(name=f"Party {self._at + 1}")))
        self._show(True)
        self.tally.cells["name"].setFocus(Qt.FocusReason.TabFocusReason)

    def _remove(self) -> None:
        self._change("Remove a party", None)
        self._show(True)
