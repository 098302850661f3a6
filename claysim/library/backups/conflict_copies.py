"""Comparing a file with a sync tool's copy of it, and keeping one of the two."""

from collections.abc import Iterator
from dataclasses import dataclass

from claysim.errors import Refused
from claysim.library import Library
from claysim.library.backups.comparing import describe, sheet_details, sheets_in
from claysim.library.backups.restoring import bring_back, check_readable, ruleset_of
from claysim.library.rosters.results import with_results_of
from claysim.store.backups import Reason
from claysim.store.folder import Folder
from claysim.store.layout import is_user_file
from claysim.store.problems import FileProblem, ProblemKind

_FOLDER = "conflicts"


@dataclass(frozen=True)
class CopyComparison:
    copy: FileProblem
    differences: tuple[tuple[str, str], ...]  # each a name, and how it goes from the file in use to the copy
    unusable: str = ""  # why the copy cannot be kept


class _CopyFolder(Folder):
    """A read-only view of the library in which a copy stands in for its original."""

    def __init__(self, folder: Folder, copy: FileProblem) -> None:
        super().__init__(folder.root, read_only=True)
        self._folder, self._copy = folder, copy.name
        self.original = copy.original or (f"rosters/{ruleset_of(copy.name)}/0000.json" if ruleset_of(copy.name) else "")

    def read(self, name: str) -> bytes | None:
        return self._folder.read(self._copy if name == self.original else name)

    def fingerprints(self, folder: str) -> dict[str, str]:
        return {self.original: ""}


def copies(library: Library) -> list[FileProblem]:
    _ = library.battles  # reading them finds a copy that is named like another battle
    return [problem for problem in library.folder.problems if problem.kind == ProblemKind.CONFLICT_COPY]


def compare_copy(library: Library, copy: FileProblem) -> CopyComparison:
    try:
        other = _readable(library, copy)
    except Refused as refusal:
        return CopyComparison(copy, (), str(refusal))
    if ruleset := ruleset_of(copy.name):
        return CopyComparison(copy, tuple(_sheet_differences(library, other, ruleset)))
    if library.folder.read(other.original) == other.read(other.original):
        return CopyComparison(copy, ())
    ours, theirs = describe(library.folder, other.original), describe(other, other.original) or (copy.name, "")
    if ours is None:
        return CopyComparison(copy, ((theirs[0], f"Only in the copy. {theirs[1]}".strip()),))
    return CopyComparison(copy, ((ours[0], f"{ours[1]} → {theirs[1]}" if ours[1] != theirs[1] else "Differs"),))


def keep(library: Library, copy: FileProblem, *, the_copy: bool) -> None:
    """Keep the file in use, or replace it with its copy after a backup. Either way the copy moves to `conflicts/`.

    A sheet that only the file in use has is never removed.
    """
    if the_copy:
        other = _readable(library, copy)
        library.backups.make(Reason.RESTORE)
        if ruleset := ruleset_of(copy.name):
            bring_back(library, ruleset, list(sheets_in(other, ruleset).values()), "Keep the copy")
            library.folder.dismiss([other.original])
        else:
            library.folder.write(other.original, other.read(other.original))
            library.reload()
        if library.folder.save_error:
            raise Refused(library.folder.save_error)
    try:
        library.folder.move_to(_FOLDER, copy.name)
    except FileNotFoundError:
        pass  # the sync tool, or the user, has removed it meanwhile
    except OSError as error:
        raise Refused(f"{copy.name} could not be moved to the folder {_FOLDER}: {error.strerror or error}.") from None
    library.folder.dismiss([copy.name])


def _readable(library: Library, copy: FileProblem) -> _CopyFolder:
    other = _CopyFolder(library.folder, copy)
    if not is_user_file(other.original) or other.read(other.original) is None:
        raise Refused("It is not a copy of any of this library's files.")
    try:
        check_readable(other, other.original)
    except Refused as refusal:
        raise Refused(f"The copy cannot be read. {refusal}") from None
    return other


def _sheet_differences(library: Library, other: _CopyFolder, ruleset: str) -> Iterator[tuple[str, str]]:
    roster, theirs = library.roster(ruleset), sheets_in(other, ruleset)
    for entry in theirs.values():
        if not roster.file_of(entry.id):
            yield entry.sheet.name, "Only in the copy"
            continue
        ours = roster.entry(entry.id)
        binned = ["In the bin in the copy" if entry.deleted else "Not in the bin in the copy"]
        details = [
            *sheet_details(ours, with_results_of(ours, entry)),
            *(binned if entry.deleted != ours.deleted else ()),
        ]
        if details:
            yield ours.sheet.name, " · ".join(details)
    for ours in roster.entries():
        if roster.file_of(ours.id) == other.original and ours.id not in theirs:
            yield ours.sheet.name, "Not in the copy. It stays either way"
