"""The buttons for what a reader does most: tests, meals, dice, a fight and a bookmark."""

from functools import partial

from claysim.rulesets.gamebook import actions
from claysim.rulesets.gamebook.sheet import Adventurer
from claysim_ui.games.gamebook.adventure.commands import Commands
from claysim_ui.kit.dialogs import popup
from claysim_ui.kit.layouts import Tiles
from claysim_ui.widgets.action_bar.move_button import MoveButton
from claysim_ui.widgets.action_bar.offers import Offer


class ActionTiles(Tiles):
    """Each shows the letter that does the same in the one line."""

    def __init__(self, commands: Commands) -> None:
        super().__init__(100, gap=4)
        self._commands = commands
        self._made: list[MoveButton] = []
        self._shown: object = None

    def show_hero(self, hero: Adventurer) -> None:
        moves = [move for move in actions.offered(hero) if not move.id.startswith(("use:", "retry"))]
        if moves == self._shown:
            return
        self._shown, do = moves, self._commands.controller.do
        offers = [Offer(move.label, partial(do, move.id), move.detail, move.key, move.blocked) for move in moves]
        offers.append(Offer("Roll dice", self._ask_for_dice, "Any dice", "D"))
        offers.append(Offer("Fight…", self._commands.ask_for_fight, "With options"))
        self._made += (MoveButton() for _ in range(len(offers) - len(self._made)))
        for button, offer in zip(self._made, offers, strict=False):
            button.show_offer(offer, default=False, short=True, small=False)
        self.set_widgets(self._made[: len(offers)])

    def _ask_for_dice(self) -> None:
        button = self.widgets[-2]
        popup(self, button.mapToGlobal(button.rect().bottomLeft()), self._commands.fill_dice)
