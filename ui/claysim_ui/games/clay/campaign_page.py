"""The campaign's page: the standings, the shelf of statues, and the way to the next game."""

from functools import partial

from claysim.campaigns.clay.campaign import Campaign, read_campaign, set_statue, why_not_dried
from claysim.library import Library
from claysim.library.changes import BATTLES, roster_topic
from claysim.library.rosters.edits import AnyEntry
from claysim.library.undo import UndoLabels
from claysim.rulesets import ruleset_named
from claysim.rulesets.clay import ClayORama
from claysim.rulesets.clay.sheet import Claydonian
from claysim_ui.core.context import AppContext
from claysim_ui.core.page import Page
from claysim_ui.core.routes import BattleRoute, RosterRoute
from claysim_ui.dialogs.lineup.new_battle import ask_who_fights
from claysim_ui.games.clay.ending import play_next
from claysim_ui.games.clay.routes import ClayCampaignRoute
from claysim_ui.games.clay.shelf import Shelf
from claysim_ui.kit.buttons import Button
from claysim_ui.kit.layouts import column, framed, row
from claysim_ui.kit.pictures import EmptyState
from claysim_ui.kit.text import Elided, Label
from claysim_ui.widgets.campaign_links import other_campaigns
from claysim_ui.widgets.text_table import TextCell, TextColumn, TextTable

_COLUMNS = (
    TextColumn("#", 40),
    TextColumn("Creature"),
    TextColumn("Won", 58),
    TextColumn("Games", 70, optional=True),
    TextColumn("Kills", 62),
    TextColumn("Level", 62),
    TextColumn("Next level", 112, optional=True),
    TextColumn("Last game", 100),
)


class CampaignPage(Page[ClayCampaignRoute]):
    undo_topic = roster_topic(ClayORama.id)
    topics = (undo_topic, BATTLES)

    def __init__(self, context: AppContext) -> None:
        super().__init__(context, "Clay-O-Rama campaign")
        self._campaign = Campaign([], [], None)
        self._last = Elided("", "quiet")
        self.next = Button("Next game", "play", self._play_on, role="accent")
        back = Button("Back to the roster", "arrow-left", partial(context.go, RosterRoute(ClayORama.id)), bare=True)
        self.table, self.shelf = TextTable("Standings", 34), Shelf()
        self.dry = Button("Dry into a statue", "landmark", self._dry)
        self._hint = Label("", "quiet", wrap=True)
        self._standings = framed(column((self.table, 1), row(self.dry, (self._hint, 1))))
        self._empty = EmptyState("trophy")
        self._empty.say(
            "Nobody has a record yet", "Finish a game with Campaign switched on, and its creatures are listed here."
        )
        heading = column(Elided("Clay-O-Rama campaign", "title"), self._last, gap=2)
        body = row((self._standings, 2), (self._empty, 2), (self.shelf, 1), gap=16)
        tools = (*other_campaigns(context, ClayORama.id), Button("New line-up", "users", self._line_up), self.next)
        self.lay_out(row(back, (heading, 1), *tools), (body, 1))
        self.table.row_picked.connect(self._show_selected)
        self.table.entered_row.connect(self._open_sheet)
        self.shelf.soften_wanted.connect(partial(self._set_statue, statue=False))

    @property
    def ruleset(self) -> str:
        return ClayORama.id

    async def enter(self, route: ClayCampaignRoute) -> None:
        await self.refresh()

    def arrive(self, route: ClayCampaignRoute) -> None:
        (self.table if self._campaign.standings else self.next).setFocus()

    async def refresh(self) -> None:
        def read(library: Library) -> tuple[Campaign, UndoLabels]:
            return read_campaign(library), library.undo.labels(self.undo_topic)

        campaign, labels = await self.context.call(read)
        selected, self._campaign, last = max(self.table.currentIndex().row(), 0), campaign, campaign.last_game
        self.table.fill(_COLUMNS, [_cells(place, entry.sheet) for place, entry in enumerate(campaign.standings, 1)])
        self.table.selectRow(min(selected, len(campaign.standings) - 1))
        self._standings.setVisible(bool(campaign.standings))
        self._empty.setVisible(not campaign.standings)
        self.shelf.show_statues(campaign.statues)
        self._last.setText("No games yet" if last is None else f"Last game: {last.standing}")
        self.next.relabel("First game" if last is None else "Next game" if last.finished else "Go on with the game")
        self._show_selected()
        self.show_undo(labels)

    def _selected(self) -> AnyEntry | None:
        place, standings = self.table.currentIndex().row(), self._campaign.standings
        return standings[place] if 0 <= place < len(standings) else None

    def _show_selected(self, *_: object) -> None:
        entry = self._selected()
        why = "" if entry is None else why_not_dried(entry.sheet)
        self.dry.setEnabled(entry is not None and not why)
        self._hint.setText(why or "A statue keeps its record, and sits out the next games.")

    def _open_sheet(self) -> None:
        if (entry := self._selected()) is not None:
            self.context.go(RosterRoute(ClayORama.id, (entry.id,)))

    def _dry(self) -> None:
        if (entry := self._selected()) is not None:
            self._set_statue(entry.id, statue=True)

    def _set_statue(self, sheet_id: str, *, statue: bool) -> None:
        self.table.setFocus()
        self.context.run(lambda library: set_statue(library, sheet_id, statue))

    def _play_on(self) -> None:
        if (last := self._campaign.last_game) is None:
            self._line_up()
        elif last.finished:
            play_next(self.context, last.id)
        else:
            self.context.go(BattleRoute(last.id))

    def _line_up(self) -> None:
        names = [entry.sheet.name for entry in self._campaign.standings[: ClayORama.sample_size]]
        ask_who_fights(self, self.context, ruleset_named(ClayORama.id), names)


def _cells(place: int, sheet: Claydonian) -> list[TextCell]:
    numbers = (TextCell(str(number)) for number in (sheet.wins, sheet.games, sheet.kills, sheet.level))
    fate = TextCell("Fell", "bad") if sheet.fallen else TextCell("Survived" if sheet.games else "", "good")
    name, to_go = TextCell(sheet.name, strong=True), TextCell(sheet.to_next_level, "quiet", tabular=False)
    return [TextCell(str(place), "quiet"), name, *numbers, to_go, fate]
