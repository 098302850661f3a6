"""Starting a battle from anywhere in the window."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from claysim.engine.ruleset import AnyRuleset
from claysim.engine.steps import Seat
from claysim.engine.wording import wording
from claysim.library import Library
from claysim.library.battles.lineup import Lineup, sample
from claysim_ui.core.context import AppContext
from claysim_ui.core.routes import BattleAction, BattleRoute
from claysim_ui.dialogs.lineup.editor import LineupEditor
from claysim_ui.dialogs.prompts import Attempt
from claysim_ui.kit.layouts import STRETCH, column, framed, scrolled
from claysim_ui.widgets.game_parts import parts_of


async def start_battle(context: AppContext, lineup: Lineup, action: BattleAction | None = None) -> None:
    own_dice = context.settings.own_dice

    def start(library: Library) -> str:
        opened = library.battles.start(lineup)
        if own_dice and not opened.seats[0].bot:
            opened.seat(0, Seat(own_dice=True))
        return opened.id

    context.go(BattleRoute(await context.call(start), action))


async def start_sample(context: AppContext, ruleset: AnyRuleset) -> None:
    await start_battle(context, await context.call(lambda library: sample(library.roster(ruleset.id))))


def ask_who_fights(parent: QWidget, context: AppContext, ruleset: AnyRuleset, names: Sequence[str] = ()) -> None:
    if builder := parts_of(ruleset).builder:
        context.go(builder(tuple(names)))
        return
    own = parts_of(ruleset).new_battle
    (NewBattle(parent, context, ruleset, names) if own is None else own(parent, context, list(names))).open()


class NewBattle(Attempt):
    def __init__(self, parent: QWidget, context: AppContext, ruleset: AnyRuleset, names: Sequence[str]) -> None:
        super().__init__(parent, context, f"{ruleset.name}: {wording(ruleset).lineup_title}", yes="Start", width=560)
        self.editor = LineupEditor(context, ruleset, names)
        self._area = scrolled(framed(column(self.editor, STRETCH, gap=0, margin=(0, 0, 4, 0))))
        self._area.setMinimumHeight(self.editor.sizeHint().height() + 8)
        self.set_body((self._area, 1))
        self.editor.changed.connect(lambda: self.problem.say(""))
        self.editor.options.unfolded.connect(lambda: self.grow_for(self._area))
        self.editor.setFocus()

    async def attempt(self) -> None:
        lineup = await self.editor.lineup()
        await start_battle(self.context, lineup)
        if lineup.ruleset.house_rules:
            shared = {key: text for key, text in lineup.options.items() if "." not in key}
            self.context.change_settings(house_rules=self.context.settings.house_rules | {lineup.ruleset.id: shared})
