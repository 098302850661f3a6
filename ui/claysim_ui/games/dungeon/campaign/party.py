"""A campaign's party as one table, with rest, treasure and new levels."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter

from PySide6.QtCore import QPoint
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu, QWidget

from claysim.campaigns.dungeon import members
from claysim.campaigns.dungeon.notebook_file import TOPIC
from claysim.engine.requests import Roll
from claysim.library import Library
from claysim.library.rosters import sheet_actions
from claysim.rulesets.dungeon import tables
from claysim.rulesets.dungeon.between_fights import LEVEL, is_due_a_level, written_slots
from claysim.rulesets.dungeon.figures import tallied
from claysim.rulesets.dungeon.sheet import StatBlock
from claysim_ui.core.routes import RosterRoute
from claysim_ui.dialogs.prompts import AskText
from claysim_ui.games.dungeon.campaign.award import open_award
from claysim_ui.games.dungeon.notebook_model import NotebookModel
from claysim_ui.games.dungeon.party import EditionNotice, ask_for_a_recruit, rest_buttons
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.dialogs import add_action, popup
from claysim_ui.kit.keys import is_delete
from claysim_ui.kit.layouts import Flow, column, framed, row
from claysim_ui.kit.text import Label, announce
from claysim_ui.theme.look import look
from claysim_ui.widgets.action_bar.offers import key_name
from claysim_ui.widgets.text_table import TextCell, TextColumn, TextTable
from claysim_ui.widgets.tray import DiceTray, TrayDie

_EMPTY_SLOTS = attrgetter("empty_slots")
_COLUMNS = (
    TextColumn("Name"),
    TextColumn("Class", 124, optional=True),
    TextColumn("HP", 72),
    TextColumn("AC", 42),
    TextColumn("Saves", 128),
    TextColumn("Spells", 66),
    TextColumn("Gold", 66),
    TextColumn("XP", 76, optional=True),
    TextColumn("To next level", 116),
)


def _cells(sheet: StatBlock) -> list[TextCell]:
    spells = (
        f"{sum(spell.left for spell in sheet.spells)} / {sum(spell.uses for spell in sheet.spells) + sheet.empty_slots}"
    )
    saves = " ".join(map(str, sheet.five_saves or [sheet.save or tables.usual_save(sheet.level)]))
    to_go = TextCell("–" if sheet.next_level is None else f"{sheet.next_level - sheet.experience:,}")
    return [
        TextCell(sheet.name + (" (hireling)" if sheet.hireling else ""), strong=True),
        TextCell(f"{sheet.kind.capitalize()} {sheet.level or ''}", "quiet", tabular=False),
        TextCell(
            f"{sheet.hp} / {sheet.max_hp}", "text" if sheet.hp == sheet.max_hp else "warning" if sheet.hp else "bad"
        ),
        TextCell(sheet.cell("ac")),
        TextCell(saves),
        TextCell(spells if sheet.spells or sheet.empty_slots else ""),
        TextCell(f"{sheet.gold:,}"),
        TextCell(f"{sheet.experience:,}"),
        TextCell("Level is due", "accent", strong=True) if is_due_a_level(sheet) else to_go,
    ]


class PartyTab(QWidget):
    def __init__(self, model: NotebookModel) -> None:
        super().__init__()
        self._model, self._context = model, model.context
        self.table, self.tray, self.told = TextTable("The party", 34), DiceTray(), Label("", "strong", wrap=True)
        self._shown_roll = ("", 0)  # whose new level lies in the tray
        self._empty = Label(
            "Nobody is in this party yet. Add an adventurer, or import a file with a Party column.", "quiet", wrap=True
        )
        self.level = Button("", "arrow-up", self._gain_a_level, role="accent", tip="Roll the hit die (L)")
        self.own_die = Button("Type the die", "hand", partial(self._gain_a_level, own_die=True), tip="The player's (D)")
        self.spell = Button("", "wand-sparkles", self._ask_for_a_spell, tip="Its level allows more than it has (S)")
        self._add = Button("Add", "user-plus", lambda: self._context.spawn(self._offer_members(), owner=self))
        tools = Flow()
        treasure = Button("Award treasure", "star", partial(open_award, self, model), tip="Without a fight (T)")
        remove = Button("Take out of the party", "x", self._remove, bare=True)
        rests = rest_buttons(model, lambda: list(model.adventurers), "plain")
        tools.refill([self.level, self.own_die, self.spell, treasure, *rests, self._add, remove])
        self.tray.setFixedSize(look.px(190), look.px(110))
        self._rolled = framed(row(self.tray, (self.told, 1), gap=14))
        self.notice = EditionNotice(model)
        self.setLayout(
            column(framed(column(tools, self.notice, self._rolled, self._empty, (self.table, 1), margin=12), "card"))
        )
        self._rolled.hide()
        self.setFocusProxy(self.table)
        self.table.entered_row.connect(self._open_sheet)
        self.table.row_picked.connect(self._offer_what_is_due)
        self.tray.settled.connect(self.told.show)
        model.changed.connect(self._show)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_delete(event) and self.table.hasFocus():
            self._remove()
        elif key_name(event) in ("L", "D") and self.level.isVisible():
            self._gain_a_level(own_die=key_name(event) == "D")
        elif key_name(event) == "S" and self.spell.isVisible():
            self._ask_for_a_spell()
        elif key_name(event) == "T":
            open_award(self, self._model)
        else:
            event.ignore()

    def _picked(self) -> str | None:
        ids, at = list(self._model.party), self.table.currentIndex().row()
        return ids[at] if 0 <= at < len(ids) else None

    def _due(self, test: Callable[[StatBlock], object] = is_due_a_level) -> str | None:
        """Return the picked adventurer if it passes a test, or else the first that does."""
        due = [id for id, sheet in self._model.party.items() if test(sheet)]
        return self._picked() if self._picked() in due else next(iter(due), None)

    def _show(self, afresh: bool) -> None:
        party, at = self._model.party, max(self.table.currentIndex().row(), 0)
        self.table.fill(_COLUMNS, [_cells(sheet) for sheet in party.values()])
        self.table.selectRow(min(at, len(party) - 1))
        self._empty.setVisible(not party)
        self._rolled.setVisible(
            self._rolled.isVisible() and self._shown_roll in {(s.name, s.level) for s in party.values()}
        )
        self._offer_what_is_due()

    def _offer_what_is_due(self) -> None:
        due = self._due()
        for button in (self.level, self.own_die):
            button.setVisible(due is not None)
        if due is not None:
            self.level.relabel(f"{self._model.party[due].name} gains a level")
        self.spell.setVisible((caster := self._due(_EMPTY_SLOTS)) is not None)
        if caster is not None:
            self.spell.relabel(f"A spell for {self._model.party[caster].name}")

    def _ask_for_a_spell(self) -> None:
        if (caster := self._due(_EMPTY_SLOTS)) is None:
            return
        sheet = self._model.party[caster]
        advice = f"Level {sheet.level} allows {written_slots(sheet)} a day, by level of spell. "
        advice += f"The sheet has {tallied((spell.name, spell.uses) for spell in sheet.spells) or 'none'}."

        async def add(text: str) -> None:
            await self._context.call(partial(members.memorise, sheet_id=caster, spells=text))

        title, hint = f"A spell for {sheet.name}", "Light, or Lightning (harm 6d6)"
        AskText(self, self._context, title, add, yes="Add", advice=advice, hint=hint).open()

    def _gain_a_level(self, *, own_die: bool = False) -> None:
        if (due := self._due()) is not None:
            typed = () if own_die or self._context.settings.own_dice else None
            self._context.spawn(self._roll_level(due, typed), owner=self)

    async def _roll_level(self, sheet_id: str, typed: Sequence[str] | None) -> None:
        def gain(library: Library) -> sheet_actions.Done | Roll:
            with library.undo.group(TOPIC, "Gain a level"):
                return sheet_actions.do(library.roster("dungeon"), sheet_id, LEVEL, typed=typed)

        if isinstance(done := await self._context.call(gain), Roll):
            advice = f"Type the {done.dice} for {done.purpose}, or nothing to have it rolled."
            answer = lambda text: self._roll_level(sheet_id, (text,) if text.strip() else None)  # noqa: E731
            AskText(self, self._context, f"{done.name} gains a level", answer, yes="Enter", advice=advice).open()
            return
        sheet = done.entry.sheet
        self._shown_roll = sheet.name, sheet.level
        self._rolled.show()
        self.told.setText(f"{sheet.name}: {done.entry.journal[-1].lines[0]}")
        self.tray.throw([TrayDie(die.sides, die.face) for die in done.thrown], seconds=self._context.cast_seconds)
        self.told.setHidden(self.tray.rolling)
        announce(self, self.told.text())

    def _open_sheet(self) -> None:
        if (picked := self._picked()) is not None:
            self._context.go(RosterRoute("dungeon", (picked,)))

    def _remove(self) -> None:
        if (picked := self._picked()) is not None:
            self._set_member(picked, self._model.party[picked].name, member=False)

    def _set_member(self, sheet_id: str, name: str, *, member: bool) -> None:
        model, toast = self._model, "" if member else f"{name} has left the party, and is still in the roster"
        model.change_campaign(
            "Change the party", model.campaign.with_member(sheet_id, name, member=member), toast=toast
        )
        self._context.spawn(model.load())

    async def _offer_members(self) -> None:
        def fill(menu: QMenu) -> None:
            add_action(menu, "A new adventurer", partial(ask_for_a_recruit, self, self._model))
            add_action(menu, "A new hireling", partial(ask_for_a_recruit, self, self._model, hireling=True))
            if others := [each for each in entries if not each.sheet.is_monster and each.id not in self._model.party]:
                roster = menu.addMenu("From the roster")
                for each in others:
                    add_action(
                        roster, each.sheet.name, partial(self._set_member, each.id, each.sheet.name, member=True)
                    )

        entries = await self._context.call(lambda library: library.roster("dungeon").entries())
        popup(self._add, self._add.mapToGlobal(QPoint(0, self._add.height() + 4)), fill)
