"""The odds of the encounter on screen, simulated again whenever it changes."""

import asyncio
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent

from claysim.analysis.forecast import Forecast, mean, percent
from claysim.campaigns.dungeon import encounters
from claysim.campaigns.dungeon.encounters import PARTY
from claysim.errors import Refused
from claysim.library.battles.lineup import Lineup
from claysim.text import counted
from claysim_ui.core.background import in_processes, release_workers
from claysim_ui.core.job_slot import JobSlot
from claysim_ui.games.dungeon.notebook_model import NotebookModel
from claysim_ui.games.dungeon.stat_tiles import Stat, StatTiles
from claysim_ui.kit.text import announce

_MEANINGS = ("Total M", "The party wins", "Expected deaths", "Rounds")


class DangerPanel(StatTiles):
    def __init__(self, model: NotebookModel) -> None:
        super().__init__("The odds")
        self.forecast: Forecast | None = None
        self._model = model
        self._wanted: object = None
        self._job = JobSlot(model.context, self)
        model.changed.connect(self._refresh)
        model.context.stopping.connect(release_workers)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._job.cancel()
            self._wanted = None
            release_workers()

    def _refresh(self) -> None:
        model, encounter = self._model, encounters.in_campaign(self._model.campaign, self._model.encounter)
        rules = {key: text for key, text in encounter.options.items() if key not in ("title", "campaign")}
        wanted = (encounter.party, encounter.monsters, rules, model.monsters, model.adventurers)
        if self.isVisible() and wanted != self._wanted:
            self._wanted, self.forecast = wanted, None
            if not self._job.running:
                self._job.start(self._follow())

    async def _follow(self) -> None:
        # A batch is short, so a change waits for it, where cancelling would cost a new process.
        simulated = None
        while simulated is not self._wanted:
            simulated, encounter = self._wanted, encounters.in_campaign(self._model.campaign, self._model.encounter)
            try:
                lineup = await self._model.context.call(partial(encounters.line_up, encounter=encounter))
                simulation = await asyncio.to_thread(encounters.EncounterSimulation, lineup)
                self._show(lineup, None)
                while simulated is self._wanted and not simulation.done:
                    forecast = await in_processes(simulation.more)
                    if simulated is self._wanted:
                        self._show(lineup, forecast)
            except Refused as refusal:
                self.show_figures("The odds", [Stat("–", each) for each in _MEANINGS], str(refusal).splitlines()[0])
        announce(self, self.accessibleDescription())

    def _show(self, lineup: Lineup, forecast: Forecast | None) -> None:
        self.forecast = forecast
        total, experience = encounters.total_m(lineup), encounters.experience(lineup)
        figures = [Stat(f"{total:,.1f}", _MEANINGS[0], f"{experience:,.0f} experience", "accent")]
        if forecast is None:
            self.show_figures("The odds", [*figures, *(Stat("…", each) for each in _MEANINGS[1:])], "Simulating")
            return
        endings, party = forecast.endings, sum(each.side == PARTY for each in lineup.entries)
        chance = endings.wins[PARTY]
        colour = "good" if chance >= 0.8 else "warning" if chance >= 0.4 else "bad"
        interval = " to ".join(dict.fromkeys(map(percent, forecast.interval(chance))))
        figures += [
            Stat(percent(chance), _MEANINGS[1], interval, colour),
            Stat(f"{endings.losses[PARTY]:.1f}", _MEANINGS[2], f"of {counted(party, 'adventurer')}"),
            Stat(f"{mean(endings.rounds) or 0:.1f}", _MEANINGS[3], "on average"),
        ]
        self.show_figures("The odds", figures, forecast.method)
