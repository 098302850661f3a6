"""Computes each entrant's chance of the title in the background, whenever the tournament changes."""

from collections.abc import Callable
from threading import Lock

from claysim.analysis.duels import Duels
from claysim.analysis.process_pool import ProcessPool, Progress
from claysim.analysis.title import TitleChances
from claysim.errors import Refused
from claysim.library.tournaments import TournamentView
from claysim.library.tournaments.chances import duels_of, title_chances
from claysim_ui.core.background import in_processes, release_workers
from claysim_ui.core.context import AppContext
from claysim_ui.core.job_slot import JobSlot


class TitleOdds:
    def __init__(self, context: AppContext, changed: Callable[[], object]) -> None:
        self.chances: TitleChances | None = None
        self.words = ""  # how they were found, or how far that has come
        self._context, self._changed = context, changed
        self._one_at_a_time = Lock()
        self._duels: tuple[object, Duels] | None = None
        self._for: object = None
        self._job = JobSlot(context)
        context.stopping.connect(lambda: self.stop())

    def follow(self, view: TournamentView) -> None:
        if self._for != (view.id, view.entrants, view.bouts, view.awaits_word):
            self.forget()
            self._for = view.id, view.entrants, view.bouts, view.awaits_word
            if view.finished:
                champions = [standing.entrant for standing in view.standings if standing.place == 1]
                self.chances = TitleChances(dict.fromkeys(champions, 1 / len(champions)))
            elif not view.awaits_word:
                self._job.start(self._work_out(view))

    def forget(self) -> None:
        self._job.cancel()
        self._for = self.chances = None
        self.words = ""

    def stop(self) -> None:
        if self._job.running:
            self.forget()
        release_workers()

    async def _work_out(self, view: TournamentView) -> None:
        def work(pool: ProcessPool, progress: Progress) -> TitleChances:
            with self._one_at_a_time:
                if self._duels is None or self._duels[0] != (view.id, view.names):
                    self._duels = (view.id, view.names), duels_of(view)
                return title_chances(view, self._duels[1], pool, progress)

        self._say("Working out the chances…")
        try:
            self.chances = await in_processes(work, lambda share: self._say(f"Working out the chances… {share:.0%}"))
        except Refused as refusal:
            self._say(str(refusal))
        else:
            self._say("Chances are exact" if self.chances.exact else self.chances.method)

    def _say(self, words: str) -> None:
        if words != self.words:
            self.words = words
            self._changed()
