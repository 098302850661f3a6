"""Undoing a whole battle from the page of a sheet that fought it."""

from dataclasses import dataclass
from typing import Any

from claysim.library import Library
from claysim.library.battles.battles import Battles
from claysim.library.rosters.edits import AnyEntry
from claysim.library.rosters.roster import Roster
from claysim.library.undo import Edit, UndoStack


@dataclass
class BattleBegun:
    """The undo command for starting a battle. Undo rewinds it, which takes its result off the sheets, and hides it."""

    battles: Battles
    battle: str
    position: int | None = None  # where it stood when it was undone

    def undo(self) -> None:
        opened = self.battles.open(self.battle)
        self.position = opened.record.position
        opened.go_back(0)
        self.battles.save_deleted(self.battle, True)

    def redo(self) -> None:
        self.battles.save_deleted(self.battle, False)
        if self.position is not None:
            self.battles.open(self.battle).go_back(self.position)

    def merged(self, later: Any) -> None:
        return None


def last_battle(battles: Battles, undo: UndoStack, entry: AnyEntry, topic: str) -> Edit | None:
    """Return an edit that undoes the battle at the end of a sheet's journal, if no other sheet fought in it."""
    note = entry.journal[-1] if entry.journal else None
    summary = None if note is None or note.battle is None else battles.summary(note.battle)
    if note is None or summary is None or len(summary.sheets) > 1:
        return None
    latest = undo.undoable(topic)
    if latest and any(isinstance(each, BattleBegun) and each.battle == summary.id for each in latest.commands):
        return latest
    return Edit(f"The fight of {summary.title}", {topic}, [BattleBegun(battles, summary.id)], made=note.when)


def latest_battle(library: Library, roster: Roster, sheet_id: str | None) -> Edit | None:
    """Return the edit that undoes a sheet's last battle, if nothing has been done in its roster since."""
    if sheet_id is None:
        return None
    battle = last_battle(library.battles, library.undo, roster.entry(sheet_id), roster.topic)
    latest = library.undo.undoable(roster.topic)
    return battle if battle is not None and (latest is None or battle.made >= latest.made) else None
