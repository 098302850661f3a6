"""Upgrades a whole library to the current format, atomically and after a backup. The steps are `document.UPGRADES`."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from claysim.errors import Refused
from claysim.store import document, transaction
from claysim.store.disk import write_atomically
from claysim.store.document import AtomicStorage, NotUpgraded, Unreadable
from claysim.store.folder import Folder
from claysim.store.layout import files_in

_FORMAT_FILE = "claysim.format"  # saves looking into every file at each start; a library without it is of format 1


def migrate(folder: Folder, back_up: Callable[[], object]) -> None:
    """Upgrade the files, before anything is read. A folder that cannot be written is upgraded in memory instead."""
    if not folder.is_locked or _recorded_format(folder) >= document.FORMAT:
        return
    try:
        if not (names := list(files_in(folder.root))):
            with suppress(OSError):  # a new library on a full disk still opens
                write_atomically(folder.root / _FORMAT_FILE, b"%d\n" % document.FORMAT)
            return
        back_up()
        transaction.commit(folder.root, _upgraded(folder, names))
    except (OSError, Refused) as error:
        raise Refused(
            f"The library in {folder.root} could not be brought up to date. {error}\n"
            "Its files are untouched, and the Claysim that saved them still opens them."
        ) from error
    transaction.finish(folder.root)


def _recorded_format(folder: Folder) -> int:
    with suppress(OSError, ValueError):
        return int(folder.read(_FORMAT_FILE) or 1)
    return 1


def _upgraded(folder: Folder, names: list[str]) -> Iterator[tuple[str, bytes]]:
    for name in names:
        storage = AtomicStorage(folder, name)
        try:
            tables = storage.read()
        except NotUpgraded:
            raise
        except Unreadable:
            continue  # it is left as it is, and reported when it is wanted
        if storage.was_older:
            yield name, document.encoded(tables)
    yield _FORMAT_FILE, b"%d\n" % document.FORMAT
