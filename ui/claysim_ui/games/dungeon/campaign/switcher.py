"""The row of campaigns at the top of the page, and the dialog that adds one."""

from functools import partial
from typing import Annotated

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QButtonGroup, QWidget

from claysim.campaigns.dungeon import campaigns
from claysim.rulesets.dungeon.tables import EDITIONS, Edition
from claysim.sheets import Form, Pick, Text
from claysim_ui.dialogs.prompts import AskForm
from claysim_ui.games.dungeon.notebook_model import NotebookModel
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.layouts import Flow
from claysim_ui.kit.text import with_key
from claysim_ui.widgets.campaign_links import other_campaigns

_NEXT = QKeySequence("Ctrl+G")
_LONGEST_SHOWN = 24


class CampaignForm(Form, frozen=True, kw_only=True):
    name: Annotated[str, Text("Name", most=40)] = ""
    edition: Annotated[Edition, Pick("Edition", among=EDITIONS, help="For its monsters and its new sheets")] = (
        Edition.BASIC
    )


class Switcher(QWidget):
    def __init__(self, model: NotebookModel) -> None:
        super().__init__()
        self._model, self._flow, self._group = model, Flow(), QButtonGroup(self)
        self.buttons: dict[str, Button] = {}
        self.setLayout(self._flow)
        self.setAccessibleName("Campaigns")
        QShortcut(_NEXT, self, self._next)
        model.changed.connect(self._show)

    def _show(self) -> None:
        names = self._model.names
        if list(names) != list(self.buttons):
            tip = with_key("Change campaign", _NEXT)
            self.buttons = {id: Button("", "castle", partial(self._switch, id), tip=tip) for id in names}
            new = Button("New campaign", "plus", self._ask, role="flat")
            self._flow.refill([*self.buttons.values(), new, *other_campaigns(self._model.context, "dungeon")])
            for button in self.buttons.values():
                button.setCheckable(True)
                self._group.addButton(button)
        for id, name in names.items():
            self.buttons[id].relabel(name if len(name) <= _LONGEST_SHOWN else f"{name[:_LONGEST_SHOWN]}…")
        self.buttons[self._model.campaign.id].setChecked(True)

    def _switch(self, campaign: str) -> None:
        self._model.context.run(partial(campaigns.switch_to, campaign=campaign))

    def _next(self) -> None:
        ids = list(self.buttons)
        self._switch(ids[(ids.index(self._model.campaign.id) + 1) % len(ids)])

    def _ask(self) -> None:
        async def create(form: Form) -> None:
            assert isinstance(form, CampaignForm)
            await context.call(lambda library: campaigns.create(library, form.name, form.edition))

        context = self._model.context
        AskForm(self, context, "New campaign", CampaignForm(), create).open()
