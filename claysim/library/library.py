"""An open library, and the way to its rosters, battles, tournaments and backups."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Any, Self, TypeVar

from claysim.errors import Refused
from claysim.library.battles.battles import Battles
from claysim.library.battles.win_loss import SheetRecord, record_of
from claysim.library.campaign_files import CampaignFiles
from claysim.library.changes import SETTINGS, TOURNAMENTS, roster_topic, topic_of
from claysim.library.dice_history import DiceHistory
from claysim.library.location import library_path
from claysim.library.rosters.roster import Roster, Rosters
from claysim.library.undo import UndoStack
from claysim.store.battles import Summary
from claysim.store.document import Damaged
from claysim.store.folder import Folder
from claysim.store.index import Index
from claysim.store.layout import conflict_copies
from claysim.store.lock import InUse as InUse
from claysim.store.migrations import migrate
from claysim.store.problems import FileProblem
from claysim.store.settings import Settings, ValueFile

if TYPE_CHECKING:
    from claysim.library.tournaments import Tournaments
    from claysim.store.backups import Backups

T = TypeVar("T")


class Library:
    """A folder of rosters, battles and tournaments. Each change is saved at once. Use it from one thread.

    Opening it to write takes the folder's lock, or raises `InUse`. Opening it read-only changes nothing.
    """

    def __init__(self, path: Path | None = None, *, read_only: bool = False) -> None:
        self.folder = Folder(library_path(path), read_only=read_only)
        try:
            migrate(self.folder, lambda: self.backups.before_migrating())
        except BaseException:
            self.folder.close()
            raise
        for name, original in conflict_copies(self.folder.root).items():
            self.folder.report(FileProblem.conflict_copy(name, original))
        self.settings = ValueFile(self.folder, SETTINGS, Settings)
        self.undo = UndoStack()
        self._index = Index(self.folder)
        self._rosters = Rosters(self.folder, self.undo, self._index)
        self._campaign_files: dict[tuple[str, str], CampaignFiles[Any]] = {}

    @cached_property
    def battles(self) -> Battles:
        return Battles(self.folder, self._rosters, self._index, self.undo)

    @cached_property
    def backups(self) -> "Backups":
        from claysim.store.backups import Backups

        return Backups(self.folder)

    @cached_property
    def dice(self) -> DiceHistory:
        return DiceHistory(self.folder, self.undo)

    @cached_property
    def tournaments(self) -> "Tournaments":
        from claysim.library.tournaments import Tournaments  # brings in the analysis, which most starts never need

        return Tournaments(self.folder, self.battles, self.undo)

    def roster(self, ruleset: str) -> Roster:
        _ = self.battles  # a roster is checked against their results, so they are read first
        return self._rosters[ruleset]

    def campaign_files(self, ruleset: str, kind: str, shape: type[T]) -> CampaignFiles[T]:
        """Return one kind of a game's own documents, such as `("gamebook", "book", Book)`."""
        if (ruleset, kind) not in self._campaign_files:
            self._campaign_files[ruleset, kind] = CampaignFiles(self.folder, ruleset, kind, shape, self.undo)
        return self._campaign_files[ruleset, kind]

    def listed_battles(self, of_sheet: str = "") -> list[Summary]:
        """Return the battles that lists show, the latest first: none that is deleted, or that a tournament hides."""
        held = "tournaments" in vars(self) or self.folder.fingerprints(TOURNAMENTS)
        hidden = self.tournaments.hidden_battles() if held else set()
        return [summary for summary in self.battles.summaries(of_sheet) if summary.id not in hidden]

    def binned_battles(self) -> list[Summary]:
        return [summary for summary in self.battles.every_summary() if summary.deleted]

    def win_loss(self, sheet_id: str) -> SheetRecord:
        return record_of(sheet_id, self.listed_battles(sheet_id))

    def require_whole(self, rulesets: Iterable[str], what: str) -> None:
        """Refuse if any of these rulesets' sheets could not be read, so that an export does not lack them unnoticed."""
        topics = {self.roster(ruleset).topic for ruleset in rulesets} | {"rosters"}
        for problem in self.folder.problems:
            if problem.kind.hides_data and (problem.name in topics or problem.name.rpartition("/")[0] in topics):
                advice = "Restore it from a backup, or dismiss the warning in the window to go on without it."
                raise Refused(f"{what} was not saved, as it would lack some sheets. {problem} {advice}")

    def dismiss(self, names: Collection[str]) -> None:
        """Stop reporting the problems of these files. One that is missing is no longer expected."""
        self.folder.dismiss(names)
        self.battles.save_index()

    def take_changes(self) -> set[str]:
        """Return the topics that have changed since this was last called."""
        written, self.folder.written = self.folder.written, set()
        return set(map(topic_of, written))

    @contextmanager
    def reporting_damage(self) -> Iterator[None]:
        """Add any damaged file that is met inside to the folder's problems. The error is still raised."""
        try:
            yield
        except Damaged as damage:
            self.folder.report(damage.problem("Everything else is safe."))
            raise

    def reload(self) -> None:
        """Read everything but the rosters again, after files have been replaced."""
        self.settings = ValueFile(self.folder, SETTINGS, Settings)
        self.undo.forget([topic for topic in self.undo.topics if not topic.startswith(roster_topic(""))])
        self._campaign_files.clear()
        for cached in ("dice", "tournaments"):
            vars(self).pop(cached, None)
        self.battles = Battles(self.folder, self._rosters, self._index, self.undo)

    def close(self) -> None:
        self.folder.flush()
        if "battles" in vars(self):
            self.battles.save_index()
        self.folder.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> None:
        if error is None:
            self.close()
        else:
            # It may have struck between a save and its write-back. Unlisted, that battle is looked at next time.
            self.folder.close()
