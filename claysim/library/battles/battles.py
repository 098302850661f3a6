"""The saved battles: listing, starting and opening them."""

from collections.abc import Sequence
from functools import partial
from weakref import WeakValueDictionary

import msgspec

from claysim import dice
from claysim.engine import bots, lineup
from claysim.engine.battle import Battle
from claysim.engine.steps import Seat
from claysim.errors import Refused, quoted
from claysim.library.battles.lineup import Lineup
from claysim.library.battles.open_battle import OpenBattle
from claysim.library.changes import BATTLES
from claysim.library.rosters.roster import Rosters, new_id
from claysim.library.undo import Edit, Swap, UndoStack
from claysim.rulesets import RULESETS, ruleset_named
from claysim.store.battles import BattleFiles, Summary
from claysim.store.document import Unreadable
from claysim.store.folder import Folder
from claysim.store.index import Index
from claysim.store.rosters import Entry

__all__ = ["Battles", "Summary"]


class Battles:
    """Every saved battle. Reading them also checks whatever has changed since the library was last closed."""

    def __init__(self, folder: Folder, rosters: Rosters, index: Index, undo: UndoStack) -> None:
        self._folder, self._rosters, self._index, self._undo = folder, rosters, index, undo
        self._open: OpenBattle | None = None
        # Two copies of one battle would save over each other, so one that is still held is handed out again.
        self._cache: WeakValueDictionary[str, OpenBattle] = WeakValueDictionary()
        index.read()
        for ruleset in sorted(index.rulesets_to_check() & RULESETS.keys()):
            rosters[ruleset].write_back(index.summaries.values())
        for battle in index.changed:
            try:
                self._upgrade(self._load(battle))
            except Unreadable as refusal:
                folder.report(refusal.problem("Everything else is safe."))
        self.save_index()

    def save_index(self) -> None:
        self._index.write(self._rosters.saves())

    def summaries(self, of_sheet: str = "") -> list[Summary]:
        """Return those that are not deleted, the latest first. To show a list, use `Library.listed_battles`."""
        wanted = (each for each in self._index.summaries.values() if not of_sheet or of_sheet in each.sheets)
        return sorted((each for each in wanted if not each.deleted), key=lambda each: each.played, reverse=True)

    def summary(self, battle: str) -> Summary | None:
        """Return a battle's summary, even if it is deleted."""
        return self._index.summaries.get(battle)

    def every_summary(self) -> list[Summary]:
        """Return every battle's summary, deleted ones too, the latest first."""
        return sorted(self._index.summaries.values(), key=lambda summary: summary.played, reverse=True)

    def open(self, battle: str) -> OpenBattle:
        """Open a battle by its id, or by enough of the start of it."""
        if battle not in self._index.summaries:
            matches = [known for known in self._index.summaries if battle and known.startswith(battle.casefold())]
            if len(matches) != 1:
                raise Refused(f"{'More than one' if matches else 'No'} battle has the id {quoted(battle)}.")
            battle = matches[0]
        self._open = self._cache.get(battle) or self._load(battle)
        return self._open

    def start(self, lineup: Lineup, seed: int | None = None, seats: Sequence[Seat] = ()) -> OpenBattle:
        return self._save_new(_begin(lineup, seed, seats), lineup)

    def fight(self, lineup: Lineup, seed: int | None = None, faces: Sequence[int] | None = None) -> OpenBattle:
        """Start a battle and let bots play until it ends or `faces` run out. With a bad face nothing is saved."""
        battle = _begin(lineup, seed, ())
        bots.play_out(battle, None if faces is None else dice.scripted(faces))
        return self._save_new(battle, lineup)

    def rematch(self, battle: str) -> OpenBattle:
        """Start a battle between the same fighters as they began, with new dice. It changes no sheet."""
        old = self.open(battle)
        opening = old.record.opening
        ruleset = ruleset_named(opening.ruleset)
        templates = [
            msgspec.structs.replace(each, sheet_id=None, copy_of=each.sheet_id or each.copy_of)
            for each in opening.entrants
        ]
        again = lineup.opening(ruleset, templates, msgspec.convert(opening.options, ruleset.options), dice.new_seed())
        return self._save_new(Battle.begin(ruleset, again, old.seats))

    def set_deleted(self, battle: str, deleted: bool) -> Edit:
        """Put a battle in the bin, or take it out. Its files stay, and so does its result on the sheets."""
        if battle not in self._index.summaries:
            raise Refused(f"No battle has the id {quoted(battle)}.")
        (command := Swap(partial(self.save_deleted, battle), not deleted, deleted)).redo()
        verb = "Delete" if deleted else "Restore"
        return self._undo.push(BATTLES, f"{verb} {self._index.summaries[battle].title}", command)

    def save_deleted(self, battle: str, deleted: bool) -> None:
        summaries = self._index.summaries
        summaries[battle] = msgspec.structs.replace(summaries[battle], deleted=deleted)
        BattleFiles(self._folder, battle).save_summary(summaries[battle])

    def _save_new(self, battle: Battle, lineup: Lineup | None = None) -> OpenBattle:
        entries = () if lineup is None else lineup.entries
        samples = {c.sheet.name: Entry(c.sheet_id, c.sheet) for c in reversed(entries) if c.sample and c.sheet_id}
        self._rosters[battle.ruleset.id].put("Add the sample fighters", list(reversed(samples.values())))
        files = BattleFiles(self._folder, new_id())
        self._open = OpenBattle(files, battle.record, battle.seats, self._rosters, self._index)
        self._cache[self._open.id] = self._open
        self._open.save(self._open.look(battle.record.position))
        return self._open

    def _load(self, battle: str) -> OpenBattle:
        files = BattleFiles(self._folder, battle)
        record, seats = files.load()
        with files.detecting_damage():
            opened = OpenBattle(files, record, seats, self._rosters, self._index)
            if opened.ruleset is not None:
                lineup.check_entrants(opened.ruleset, record.opening, record.steps)
            opened.look(record.position)
        self._cache[battle] = opened
        return opened

    def _upgrade(self, opened: OpenBattle) -> None:
        """Store the results of a battle that was saved in format 1, so that no rule has to run for them again."""
        summary = self._index.summaries[opened.id]
        if opened.linked and not summary.results and opened.ruleset is not None:
            with opened.detecting_damage():
                opened.save(opened.look(opened.record.position), summary)


def _begin(lineup: Lineup, seed: int | None, seats: Sequence[Seat]) -> Battle:
    opening = lineup.opening(dice.new_seed() if seed is None else seed)
    seats = seats or [Seat(bot=seat in lineup.bots) for seat in range(len(opening.seats))]
    return Battle.begin(lineup.ruleset, opening, seats)
