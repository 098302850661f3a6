"""The dialog for a fight with options."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from claysim.campaigns.gamebook import fights
from claysim.campaigns.gamebook.book import KnownFight
from claysim.campaigns.gamebook.line import example_foe, read_foes
from claysim.errors import Refused
from claysim.rulesets import ruleset_named
from claysim.rulesets.gamebook.book_rules import read_options
from claysim.rulesets.gamebook.foes import write_foes
from claysim.rulesets.gamebook.terms import Terms
from claysim_ui.dialogs.lineup.options import OptionsEditor
from claysim_ui.dialogs.prompts import Attempt, labelled
from claysim_ui.games.gamebook.adventure.controller import AdventureController
from claysim_ui.kit.inputs import LineEdit
from claysim_ui.kit.layouts import STRETCH, column, framed, scrolled


class FightDialog(Attempt):
    def __init__(self, parent: QWidget, controller: AdventureController, fight: KnownFight | None) -> None:
        super().__init__(parent, controller.context, "Who is the foe?", yes="Fight", width=560)
        self._controller, self._view = controller, controller.view
        self._standing = read_options(self._view.book.rules.options)
        self.foes = LineEdit("Foes", example_foe(self._view.hero), own_undo=True)
        leave_out = ("preset",) if self._view.hero.companions else ("preset", "companion", "role")
        self.options = OptionsEditor(
            ruleset_named("gamebook"), self._standing | (fight.options if fight else {}), leave_out
        )
        area = scrolled(framed(column(self.options, STRETCH, gap=0, margin=(0, 0, 4, 0))))
        area.setMinimumHeight(200)
        self.set_body(labelled(self.foes), (area, 1))
        self.foes.textChanged.connect(self._name_the_foes)
        self.foes.setText(fight.foes if fight else "")
        self.options.toggle()
        self.grow_for(area)
        self.foes.setFocus()

    async def attempt(self) -> None:
        usual = Terms().cells()
        # An option of the book's that is put back to its usual value must be said, or the book's would hold.
        cells = {key: usual[key] for key in self._standing} | self.options.options()
        fight = KnownFight(
            self._written(), {key: text for key, text in cells.items() if self._standing.get(key) != text}
        )
        await self._controller.run(lambda adventure, typed: adventure.fight(fight, own_dice=typed is not None))

    def _written(self) -> str:
        return write_foes(read_foes(self.foes.text(), self._view.hero))

    def _name_the_foes(self) -> None:
        self.problem.say("")
        with suppress(Refused):
            lineup = fights.lineup(self._view.book.rules, self._view.hero, KnownFight(self._written()))
            self.options.set_fighters(lineup.names[1:])
