"""The top of a stat block: what an import left to check, the main figures, and the Monstermark."""

from functools import partial

from PySide6.QtGui import QKeyEvent, QShowEvent

from claysim.campaigns.dungeon import notebook_file
from claysim.campaigns.dungeon.notebook import BANDS, level_of
from claysim.engine.requests import Move
from claysim.library.rosters.edits import AnyEntry
from claysim.rulesets.dungeon.sheet import ASKS_FOR_M, StatBlock
from claysim.sheets import BadFields
from claysim_ui.core.context import AppContext
from claysim_ui.games.dungeon.focus import holds_focus
from claysim_ui.games.dungeon.routes import DungeonRoute, DungeonTab
from claysim_ui.games.dungeon.stat_tiles import Stat, StatTiles
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.layouts import STRETCH, Flow, column, framed, row
from claysim_ui.kit.pictures import Picture, badge
from claysim_ui.kit.text import Label
from claysim_ui.widgets.action_bar.offers import key_name
from claysim_ui.widgets.forms.editor import FormEditor
from claysim_ui.widgets.sheet_panel import SheetPanel


class FlagsPanel(SheetPanel):
    owns = ("flags",)

    def __init__(self) -> None:
        super().__init__()
        self.words = Label("", wrap=True)
        self.checked = Button("Checked", "check", self._dismiss, role="link", tip="Clear these notes")
        sign = column(Picture(28, badge("triangle-alert", "warning")), STRETCH)
        top = row(Label("To check", "capitals"), STRETCH, self.checked)
        self.setLayout(column(framed(row(sign, (column(top, self.words, gap=0), 1), gap=10, margin=10), "raised")))

    def show_sheet(self, entry: AnyEntry, deeds: tuple[Move, ...], *, afresh: bool) -> None:
        self.words.setText(entry.sheet.flags.replace("\n", "\n\n"))
        self.setVisible(bool(entry.sheet.flags))

    def _dismiss(self) -> None:
        self.released.emit()
        self.edited.emit("flags", "", None)


class VitalsPanel(SheetPanel):
    owns = ("ac", "hd", "level", "hp", "move", "appearing", "max_hp", "kind")

    def __init__(self) -> None:
        super().__init__()
        self.form = FormEditor(StatBlock, leave_out=StatBlock.slots().keys() - set(self.owns), narrowest=104)
        self.form.edited.connect(self.edited)
        self.setLayout(column(self.form))

    def show_sheet(self, entry: AnyEntry, deeds: tuple[Move, ...], *, afresh: bool) -> None:
        self.form.show_form(entry.sheet, afresh=afresh)

    def show_validation(self, key: str, bad: BadFields | None) -> None:
        self.form.show_validation(key, bad)


class MarkPanel(SheetPanel):
    """A monster's Monstermark, or what an adventurer can do between fights."""

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context, self._bands = context, tuple[float, ...](BANDS)
        self._sheet: StatBlock | None = None
        self._actions: tuple[Move, ...] = ()
        self.figures, self._buttons = StatTiles("Monstermark"), Flow()
        self._asks = Label(f"{ASKS_FOR_M} Type it under Own M, below.", "quiet", wrap=True)
        self.setLayout(column(self.figures, self._asks, self._buttons))

    def show_sheet(self, entry: AnyEntry, deeds: tuple[Move, ...], *, afresh: bool) -> None:
        self._sheet = entry.sheet
        self._show()
        if deeds != self._actions:
            if holds_focus(self):
                self.released.emit()
            self._actions = deeds
            self._buttons.refill(map(self._button, deeds))

    def showEvent(self, event: QShowEvent) -> None:
        self._context.spawn(self._load_bands(), owner=self)

    def take_key(self, event: QKeyEvent) -> bool:
        name = key_name(event)
        action = next((action for action in self._actions if action.key == name), None)
        if action is not None:
            self.sheet_action_wanted.emit(action.id, "")
        elif name == "E":
            self._context.go(DungeonRoute(tab=DungeonTab.ENCOUNTERS))
        return action is not None or name == "E"

    def _button(self, action: Move) -> Button:
        wanted = partial(self.sheet_action_wanted.emit, action.id, "")
        button = Button(f"{action.label} · {action.key}", "heart-plus", wanted, tip=action.blocked or action.detail)
        button.setEnabled(not action.blocked)
        return button

    async def _load_bands(self) -> None:
        self._bands = (await self._context.call(notebook_file.read)).bands
        self._show()

    def _show(self) -> None:
        if (sheet := self._sheet) is None:
            return
        mark = sheet.mark
        self._asks.setVisible(mark is not None and mark.needs_judging)
        self.figures.setVisible(sheet.is_monster)
        if not sheet.is_monster:
            return
        meanings = (f"{mark.d_name if mark else 'D'} · rounds to kill it", "A · damage meanwhile", "M · with specials")
        if mark is None:
            needs = f"Needs {' and '.join(sheet.lacks)}"
            self.figures.show_figures("Monstermark", [Stat("–", each) for each in meanings], needs)
            return
        values = (mark.d_text, f"{mark.a:,.1f}", mark.m_text)
        figures = [Stat(*each) for each in zip(values, meanings, mark.working, ("text", "text", "accent"), strict=True)]
        level = "" if mark.needs_judging else f"Dungeon level {level_of(mark.m, self._bands)}"
        fighter = f"Killed by a fighter of level {mark.level}" if mark.level > 1 else ""
        immune = "D supposes a weapon that can hurt it" if mark.immune else ""
        self.figures.show_figures("Monstermark", figures, " · ".join(filter(None, (level, fighter, immune))))
