"""The bestiary by dungeon level, and wandering monsters."""

from collections import Counter
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from claysim import dice
from claysim.campaigns.dungeon import bestiary, notebook
from claysim.errors import Refused
from claysim.sheets import Text
from claysim.text import counted
from claysim_ui.core.routes import RosterRoute
from claysim_ui.games.dungeon.notebook_model import NotebookModel
from claysim_ui.games.dungeon.plot import Plot, Rated
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.inputs import Picker
from claysim_ui.kit.layouts import column, framed, row
from claysim_ui.kit.text import Elided, Label, ProblemLabel
from claysim_ui.theme.look import look
from claysim_ui.widgets.forms.inputs import Input
from claysim_ui.widgets.text_table import TextTable

_BANDS = Text("Each deeper level begins at M", help="Rising figures. The first is where level 2 begins")


class Levels(QWidget):
    wandered = Signal()

    def __init__(self, model: NotebookModel) -> None:
        super().__init__()
        self._model, self._context = model, model.context
        self._rated: list[Rated] = []
        self._listed: list[Rated] = []
        self.plot, self.list = Plot(), TextTable("Monsters", 30)
        self.level = Picker("Dungeon level", {0: "Every level"})
        self.wander = Button("Roll a wandering monster", "footprints", self.roll, tip="For the level above (W)")
        self.bands, self.problem, self.summary = Input(_BANDS), ProblemLabel(), Elided("", "quiet")
        self.starters = Button(
            "Add the starter bestiary", "plus", lambda: self._context.spawn(self._add_starters()), role="link"
        )
        bands = column(row(Label(_BANDS.label, "field"), (self.bands.widget, 1)), self.problem, gap=2)
        left = column((self.plot, 1), bands, row((self.summary, 1), self.starters), margin=12)
        right = framed(column(self.level, (self.list, 1), self.wander, margin=12), "card")
        right.setFixedWidth(min(look.px(330), 400))
        self.setLayout(row((framed(left, "card"), 1), right, gap=16))
        self.setFocusProxy(self.level)
        self.level.chosen.connect(lambda: self._list())
        self.list.row_picked.connect(lambda at: self.plot.choose(self._listed[at]))
        self.list.entered_row.connect(
            lambda: self._open(self._listed[self.list.currentIndex().row()].name) if self._listed else None
        )
        self.plot.picked.connect(self._reveal)
        self.bands.typed.connect(self._save_bands)
        model.changed.connect(self._show)

    def roll(self) -> None:
        """Roll a wandering monster as a new encounter, for the level shown or else that of the picked monster."""
        model = self._model
        level = self.level.value or (self._listed[max(self.list.currentIndex().row(), 0)].level if self._listed else 1)
        monsters, face = list(model.monsters.values()), dice.seeded(dice.new_seed())
        try:
            group = notebook.wandering(monsters, level, model.book.bands, face)
        except Refused as refusal:
            self._context.toast(str(refusal))
            return
        model.add(replace(model.blank(), monsters=(group,)))
        self.wandered.emit()
        self._context.toast(f"Wandering on level {level}: {group.name} × {group.count}")

    def showEvent(self, event: QShowEvent) -> None:
        self._show(True)

    def _show(self, afresh: bool) -> None:
        if not self.isVisible():
            return
        bands, monsters = self._model.book.bands, self._model.monsters
        marks = {name: mark for name, sheet in monsters.items() if (mark := sheet.mark) and not mark.needs_judging}
        rated = (Rated(name, mark, notebook.level_of(mark.m, bands)) for name, mark in marks.items())
        self._rated = sorted(rated, key=lambda each: each.mark.m)
        counts = Counter(each.level for each in self._rated)
        spans = [f"M under {bands[0]:g}", *(f"M from {band:g}" for band in bands)]
        levels = {
            level: f"Level {level} · {span} · {counted(counts[level], 'monster')}"
            for level, span in enumerate(spans, 1)
        }
        self.level.offer({0: "Every level"} | levels)
        self.bands.show(notebook.write_bands(bands), afresh=afresh)
        if afresh:
            self.problem.say("")
        unrated = len(monsters) - len(self._rated)
        self.summary.setText(
            counted(len(self._rated), "monster") + (f" · {unrated:,} more have no M yet" if unrated else "")
        )
        self._list()

    def _list(self, chosen: str = "") -> None:
        level = self.level.value
        self._listed = [each for each in self._rated if level in (0, each.level)]
        at = next((at for at, each in enumerate(self._listed) if each.name == chosen), 0)
        rows = [(each.name, str(each.level), f"{each.mark.m:,.1f}") for each in self._listed]
        self.list.fill_plain(("Name", "Level", "M"), rows, at)
        self.plot.show_monsters(self._rated, len(self._model.book.bands) + 1, level)
        self.plot.choose(self._listed[at] if self._listed else None)

    def _reveal(self, name: str) -> None:
        if all(each.name != name for each in self._listed):
            self.level.set_value(0)
        self._list(name)

    def _save_bands(self, text: str, merge_key: object) -> None:
        try:
            book = replace(self._model.book, levels=notebook.write_bands(notebook.read_bands(text)))
            self._model.change("Change the levels", book, merge_key)
            why = ""
        except Refused as refusal:
            why = str(refusal)
        self.bands.mark(why)
        self.problem.say(why)

    def _open(self, name: str) -> None:
        async def go() -> None:
            sheet = await self._context.call(partial(bestiary.sheet_id, name=name))
            self._context.go(RosterRoute("dungeon", (sheet,)))

        self._context.spawn(go())

    async def _add_starters(self) -> None:
        added = await self._context.call(bestiary.add_starters)
        self._context.toast(f"Added {counted(added, 'monster')} to the roster" if added else "The roster has them all")
