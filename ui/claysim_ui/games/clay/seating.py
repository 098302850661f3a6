"""The dialog that sets up a Clay-O-Rama: where, which creatures, who plays each seat, and in which teams."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from string import ascii_uppercase

from PySide6.QtWidgets import QWidget

from claysim import dice
from claysim.campaigns.clay.campaign import enrolled
from claysim.errors import Refused
from claysim.library.battles.lineup import Lineup, LineupEntry, Unknown, find
from claysim.rulesets import ruleset_named
from claysim.rulesets.clay import MOST_SEATS, ClayORama
from claysim.rulesets.clay.colours import CANS
from claysim.rulesets.clay.samples import FRESH_CAN, random_creature, random_sculpture
from claysim.rulesets.clay.sheet import Claydonian
from claysim.rulesets.clay.terms import Mode, Skill
from claysim_ui.core.context import AppContext
from claysim_ui.dialogs.lineup.editor import known_names
from claysim_ui.dialogs.lineup.names import NamesEntry
from claysim_ui.dialogs.lineup.new_battle import start_battle
from claysim_ui.dialogs.lineup.options import OptionsEditor
from claysim_ui.dialogs.prompts import Attempt
from claysim_ui.games.clay.figure import ClayFigure, paint_portrait
from claysim_ui.games.clay.new_model import NewModelDialog
from claysim_ui.games.clay.sculpting_panel import sculpt
from claysim_ui.kit.buttons import Button, Choices
from claysim_ui.kit.inputs import Picker
from claysim_ui.kit.layouts import STRETCH, column, framed, row, scrolled
from claysim_ui.kit.pictures import Picture
from claysim_ui.kit.text import Elided, Label
from claysim_ui.theme.look import look

_TEAMS = {team: f"Team {letter}" for team, letter in enumerate(ascii_uppercase[: MOST_SEATS // 2])}


class SeatRow(QWidget):
    def __init__(self, entry: LineupEntry, *, bot: bool, team: int) -> None:
        super().__init__()
        self.entry, sheet = entry, entry.sheet
        assert isinstance(sheet, Claydonian)
        self.player = Choices(f"Who plays {sheet.name}", {False: "Person", True: "Bot"})
        self.player.set_value(bot)
        self.team = Picker(f"{sheet.name}'s team", _TEAMS)
        self.team.set_value(team)
        self.team.setFixedWidth(look.px(104))
        self.remove = Button(f"Remove {sheet.name}", "x", role="flat", bare=True)
        about = Elided(f"{sheet.hit_points} hit points · {sheet.talent}", "field")
        picture = Picture(40, partial(paint_portrait, figure=ClayFigure.of_sheet(sheet)))
        words = column(Elided(sheet.name, "strong"), about, gap=0)
        self.setLayout(row(picture, (words, 1), self.team, self.player, self.remove))


class SeatingDialog(Attempt):
    def __init__(self, parent: QWidget, context: AppContext, names: list[str]) -> None:
        super().__init__(parent, context, "Clay-O-Rama: who fights?", yes="Start", width=620)
        self._ruleset = ruleset_named(ClayORama.id)
        self.rows: list[SeatRow] = []
        kept = dict(context.settings.house_rules.get(ClayORama.id, {}))
        self.mode = Choices("Where", {Mode.ARENA: "In the arena", Mode.TABLE: "At a real table"})
        self.mode.set_value(Mode.TABLE if kept.pop("mode", "") == Mode.TABLE else Mode.ARENA)
        self.teams = Choices("Sides", {False: "Free-for-all", True: "Teams"})
        self.teams.set_value(False)
        self.skill = Choices("How well the bots play", {skill: skill.capitalize() for skill in Skill})
        for skill in (ClayORama.window_options["bots"], kept.pop("bots", "")):
            self.skill.set_value(skill)
        self._bots = framed(row(Label("Bots", "field"), self.skill))
        self.options = OptionsEditor(self._ruleset, kept, leave_out=("mode", "bots"))
        self.adder = NamesEntry("Add a creature", "Add by name; ↓ lists them")
        self._count, self._seats = Label("", "capitals"), column(gap=4)
        self.adder.returnPressed.connect(self._enter)
        self.adder.completed.connect(self._enter)
        for choices in (self.mode, self.teams):
            choices.chosen.connect(self._refresh)
        lister = Button("Pick from the roster", "chevron-down", self.adder.list_all, bare=True)
        adding = row((self.adder, 1), lister, Button("Surprise me", "sparkles", self._surprise))
        self._makers = {
            Mode.ARENA: Button("Sculpt", "shapes", self._sculpt, tip="Leave this, and make a creature from one can"),
            Mode.TABLE: Button("New model", "plus", self._describe, tip="Describe a real model, and seat it"),
        }
        for maker in self._makers.values():
            adding.addWidget(maker)
        self._area = scrolled(framed(column(self._seats, self.options, STRETCH, margin=(0, 0, 4, 0))))
        self._area.setMinimumHeight(min(look.px(300), parent.window().height() - look.px(330)))
        self.set_body(
            row(self.mode, STRETCH, self.teams), adding, row(self._count, STRETCH, self._bots), (self._area, 1)
        )
        self.options.unfolded.connect(lambda: self.grow_for(self._area))
        self.adder.setFocus()
        samples = [sheet.name for sheet in ClayORama.sample_sheets[: ClayORama.sample_size]]
        context.spawn(self._begin(names or samples), owner=self)

    async def attempt(self) -> None:
        teams = list(dict.fromkeys(each.team.value for each in self.rows))
        entries = tuple(
            replace(each.entry, side=teams.index(each.team.value) if self.teams.value else seat)
            for seat, each in enumerate(self.rows)
        )
        in_arena = self.mode.value == Mode.ARENA
        bots = tuple(seat for seat, each in enumerate(self.rows) if in_arena and each.player.value)
        options = (
            self.options.options() | {"bots": self.skill.value.value} | ({} if in_arena else {"mode": Mode.TABLE.value})
        )
        lineup = await self.context.call(partial(enrolled, lineup=Lineup(self._ruleset, entries, options, bots)))
        await start_battle(self.context, lineup)
        self.context.change_settings(house_rules=self.context.settings.house_rules | {ClayORama.id: options})

    async def _begin(self, names: list[str]) -> None:
        with suppress(Refused):
            await self._add(names)
        if len(self.rows) == 1 and self._has_sculpture() and self.mode.value == Mode.ARENA:
            for _ in range(ClayORama.sample_size - 1):
                self._surprise()
        self._refresh()
        self.adder.set_suggestions(await known_names(self.context, self._ruleset))

    def _enter(self) -> None:
        """Add the typed names or, if nothing is typed, start the game."""

        async def add() -> None:
            with suppress(Refused):
                await self._add(self.adder.names)
                self.adder.clear()

        if self.adder.names:
            self.context.spawn(add(), owner=self)
        else:
            self.confirm()

    async def _add(self, names: list[str]) -> None:
        try:
            self._seat(await self.context.call(lambda library: find(library.roster(ClayORama.id), names)))
        except Refused as refusal:
            advice = f" To make it, choose {self._makers[self.mode.value].accessibleName()}."
            self.problem.say(f"{refusal}{advice if isinstance(refusal, Unknown) else ''}")
            raise

    def _sculpt(self) -> None:
        lump = self._named(FRESH_CAN)
        self.reject()
        sculpt(self.context, lump)

    def _describe(self) -> None:
        def seat(entry: LineupEntry) -> None:
            self.adder.clear()
            self.adder.setFocus()
            self._seat([entry])

        sheet = self._named(Claydonian(name=ClayORama.blank_sheet.name))
        NewModelDialog(self, self.context, self._in_a_free_colour(sheet), seat).open()

    def _named(self, sheet: Claydonian) -> Claydonian:
        """Return a sheet with the name that has been typed, if that can be a name."""
        with suppress(Refused):
            return sheet.edited("name", self.adder.text())
        return sheet

    def _in_a_free_colour(self, sheet: Claydonian) -> Claydonian:
        taken = {each.entry.sheet.cell("colour") for each in self.rows}
        return sheet.but(colour=next((can for can in CANS if can not in taken), sheet.colour))

    def _surprise(self) -> None:
        made = (random_sculpture if self._has_sculpture() else random_creature)(dice.seeded(dice.new_seed()))
        self._seat([LineupEntry(self._in_a_free_colour(made))])

    def _has_sculpture(self) -> bool:
        return any(isinstance(each.entry.sheet, Claydonian) and each.entry.sheet.one_can for each in self.rows)

    def _seat(self, entries: list[LineupEntry]) -> None:
        room = MOST_SEATS - len(self.rows)
        for entry in entries[:room]:
            seat = SeatRow(entry, bot=bool(self.rows), team=len(self.rows) % 2)
            seat.remove.clicked.connect(partial(self._remove, seat))
            self.rows.append(seat)
            self._seats.addWidget(seat)
        self._refresh()
        self.grow_for(self._area)
        if len(entries) > room:
            self.problem.say(f"The table seats {MOST_SEATS}, so {len(entries) - room} more had to be left out.")

    def _remove(self, seat: SeatRow, *_: object) -> None:
        self.adder.setFocus()
        self.rows.remove(seat)
        seat.hide()
        seat.deleteLater()
        self._refresh()

    def _refresh(self) -> None:
        self.problem.say("")
        self._count.setText(f"{len(self.rows)} of {MOST_SEATS} seats")
        self._bots.setVisible(self.mode.value == Mode.ARENA)
        for mode, maker in self._makers.items():
            maker.setVisible(mode == self.mode.value)
        for each in self.rows:
            each.team.setVisible(self.teams.value)
            each.player.setVisible(self.mode.value == Mode.ARENA)
