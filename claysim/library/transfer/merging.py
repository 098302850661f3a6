"""Merging another library's archive into this library. Nothing here is ever removed."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from claysim.errors import Refused
from claysim.library import Library
from claysim.library.transfer.importing import Existing, Imported
from claysim.library.transfer.merge_plan import MergeItem, MergePlan
from claysim.store import archive
from claysim.store.archive import is_archive as is_archive
from claysim.store.backups import Backup, Reason
from claysim.store.problems import ProblemKind
from claysim.text import counted


@dataclass(frozen=True)
class Merged:
    sheets: dict[str, Imported]  # by ruleset
    items: tuple[MergeItem, ...]  # all that is new or differs
    remarks: tuple[str, ...]
    before: Backup | None  # the backup that takes it back; None for a dry run

    @property
    def imported(self) -> int:
        return sum(len(each.entries) for each in self.sheets.values())

    @property
    def skipped(self) -> int:
        return sum(len(each.skipped) for each in self.sheets.values())

    def __str__(self) -> str:
        def count(items: Iterable[MergeItem]) -> str:
            return ", ".join(counted(n, kind) for kind, n in Counter(item.kind for item in items).items())

        new = count(item for item in self.items if item.is_new)
        updated = count(item for item in self.items if item.taken and not item.is_new)
        left = count(item for item in self.items if not item.taken)
        brought = " and ".join(filter(None, (new, f"changes to {updated}" if updated else "")))
        return f"{brought or 'no changes'}. Your own version of {left} stays" if left else brought or "nothing new"


@contextmanager
def unpacked(path: Path) -> Iterator[Library]:
    """Open the library in an archive, in a temporary folder."""
    with tempfile.TemporaryDirectory(prefix="claysim-") as scratch:
        archive.unpack(path, Path(scratch))
        with Library(Path(scratch)) as other:
            yield other


def merge(library: Library, path: Path, existing: Existing = Existing.SKIP, *, dry_run: bool = False) -> Merged:
    """Merge an archive in, whole or not at all. With `dry_run`, only say what that would do."""
    with unpacked(path) as other:
        plan = MergePlan(library, other, existing)
        if newer := [problem for problem in other.folder.problems if problem.kind == ProblemKind.TOO_NEW]:
            raise Refused(newer[0].message)
        remarks = tuple(f"In the file, {problem.message}" for problem in other.folder.problems)
    before = None
    if not dry_run:
        before = library.backups.make(Reason.IMPORT)
        with library.folder.together():
            for ruleset, imported in plan.sheets.items():
                library.roster(ruleset).put_without_undo(imported.entries)
            for name, content in plan.files.items():
                library.folder.write(name, content)
            library.reload()
    return Merged(plan.sheets, tuple(plan.items), remarks, before)
