"""The sheet panel that starts a fight from one typed line of foes."""

from collections.abc import Awaitable

from PySide6.QtGui import QKeyEvent

from claysim.engine.requests import Move
from claysim.errors import Refused
from claysim.library.battles.lineup import Lineup, line_up
from claysim.library.rosters.edits import AnyEntry
from claysim.rulesets import ruleset_named
from claysim_ui.core.context import AppContext
from claysim_ui.core.routes import BattleAction
from claysim_ui.dialogs.lineup.editor import known_names, offer_own_options
from claysim_ui.dialogs.lineup.names import NamesEntry
from claysim_ui.dialogs.lineup.new_battle import start_battle
from claysim_ui.dialogs.lineup.options import OptionsEditor
from claysim_ui.kit.buttons import ENTER
from claysim_ui.kit.layouts import column
from claysim_ui.kit.text import Label, ProblemLabel
from claysim_ui.widgets.action_bar.offers import key_name
from claysim_ui.widgets.sheet_panel import SheetPanel


class QuickFightPanel(SheetPanel):
    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self._context, self._ruleset, self._hero = context, ruleset_named("gamebook"), ""
        self._starting = False
        self.foes = NamesEntry("Foes to fight", f"Type a foe, as in {self._ruleset.typed_example}, and press Enter")
        self.problem, self.options = ProblemLabel(), OptionsEditor(self._ruleset)
        self.foes.textChanged.connect(self._retyped)
        self.setLayout(column(Label("Fight · F", "capitals"), 2, self.foes, self.problem, self.options, gap=3))

    def show_sheet(self, entry: AnyEntry, deeds: tuple[Move, ...], *, afresh: bool) -> None:
        self._hero = entry.sheet.name
        if afresh:
            self.problem.say("")

    def take_key(self, event: QKeyEvent) -> bool:
        if key_name(event) == "F":
            self.foes.setFocus()
            self.foes.selectAll()
        return key_name(event) == "F"

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Start the fight on Enter, also from any of its options."""
        if event.key() in ENTER and not self.foes.suggesting:
            self._start()
        else:
            event.ignore()

    def start_own_fight(self) -> bool:
        if self.foes.names:
            self._start()
        return bool(self.foes.names)

    def _start(self) -> None:
        if not self._starting:
            self._starting = True
            self._context.spawn(self._fight())

    async def _fight(self) -> None:
        try:
            if not self.foes.names:
                raise Refused(f"Type the foe's name, skill and health, as in {self._ruleset.typed_example}.")
            await start_battle(self._context, await self._lineup(self.options.options()), BattleAction.ROLL)
        except Refused as refusal:
            self.problem.say(str(refusal))
            self.foes.setFocus()
        else:
            # What a book says about one fight does not hold for the next.
            self.foes.clear()
            self.options.reset()
            self.options.fold_away()
        finally:
            self._starting = False

    def _lineup(self, options: dict[str, str]) -> Awaitable[Lineup]:
        hero, foes = self._hero, self.foes.names
        return self._context.call(lambda library: line_up(library.roster("gamebook"), [hero], foes, options))

    def _retyped(self, text: str) -> None:
        self.problem.say("")
        self._context.spawn(offer_own_options(self.options, self._lineup({})))
        if len(text) == 1:
            self._context.spawn(self._load_names())

    async def _load_names(self) -> None:
        self.foes.set_suggestions(await known_names(self._context, self._ruleset))
