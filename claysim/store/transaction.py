"""Replaces many files of a library atomically: all change or none does, even if the program is killed.

The new files are first written to `FOLDER`. Saving the plan there is the commit, and whoever opens the library next
finishes the moves. Without a plan, what is in `FOLDER` is thrown away.
"""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec

from claysim.errors import Refused
from claysim.store.disk import replace_file, sync_folder, write_atomically

FOLDER = "claysim.incoming"
_PLAN = "plan.txt"


class _Plan(msgspec.Struct):
    arriving: list[str]
    leaving: list[str]


def commit(root: Path, files: Iterable[tuple[str, bytes]], leaving: Iterable[str] = ()) -> None:
    """Stage the new files and save the plan. Do not touch the library until `finish`; a failure changes nothing."""
    incoming, plan = root / FOLDER, _Plan([], list(leaving))
    _clear(root)
    try:
        for name, content in files:
            write_atomically(incoming / name, content)
            plan.arriving.append(name)
        write_atomically(incoming / _PLAN, msgspec.json.encode(plan))
    except BaseException:
        _clear(root)
        raise


def is_committed(root: Path) -> bool:
    with suppress(OSError):
        return (root / FOLDER / _PLAN).exists()
    return False


def finish(root: Path) -> None:
    """Carry out a committed or interrupted replacement. Idempotent; the caller holds the lock."""
    if is_committed(root):
        try:
            _move(root)
        except (OSError, msgspec.DecodeError) as error:
            raise Refused(
                f"The files of the library in {root} are being replaced, and that could not be finished ({error}). "
                "Nothing is lost. Claysim carries on with it when it is next opened."
            ) from None
    _clear(root)


def _move(root: Path) -> None:
    incoming = root / FOLDER
    plan = msgspec.json.decode((incoming / _PLAN).read_bytes(), type=_Plan)
    for name in plan.arriving:
        if (incoming / name).exists():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            replace_file(incoming / name, root / name)
    for name in plan.leaving:
        (root / name).unlink(missing_ok=True)
    for folder in sorted({(root / name).parent for name in plan.arriving + plan.leaving}, reverse=True):
        sync_folder(folder)
        with suppress(OSError):
            folder.rmdir()  # only if that left it empty
    (incoming / _PLAN).unlink()
    sync_folder(incoming)


def _clear(root: Path) -> None:
    shutil.rmtree(root / FOLDER, ignore_errors=True)
