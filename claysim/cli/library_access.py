"""Opening the library for one command."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from claysim.cli import console
from claysim.errors import Refused
from claysim.library import Library


@contextmanager
def opened(context: typer.Context, *, read_only: bool) -> Iterator[Library]:
    """Open the library, and save it when the block ends. A failed save is refused, so print results afterwards."""
    with Library(context.obj, read_only=read_only) as library:
        if not read_only:
            library.backups.watch()
        try:
            yield library
        finally:
            console.warn(*map(str, library.folder.problems))
        library.folder.flush()
        if library.folder.save_error:
            raise Refused(library.folder.save_error)
        try:
            library.backups.work()
        except Refused as refusal:
            console.warn(str(refusal))
