"""The buttons that pick an encounter's party, and rest it."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from claysim.campaigns.dungeon import members
from claysim.campaigns.dungeon.encounters import apply_to_party
from claysim.campaigns.dungeon.members import RecruitForm
from claysim.rulesets.dungeon.fighter import unfit
from claysim.rulesets.dungeon.sheet import StatBlock
from claysim.rulesets.dungeon.tables import CharacterClass
from claysim.sheets import Form
from claysim.text import counted
from claysim_ui.core.routes import RosterRoute
from claysim_ui.dialogs.prompts import AskForm
from claysim_ui.games.dungeon.notebook_model import NotebookModel
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.layouts import STRETCH, Flow, column, framed, row
from claysim_ui.kit.text import Label


class Party(QWidget):
    def __init__(self, model: NotebookModel) -> None:
        super().__init__()
        self._model = model
        self.members: dict[str, Button] = {}
        self._flow = Flow()
        recruit = Button("New adventurer", does=partial(ask_for_a_recruit, self, model), role="link")
        tools = (*rest_buttons(model, lambda: model.encounter.party, "link"), recruit)
        self.setLayout(
            column(row(Label("Party", "capitals"), STRETCH, *tools, gap=0), self._flow, EditionNotice(model), gap=2)
        )
        model.changed.connect(self._show)

    def _show(self, afresh: bool) -> None:
        adventurers, party = self._model.adventurers, self._model.encounter.party
        if afresh and (names := list(dict.fromkeys([*adventurers, *party]))) != list(self.members):
            self.members = {name: Button(name, "plus", partial(self._toggle, name)) for name in names}
            self._flow.refill(self.members.values())
        for name, button in self.members.items():
            button.setCheckable(True)
            button.setChecked(name in party)
            button.relabel(_standing(name, adventurers.get(name)), "check" if name in party else "plus")

    def _toggle(self, name: str) -> None:
        encounter = self._model.encounter
        party = tuple(each for each in self.members if (each in encounter.party) != (each == name))
        self._model.edit("Change the party", replace(encounter, party=party))


class EditionNotice(QWidget):
    """Names the members of a Basic/Expert party whose sheets are of 1977, and offers to change them."""

    def __init__(self, model: NotebookModel) -> None:
        super().__init__()
        self._model, self.words = model, Label("", wrap=True)
        change = Button("Make them Basic/Expert", "check", lambda: model.context.spawn(self._change()))
        self.setLayout(column(framed(row((self.words, 1), change, margin=8), "raised")))
        self.hide()
        model.changed.connect(self._show)

    def _show(self) -> None:
        names = [sheet.name for sheet in members.of_1977(self._model.campaign, self._model.party).values()]
        self.words.setText(f"These play by the 1977 rules, with one save and no new levels: {', '.join(names)}.")
        self.setVisible(bool(names))

    async def _change(self) -> None:
        model = self._model
        ids = list(members.of_1977(model.campaign, model.party))
        edit = await model.context.call(partial(members.make_basic, ids=ids))
        model.context.offer_undo(f"Written on {counted(len(ids), 'sheet')}", edit)


def ask_for_a_recruit(parent: QWidget, model: NotebookModel, *, hireling: bool = False) -> None:
    """Ask for a new member's name and class, and open the new sheet."""

    async def add(form: Form) -> None:
        assert isinstance(form, RecruitForm)
        sheet_id = await model.context.call(partial(members.recruit, campaign=model.campaign, form=form))
        model.context.go(RosterRoute("dungeon", (sheet_id,)))

    usual = RecruitForm(kind=CharacterClass.NORMAL_HUMAN, hireling=True) if hireling else RecruitForm()
    AskForm(parent, model.context, "New hireling" if hireling else "New adventurer", usual, add).open()


def rest_buttons(model: NotebookModel, names: Callable[[], Sequence[str]], role: str) -> list[Button]:
    """Return the buttons that rest and restore the adventurers of these names."""
    context = model.context

    async def apply(action: str) -> None:
        count, edit = await context.call(partial(apply_to_party, names=names(), action=action))
        if count:
            context.offer_undo(f"Written on {counted(count, 'sheet')}", edit)
        else:
            context.toast("It would do nobody in the party any good")

    return [
        Button(
            "Rest a day", "", lambda: context.spawn(apply("rest")), role=role, tip="1d3 hit points each, and all spells"
        ),
        Button("Restore", "", lambda: context.spawn(apply("restore")), role=role, tip="All hit points and spells"),
    ]


def _standing(name: str, sheet: StatBlock | None) -> str:
    if sheet is None:
        return f"{name} · not in the roster"
    return f"{name} · down" if unfit(sheet) else f"{name} · {sheet.hp}/{sheet.max_hp}"
