"""The Campaigns page's model: the campaign on screen, and the referee's notebook."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from claysim.campaigns.dungeon import bestiary, campaigns, notebook_file
from claysim.campaigns.dungeon.campaign import Campaign
from claysim.campaigns.dungeon.following import names_in
from claysim.campaigns.dungeon.notebook import Encounter, Notebook
from claysim.library import Library
from claysim.library.undo import Edit, UndoLabels
from claysim.rulesets.dungeon.sheet import StatBlock
from claysim_ui.core.context import AppContext


@dataclass(frozen=True)
class _Loaded:
    book: Notebook
    campaigns: list[Campaign]
    campaign: Campaign
    party: dict[str, StatBlock]
    sheets: list[StatBlock]
    labels: UndoLabels


def _read(library: Library) -> _Loaded:
    campaign, labels = campaigns.current(library), library.undo.labels(notebook_file.TOPIC)
    party, sheets = campaigns.party(library, campaign), bestiary.sheets(library, names_in(campaign))
    return _Loaded(notebook_file.read(library), campaigns.listed(library), campaign, party, sheets, labels)


class NotebookModel(QObject):
    """A copy of both for the page's widgets. A change shows at once, and is then saved."""

    changed = Signal(bool)  # true if what is half typed should be dropped
    undo_changed = Signal(UndoLabels)

    def __init__(self, context: AppContext) -> None:
        super().__init__()
        self.context, self.book, self.campaign = context, Notebook(), Campaign(campaigns.FIRST, "")
        self.names: dict[str, str] = {}  # of every campaign, by id
        self.party: dict[str, StatBlock] = {}  # by id
        self.monsters: dict[str, StatBlock] = {}
        self._changes = 0

    async def load(self) -> None:
        seen = None
        while seen != self._changes:  # what was read is stale if a change was made meanwhile
            seen = self._changes
            loaded = await self.context.call(_read)
        self.book, self.campaign, self.party = loaded.book, loaded.campaign, loaded.party
        self.names = {each.id: each.name for each in loaded.campaigns}
        self.monsters = {sheet.name: sheet for sheet in loaded.sheets if sheet.is_monster}
        self.changed.emit(True)
        self.undo_changed.emit(loaded.labels)

    @property
    def adventurers(self) -> dict[str, StatBlock]:
        """The party, by name."""
        return {sheet.name: sheet for sheet in self.party.values()}

    @property
    def encounter(self) -> Encounter:
        """The encounter on screen. Until something is put in it, the first is not saved."""
        return self.campaign.encounters[self.campaign.index] if self.campaign.encounters else self.blank()

    def blank(self) -> Encounter:
        """Return an encounter with no monsters, and the party and rules of the one on screen."""
        if not self.campaign.encounters:
            return Encounter(party=tuple(self.adventurers))
        return Encounter("", self.encounter.party, (), self.encounter.options, self.encounter.autopilot)

    def change(
        self, label: str, book: Notebook, merge_key: object = None, *, afresh: bool = False, toast: str = ""
    ) -> None:
        if book != self.book:
            self.book = book
            self._save(lambda library: notebook_file.change(library, label, book, merge_key), afresh, toast)

    def change_campaign(
        self, label: str, campaign: Campaign, merge_key: object = None, *, afresh: bool = False, toast: str = ""
    ) -> None:
        if campaign != self.campaign:
            self.campaign, self.names = campaign, self.names | {campaign.id: campaign.name}
            self._save(lambda library: campaigns.change(library, label, campaign, merge_key), afresh, toast)

    def edit(self, label: str, encounter: Encounter, merge_key: object = None) -> None:
        if encounter != self.encounter:
            self.change_campaign(label, self.campaign.with_open(encounter), merge_key)

    def add(self, encounter: Encounter) -> None:
        self.change_campaign("Add an encounter", self.campaign.with_added(encounter), afresh=True)

    def _save(self, save: Callable[[Library], Edit | None], afresh: bool, toast: str) -> None:
        async def report(saved: Awaitable[tuple[Edit | None, UndoLabels]]) -> None:
            edit, labels = await saved
            self.undo_changed.emit(labels)
            if toast:
                self.context.offer_undo(toast, edit)

        self._changes += 1
        saving = self.context.call(
            lambda library: (save(library), library.undo.labels(notebook_file.TOPIC)), displayed=True
        )
        self.context.spawn(report(saving))
        self.changed.emit(afresh)
