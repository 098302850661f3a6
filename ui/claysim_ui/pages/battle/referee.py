"""What the referee can do outside the rules, as menus and their dialogs."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from claysim.engine.battle import Battle
from claysim.engine.capabilities import Joinable, Uncontested
from claysim.engine.cards import Dial
from claysim.engine.referee_actions import RefereeAction
from claysim.engine.ruleset import supports
from claysim.engine.steps import Seat
from claysim.engine.wording import wording
from claysim.errors import Refused
from claysim.library.battles.open_battle import OpenBattle
from claysim.library.battles.views import View
from claysim.sheets import Form, Number
from claysim_ui.core.context import AppContext
from claysim_ui.dialogs.prompts import AskForm, AskText, Attempt, labelled
from claysim_ui.kit.dialogs import add_action
from claysim_ui.kit.inputs import LineEdit
from claysim_ui.kit.text import Label, escape_mnemonics
from claysim_ui.pages.battle.controller import BattleController


class CorrectionDialog(Attempt):
    def __init__(self, parent: QWidget, context: AppContext, controller: BattleController, fighter: int) -> None:
        super().__init__(parent, context, f"Correct {controller.view.scene.cards[fighter].name}", yes="Correct")
        self._controller = controller
        self.entries = {
            dial: LineEdit(dial.label, own_undo=True) for dial in controller.view.scene.dials if dial.fighter == fighter
        }
        for dial, entry in self.entries.items():
            entry.setText(str(dial.value))
        cells = QGridLayout()
        for place, entry in enumerate(self.entries.values()):
            cells.addLayout(labelled(entry), *divmod(place, 3))
        for across in range(3):
            cells.setColumnStretch(across, 1)
        cells.setSpacing(8)
        advice = Label("Each change is written in the log, and can be undone.", "quiet", wrap=True)
        self.set_body(advice, cells)
        first = next(iter(self.entries.values()))
        first.setFocus()
        first.selectAll()

    async def attempt(self) -> None:
        # Every number is read before any is changed. Health goes last of all, since it may end the battle.
        values = sorted(((dial, self._read(dial)) for dial in self.entries), key=lambda pair: pair[1] <= 0)
        for dial, value in values:
            if value != dial.value:
                await self._controller.run(partial(_correct, dial, value), pause=True)

    def _read(self, dial: Dial) -> int:
        try:
            return Number(dial.label, low=dial.low, high=dial.high).read(self.entries[dial].text()) or 0
        except Refused as refusal:
            self.entries[dial].setFocus()
            raise Refused(f"{dial.label}: {refusal}") from None


def _correct(dial: Dial, value: int, opened: OpenBattle) -> View:
    return opened.act(lambda battle: battle.correct(dial.fighter, dial.key, value))


class Referee:
    def __init__(self, page: QWidget, context: AppContext, controller: BattleController) -> None:
        self._page, self._context, self._controller = page, context, controller

    def fill(self, menu: QMenu) -> None:
        view = self._controller.view
        scene, ruleset = view.scene, view.ruleset
        if ruleset is None:
            return
        rolled = bool(scene.cast.dice) and not scene.cast.laid
        add_action(menu, "Roll again", partial(self._submit, Battle.reroll), enabled=rolled)
        if scene.outcome is not None:
            return
        fighters = menu.addMenu(f"Correct a {wording(ruleset).fighter}")
        for fighter, card in enumerate(scene.cards):
            if self._actions_for(fighter):
                self.fill_for(fighters.addMenu(escape_mnemonics(card.name)), fighter)
            elif self._has_dials(fighter):
                add_action(fighters, f"{card.name}…", partial(self.correct, fighter))
        fighters.menuAction().setVisible(not fighters.isEmpty())
        self._add_actions(menu, self._actions_for(None), None)
        if supports(ruleset, Joinable):
            add_action(menu, f"Add to the {ruleset.side_prompts[1].lower()}…", self._reinforce)
        if ruleset.allies:
            add_action(menu, f"Add to the {ruleset.side_prompts[0].lower()}…", partial(self._reinforce, 0))
        add_action(menu, "Start this turn again", self._controller.restart_turn)
        add_action(menu, "Let bots finish it", self._controller.finish_by_bots)
        if supports(ruleset, Uncontested):
            add_action(menu, "End it now", partial(self._submit, Battle.call))
            return
        endings = menu.addMenu("End it now")
        usual = {side: f"{name} wins" for side, name in enumerate(view.sides)}
        for winner, words in (*usual.items(), (None, "A draw")):
            call = partial(self._submit, partial(Battle.call, winner=winner))
            add_action(endings, ruleset.verdict(scene.state, winner) or words, call)

    def fill_for(self, menu: QMenu, fighter: int) -> None:
        if self._has_dials(fighter):
            add_action(menu, "Correct the numbers…", partial(self.correct, fighter))
        self._add_actions(menu, self._actions_for(fighter), fighter)

    def fill_seats(self, menu: QMenu) -> None:
        view = self._controller.view
        for place, (name, seat) in enumerate(zip(view.seat_names, view.seats, strict=True)):
            flipped = replace(seat, own_dice=not seat.own_dice)
            add_action(menu, f"I roll for {name}", partial(self._seat, place, flipped), checked=seat.own_dice)
        menu.addSeparator()
        for place, (name, seat) in enumerate(zip(view.seat_names, view.seats, strict=True)):
            flipped = replace(seat, bot=not seat.bot)
            add_action(menu, f"A bot plays {name}", partial(self._seat, place, flipped), checked=seat.bot)

    def correct(self, fighter: int) -> None:
        self._controller.interrupt()
        CorrectionDialog(self._page, self._context, self._controller, fighter).open()

    def _has_dials(self, fighter: int) -> bool:
        scene = self._controller.view.scene
        return scene.outcome is None and any(dial.fighter == fighter for dial in scene.dials)

    def _actions_for(self, fighter: int | None) -> list[RefereeAction]:
        actions = [each for each in self._controller.view.scene.acts if each.listed]
        return [each for each in actions if (not each.fighters if fighter is None else fighter in each.fighters)]

    def _add_actions(self, menu: QMenu, actions: Sequence[RefereeAction], fighter: int | None) -> None:
        for action in actions:
            label = f"{action.label}…" if action.form.slots() else action.label
            add_action(menu, label, partial(self.intervene, action, fighter))

    def intervene(self, action: RefereeAction, fighter: int | None) -> None:
        controller = self._controller
        if not action.form.slots():
            controller.submit(lambda opened: opened.intervene(action.id, fighter))
            return
        controller.interrupt()
        cards = controller.view.scene.cards
        title = action.label if fighter is None else f"{cards[fighter].name}: {action.label.lower()}"

        def apply(form: Form) -> Awaitable[None]:
            return controller.run(lambda opened: opened.intervene(action.id, fighter, form.cells()))

        AskForm(self._page, self._context, title, action.form, apply).open()

    def _reinforce(self, side: int | None = None) -> None:
        ruleset, controller = self._controller.view.ruleset, self._controller
        assert ruleset is not None
        AskText(
            self._page,
            self._context,
            wording(ruleset).join_prompt,
            lambda text: controller.run(lambda opened: opened.reinforce(text, side)),
            yes="Add",
            advice="A name from the roster" + (", or one typed in full." if ruleset.typed_example else ""),
            hint=ruleset.typed_example,
        ).open()

    def _seat(self, place: int, seat: Seat) -> None:
        self._controller.submit(lambda opened: opened.seat(place, seat))

    def _submit(self, action: Callable[[Battle], None]) -> None:
        self._controller.submit(lambda opened: opened.act(action))
