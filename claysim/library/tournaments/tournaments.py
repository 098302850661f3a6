"""The saved tournaments, and the ratings that run through them."""

from collections.abc import Sequence
from datetime import UTC, datetime

import msgspec

from claysim import dice
from claysim.analysis.elo import FIRST_RATING
from claysim.errors import Refused, quoted
from claysim.library.battles.battles import Battles
from claysim.library.changes import TOURNAMENTS
from claysim.library.rosters.roster import free_name, name_key, new_id
from claysim.library.tournaments.entry import TournamentPlan, entered, read_name
from claysim.library.tournaments.open_tournament import OpenTournament, history
from claysim.library.tournaments.seal import new_seal
from claysim.library.tournaments.terms import TournamentTerms, write_terms
from claysim.library.tournaments.view import TournamentView
from claysim.library.undo import Edit, Swap, UndoStack
from claysim.store.battles import Summary
from claysim.store.folder import Folder
from claysim.store.tournaments import Entered, Seal, Tournament, TournamentFile, stored


class FoldedBouts(Summary, frozen=True):
    """One row for all a tournament's bouts, in a list of battles. Its id is the tournament's."""


class Tournaments:
    def __init__(self, folder: Folder, battles: Battles, undo: UndoStack) -> None:
        self._folder, self._battles, self._undo = folder, battles, undo
        self._all: dict[str, OpenTournament] = {}
        for file in stored(folder):
            self._add(file)

    def names(self) -> dict[str, str]:
        """Return each tournament's name by its id. It is quicker than `views`."""
        return {each.id: each.file.head.name for each in self._all.values() if not each.file.head.deleted}

    def views(self) -> list[TournamentView]:
        """Return a view of each tournament, the latest first."""
        return list(history(self._all.values()))[::-1]

    def binned(self) -> list[TournamentView]:
        """Return a view of each deleted tournament, the latest first."""
        deleted = (each.view() for each in self._all.values() if each.file.head.deleted)
        return sorted(deleted, key=lambda view: view.head.begun, reverse=True)

    def open(self, tournament: str) -> OpenTournament:
        """Open a tournament by its id, or by enough of the start of it."""
        if tournament in self._all:
            return self._all[tournament]
        matches = [known for known in self.names() if tournament and known.startswith(tournament.casefold())]
        if len(matches) != 1:
            raise Refused(f"{'More than one' if matches else 'No'} tournament has the id {quoted(tournament)}.")
        return self._all[matches[0]]

    def start(self, plan: TournamentPlan, seed: int | None = None) -> OpenTournament:
        seed = dice.new_seed() if seed is None else seed
        entrants = entered(plan, self.ratings(plan.ruleset.id), seed)
        taken = set(map(name_key, self.names().values()))
        head = Tournament(
            name=read_name(plan.name) or free_name(f"{plan.ruleset.name} {plan.format}", taken),
            ruleset=plan.ruleset.id,
            format=plan.format,
            options=dict(plan.options),
            seed=seed,
            begun=datetime.now(UTC),
            tiebreaks=True,
            seal=_seal(plan, entrants) if plan.sealed else None,
        )
        return self._add(TournamentFile.create(self._folder, new_id(), head, entrants))

    def set_deleted(self, tournament: str, deleted: bool) -> Edit:
        """Hide a tournament and its battles, or show them again. A hidden one does not count for ratings."""
        file = self.open(tournament).file
        (command := Swap(lambda value: file.change(deleted=value), not deleted, deleted)).redo()
        return self._undo.push(TOURNAMENTS, f"{'Delete' if deleted else 'Restore'} {file.head.name}", command)

    def ratings(self, ruleset: str) -> dict[str, float]:
        """Return the Elo rating of everybody who has entered one of a ruleset's tournaments, by `name_key`."""
        return {name: rating for view in history(self._all.values(), ruleset) for name, rating in view.ratings.items()}

    def holding(self, battle: str) -> OpenTournament | None:
        """Return the tournament that a battle was started for, if any."""
        kept = (each for each in self._all.values() if not each.file.head.deleted)
        return next((each for each in kept if any(f.battle == battle for f in each.file.fights.values())), None)

    def hidden_battles(self) -> set[str]:
        """Return the battles that were taken back, or whose tournament was deleted."""
        hidden: set[str] = set()
        for each in self._all.values():
            counting = () if each.file.head.deleted else (f.battle for bout in each.bouts() for f in bout.fights)
            hidden |= {fight.battle for fight in each.file.fights.values()}.difference(counting)
        return hidden

    def folded(self, listed: Sequence[Summary]) -> list[Summary]:
        """Return a list of battles with one row for each tournament's bouts, in the place of the first of them."""
        holders = {fight.battle: each for each in self._all.values() for fight in each.file.fights.values()}
        rows: dict[str, Summary] = {}
        for summary in listed:
            if (holder := holders.get(summary.id)) is None:
                rows[summary.id] = summary
            elif holder.id not in rows:
                view = holder.view((FIRST_RATING,) * len(holder.file.entrants))
                standing = f"{view.head.format} of {len(view.entrants)} · {view.progress}"
                rows[view.id] = FoldedBouts(
                    view.id, summary.ruleset, view.head.name, view.finished, standing, summary.played
                )
        return list(rows.values())

    def _add(self, file: TournamentFile) -> OpenTournament:
        self._all[file.id] = OpenTournament(file, self._battles, self._undo, self._all.values())
        return self._all[file.id]


def _seal(plan: TournamentPlan, entrants: Sequence[Entered]) -> Seal:
    sheets = [msgspec.convert(each.sheet, plan.ruleset.sheet) for each in entrants]
    return new_seal(write_terms(TournamentTerms(plan.ruleset, plan.format, plan.options, sheets)))
