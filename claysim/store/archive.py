"""Packs a library's files into one `.claysim` zip archive, under the same names, and unpacks them."""

import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from claysim.errors import Refused
from claysim.store.disk import atomic_file
from claysim.store.folder import Folder
from claysim.store.layout import files_in, is_user_file

EXTENSION = "claysim"
MAX_BYTES = 2 * 2**30  # unpacked; years of play outgrow the limit for a table
MAX_FILES = 500_000

_LABEL = "claysim-library.txt"
_LABEL_TEXT = "This is a Claysim library. Open it with Claysim, or import it from the File menu.\n"


def names_in(folder: Folder) -> list[str]:
    """Return the names of all the user's files in a folder, including those not yet saved."""
    return sorted(filter(is_user_file, {*files_in(folder.root), *folder.unsaved}))


def with_chunks(folder: Folder, name: str) -> list[str]:
    """Return the names of a battle's or a tournament's chunks, and then that of its main file."""
    return [*folder.fingerprints(name.removesuffix(".json")), name]


def contents(folder: Folder, names: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    """Yield the name and bytes of each of these files that exists."""
    return ((name, content) for name in names if (content := folder.read(name)) is not None)


def pack(path: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Write the files to an archive, atomically."""
    try:
        with atomic_file(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(_LABEL, _LABEL_TEXT)
            for name, content in files:
                archive.writestr(name, content)
    except OSError as error:
        raise Refused(f"{path} was not saved: {error.strerror or error}.") from None


def is_archive(path: Path) -> bool:
    """Return whether a file is a library archive: by its content, or by its extension if it cannot be read."""
    with suppress(OSError, zipfile.BadZipFile, ValueError, NotImplementedError):
        if path.is_file():
            with zipfile.ZipFile(path) as archive:
                return _LABEL in archive.namelist()
    return path.suffix.casefold() == f".{EXTENSION}"


def unpack(path: Path, into: Path) -> None:
    """Extract an archive into a folder. Only names that a library can hold are taken, so none leads outside it."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if _LABEL not in archive.namelist():
                raise Refused("It is not a Claysim library.")
            if len(members) > MAX_FILES or sum(member.file_size for member in members) > MAX_BYTES:
                raise Refused(f"Unpacked, it is larger than {MAX_BYTES // 2**30} GB or {MAX_FILES:,} files.")
            archive.extractall(into, [member for member in members if is_user_file(member.filename)])
    except OSError as error:
        raise Refused(f"{error.strerror or error}.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError) as error:
        raise Refused(f"It is damaged or cut short ({error}).") from None
