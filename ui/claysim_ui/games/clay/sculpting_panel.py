"""The sculptor's tools on a Claydonian's sheet: a random creature, a photo, the timer, and the power's summary."""

import asyncio
from pathlib import Path

from claysim import dice
from claysim.engine.requests import Move
from claysim.library import Library
from claysim.library.rosters.edits import AnyEntry
from claysim.library.rosters.roster import free_name
from claysim.rulesets.clay import ClayORama
from claysim.rulesets.clay.colours import known_colour
from claysim.rulesets.clay.powers import power_of
from claysim.rulesets.clay.samples import FRESH_CAN, random_creature
from claysim.rulesets.clay.sheet import Claydonian
from claysim_ui.core.context import AppContext
from claysim_ui.core.routes import RosterAction, RosterRoute
from claysim_ui.games.clay.timer import SculptingTimer
from claysim_ui.kit import photos
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.dialogs import ask_to_open
from claysim_ui.kit.layouts import Flow, column
from claysim_ui.kit.text import Label, ProblemLabel
from claysim_ui.widgets.sheet_panel import SheetPanel


def sculpt(context: AppContext, lump: Claydonian = FRESH_CAN) -> None:
    """Add a lump of clay to the roster, and open it on the sculptor's bench."""

    async def add() -> None:
        entry = await context.call(lambda library: library.roster(ClayORama.id).add(lump))
        context.go(RosterRoute(ClayORama.id, (entry.id,), RosterAction.FOCUS_PANEL))

    context.spawn(add())


class SculptingPanel(SheetPanel):
    _entry: AnyEntry

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context = context
        self._last_surprise = ClayORama.blank_sheet
        self.power, self.problem = Label("", "quiet", wrap=True), ProblemLabel()
        self.timer = SculptingTimer(context)
        self._photo = Button("Use a photo", "camera", self._toggle_photo, role="chip")
        again = Button("Surprise me", "sparkles", self.surprise, role="chip", tip="A random creature. Yours is kept")
        tools = Flow()
        tools.refill((again, self._photo, self.timer))
        self.setLayout(column(tools, self.power, self.problem))

    def show_sheet(self, entry: AnyEntry, deeds: tuple[Move, ...], *, afresh: bool) -> None:
        self._entry = entry
        sheet: Claydonian = entry.sheet
        power = power_of(sheet.talent)
        self.power.setText(f"{power.title}{f' ({power.price})' if power.price else ''}: {power.summary}")
        why_unusable = power.why_unusable(len(sheet.strikes), len(sheet.missiles))
        problems = [f"{power.title} cannot be used. {why_unusable}."] if why_unusable else []
        if sheet.colour and known_colour(sheet.colour) is None:
            problems.append("That colour is not one that Claysim can draw.")
        self.problem.say(" ".join(problems))
        self._photo.relabel(*(("Remove the photo", "image-off") if sheet.photo else ("Use a photo", "camera")))

    def surprise(self) -> None:
        """Make a random creature. It replaces the sheet if nobody has edited that, and is otherwise added."""
        entry, made = self._entry, random_creature(dice.seeded(dice.new_seed()))
        untouched = (ClayORama.blank_sheet, self._last_surprise)
        spare = any(entry.sheet == sheet.but(name=entry.sheet.name) for sheet in untouched)
        self._last_surprise = made

        def make(library: Library) -> str:
            roster = library.roster(ClayORama.id)
            if not spare:
                return roster.add(made).id
            sheet = made.but(name=free_name(made.name, roster.by_name()))
            roster.put(f"Surprise me with {sheet.name}", [roster.entry(entry.id).but(sheet=sheet)])
            return entry.id

        async def show() -> None:
            self._context.go(RosterRoute(ClayORama.id, (await self._context.call(make),)))

        self._context.spawn(show())

    def use_photo(self, path: Path) -> None:
        sheet_id = self._entry.id

        async def read() -> None:
            text = await asyncio.to_thread(photos.photo_from, path)
            if self._entry.id == sheet_id:
                self.edited.emit("photo", text, None)

        self._context.spawn(read(), owner=self)

    def _toggle_photo(self) -> None:
        if self._entry.sheet.photo:
            self.edited.emit("photo", "", None)
        else:
            ask_to_open(self, "A photo of the model", photos.KINDS, self.use_photo)
