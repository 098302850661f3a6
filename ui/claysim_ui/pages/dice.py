"""The Dice page: roll anything, and see its exact odds."""

import asyncio
from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeyEvent

from claysim import dice
from claysim.analysis.forecast import percent
from claysim.engine.lines import Caption, Faces, Strong, line
from claysim.errors import Refused
from claysim.library import Library
from claysim.library.battles.views import TrayContents
from claysim.library.changes import DICE
from claysim.library.dice_history import DiceBag, DiceHistory, PastRoll
from claysim.library.undo import UndoLabels
from claysim_ui.core.context import AppContext
from claysim_ui.core.job_slot import JobSlot
from claysim_ui.core.page import Page
from claysim_ui.core.routes import DiceRoute
from claysim_ui.kit.buttons import ENTER, Button
from claysim_ui.kit.inputs import LineEdit, set_wrong
from claysim_ui.kit.layouts import Flow, column, framed, row
from claysim_ui.kit.text import Label, ProblemLabel, announce
from claysim_ui.widgets.charts.histogram import Histogram, binned
from claysim_ui.widgets.log.view import LogEntry, LogView
from claysim_ui.widgets.tray import DiceTray
from claysim_ui.widgets.tray.casting import throw_dice

_PAUSE_IN_TYPING = 0.15


class DicePage(Page[DiceRoute]):
    topics = (DICE,)

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, "Dice")
        self._bag = DiceBag(favourites=())
        self._odds: dice.Distribution | None = None
        self._charting = JobSlot(context)
        self._in_order = asyncio.Lock()
        self.entry, self.problem = (
            LineEdit("Dice to roll", "2d6+3, 4d6kh3, 3d6!, 2d6r1, 5d10>=8, 4dF, 6#3d6"),
            ProblemLabel(),
        )
        self.entry.returnPressed.connect(self._roll)
        self.entry.textChanged.connect(self._retyped)
        self.star = Button("Keep as a favourite", "star", self._toggle_favourite, bare=True)
        self.star.setCheckable(True)
        self.roll_button = Button("Roll", "dices", self._roll, role="accent")
        self.undo_button = Button("Undo", "undo-2", self.undo)
        self.how_read, self.other = Label("", "quiet", wrap=True), Button("", does=self._roll_other, role="link")
        self.favourites: list[Button] = []
        self._favourites = Flow()
        self.tray, self.chart, self.history = DiceTray(), Histogram("Exact odds"), LogView("History")
        self.tray.set_hint("Type some dice and press Enter")
        odds = framed(column(self.chart, margin=10), "card")
        reading = row((self.how_read, 1), self.other)
        asking = column(row((self.entry, 1), self.star, self.roll_button), self.problem, reading, self._favourites)
        self._show_reading()
        history = framed(column(row(8, Label("History", "strong")), (self.history, 1), margin=(8, 14, 2, 10)), "card")
        left = column(asking, (self.tray, 3), (odds, 2), gap=12)
        self.lay_out(row((Label("Dice", "title"), 1), self.undo_button), (row((left, 5), (history, 2), gap=16), 1))

    async def enter(self, route: DiceRoute) -> None:
        await self.refresh()
        if not self.entry.text():
            self.entry.setText(self._bag.history[-1].dice if self._bag.history else "2d6")

    def arrive(self, route: DiceRoute) -> None:
        if route.roll:
            self._roll(route.roll)
        self.entry.setFocus()
        self.entry.selectAll()

    async def refresh(self) -> None:
        await self._change(lambda history: None)

    def undo(self) -> None:
        self.context.spawn(self._change(DiceHistory.undo))

    def redo(self) -> None:
        self.context.spawn(self._change(DiceHistory.redo))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            self.tray.skip()
        event.ignore()

    def _roll(self, text: str | None = None) -> None:
        if text is not None:
            self.entry.setText(text)
        typed = self.entry.text()
        self.context.spawn(self._change(lambda history: history.roll(typed), thrown=True))

    def _roll_other(self) -> None:
        if (request := self._request()) is not None and request.other is not None:
            self._roll(request.other.dice)
            self.entry.setFocus()

    def _toggle_favourite(self) -> None:
        typed = self.entry.text()
        self._show_star()
        self.context.spawn(self._change(lambda history: history.toggle_favourite(typed)))

    async def _change(self, change: Callable[[DiceHistory], object], *, thrown: bool = False) -> None:
        def work(library: Library) -> tuple[DiceBag, UndoLabels]:
            change(library.dice)
            return library.dice.bag, library.dice.undo_labels

        self.tray.skip()
        async with self._in_order:
            try:
                bag, labels = await self.context.call(work, displayed=True)
            except Refused as refusal:
                self._show_problem(str(refusal))
                return
            last = bag.history[-1] if bag.history else None
            await throw_dice(self.tray, _cast(last), self.context.cast_seconds * thrown)
            self._show(bag)
            self.show_undo(labels)
            if thrown and last is not None:
                announce(self, f"{last.dice}: {_totals(last)}. {self.how_read.text()}".rstrip(". "))

    def _show(self, bag: DiceBag) -> None:
        if bag.favourites != self._bag.favourites:
            self.favourites = [Button(text, does=partial(self._roll, text), role="chip") for text in bag.favourites]
            self._favourites.refill(self.favourites)
        self._bag = bag
        throws = [(roll.dice, throw) for roll in bag.history for throw in roll.throws]
        lines = (line(text, Faces(throw.dice), "=", Strong(f"{throw.total:,}")) for text, throw in throws)
        self.history.show_entries(
            [LogEntry(at, "", told) for at, told in enumerate(lines)], "Your rolls are kept here."
        )
        self.history.mark(range(len(throws) - (len(bag.history[-1].throws) if throws else 0), len(throws)))
        self.undo_button.setEnabled(bool(bag.history))
        self._show_star()
        self._show_odds()

    def _request(self) -> dice.RollRequest | None:
        try:
            return dice.read_request(self.entry.text())
        except Refused:
            return None

    def _typed(self) -> str | None:
        """Return the dice in the box as the app spells them, or None if they cannot be rolled."""
        return None if (request := self._request()) is None else request.text

    def _show_star(self) -> None:
        self.star.setChecked(self._typed() in [dice.read_request(text).text for text in self._bag.favourites])

    def _show_reading(self) -> None:
        other = None if (request := self._request()) is None else request.other
        self.how_read.setText("" if other is None else f"{other.how_read} For {other.meaning}:")
        self.other.relabel("" if other is None else f"Roll {other.dice}")
        self.how_read.setVisible(other is not None)
        self.other.setVisible(other is not None)

    def _show_odds(self) -> None:
        if (odds := self._odds) is None:
            return
        last = self._bag.history[-1] if self._bag.history else None
        total = last.throw.total if last is not None and last.dice == self._typed() and not last.repeats else None
        rolled = "" if total is None else f" · {total:,} or more: {percent(odds.at_least(total), 1)}"
        self.chart.set_summary(f"Mean {odds.mean:,.2f}".removesuffix(".00") + rolled, total)

    def _show_problem(self, why: str) -> None:
        self.problem.say(why)
        set_wrong(self.entry, bool(why))

    def _retyped(self) -> None:
        self.tray.skip()
        self._show_problem("")
        self._show_star()
        self._show_reading()
        self._odds = None
        self._charting.start(self._chart(self.entry.text()))

    async def _chart(self, text: str) -> None:
        await asyncio.sleep(_PAUSE_IN_TYPING)
        try:
            # Not on the library's thread, where a large table would hold up the roll.
            self._odds = await asyncio.to_thread(dice.distribution, dice.read_request(text).expression)
        except Refused as refusal:
            self.chart.set_summary("" if self.problem.isVisible() else str(refusal))
        self.chart.show_bins([] if self._odds is None else binned(self._odds.odds, most=100, intact=30))
        self._show_odds()


def _cast(roll: PastRoll | None) -> TrayContents:
    if roll is None:
        return TrayContents()
    thrown = tuple((0, die) for throw in roll.throws for die in throw.dice)
    return TrayContents(thrown, (Caption(f"{roll.dice} = {_totals(roll)}", 0),), len(thrown))


def _totals(roll: PastRoll) -> str:
    return " · ".join(f"{throw.total:,}" for throw in roll.throws)
