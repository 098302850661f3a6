"""A campaign's name, edition and house rules."""

from collections.abc import Mapping

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from claysim.errors import Refused
from claysim.rulesets.dungeon.terms import Terms
from claysim_ui.games.dungeon.campaign.switcher import CampaignForm
from claysim_ui.games.dungeon.notebook_model import NotebookModel
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.layouts import STRETCH, column, framed, row, scrolled
from claysim_ui.kit.text import Label
from claysim_ui.widgets.forms.editor import DraftEditor


class RulesTab(QWidget):
    def __init__(self, model: NotebookModel) -> None:
        super().__init__()
        self._model = model
        self.about = DraftEditor(CampaignForm(), narrowest=180)
        self.rules = DraftEditor(Terms(), leave_out=("edition",), narrowest=150)
        self._delete = Button("Delete this campaign", "trash", self._remove, tip="Its sheets and battles stay")
        advice = Label(
            "These hold for every fight of this campaign. An encounter can change them for itself.", "quiet", wrap=True
        )
        body = column(
            self.about, Label("House rules", "capitals"), advice, self.rules, 8, row(self._delete, STRETCH), STRETCH
        )
        self.setLayout(column(framed(column(scrolled(framed(body)), margin=16), "card")))
        self.setFocusProxy(self.about.cells["name"])
        self.about.changed.connect(self._save_about)
        self.rules.changed.connect(self._save_rules)
        model.changed.connect(self._show)

    def _show(self, afresh: bool) -> None:
        campaign = self._model.campaign
        self._delete.setEnabled(len(self._model.names) > 1)
        if afresh:
            self.about.start_from(CampaignForm(name=campaign.name, edition=campaign.edition))
            self.rules.start_from(terms_of(campaign.rules))

    def _save_about(self) -> None:
        form, campaign = self.about.form, self._model.campaign
        assert isinstance(form, CampaignForm)
        # Sheets that name the campaign as their party stay in it under its new name.
        renamed = replace(
            campaign, name=form.name or campaign.name, edition=form.edition, tag=campaign.tag or campaign.name
        )
        self._model.change_campaign("Change the campaign", renamed, self.about.focusWidget())

    def _save_rules(self) -> None:
        campaign = replace(self._model.campaign, rules=changes(Terms(), self.rules.form.cells()))
        self._model.change_campaign("Change the house rules", campaign, self.rules.focusWidget())

    def _remove(self) -> None:
        model = self._model
        model.change_campaign(
            "Delete a campaign", replace(model.campaign, deleted=True), toast=f"Deleted {model.campaign.name}"
        )
        model.context.spawn(model.load())


def terms_of(options: Mapping[str, str]) -> Terms:
    """Read stored options. Those from another version may no longer fit, and then the usual ones stand in."""
    try:
        return Terms.from_cells(options)
    except (Refused, KeyError):
        return Terms()


def changes(usual: Terms, cells: Mapping[str, str]) -> dict[str, str]:
    return {key: text for key, text in cells.items() if text != usual.cell(key)}
